//! `--collection` and `--replay`.

use crate::*;

/// The second level has no player. The third starts with the player and a box on storage locations.
const SET: &str = "#####\n#@$.#\n#####\n\n#####\n# $.#\n#####\n\n######\n#    #\n#+$ *#\n######\n";
const THIRD: [&str; 5] = [UP, RIGHT, RIGHT, DOWN, LEFT];

#[test]
fn levels_follow_each_other_and_a_later_game_starts_at_the_first_unsolved() {
    let home = Home::with_map(SET);
    let play = || Pty::spawn(&home.game(&["--collection", "map"]), 80, 24);
    let mut pty = play();
    pty.wait_for("level 1 of 3");
    pty.send([RIGHT, "\r"].concat());
    pty.wait_for("level 3 of 3");
    pty.send(ESC);
    pty.wait_for("cannot be played");
    pty.send("q");
    assert_eq!(pty.wait_for_exit().code(), Some(2));

    let mut pty = play();
    pty.wait_for("level 3 of 3");
    pty.send(THIRD.concat());
    pty.wait_for("5 moves and 1 push");
    pty.send("q");
    assert_eq!(pty.wait_for_exit().code(), Some(0));
    assert!(pty.is_restored());
}

#[test]
fn a_script_plays_level_after_level() {
    let home = Home::with_map(SET);
    let output = run_with_keys(
        home.game(&["--collection", "map"]),
        &[RIGHT, &THIRD.concat()].concat(),
    );
    let text = String::from_utf8(output.stdout).unwrap();
    assert_eq!(
        (output.status.code(), text.matches("You won").count()),
        (Some(0), 2)
    );
    assert!(
        String::from_utf8(output.stderr)
            .unwrap()
            .contains("level 2")
    );

    let third =
        |keys: &str| run_with_keys(home.game(&["--collection", "map", "--level", "3"]), keys);
    assert_eq!(third(&THIRD.concat()).status.code(), Some(0));
    assert_eq!(third("").status.code(), Some(2));
}

#[test]
fn levels_that_cannot_be_played_are_explained() {
    let home = Home::with_map(SET);
    let level = |number| home.game(&["--collection", "map", "--level", number]);
    assert_fails(level("2"), "line 5");
    assert_fails(level("4"), "no level 4");
    assert_fails(level("0"), "from 1");
    assert_fails(home.game(&["map", "--level", "1"]), "--collection");
    assert_fails(home.game(&["--collection", "absent"]), "no such file");
    assert_fails(
        home.game(&["--replay", "R", "--collection", "map"]),
        "--level",
    );
}

#[test]
fn a_replay_plays_by_itself_from_text_or_a_file() {
    let home = Home::with_map(CORRIDOR);
    fs::write(home.0.path().join("moves"), "lr2R\n").unwrap();
    let mut pty = Pty::spawn(&home.game(&["--replay", "moves", "map"]), 80, 24);
    pty.wait_for("2 wasted moves");
    pty.wait_for("move 4/4");
    pty.send("q");
    assert_eq!(pty.wait_for_exit().code(), Some(0));

    let code = |moves| {
        run_with_keys(home.game(&["--replay", moves, "map"]), "")
            .status
            .code()
    };
    assert_eq!((code("rr"), code("r")), (Some(0), Some(1)));
    assert_fails(home.game(&["--replay", "ru", "map"]), "step 2");
    assert_fails(home.game(&["--replay", "rr"]), "no map");
}

#[test]
fn a_replay_takes_a_saved_solution() {
    let home = Home::with_map("######\n#PX O#\n######\n");
    let saved = "######\n#@$ .#\n######\n\nSolution\nRR\n";
    fs::write(home.0.path().join("saved.sok"), saved).unwrap();
    let output = run_with_keys(home.game(&["--replay", "saved.sok", "map"]), "");
    assert_eq!(output.status.code(), Some(0), "{output:?}");
}
