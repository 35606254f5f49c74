//! `levels`, `convert`, `solve` and `verify` on the community formats.

use std::fs;

use serde_json::json;
use sokoban_testkit::Pty;

use crate::user::{CORRIDOR, User};

/// A plain level, a bad one, a player on a storage location, and a level that starts solved.
pub(crate) const SET: &str = "; Yard, by Dockhand\n\n; Dock\u{1B}[2J\n#####\n#@$.#\n#####\n\n\
    ; Broken\n#####\n# $.#\n#####\n\n; Ramp\n######\n#    #\n#+$  #\n######\n\n; Done\n4#|#@*#|4#\n";

fn user() -> User {
    let user = User::new();
    user.write("set", SET);
    user
}

#[test]
fn levels_lists_a_bad_level_in_its_place() {
    let user = user();
    user.run(&["levels", "set"])
        .exits(0)
        .prints("Yard: 4 levels by Dockhand (SOK)\n")
        .prints("    3      6x4      1  Ramp")
        .warns("level 2 is not valid: line 9: there is no player")
        .leaves_the_terminal_alone();
    let lines = user.run(&["levels", "set", "--json"]).exits(0).json_lines();
    assert_eq!((lines.len(), &lines[1]["error"]["line"]), (4, &json!(9)));
    let ramp = json!({
        "level": 3, "title": "Ramp", "width": 6, "height": 4, "boxes": 1, "author": "Dockhand",
        "error": null,
    });
    assert_eq!(lines[2], ramp);
}

#[test]
fn the_name_decides_between_xsb_and_sok() {
    let user = user();
    let (bare, titled) = (
        "#####\n#@$.#\n#####\n",
        "#####\n#@$.#\n#####\nTitle: Dock\n",
    );
    user.run(&["convert", "corridor", "--to", "xop", "--out", "xop.sok"])
        .exits(0);
    user.run(&["levels", "xop.sok"]).prints("(XOP)");
    for (name, text, format) in [
        ("set.XSB", titled, "XSB"),
        ("set.sok", bare, "SOK"),
        ("set.txt", titled, "SOK"),
        ("set.slc", bare, "XSB"),
    ] {
        user.write(name, text);
        user.run(&["levels", name]).prints(&format!("({format})"));
    }
}

#[test]
fn converting_to_xop_reports_each_change() {
    let user = user();
    let run = user.run(&["convert", "set", "--to", "xop"]);
    run.exits(0)
        .warns("level 2 skipped: line 9")
        .warns("level 3: moved the player")
        .warns("level 4 skipped: it starts with a box on a storage location");
    assert_eq!(
        run.stdout,
        "#####\n#PXO#\n#####\n\n######\n#P   #\n#OX  #\n######\n"
    );
    user.run(&["convert", "set", "--to", "xop", "--level", "4"])
        .fails_with("level 4 skipped");
    user.run(&["convert", "set", "--to", "xop", "--out", "maps/"])
        .exits(0);
    assert_eq!(fs::read_dir(user.path("maps")).unwrap().count(), 2);
    user.run(&["check", "maps/001.txt", "maps/003.txt"])
        .exits(0);
}

#[test]
fn a_map_comes_back_from_every_format() {
    let user = user();
    for format in ["xsb", "SOK", "slc"] {
        user.run(&["convert", "corridor", "--to", format, "--out", "copy.xop"])
            .exits(0);
        assert_eq!(
            user.run(&["convert", "copy.xop", "--to", "xop"]).stdout,
            CORRIDOR
        );
        user.run(&["verify", "copy.xop", "RR"]).exits(0);
        user.run(&["check", "copy.xop"])
            .fails_with("sokoban convert");
    }
}

#[test]
fn a_file_is_never_replaced_by_part_of_itself() {
    let user = user();
    for args in [
        &["convert", "set", "--to", "sok"][..],
        &["solve", "set", "--level", "1"],
    ] {
        user.run(&[args, &["--out", "./set"]].concat())
            .fails_with("of its 4 levels");
    }
    assert_eq!(fs::read_to_string(user.path("set")).unwrap(), SET);
}

#[test]
fn solving_a_collection_ends_with_a_table_and_saves_the_solutions() {
    let user = user();
    let run = user.run(&["solve", "set", "--out", "solved.sok"]);
    run.exits(2)
        .prints("level 2 (Broken): invalid: line 9")
        .leaves_the_terminal_alone();
    let row = run
        .stdout
        .lines()
        .find(|line| line.starts_with("solvable  "))
        .unwrap();
    assert!(row.contains(" 3 ") && row.ends_with("  1, 3-4"), "{row}");
    user.run(&["verify", "solved.sok"])
        .exits(0)
        .prints("(Ramp): wins");
    user.run(&["verify", "set", "--level", "3", "solved.sok"])
        .exits(0);

    let lines = user.run(&["solve", "set", "--json"]).json_lines();
    let found: Vec<_> = lines
        .iter()
        .map(|line| json!([line["status"], line["pushes"]]))
        .collect();
    assert_eq!(
        json!(found),
        json!([
            ["solvable", 1],
            ["unknown", null],
            ["solvable", 1],
            ["solvable", 0]
        ])
    );
    assert_eq!(lines[3]["solution"], "");
}

#[test]
fn on_a_terminal_a_bar_shows_and_is_cleared() {
    let user = user();
    let mut command = user.command(&["solve", "set"]);
    let mut terminal = Pty::spawn(command.env("TERM", "xterm"), 100, 30);
    assert_eq!(terminal.wait_for_exit().code(), Some(2));
    assert!(String::from_utf8_lossy(terminal.output()).contains("/4 00:00:"));
    assert!(terminal.text().contains("status") && !terminal.text().contains("/4 "));
}

#[test]
fn verify_takes_one_level_or_the_saved_games() {
    let user = user();
    user.run(&["verify", "set", "R"])
        .fails_with("choose one with --level");
    user.run(&["verify", "set", "R", "--level", "2"])
        .fails_with("line 9");
    user.run(&["verify", "set", "", "--level", "4"]).exits(0);
    user.run(&["verify", "set"]).fails_with("no saved game");
    user.run_with_input(&["verify", "-", "R"], "######\n#@$*.#\n######\n")
        .exits(1)
        .prints("step 1");
    user.run_with_input(&["verify", "-"], "5#|#@$.#|5#\nSolution\nL\n")
        .exits(1);
    let solved = user.run(&["solve", "room"]).stdout;
    user.run_with_input(&["verify", "room", "-"], &solved)
        .exits(0);
}

#[test]
fn a_file_that_cannot_be_used_is_refused_with_its_cause() {
    let user = user();
    for (text, cause) in [
        ("9999999999#", "line 1: the board passes the limit"),
        ("#@$.#\n\n#PXO#\n", "line 3: the file mixes dialects"),
        ("Dear Dockhand,\n", "there is no level"),
        ("", "[empty]"),
        ("#####\n#PxO#\n#####\n", "line 2, column 3"),
    ] {
        user.run_with_input(&["solve", "-"], text).fails_with(cause);
    }
    fs::File::create(user.path("huge"))
        .unwrap()
        .set_len((64 << 20) + 1)
        .unwrap();
    user.run(&["levels", "huge"]).fails_with("64 MiB");
}
