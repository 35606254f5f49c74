//! Duels over WebSocket. A task for each connection passes messages to a task for each room, which
//! owns the duel and its clock. Rooms live in memory; only wins are stored.

mod connection;
mod room;
mod rooms;

pub(crate) use connection::{Visitor, serve};
pub(crate) use rooms::Rooms;

use sokoban_duel::protocol::Notice;

/// Why the service closes a connection.
struct Fault {
    code: &'static str,
    message: String,
}

impl From<Fault> for Notice {
    fn from(Fault { code, message }: Fault) -> Self {
        let code = code.to_owned();
        Self::Error { code, message }
    }
}

fn fault(code: &'static str, message: impl ToString) -> Fault {
    let message = sokoban_engine::printable(&message.to_string());
    Fault { code, message }
}

fn error(code: &'static str, message: impl ToString) -> Notice {
    fault(code, message).into()
}

fn refused(code: &str, message: impl ToString) -> Notice {
    let (code, message) = (code.to_owned(), message.to_string());
    Notice::Refused { code, message }
}

fn no_such_room() -> Fault {
    let message = "no duel has that code. Check it with the host: a room expires when left idle";
    fault("unknown_code", message)
}
