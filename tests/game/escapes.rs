//! Alt chords and escape sequences never act as typed keys.

use std::thread;
use std::time::Duration;

use crate::*;

/// Alt with `q`, `u`, Space and `n`, three forms of Alt-Left, and a terminal's replies.
const NOISE: &str = "\x1bq\x1bu\x1b \x1bn\x1bb\x1b\x1b[D\x1b[1;3D\x1b[ q\x1bP>|quiet\x1b\\";

#[test]
fn the_plain_game_ignores_them_in_a_pipe_and_in_a_terminal() {
    let home = Home::with_map(CORRIDOR);
    let keys = [RIGHT, NOISE, "\x1b\x1b[<35;10;5M", RIGHT].concat();
    let output = run_with_keys(home.game(&["map"]), &keys);
    assert!(String::from_utf8_lossy(&output.stdout).contains("You won in 2 moves"));

    let mut pty = home.play(80, 24);
    pty.send(keys);
    pty.wait_for("You won in 2 moves");
}

#[test]
fn the_full_game_joins_a_split_arrow_and_still_takes_esc_alone() {
    let home = Home::with_map(CORRIDOR);
    let mut pty = home.menu(&[]);
    pty.click("choose a map");
    pty.click("A file or collection");
    pty.wait_for("Name or path");
    pty.send(["ma", NOISE, "p\r"].concat());
    pty.wait_for("moves 0");
    pty.send([NOISE, "\x1b["].concat());
    thread::sleep(Duration::from_millis(200));
    pty.send("C");
    pty.wait_for("moves 1 ");
    pty.send(ESC);
    pty.wait_for("Name or path");
}
