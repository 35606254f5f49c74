//! What the game, the editor and the command line all say about the service's maps.

use std::fmt::Display;

/// The shell command that runs the game with these arguments, against `server` if one is given.
pub fn game_command(arguments: impl Display, server: Option<&str>) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || ":/.-_".contains(c);
    let flag = match server {
        None => String::new(),
        Some(url) if url.chars().all(is_plain) => format!(" --server {url}"),
        Some(url) => format!(" --server '{}'", url.replace('\'', r"'\''")),
    };
    format!("my_sokoban {arguments}{flag}")
}

/// Tells the player that a map is the saved copy. Without a `cause`, the service is down.
pub fn offline_notice(cause: Option<impl Display>) -> String {
    match cause {
        None => "The service is down: playing your saved copy, offline".to_owned(),
        Some(cause) => format!("Playing your saved copy, offline: {cause}"),
    }
}

/// What became of the solution of an upload that duplicates map `id`.
pub fn solution_report(id: u64, submitted: Result<impl Display, impl Display>) -> String {
    match submitted {
        Ok(rank) => format!("Your solution was submitted to map {id}. {rank}."),
        Err(cause) => format!("Your solution was not used: {cause}."),
    }
}
