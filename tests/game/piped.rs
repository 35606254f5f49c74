//! Keys from a pipe, with no terminal.

use crate::*;

fn play(map: &str, keys: &[&str]) -> (i32, String) {
    let home = Home::with_map(map);
    let output = run_with_keys(home.game(&["map"]), &keys.concat());
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    let text = String::from_utf8(output.stdout).unwrap();
    (output.status.code().unwrap(), text)
}

#[test]
fn a_win_ends_the_game_at_once_with_the_last_board() {
    let expected = "##########\n#    PX  #\n##########\nYou won in 2 moves and 2 pushes.\n";
    let result = play(CORRIDOR, &[RIGHT, "\x1bOC", RIGHT]);
    assert_eq!(result, (0, expected.to_owned()));
}

#[test]
fn a_loss_exits_1_after_a_push_or_before_any_key() {
    let expected = "O PX\nYou lost after 1 move and 1 push: no box can be pushed.\n";
    assert_eq!(play("OPX ", &[RIGHT, "u"]), (1, expected.to_owned()));
    assert_eq!(play("OPX", &[]).0, 1);
}

#[test]
fn quitting_and_the_end_of_input_exit_2() {
    assert_eq!(play(CORRIDOR, &[RIGHT, "q", RIGHT]).0, 2);
    assert_eq!(play(CORRIDOR, &[RIGHT, "\x1b["]).0, 2);
    assert_eq!(play(CORRIDOR, &[]).0, 2);
}

#[test]
fn undo_and_reset_take_moves_back() {
    let start = format!("{CORRIDOR}You quit after 0 moves and 0 pushes.\n");
    assert_eq!(play(CORRIDOR, &[RIGHT, UP, DOWN, "uuu"]).1, start);
    assert_eq!(play(CORRIDOR, &[RIGHT, LEFT, LEFT, " u"]).1, start);
}

#[test]
fn no_key_of_a_long_script_is_lost() {
    let dance = [LEFT, RIGHT].concat().repeat(20_000);
    let (code, text) = play(CORRIDOR, &[&dance, RIGHT, RIGHT]);
    assert!(code == 0 && text.contains("40002 moves"), "{text}");
}

#[test]
fn a_closed_stdout_is_quiet_and_keeps_the_result() {
    for (map, args, code) in [
        ("OPX", &["map"][..], 1),
        (CORRIDOR, &["--replay", "R", "map"], 1),
        (CORRIDOR, &["--replay", "RR", "map"], 0),
        (CORRIDOR, &["--collection", "map"], 2),
    ] {
        let home = Home::with_map(map);
        let (_, writer) = std::io::pipe().unwrap();
        let output = home.game(args).stdout(writer).output().unwrap();
        let result = (output.status.code(), output.stderr);
        assert_eq!(result, (Some(code), vec![]), "{args:?}");
    }
}

#[test]
fn a_script_does_not_depend_on_the_size_of_the_window() {
    let home = Home::with_map(CORRIDOR);
    let script = r#"printf '\033[C\033[C' | "$0" map"#;
    let mut pty = Pty::spawn(&home.command("sh", &["-c", script, GAME]), 8, 20);
    assert_eq!(pty.wait_for_exit().code(), Some(0));
    assert!(pty.is_restored());
}
