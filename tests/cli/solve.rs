use serde_json::{Value, json};

use crate::user::{CORRIDOR, User};

#[test]
fn the_solution_stands_alone_on_the_last_line() {
    let run = User::new().run_with_input(&["solve", "-", "--optimal"], CORRIDOR);
    run.exits(0)
        .prints("solvable: 2 pushes (the fewest possible), 2 moves");
    assert_eq!(run.stdout.lines().last(), Some("RR"));
}

#[test]
fn json_has_the_documented_fields() {
    let mut line = User::new()
        .run(&["solve", "corridor", "--json", "--optimal"])
        .exits(0)
        .json();
    assert!(line["seconds"].take().is_number());
    let expected = json!({
        "level": 1, "title": null, "status": "solvable", "solution": "RR", "pushes": 2,
        "moves": 2, "optimal": true, "seconds": null, "reason": null,
    });
    assert_eq!(line, expected);
}

#[test]
fn every_way_of_searching_gives_a_solution_that_verifies() {
    let user = User::new();
    for flags in [
        &[][..],
        &["--optimal"],
        &["--strategy", "pull"],
        &["--strategy", "pull", "--optimal"],
        &["--threads", "2", "--level", "1"],
        &[
            "--time-limit",
            "inf",
            "--memory-limit",
            &usize::MAX.to_string(),
        ],
    ] {
        let line = user
            .run(&[&["solve", "room", "--json"], flags].concat())
            .exits(0)
            .json();
        user.run(&["verify", "room", line["solution"].as_str().unwrap()])
            .exits(0);
        if flags.contains(&"--optimal") {
            assert_eq!(
                (&line["pushes"], &line["optimal"]),
                (&json!(6), &json!(true))
            );
        }
    }
}

#[test]
fn difficulty_is_added_on_request_and_needs_a_solution() {
    let user = User::new();
    user.run(&["solve", "corridor", "--difficulty"])
        .prints("(trivial)");
    let line = user
        .run(&["solve", "corridor", "--difficulty", "--json"])
        .json();
    assert_eq!(line["difficulty"]["label"], "trivial");
    assert!(line["difficulty"]["score"].is_number());
    assert_eq!(line["difficulty"]["estimate"], false);
    let reason = "the boxes can be stored one at a time";
    assert_eq!(line["difficulty"]["reasons"][0], reason);
    user.run(&["solve", "corridor", "--difficulty"])
        .prints(&format!("; why: {reason}\n"));
    let line = user
        .run(&["solve", "cornered", "--difficulty", "--json"])
        .json();
    assert_eq!(line.get("difficulty"), Some(&Value::Null));
}

#[test]
fn an_unsolvable_map_exits_1_with_a_reason() {
    let line = User::new()
        .run(&["solve", "cornered", "--json"])
        .exits(1)
        .json();
    assert_eq!(line["status"], "unsolvable");
    assert_eq!(line["solution"], Value::Null);
    assert!(line["reason"].is_string());
}

#[test]
fn running_out_of_time_exits_2_and_names_the_flag() {
    let rows = format!("{} \n{:21}\n", " X".repeat(10), "");
    let map = format!(
        "P{:20}\n{}{}",
        "",
        rows.repeat(6),
        format!("{}\n", "O".repeat(20)).repeat(3)
    );
    let run = User::new().run_with_input(&["solve", "-", "--optimal", "--time-limit", "0"], &map);
    run.exits(2).prints("unknown: ").prints("--time-limit");
}

#[test]
fn a_level_that_the_file_lacks_is_an_error() {
    User::new()
        .run(&["solve", "room", "--level", "2"])
        .fails_with("no level 2");
}

#[test]
fn shortening_with_time_to_spare_ends_at_the_fewest_pushes() {
    let user = User::new();
    for flags in [
        &["--strategy", "pull", "--shorten", "inf"][..],
        &["--optimal", "--shorten", "0"],
    ] {
        let line = user
            .run(&[&["solve", "room", "--json"], flags].concat())
            .exits(0)
            .json();
        assert_eq!(
            (&line["pushes"], &line["optimal"]),
            (&json!(6), &json!(true))
        );
        user.run(&["verify", "room", line["solution"].as_str().unwrap()])
            .exits(0);
    }
    user.run(&["solve", "cornered", "--shorten", "1"]).exits(1);
}
