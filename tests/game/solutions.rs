//! Both records, and solutions on their way between the game, a file and the service.

use sokoban_client::NewMap;

use crate::online::logged_in;
use crate::*;

const CLI: &str = env!("CARGO_BIN_EXE_sokoban");

const FORK: &str = "########\n# .@$  #\n#  #   #\n#      #\n##    ##\n########\n";
const MIRRORED: &str = "########\n#  $@. #\n#   #  #\n#      #\n##    ##\n########\n";

fn keys(lurd: &str) -> String {
    let key = |letter| [LEFT, UP, RIGHT, DOWN]["lurd".find(letter).unwrap()];
    lurd.to_lowercase().chars().map(key).collect()
}

#[track_caller]
fn sokoban(home: &Home, args: &[&str]) -> String {
    let output = run_with_keys(home.command(CLI, args), "");
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn an_import_beside_a_running_game_adds_to_its_wins_and_all_are_exported() {
    let home = Home::with_map(FORK);
    let mut pty = Pty::spawn(&home.game(&["--collection", "map"]), 80, 24);
    pty.wait_for("moves 0");
    let theirs = format!("{MIRRORED}\nSolution\nLd2lu3R\n");
    fs::write(home.0.path().join("theirs.sok"), theirs).unwrap();
    sokoban(&home, &["solutions", "--import", "theirs.sok"]);
    pty.send(keys("lddrrruuLL"));
    pty.wait_for("A new personal best by pushes! It was 8 moves and 4 pushes.");
    pty.wait_for("Your best by moves: 8 moves and 4 pushes.");

    let export = sokoban(&home, &["solutions"]);
    for (board, by_pushes, by_moves) in [
        (FORK, "lddrrruuLL", "RdrruLLL"),
        (MIRRORED, "rddllluuRR", "LdlluRRR"),
    ] {
        let (_, after) = export.split_once(board).unwrap();
        let notes = after.split('#').next().unwrap();
        let games = format!("Solution 10/2\n{by_pushes}\n\nSolution 8/4\n{by_moves}\n");
        assert!(notes.contains(&games), "{export}");
    }
}

#[test]
fn the_menu_imports_a_file_whose_own_solutions_are_replayed_too() {
    let games = "Solution\nlddrrruuLL\n\nSolution\nRdrruLLL\n";
    let home = Home::with_map(&format!("{FORK}\n{games}"));
    let mut pty = home.menu(&[]);
    pty.click("choose a map");
    pty.click("Import solutions");
    pty.wait_for("Name or path");
    pty.send("map\r");
    pty.wait_for("2 new records, 0 no better, 0 refused");
    pty.send("q");
    pty.wait_for_exit();

    let mut pty = Pty::spawn(&home.game(&["--collection", "map"]), 80, 24);
    pty.wait_for("moves 0");
    pty.send("p");
    pty.click("Watch a replay");
    pty.wait_for("Your best by moves");
    pty.click("own solution by moves");
    pty.wait_for("move 8/8   push 4/4");
}

#[test]
fn the_services_solutions_are_replayed_and_exported_by_either_measure() {
    let (server, client, home) = logged_in();
    // Without its outer wall, which the export must add.
    let mut map = NewMap::new(" OPX  \n  #   \n      \n#    #\n");
    map.title = Some("Fork".to_owned());
    let id = client.upload(&map).unwrap().id.to_string();
    for moves in ["lddrrruuLL", "RdrruLLL"] {
        sokoban(&home, &["submit", &id, moves, "--server", server.url()]);
    }
    let export = sokoban(&home, &["solutions", "--remote", "--server", server.url()]);
    let level = |text: &str| sokoban_formats::read_one(text.as_bytes()).unwrap().report;
    let (exported, walled) = (level(&export), level(FORK));
    assert!(exported.warnings().is_empty(), "{export}");
    assert_eq!(
        exported.level().unwrap().puzzle_key(),
        walled.level().unwrap().puzzle_key()
    );
    for part in ["Title: Fork", "\nlddrrruuLL\n", "\nRdrruLLL\n"] {
        assert!(export.contains(part), "{export}");
    }

    let mut pty = home.menu(&["--server", server.url()]);
    pty.click("Online");
    pty.click("Fork");
    pty.wait_for("moves 0");
    pty.send("p");
    pty.click("Watch a replay");
    for (item, counters) in [
        ("pushes", "move 10/10   push 2/2"),
        ("moves", "move 8/8   push 4/4"),
    ] {
        pty.click(&format!("The service's best by {item}"));
        pty.wait_for(counters);
        pty.click("Esc back");
    }
}

#[test]
fn a_files_fewest_moves_are_replayed_uploaded_and_submitted_too() {
    let (server, client, home) = logged_in();
    let file = format!("{FORK}\nSolution\nRdrruLLL\n\nSolution\nlddrrruuLL\n");
    fs::write(home.0.path().join("fork.sok"), file).unwrap();
    for (by, length) in [("pushes", "10 moves"), ("moves", "8 moves")] {
        let args = [
            "--replay",
            "fork.sok",
            "--collection",
            "fork.sok",
            "--by",
            by,
        ];
        let output = run_with_keys(home.game(&args), "");
        assert!(String::from_utf8_lossy(&output.stdout).contains(length));
    }

    let online = |args: &[&str]| sokoban(&home, &[args, &["--server", server.url()]].concat());
    online(&["upload", "fork.sok", "--wait", "0"]);
    let records = client.leaderboard(Some(3), sokoban_client::By::Moves, None);
    assert_eq!(records.unwrap().items[0].moves, 8);
    let report = online(&["submit", "3", "fork.sok"]);
    assert!(report.contains("2 pushes, 10 moves") && report.contains("4 pushes, 8 moves"));
}
