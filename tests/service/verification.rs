//! Verdicts, solutions and waiting for them.

use std::time::{Duration, Instant};

use serde_json::json;
use sokoban_testkit::Server;

use crate::support::*;

#[test]
fn a_solvable_map_gets_a_solution_and_a_difficulty() {
    let server = with_workers();
    let id = server.upload(TWO_PUSHES);
    let expected = json!({
        "status": "solvable", "pushes": 2, "moves": 2, "optimal": true, "proved_by": "solver",
        "reason": null
    });
    assert_eq!(server.verdict(id), expected);
    let solution = server.get("/maps/1/solution").json(200);
    assert_eq!(solution, json!({"solution": "RR", "pushes": 2, "moves": 2}));
    assert_eq!(
        server.get("/maps/1").json(200)["difficulty"]["label"],
        "trivial"
    );
    let versions = sql(&server, "SELECT CAST(difficulty_version AS TEXT) FROM maps");
    assert_eq!(versions, [sokoban_difficulty::VERSION.to_string()]);
}

#[test]
fn an_unsolvable_map_gets_a_reason_and_no_second_try() {
    let server = with_workers();
    let verdict = server.verdict(server.upload(CORNERED));
    assert_eq!(verdict["status"], "unsolvable");
    assert_ne!(verdict["reason"].as_str().unwrap(), "");
    assert!(server.get("/maps/1").json(200)["difficulty"].is_null());
    server.get("/maps/1/solution").problem(404, "not_found");
    server
        .post("/maps/1/verification", "")
        .problem(409, "already_decided");
}

#[test]
fn an_unknown_map_can_be_tried_again() {
    let mut server = with_an_unknown_map(TWO_PUSHES);
    for _ in 0..2 {
        assert_eq!(
            server.post("/maps/1/verification", "").json(202)["status"],
            "queued"
        );
    }
    assert_eq!(sql(&server, "SELECT CAST(map_id AS TEXT) FROM jobs"), ["1"]);
    server.restart(&[]);
    assert_eq!(server.verdict(1)["status"], "solvable");
}

#[test]
fn a_wait_with_no_verdict_lasts_as_long_as_was_asked() {
    let server = without_workers();
    server.upload(TWO_PUSHES);
    let start = Instant::now();
    assert_eq!(
        server.get("/maps/1/verification?wait=0.3").json(200)["status"],
        "queued"
    );
    assert!(start.elapsed() >= Duration::from_millis(300));
}

#[test]
fn several_workers_decide_every_map() {
    let server = Server::start_with(BINARY, &["--workers", "3"]);
    let ids: Vec<_> = (1..=20)
        .map(|pushes| server.upload(&corridor(pushes)))
        .collect();
    for id in ids {
        assert_eq!(server.verdict(id)["pushes"], id);
    }
    drain(&server);
}

#[test]
fn an_authors_solution_counts_at_once_and_gives_way_to_a_shorter_one() {
    let mut server = without_workers();
    let upload = |grid: &str, solution| {
        let body = json!({"grid": grid, "solution": solution});
        server.post_json("/maps", &body).json(201)["verification"].take()
    };
    let padded = upload(TWO_PUSHES, "rl2r");
    assert_eq!(padded["status"], "solvable");
    assert_eq!(
        (&padded["moves"], &padded["optimal"]),
        (&json!(4), &json!(false))
    );
    assert_eq!(server.get("/maps/1/solution").json(200)["solution"], "RlrR");
    upload(&corridor(3), "3r");

    server.restart(&[]);
    drain(&server);
    assert_eq!(server.get("/maps/1/solution").json(200)["solution"], "RR");
    for id in [1, 2] {
        let verdict = server.verdict(id);
        assert_eq!(verdict["proved_by"], "author");
        assert_eq!(verdict["optimal"], true);
    }
}

#[test]
fn a_wrong_solution_stores_nothing() {
    let server = without_workers();
    let refuse = |solution| {
        let body = json!({"grid": TWO_PUSHES, "solution": solution});
        server
            .post_json("/maps", &body)
            .problem(422, "invalid_solution")
    };
    assert_eq!(refuse("ru")["step"], 2);
    refuse("r?");
    refuse("r500000(lr)r");
    server.get("/maps/1").problem(404, "not_found");
}

#[test]
fn a_padded_solution_does_not_raise_the_score() {
    let scores = ["rRR", "rRR20(urrdLulldR)"].map(|solution| {
        let map = json!({"grid": ROOM, "solution": solution});
        without_workers().post_json("/maps", &map).json(201)["difficulty"].take()
    });
    assert!(scores[0].is_object());
    assert_eq!(scores[0], scores[1]);
}

#[test]
fn spare_time_shortens_a_players_solution_but_not_their_record() {
    let mut server = without_workers();
    server.upload(ROOM);
    register(&server, "builder")
        .submit(1, "udrRRurrdLulldR")
        .json(201);
    server.restart(&[]);
    drain(&server);
    assert_eq!(server.get("/maps/1/solution").json(200)["solution"], "rRR");
    assert_eq!(server.list("/maps/1/leaderboard")[0]["pushes"], 4);
}

#[test]
fn spare_time_rates_again_what_an_older_formula_rated() {
    let mut server = with_workers();
    for pushes in 1..=40 {
        server.upload(&corridor(pushes));
    }
    drain(&server);
    let scores = |server: &Server| column(&server.list("/maps"), "difficulty");
    let expected = scores(&server);
    server.kill();
    sql(
        &server,
        "UPDATE maps SET difficulty_score = 99, difficulty_version = 0",
    );
    server.restart(&[]);
    wait_until(|| {
        sql(
            &server,
            "SELECT title FROM maps WHERE difficulty_version = 0",
        )
        .is_empty()
    });
    assert_eq!(scores(&server), expected);
}
