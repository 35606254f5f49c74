//! What the first release's programs stored. Every later release must open it, so the files are
//! never changed: a release that stores something new adds a folder of its own.
//!
//! | in `0.1.0/` | what |
//! | --- | --- |
//! | `sokoban.db` | a service's database, with rows in every table |
//! | `replies.json` | what that service answered, by route |
//! | `tokens.json` | the tokens that it issued |
//! | `home/` | a player's XDG folders, with `PORT` for the port of that service |
//!
//! `schema-0105/` has that database once migrated and given covered maps and a numbered collection,
//! with the replies about those. `0.1.0-records/` is another database of the first release, where a
//! player's record has fewer moves than the map's best solution. `schema-0110/` is that one once
//! migrated and polished, with its replies.
//!
//! `schema-0170/` is a class's contest, with the same four parts. Its database has private, hidden
//! and revised maps, assisted and past records, and plays. Its home has share keys, an unsent assisted
//! win, an unanswered upload and a published file, with `FILE` for the digest of that file's path.

mod bests;
mod contest;
mod database;
mod home;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use sokoban_testkit::Server;
use tempfile::TempDir;

use crate::{Api, SERVER};

const PASSWORD: &str = "open sesame";

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/release/stored/0.1.0")
        .join(name)
}

fn stored_json(name: &str) -> Value {
    serde_json::from_slice(&fs::read(stored(name)).unwrap()).unwrap()
}

/// The id of the stored map with this title.
fn id_of(title: &str) -> u64 {
    let replies = stored_json("replies.json");
    let mut maps = replies["/maps"]["items"].as_array().unwrap().iter();
    maps.find(|map| map["title"] == title).unwrap()["id"]
        .as_u64()
        .unwrap()
}

/// Today's service on a copy of the stored database.
struct Service {
    server: Server,
    tokens: Value,
    _folder: TempDir,
}

impl Service {
    /// It runs no jobs, so nothing changes by itself.
    fn idle() -> Self {
        Self::with_workers("0")
    }

    fn with_workers(workers: &str) -> Self {
        Self::on_copy_of(&stored("sokoban.db"), workers)
    }

    /// On the database in another folder than `0.1.0/`, with that folder's tokens.
    fn of_folder(name: &str) -> Self {
        Self {
            tokens: stored_json(&format!("../{name}/tokens.json")),
            ..Self::on_copy_of(&stored(&format!("../{name}/sokoban.db")), "0")
        }
    }

    fn on_copy_of(original: &Path, workers: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let database = folder.path().join("sokoban.db");
        fs::copy(original, &database).unwrap();
        let flags = [
            "--database",
            database.to_str().unwrap(),
            "--workers",
            workers,
        ];
        Self {
            server: Server::start_public(SERVER, &flags),
            tokens: stored_json("tokens.json"),
            _folder: folder,
        }
    }

    fn guest(&self) -> Api<'_> {
        Api::of(&self.server)
    }

    /// Requests with one of the stored tokens.
    fn holder(&self, token: &str) -> Api<'_> {
        self.guest()
            .with_token(self.tokens[token].as_str().unwrap())
    }
}
