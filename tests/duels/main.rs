//! Duels with the real game and the real service.

mod covered;
mod handshake;
mod local;
mod online;
mod peer;
mod relay;
mod rooms;

use std::fs;
use std::process::Command;

use sokoban_testkit::{Pty, Server};
use tempfile::TempDir;

const UP: &str = "\x1b[A";
const RIGHT: &str = "\x1b[C";

/// Three pushes to the right win. Aiming starts in that lane, where a wall adds two.
const ROOM: &str = "\
#########
#       #
#       #
#PX  O  #
#       #
#       #
#########
";

fn service() -> Server {
    Server::start_public(env!("CARGO_BIN_EXE_sokoban-server"), &["--no-starter-maps"])
}

/// A player's folders, with `ROOM` as the file `room`.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("room"), ROOM).unwrap();
        Self(folder)
    }

    fn game(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_my_sokoban"));
        command.args(args.split(' ')).current_dir(self.0.path());
        for variable in ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"] {
            command.env(variable, self.0.path());
        }
        command
            .env_remove("SOKOBAN_SERVER")
            .env_remove("SOKOBAN_TOKEN");
        command
    }

    fn play(&self, args: &str) -> Pty {
        terminal(&self.game(args))
    }
}

fn terminal(command: &Command) -> Pty {
    Pty::spawn(command, 80, 24)
}

#[track_caller]
fn leaves_with(game: &mut Pty, status: i32) {
    game.send("q");
    assert_eq!(game.wait_for_exit().code(), Some(status));
    assert!(game.is_restored());
}

fn register(server: &Server, name: &str) -> String {
    let account = serde_json::json!({"name": name, "password": "a long password"});
    let request = ureq::post(format!("{}/api/v1/users", server.url()));
    let reply = request
        .content_type("application/json")
        .send(account.to_string());
    let reply = reply.unwrap().into_body().read_to_string().unwrap();
    let reply: serde_json::Value = serde_json::from_str(&reply).unwrap();
    reply["token"].as_str().unwrap().to_owned()
}

fn leaderboard(server: &Server) -> Vec<(String, u64)> {
    let client = sokoban_client::Client::new(server.url()).unwrap();
    let lines = client.duel_leaderboard().unwrap().into_iter();
    lines.map(|line| (line.user, line.wins)).collect()
}
