//! A player's stored files, through the programs that wrote them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use sokoban_client::Config;
use sokoban_testkit::Pty;
use tempfile::TempDir;

use super::{Service, id_of, stored};
use crate::{CLI, EDITOR, GAME, command, stdout};

const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";

/// A copy of the stored folders, beside the service that they were used with.
pub(super) struct Home {
    folder: TempDir,
    pub(super) service: Service,
}

impl Home {
    fn new() -> Self {
        Self::of("0.1.0", Service::idle())
    }

    pub(super) fn of(fixture: &str, service: Service) -> Self {
        let folder = TempDir::new().unwrap();
        let home = Self { folder, service };
        home.restore(fixture);
        home
    }

    /// Puts each stored file back as it was.
    pub(super) fn restore(&self, fixture: &str) {
        let (_, port) = self.service.server.url().rsplit_once(':').unwrap();
        copy(
            &stored(&format!("../{fixture}/home")),
            self.folder.path(),
            port,
        );
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(super) fn command(&self, program: &str, args: &[&str]) -> Command {
        let mut command = command(program, args);
        command
            .args(["--server", self.service.server.url()])
            .current_dir(&self.folder)
            .env("XDG_CONFIG_HOME", self.path("config"))
            .env("XDG_DATA_HOME", self.path("data"))
            .env("XDG_CACHE_HOME", self.path("cache"));
        command
    }

    pub(super) fn terminal(&self, program: &str, args: &[&str]) -> Pty {
        Pty::spawn(&self.command(program, args), 100, 30)
    }

    /// The full game, on the screen that an item of its main menu opens.
    fn menu(&self, item: &str) -> Pty {
        let mut game = self.terminal(GAME, &["--menu"]);
        game.wait_for("Main menu");
        game.click(item);
        game
    }
}

fn copy(from: &Path, to: &Path, port: &str) {
    if from.is_file() {
        let text = fs::read_to_string(from).unwrap();
        return fs::write(to, text.replace("PORT", port)).unwrap();
    }
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().flatten() {
        let name = entry.file_name().to_str().unwrap().replace("PORT", port);
        copy(&entry.path(), &to.join(name), port);
    }
}

/// Waits for a line that holds these words, however they are spaced.
#[track_caller]
fn wait_for_words(pty: &mut Pty, words: &str) {
    let holds = |line: &String| {
        line.split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .contains(words)
    };
    pty.wait_until(words, |pty| pty.lines().iter().any(holds));
}

#[test]
fn the_config_file_names_the_service_and_sets_up_the_game() {
    let home = Home::new();
    let config = Config::load_from(&home.path("config/my_sokoban/config.toml")).unwrap();
    assert_eq!(config.server(), Some(home.service.server.url()));

    let mut game = home.menu("Settings");
    for setting in ["Theme < plain ASCII >", "Sound < on >", "Animations < on >"] {
        wait_for_words(&mut game, setting);
    }
    fs::write(home.path("lane"), "PX   O\n").unwrap();
    let mut game = home.terminal(GAME, &["--collection", "lane"]);
    game.wait_for("moves 0");
    game.send(["x", RIGHT].concat());
    game.wait_for("moves 2");
}

#[test]
fn each_player_keeps_their_records() {
    let home = Home::new();
    let mut game = home.menu("Leaderboard");
    wait_for_words(&mut game, "Night shift 100 1 1 0/0");
    wait_for_words(&mut game, "Player 1 100 1 1 0/0");
    game.send("\r");
    game.wait_for("1 of 2 solved");
    game.send(DOWN);
    game.wait_for("1. Night shift: 5 moves and 3 pushes");
    game.wait_for("2. Player 1: 7 moves and 3 pushes");
}

#[test]
fn the_last_player_goes_on_where_they_stopped_without_the_level_file() {
    let home = Home::new();
    let mut game = home.menu("Play ");
    game.click("Continue");
    for text in [
        "Begun",
        "Resumed",
        "moves 3   pushes 2",
        "##    @@    ##",
        "##      []..##",
    ] {
        game.wait_for(text);
    }
    game.send("uuu");
    game.wait_for("##@@[]    ..##");
}

#[test]
fn progress_is_found_by_its_puzzle() {
    let home = Home::new();
    let won_and_begun = "#######\n#     #\n#  $@ #\n#.    #\n#######\n\n\
                         #######\n# $  .#\n#@$  .#\n#     #\n#######\n";
    fs::write(home.path("mirrored.xsb"), won_and_begun).unwrap();
    let mut game = home.terminal(GAME, &["--collection", "mirrored.xsb"]);
    game.wait_for("level 2 of 2");
    game.wait_for("moves 3   pushes 2");
}

#[test]
fn the_login_and_the_edit_token_still_serve() {
    let (home, id) = (Home::new(), id_of("Corridor").to_string());
    stdout(&mut home.command(CLI, &["rate", &id, "2"]));
    stdout(&mut home.command(CLI, &["edit", &id, "--title", "Hall"]));
    let api = home.service.guest();
    assert_eq!(
        api.get(&format!("/maps/{id}/ratings"))["items"][0]["user"],
        "player"
    );
    assert_eq!(api.get(&format!("/maps/{id}"))["title"], "Hall");
}

#[test]
fn the_saved_map_is_played_while_the_service_is_down() {
    let (mut home, id) = (Home::new(), id_of("Corridor").to_string());
    home.service.server.kill();
    let mut game = home.terminal(GAME, &["--remote", &id]);
    game.wait_for("#PX    O#");
    game.wait_for(&format!("Corridor (map {id}, offline copy)"));
}

#[test]
fn the_unsent_win_reaches_the_service() {
    let (home, id) = (Home::new(), id_of("Corridor"));
    let records = || home.service.guest().get(&format!("/maps/{id}/leaderboard"));
    assert!(records()["items"][0].is_null());
    let mut game = home.terminal(GAME, &["--remote", &id.to_string()]);
    let unsent = || {
        fs::read_dir(home.path("data/my_sokoban/unsent"))
            .unwrap()
            .count()
    };
    game.wait_until("the win to be sent", |_| unsent() == 0);
    let record = &records()["items"][0];
    assert_eq!(
        (&record["user"], &record["pushes"]),
        (&"player".into(), &5.into())
    );
}

#[test]
fn the_editor_restores_the_unsaved_drawing() {
    let home = Home::new();
    let mut editor = home.terminal(EDITOR, &[]);
    editor.wait_for("Restore it?");
    editor.send("y");
    editor.wait_for("#PX O");
    // It has that solution only if the second box still stands on a storage location.
    editor.wait_for("2 pushes");
}
