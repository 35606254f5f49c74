//! `sokoban solutions` on the game's progress.

use std::fs;

use serde_json::json;

use crate::user::User;

const PROGRESS: &str = ".local/share/my_sokoban/progress.json";

/// Laid out as other programs save their solutions.
const SAVED: &str = "Collection: Yard\r\nAuthor: dockhand\r\n\r\n\
    1\r\n\r\n######\r\n#@$-.#\r\n######\r\nTitle: Dock\r\n\r\n\
    Solution/Moves 2/2\r\n2R\r\nSolver: a program\r\n\r\n\
    Solution 4/2\r\nRlrR\r\n\r\nSnapshot 1/1\r\nR*\r\n\r\n\
    2\r\n\r\n#####\r\n#@$-#\r\n#####\r\n\r\nSolution\r\nR\r\n\r\n\
    3\r\n\r\n#####\r\n#@$.#\r\n#####\r\n";

fn user() -> User {
    let user = User::new();
    user.write("saved.sok", SAVED);
    user
}

#[test]
fn an_import_reports_each_saved_game_and_its_export_imports_as_it_is() {
    let user = user();
    user.run(&["solutions", "--import", "saved.sok"])
        .exits(0)
        .prints("level 1 (Dock), game 1: 2 pushes, 2 moves: new best by pushes and moves\n")
        .prints("game 2: 2 pushes, 4 moves: no better than your best\n")
        .prints("game 3: refused: after the last step (step 1), 1 box is not on")
        .prints("level 2: refused: its level is not valid: line")
        .prints("4 saved games for Player 1: 1 new record, 1 no better, 2 refused\n");
    user.run(&["solutions", "--out", "mine.sok"])
        .exits(0)
        .warns("wrote 1 solution of 1 level to mine.sok");
    assert_eq!(
        fs::read_to_string(user.path("mine.sok")).unwrap(),
        "Collection: Solutions of Player 1\n\nDock\n######\n#@$ .#\n######\n\
         Title: Dock\nAuthor: dockhand\n\nSolution 2/2\nRR\n"
    );
    let again = user.run(&["solutions", "--import", "mine.sok", "--json"]);
    assert_eq!(
        again.exits(0).json(),
        json!({"level": 1, "title": "Dock", "game": 1, "outcome": "not_better",
            "pushes": 2, "moves": 2, "reason": null})
    );
}

#[test]
fn a_board_without_an_outer_wall_gets_one() {
    let user = User::new();
    user.write("open.sok", "#@$.\n#-#\n\nSolution\nR\n");
    user.run(&["solutions", "--import", "open.sok"]).exits(0);
    let walled = "\n######\n##@$.#\n## ###\n######\n";
    user.run(&["solutions"]).exits(0).prints(walled);
}

#[test]
fn the_releases_progress_is_exported_for_each_player_and_left_as_it_is() {
    let stored = include_str!("../release/stored/0.1.0/home/data/my_sokoban/progress.json");
    let user = User::new();
    user.write(PROGRESS, stored);
    for (player, length) in [("Night shift", "5/3"), ("Player 1", "7/3")] {
        let export = user.run(&["solutions", "--player", player]);
        export.exits(0).prints(&format!("Solution {length}\n"));
        user.write("mine.sok", &export.stdout);
        user.run(&["verify", "mine.sok", "mine.sok"]).exits(0);
    }
    user.run(&["solutions", "--player", "Day shift"])
        .fails_with("Choose from Night shift, Player 1");
    assert_eq!(fs::read_to_string(user.path(PROGRESS)).unwrap(), stored);
}

#[test]
fn with_nothing_to_write_or_import_no_file_is_made() {
    let user = user();
    user.write("wrong.sok", "#####\n#@$.#\n#####\n\nSolution\nL\n");
    for (args, cause) in [
        (&["--out", "mine.sok"][..], "Player 1 has no solutions yet"),
        (&["--import", "room"], "room has no solutions"),
        (
            &["--import", "wrong.sok"],
            "no saved game of wrong.sok wins",
        ),
        (
            &["--import", "saved.sok", "--remote"],
            "cannot be used with",
        ),
    ] {
        user.run(&[&["solutions"], args].concat()).fails_with(cause);
    }
    assert!(!user.path("mine.sok").exists() && !user.path(PROGRESS).exists());
}

#[test]
fn damaged_or_newer_progress_is_left_alone() {
    let user = user();
    for (stored, cause) in [("{", "is damaged"), (r#"{"version":99}"#, "has version 99")] {
        user.write(PROGRESS, stored);
        user.run(&["solutions", "--import", "saved.sok"])
            .fails_with(cause);
        assert_eq!(fs::read_to_string(user.path(PROGRESS)).unwrap(), stored);
    }
}
