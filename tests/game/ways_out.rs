//! The terminal is restored however a program leaves it.

use std::os::unix::process::ExitStatusExt;
use std::{env, thread};

use sokoban_console::{Capture, Event, Session};
use sokoban_testkit::Signal;

use crate::*;

#[test]
fn quitting_keys_exit_2() {
    let home = Home::with_map(CORRIDOR);
    for key in ["q", "\x03", "\x04"] {
        let mut pty = home.play(80, 24);
        assert!(!pty.is_restored());
        pty.send(key);
        assert_eq!(pty.wait_for_exit().code(), Some(2));
        assert!(pty.is_restored());
    }
}

#[test]
fn a_signal_still_kills_once_the_terminal_is_restored() {
    let home = Home::with_map(CORRIDOR);
    for signal in [Signal::TERM, Signal::INT, Signal::HUP, Signal::QUIT] {
        let command = home.command("sh", &["-c", r#"ulimit -c 0; exec "$0" map"#, GAME]);
        let mut pty = Pty::spawn(&command, 80, 24);
        pty.wait_for("q quit");
        pty.signal(signal);
        assert_eq!(pty.wait_for_exit().signal(), Some(signal.as_raw()));
        assert!(pty.is_restored());
    }
}

#[test]
fn a_hang_up_ends_the_game() {
    let home = Home::with_map(CORRIDOR);
    let mut pty = home.play(80, 24);
    pty.hang_up();
    // The signal and the end of input race.
    let status = pty.wait_for_exit();
    let by_signal = status.signal() == Some(Signal::HUP.as_raw());
    assert!(by_signal || status.code() == Some(2), "{status}");
}

#[test]
fn a_hang_up_ends_the_game_even_if_no_signal_reaches_it() {
    let home = Home::with_map(CORRIDOR);
    let script = r#"trap '' HUP; "$0" map; exit $?"#;
    let mut pty = Pty::spawn(&home.command("sh", &["-c", script, GAME]), 80, 24);
    pty.wait_for("q quit");
    pty.hang_up();
    assert_eq!(pty.wait_for_exit().code(), Some(2));
}

#[test]
fn ctrl_z_lends_the_terminal_to_the_shell_until_fg() {
    let home = Home::with_map(CORRIDOR);
    let script = r#"set -m; "$0" map; echo shell is back; read line; fg"#;
    let mut pty = Pty::spawn(&home.command("sh", &["-c", script, GAME]), 80, 24);
    pty.wait_for("q quit");
    pty.send([RIGHT, "\x1a"].concat());
    pty.wait_for("shell is back");
    assert!(pty.is_restored());
    pty.send("\n");
    pty.wait_for("#   PXO  #");
    pty.send(RIGHT);
    assert_eq!(pty.wait_for_exit().code(), Some(0));
    assert!(pty.is_restored());
}

#[test]
fn ctrl_z_does_nothing_without_a_shell_to_return_to() {
    let home = Home::with_map(CORRIDOR);
    let mut pty = home.play(80, 24);
    pty.send(["\x1a", RIGHT, RIGHT].concat());
    assert_eq!(pty.wait_for_exit().code(), Some(0));
}

/// Nothing makes the game panic or hang, so the test binary itself plays a program that does.
/// In that copy, this opens a session with every mode on and gives it to `program`.
fn faulty_program(program: fn(Session<&'static str>)) -> Pty {
    const ROLE: &str = "SOKOBAN_TEST_IS_PROGRAM";
    if env::var_os(ROLE).is_some() {
        program(Session::open(Capture::All).unwrap());
        std::process::exit(0);
    }
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--exact", "--nocapture", thread::current().name().unwrap()]);
    let mut pty = Pty::spawn(command.env(ROLE, "1").env("RUST_BACKTRACE", "0"), 100, 40);
    pty.wait_until("every mode", |pty| pty.screen().bracketed_paste());
    pty
}

#[test]
fn a_panic_can_be_read_on_the_normal_screen() {
    let mut pty = faulty_program(|mut session| panic!("choked on {:?}", session.next_event()));
    pty.send("\x1b[200~###\x1b[201~");
    assert!(!pty.wait_for_exit().success());
    assert!(pty.is_restored());
    pty.wait_for("choked on Paste(\"###\")");
}

#[test]
fn a_background_panic_is_told_when_the_session_ends() {
    let mut pty = faulty_program(|mut session| {
        let messenger = session.messenger();
        let task = thread::spawn(move || {
            messenger.send("started");
            panic!("lost my way");
        });
        task.join().unwrap_err();
        let events = [session.next_event(), session.next_event()];
        assert!(events.contains(&Event::Message("started")));
        assert!(events.iter().any(|event| matches!(event, Event::Mouse(_))));
    });
    pty.send("\x1b[<0;3;4M");
    assert!(pty.wait_for_exit().success(), "{}", pty.text());
    assert!(pty.is_restored());
    pty.wait_for("lost my way");
}

#[test]
fn a_stuck_program_is_still_ended_by_a_signal() {
    let mut pty = faulty_program(|_session| {
        loop {
            thread::park();
        }
    });
    pty.signal(Signal::TERM);
    assert_eq!(pty.wait_for_exit().signal(), Some(Signal::TERM.as_raw()));
    assert!(pty.is_restored());
}
