//! Nothing that a file holds is lost in silence.

use std::fs;

use crate::user::{Run, User};

const SOLVED: &str =
    "#####\n#@$.#\n#####\nTitle: Dock\nComment:\nEasy.\nComment-End:\nSolution\nR\n";

#[test]
fn a_file_is_never_replaced_by_a_poorer_copy() {
    let user = User::new();
    let commented = format!(":: Mine\n{SOLVED}");
    let on_storage = "######\n#    #\n#+$  #\n######\n";
    for (text, args, harm) in [
        (
            SOLVED,
            &["convert", "--to", "xsb"][..],
            "lose 1 saved game, the notes of 1 level:",
        ),
        (
            SOLVED,
            &["convert", "--to", "slc"],
            "lose 1 saved game, the notes of 1 level:",
        ),
        (SOLVED, &["convert", "--to", "xop"], "the title of 1 level:"),
        (on_storage, &["convert", "--to", "xop"], "change 1 level:"),
        (&commented, &["solve"], "lose 1 comment:"),
    ] {
        user.write("u.sok", text);
        user.run(&[args, &["u.sok", "--out", "./u.sok"]].concat())
            .fails_with(harm);
        if cfg!(target_os = "linux") {
            let mut command = user.command(&[args, &["-", "--out", "u.sok"]].concat());
            Run::of(command.stdin(fs::File::open(user.path("u.sok")).unwrap())).fails_with(harm);
        }
        assert_eq!(fs::read_to_string(user.path("u.sok")).unwrap(), text);
    }
}

#[test]
fn solving_in_place_keeps_notes_and_saved_games() {
    let user = User::new();
    user.write("u.sok", format!("{SOLVED}\nSnapshot\nRl\n"));
    let run = user.run(&["solve", "u.sok", "--out", "u.sok"]);
    assert_eq!(run.exits(0).stderr, "wrote 1 solution to u.sok\n");
    let text = fs::read_to_string(user.path("u.sok")).unwrap();
    for part in [
        "Title: Dock\n",
        "Easy.\n",
        "Solution\nR\n",
        "Snapshot\nRl\n",
    ] {
        assert!(text.contains(part), "no {part:?} in {text}");
    }
}

#[test]
fn what_is_left_out_is_said_once() {
    let user = User::new();
    user.write("u.sok", format!("{SOLVED}\n{SOLVED}"));
    let line = "left out of the XSB: 2 saved games, the notes of 2 levels\n";
    for out in ["-", "copy", "folder/"] {
        let run = user.run(&["convert", "u.sok", "--to", "xsb", "--out", out]);
        assert_eq!(run.exits(0).stderr.matches(line).count(), 1, "{run:?}");
    }
    assert_eq!(
        user.run(&["convert", "u.sok", "--to", "sok"])
            .exits(0)
            .stderr,
        ""
    );
    user.write("u.sok", format!(":: Mine\n{SOLVED}"));
    user.run(&["solve", "u.sok", "--out", "copy"])
        .exits(0)
        .warns("left out of the SOK: 1 comment\n");
}
