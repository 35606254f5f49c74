//! What holds for every subcommand.

use std::{fs, io};

use crate::user::{CORNERED, CORRIDOR, Run, User};

#[test]
fn help_and_version_go_to_stdout() {
    let user = User::new();
    user.run(&["--help"]).exits(0).prints("download");
    user.run(&["solve", "-h"]).exits(0).prints("--time-limit");
    user.run(&["--version"])
        .exits(0)
        .prints(concat!("sokoban ", env!("CARGO_PKG_VERSION")));
}

#[test]
fn usage_errors_exit_84_and_name_the_argument() {
    let user = User::new();
    for (args, cause) in [
        (&[][..], "Usage"),
        (&["slove"], "solve"),
        (&["check"], "FILE"),
        (
            &["solve", "room", "--time-limit", "nan"],
            "number of seconds",
        ),
        (&["solve", "room", "--time-limit=-1"], "number of seconds"),
        (&["solve", "room", "--threads", "0"], "1 or more"),
        (&["solve", "room", "--level", "0"], "1 or more"),
        (&["solve", "room", "--strategy", "guess"], "pull"),
        (&["download", "seven"], "a map's id is a whole number"),
    ] {
        assert_eq!(user.run(args).fails_with(cause).stdout, "");
    }
}

#[test]
fn a_file_that_cannot_be_read_is_named_with_the_cause() {
    let user = User::new();
    fs::create_dir(user.path("folder")).unwrap();
    for command in ["check", "solve", "upload"] {
        user.run(&[command, "nowhere"])
            .fails_with("nowhere: no such file");
        user.run(&[command, "folder"])
            .fails_with("folder: it is a directory");
        user.run(&[command, "/dev/zero"]).fails_with("over ");
    }
    user.run(&["verify", "room", "/dev/zero"])
        .fails_with("over the limit of 64 MiB");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly_with_the_verdict_so_far() {
    let user = User::new();
    user.write("bad", "#XO#");
    user.write("lost", "5#|#@$.#|5#\nSolution\nL\n");
    user.write("two", format!("{CORRIDOR}\n{CORNERED}"));
    for (args, code) in [
        (&["--help"][..], 0),
        (&["check", "room"], 0),
        (&["check", "--json", "bad"], 84),
        (&["check", "--json", "room", "bad"], 0),
        (&["solve", "room", "--json"], 0),
        (&["solve", "cornered"], 1),
        (&["solve", "two", "--out", "saved"], 0),
        (&["verify", "corridor", "RR"], 0),
        (&["verify", "corridor", "L"], 1),
        (&["verify", "lost"], 1),
    ] {
        let (_, writer) = io::pipe().unwrap();
        assert_eq!(
            Run::of(user.command(args).stdout(writer))
                .exits(code)
                .stderr,
            ""
        );
    }
    user.run(&["verify", "saved"]).exits(0);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let full = fs::File::options().write(true).open("/dev/full").unwrap();
    Run::of(User::new().command(&["solve", "room"]).stdout(full)).fails_with("No space left");
}

#[test]
fn file_names_and_maps_cannot_act_on_the_terminal() {
    let user = User::new();
    let name = "\u{1B}[2J\u{9B}0m";
    user.write(name, "#\u{1B}]0;x\u{7}#");
    for args in [
        &["check", name][..],
        &["check", "--json", name],
        &["solve", name],
        &["solve", "room", name],
    ] {
        user.run(args).exits(84).leaves_the_terminal_alone();
    }
}
