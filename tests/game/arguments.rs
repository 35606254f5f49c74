//! Help, usage errors and maps that cannot be played.

use std::path::PathBuf;

use crate::*;

fn printed(flag: &str) -> String {
    let output = run_with_keys(Home::with_map("").game(&[flag]), "");
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
    String::from_utf8(output.stdout).unwrap()
}

fn corpus_maps() -> PathBuf {
    PathBuf::from(std::env::var_os("SOKOBAN_CORPUS").expect("SOKOBAN_CORPUS")).join("maps")
}

#[test]
fn help_and_version_go_to_stdout() {
    assert!(printed("-h").starts_with("USAGE\n\t./my_sokoban map\nDESCRIPTION\n"));
    let help = printed("--help");
    for part in ["--remote", "--server", "--version", "undo", "84"] {
        assert!(help.contains(part), "{part} is not in {help}");
    }
    let version = format!("my_sokoban {}\n", env!("CARGO_PKG_VERSION"));
    assert_eq!(printed("--version"), version);
}

#[test]
fn usage_errors_exit_84() {
    let home = Home::with_map(CORRIDOR);
    assert_fails(home.game(&[]), "Usage");
    assert_fails(home.game(&["map", "map"]), "Usage");
    assert_fails(home.game(&["map", "--remote", "1"]), "cannot be used with");
    assert_fails(home.game(&["--remote", "one"]), "whole number");
    assert_fails(home.game(&["--fast", "map"]), "--fast");
}

#[test]
fn a_map_that_cannot_be_played_is_explained() {
    let home = Home::with_map("#####\n#PxO#\n#####\n");
    assert_fails(home.game(&["map"]), "line 2, column 3");
    assert_fails(home.game(&["absent"]), "no such file");
    assert_fails(home.game(&["."]), "directory");
    assert_fails(Home::with_map("").game(&["map"]), "empty");
}

#[test]
#[ignore = "needs SOKOBAN_CORPUS"]
fn corpus_usage_text_is_printed_exactly() {
    let expected = fs::read_to_string(corpus_maps().join("usage.txt")).unwrap();
    assert_eq!(printed("-h"), expected);
}
