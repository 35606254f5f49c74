//! `sokoban optimize`, and `solve` by either measure.

use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::user::User;

/// The fewest pushes and the fewest moves need different solutions. Both pairs are (pushes, moves).
const TWO_WAYS: &str = "\
#######
#    ##
#     #
##    #
#  $# #
#. @ ##
#######
";
const FEWEST_PUSHES: (u64, u64) = (5, 15);
const FEWEST_MOVES: (u64, u64) = (7, 13);

fn counts(line: &Value) -> (u64, u64) {
    let count = |name: &str| line[name].as_u64().unwrap();
    (count("pushes"), count("moves"))
}

fn user() -> User {
    let user = User::new();
    user.write("two-ways", TWO_WAYS);
    user
}

fn solved(user: &User, by: &str) -> Value {
    let args = ["solve", "two-ways", "--optimal", "--json", "--by", by];
    user.run(&args).exits(0).json()
}

#[test]
fn each_measure_is_minimised_and_the_other_breaks_ties() {
    let user = user();
    for (by, expected) in [("pushes", FEWEST_PUSHES), ("moves", FEWEST_MOVES)] {
        let line = solved(&user, by);
        assert_eq!((counts(&line), &line["optimal"]), (expected, &json!(true)));
        let args = [
            "solve",
            "two-ways",
            "--shorten",
            "inf",
            "--json",
            "--by",
            by,
        ];
        assert_eq!(counts(&user.run(&args).exits(0).json()), expected);
    }
    user.run(&["solve", "two-ways", "--optimal", "--by", "moves"])
        .prints("moves (the fewest possible)");
}

#[test]
fn a_first_solution_is_not_called_the_fewest_moves() {
    let run = user().run(&["solve", "two-ways", "--by", "moves", "--json"]);
    assert_eq!(run.exits(0).warns("--shorten").json()["optimal"], false);
}

#[test]
fn a_given_solution_is_shortened_and_compared() {
    let user = user();
    let given = solved(&user, "pushes");
    let given = given["solution"].as_str().unwrap();
    let run = user.run(&["optimize", "two-ways", given, "--by", "moves", "--json"]);
    let line = run.exits(0).json();
    assert_eq!(
        (counts(&line), counts(&line["given"])),
        (FEWEST_MOVES, FEWEST_PUSHES)
    );
    user.run(&["optimize", "two-ways", given])
        .exits(0)
        .prints("as given");
    let run = user.run(&[
        "optimize",
        "two-ways",
        given,
        "--by=moves",
        "--time-limit=0",
        "--json",
    ]);
    assert_eq!(counts(&run.exits(0).json()), FEWEST_PUSHES);
}

#[test]
fn saved_games_are_shortened_into_a_file_that_keeps_them() {
    let user = User::new();
    let level = "######\n#@$ .#\n######\n";
    user.write(
        "set.sok",
        format!("A\n\n{level}\nSolution\nRlrR\n\nB\n\n{level}"),
    );
    let run = user.run(&["optimize", "set.sok", "--out", "short.sok", "--json"]);
    let lines = run.exits(2).json_lines();
    assert_eq!(lines[0]["solution"], "RR");
    assert_eq!(lines[1]["reason"], "no saved game wins");
    let written = std::fs::read_to_string(user.path("short.sok")).unwrap();
    assert!(
        written.contains("\nRlrR\n") && written.contains("\nRR\n"),
        "{written}"
    );
}

#[test]
fn there_must_be_a_solution_that_wins() {
    let user = user();
    user.run(&["optimize", "two-ways"])
        .fails_with("holds no saved game");
    user.run(&["optimize", "two-ways", "9u"])
        .fails_with("does not win: step ");
}

#[test]
fn an_interrupted_run_prints_and_saves_its_best() {
    let user = User::new();
    // The second level has too many boxes for a proof, so only the signal ends the run.
    let rooms = "#           #\n#  $ $ $ $  #\n".repeat(4);
    let goals = "#....   ....#\n".repeat(2);
    let wall = "#############\n";
    let large = format!("{wall}{rooms}#     @     #\n###### ######\n#           #\n{goals}{wall}");
    user.write("set", format!("{TWO_WAYS}\n{large}"));
    user.run(&["solve", "set", "--out", "solved.sok"]).exits(0);
    let args = [
        "optimize",
        "solved.sok",
        "--by=moves",
        "--time-limit=inf",
        "--json",
        "-o",
        "best.sok",
    ];
    let mut child = user.command(&args).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    lines.next().unwrap().unwrap();
    // The signal must come after the run has gone on to the second level.
    std::thread::sleep(std::time::Duration::from_secs(1));
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let last: Value = serde_json::from_str(&lines.next().unwrap().unwrap()).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
    assert!(counts(&last).1 <= counts(&last["given"]).1);
    let (pushes, moves) = counts(&last);
    user.run(&["verify", "best.sok", "--level", "2"]).exits(0);
    let saved = std::fs::read_to_string(user.path("best.sok")).unwrap();
    assert!(saved.contains(&format!("Solution {moves}/{pushes}")));
}
