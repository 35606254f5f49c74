//! Duels over WebSocket. A task for each connection passes messages to a task for each room, which
//! owns the duel and its clock. Rooms live in memory; only wins are stored.

mod connection;
mod room;
mod rooms;

pub(crate) use connection::{Visitor, serve};
pub(crate) use rooms::Rooms;

use sokoban_duel::protocol::Notice;

fn error(code: &str, message: impl ToString) -> Notice {
    let (code, message) = (
        code.to_owned(),
        sokoban_engine::printable(&message.to_string()),
    );
    Notice::Error { code, message }
}

fn refused(code: &str, message: impl ToString) -> Notice {
    let (code, message) = (code.to_owned(), message.to_string());
    Notice::Refused { code, message }
}

fn no_such_room() -> Notice {
    let message = "no duel has that code. Check it with the host: a room expires when left idle";
    error("unknown_code", message)
}
