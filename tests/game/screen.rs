//! What a player sees in a terminal.

use crate::*;

const TWO_BOXES: &str = "#######\n#PXO  #\n#  X O#\n#######\n";

#[test]
fn a_game_is_shown_played_and_left_on_the_normal_screen() {
    let home = Home::with_map(CORRIDOR);
    let mut pty = home.play(80, 24);
    pty.wait_for("arrows move   u undo   space reset   q quit");
    pty.wait_for("moves 0   pushes 0   stored 0/1   time 0:0");
    pty.send(RIGHT);
    pty.wait_for("#   PXO  #");
    pty.wait_for("moves 1   pushes 1");
    pty.send("u");
    pty.wait_for("#  PX O  #");
    pty.send("\x1bOD");
    pty.wait_for("# P X O  #");
    pty.send(" ");
    pty.wait_for("#  PX O  #");
    pty.send([RIGHT, RIGHT].concat());

    assert_eq!(pty.wait_for_exit().code(), Some(0));
    assert!(pty.is_restored());
    assert_eq!(pty.lines()[..3], ["##########", "#    PX  #", "##########"]);
    assert!(pty.lines()[3].starts_with("You won in 2 moves and 2 pushes"));
}

#[test]
fn a_loss_needs_no_key_to_end() {
    let home = Home::with_map("OPX ");
    let mut pty = home.play(80, 24);
    pty.send(RIGHT);
    assert_eq!(pty.wait_for_exit().code(), Some(1));
    assert!(pty.is_restored() && pty.text().starts_with("O PX\nYou lost"));
}

#[test]
fn the_clock_runs_without_a_key() {
    let home = Home::with_map(CORRIDOR);
    let mut pty = home.play(80, 24);
    pty.wait_until("a second to pass", |pty| {
        pty.text().contains("q quit") && !pty.text().contains("0:00")
    });
}

#[test]
fn the_enlarge_message_stays_centred_through_resizes() {
    let home = Home::with_map(&format!("PX O{}", "\n#".repeat(30)));
    let mut pty = home.play(80, 24);
    for (columns, rows) in [(80, 24), (120, 29), (21, 9), (9, 5), (60, 1)] {
        pty.resize(columns, rows);
        pty.wait_until("a centred message and nothing else", |pty| {
            let line = &pty.lines()[usize::from(rows - 1) / 2];
            let left = line.len() - line.trim_start().len();
            let right = usize::from(columns) - line.len();
            line.contains("enlarge")
                && left.abs_diff(right) <= 1
                && pty.text().trim() == line.trim()
        });
    }
    pty.resize(80, 31);
    pty.wait_for("PX O");
    assert!(!pty.text().contains("enlarge"));
}

#[test]
fn the_maps_own_size_is_enough_and_less_ignores_moves() {
    let home = Home::with_map(CORRIDOR);
    for (columns, rows) in [(9, 3), (10, 2)] {
        let mut pty = home.play(10, 3);
        pty.wait_until("the bare board", |pty| pty.text() == CORRIDOR.trim_end());
        pty.send(LEFT);
        pty.wait_for("# P X O  #");
        pty.resize(columns, rows);
        pty.wait_for("enlarge");
        pty.send([" ", RIGHT, RIGHT, RIGHT, "q"].concat());
        assert_eq!(pty.wait_for_exit().code(), Some(2));
        assert!(String::from_utf8_lossy(pty.output()).contains("after 1 move and 0 pushes"));
    }
}

#[test]
fn a_terminal_that_reports_no_size_is_playable() {
    let home = Home::with_map(CORRIDOR);
    home.play(0, 0).wait_for("#  PX O  #");
}

#[test]
fn a_burst_of_keys_is_taken_whole() {
    let home = Home::with_map(CORRIDOR);
    let mut pty = home.play(10, 3);
    pty.send([&"k".repeat(3000), RIGHT, RIGHT].concat());
    assert_eq!(pty.wait_for_exit().code(), Some(0));
}

#[test]
fn a_stored_box_stands_out_with_or_without_colour() {
    let home = Home::with_map(TWO_BOXES);
    for no_color in ["", "1"] {
        let mut pty = Pty::spawn(home.game(&["map"]).env("NO_COLOR", no_color), 80, 24);
        pty.wait_for("q quit");
        pty.send(RIGHT);
        pty.wait_for("stored 1/2");
        let (left, top) = pty.find("# PX  #").unwrap();
        let cell = |column, row| pty.screen().cell(top + row, left + column).unwrap();
        let (wall, stored, loose) = (cell(0, 0), cell(3, 0), cell(3, 1));
        if no_color.is_empty() {
            assert_ne!(stored.fgcolor(), loose.fgcolor());
        } else {
            assert_eq!([stored.fgcolor(), loose.fgcolor()], [wall.fgcolor(); 2]);
            assert!(stored.inverse() && !loose.inverse());
        }
    }
}

#[test]
fn with_stdout_redirected_the_game_still_shows_and_the_file_gets_plain_text() {
    let home = Home::with_map(CORRIDOR);
    let command = home.command("sh", &["-c", r#""$0" map > result"#, GAME]);
    let mut pty = Pty::spawn(&command, 80, 24);
    pty.wait_for("#  PX O  #");
    pty.send("q");
    assert_eq!(pty.wait_for_exit().code(), Some(2));
    let result = fs::read_to_string(home.0.path().join("result")).unwrap();
    assert!(result.starts_with(CORRIDOR), "{result:?}");
}
