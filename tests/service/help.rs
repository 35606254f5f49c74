//! Quick verdicts and hints.

use std::io::Write;
use std::net::TcpStream;

use serde_json::{Value, json};
use sokoban_engine::{Game, Level};
use sokoban_testkit::Server;

use crate::support::*;

fn hint(server: &Server, id: i64, moves: &str) -> Value {
    let reply = server.post_json(&format!("/maps/{id}/hint"), &json!({"moves": moves}));
    reply.json(200)
}

fn searches(server: &Server, outcome: &str) -> u32 {
    let metrics = request("GET", &format!("{}/metrics", server.url()), &[], b"").text;
    let name = format!("sokoban_quick_searches_total{{outcome=\"{outcome}\"}} ");
    let count = metrics.lines().find_map(|line| line.strip_prefix(&name));
    count.map_or(0, |count| count.parse().unwrap())
}

/// Rows of 80 boxes above an open floor, and as many storage locations below it.
fn warehouse(box_rows: usize, floor_rows: usize) -> String {
    let floor = format!("{}\n", " ".repeat(240));
    let rows = |cell: &str| format!("{}\n{floor}", cell.repeat(80)).repeat(box_rows);
    let middle = floor.repeat(floor_rows);
    format!("P{}{}{middle}{}", &floor[1..], rows(" X "), rows(" O "))
}

#[test]
fn validation_gives_a_verdict_when_asked_but_never_the_solution() {
    let server = without_workers();
    let plain = server.post("/validate", ROOM).json(200);
    assert_eq!(plain, json!({"valid": true, "errors": [], "warnings": []}));

    let reply = server.post("/validate?solve=true&format=any", ROOM);
    let found = reply.json(200);
    let verdict = json!({"status": "solvable", "pushes": 2, "moves": 3, "optimal": true,
        "proved_by": "solver", "reason": null});
    assert_eq!(found["verification"], verdict);
    assert_eq!(found["difficulty"]["label"], "trivial");
    assert_eq!(found["blamed"], json!([]));
    assert!(!reply.text.contains("RR"), "{}", reply.text);
    assert_eq!(
        server
            .post("/validate?solve=true&format=any", ROOM)
            .json(200),
        found
    );
    assert_eq!(searches(&server, "finished"), 1);

    let found = server.post("/validate?solve=true", CORNERED).json(200);
    assert_eq!(found["verification"]["status"], "unsolvable");
    assert_eq!(found["blamed"], json!([{"x": 1, "y": 1}]));
    assert_eq!(found.get("difficulty"), Some(&Value::Null));

    let found = server.post("/validate?solve=true", "PX").json(200);
    assert_eq!(found.get("verification"), Some(&Value::Null));
    server
        .post("/validate?solve=maybe", ROOM)
        .problem(400, "bad_request");
    assert_eq!(server.list("/maps"), json!([]));
}

#[test]
fn a_covered_storage_location_and_a_given_solution_count_in_the_verdict() {
    let server = without_workers();
    let verdict = |body| {
        let reply = server.post_json("/validate?solve=true", &body);
        reply.json(200)["verification"].take()
    };
    let grid = "XPXO#O\n";
    assert_eq!(verdict(json!({"grid": grid}))["status"], "unsolvable");
    let covered = json!([{"x": 0, "y": 0}]);
    let found = verdict(json!({"grid": grid, "covered_storages": covered}));
    assert_eq!(
        (&found["pushes"], &found["proved_by"]),
        (&json!(1), &json!("solver"))
    );
    let found = verdict(json!({"grid": grid, "covered_storages": covered, "solution": "R"}));
    assert_eq!(found["proved_by"], "author");
}

#[test]
fn a_hint_is_the_next_push_or_how_far_to_undo() {
    let server = without_workers();
    let id = server.upload(ROOM);
    let push = |moves| json!({"status": "solvable", "moves": moves, "undo": null});
    let undo = |pushes: Value| json!({"status": "unsolvable", "moves": null, "undo": pushes});
    assert_eq!(hint(&server, id, ""), push("rR"));
    assert_eq!(hint(&server, id, "2r u"), push("dR"));
    assert_eq!(hint(&server, id, "rRR"), push(""));
    assert_eq!(searches(&server, "finished"), 1, "one solution serves all");
    assert_eq!(hint(&server, id, "rRdrUluR"), undo(json!(2)));
    assert_eq!(hint(&server, id, "rrdruLur"), undo(json!(2)));
    assert_eq!(searches(&server, "finished"), 2);
    assert_eq!(
        hint(&server, server.upload(CORNERED), ""),
        undo(Value::Null)
    );

    let path = format!("/maps/{id}/hint");
    let refused = |moves: &str| {
        let reply = server.post_json(&path, &json!({"moves": moves}));
        reply.problem(422, "invalid_solution")
    };
    assert_eq!(refused("uu")["step"], 2);
    refused("north");
    refused("125001(rl)");
    let reply = server.post_json("/maps/99/hint", &json!({"moves": ""}));
    reply.problem(404, "not_found");
}

#[test]
fn following_hints_wins_from_any_position_that_can_be_won() {
    let server = with_workers();
    let grid = "########\n#O     #\n#  X#  #\n# PX X #\n#O    O#\n########\n";
    let id = server.upload(grid);
    assert_eq!(server.verdict(id)["status"], "solvable");
    for start in ["", "R", "drrU", "uurD", "drrrrU"] {
        let mut game = Game::new(&Level::from_xop(grid).unwrap());
        // An opening that is blocked ends there.
        let _ = game.play(&start.parse().unwrap());
        for _ in 0..100 {
            let found = hint(&server, id, &game.lurd().to_string());
            let left = game.pushes() - found["undo"].as_u64().unwrap_or(0) as usize;
            while game.pushes() > left {
                game.undo();
            }
            let moves = found["moves"].as_str().unwrap_or_default();
            game.play(&moves.parse().unwrap()).unwrap();
            if game.is_won() {
                break;
            }
        }
        assert!(game.is_won(), "after {start:?}: {}", game.lurd());
    }
}

#[test]
fn a_search_that_runs_out_of_work_says_unknown() {
    let server = without_workers();
    // Its solution has over half a million pushes.
    let grid = warehouse(40, 90);
    let found = server.post("/validate?solve=true", &grid).json(200);
    assert_eq!(found["verification"]["status"], "unknown");
    let found = hint(&server, server.upload(&grid), "");
    assert_eq!(
        found,
        json!({"status": "unknown", "moves": null, "undo": null})
    );
}

#[test]
fn searches_hold_up_no_read_or_job_and_end_when_their_clients_leave() {
    let server = with_workers();
    let clients: usize = 40;
    let ask = |number| {
        let grid = warehouse(3, 20 + number);
        let head = "POST /api/v1/validate?solve=true HTTP/1.1\r\nHost: test\r\nContent-Length";
        let mut stream = TcpStream::connect(server.url().trim_start_matches("http://")).unwrap();
        write!(stream, "{head}: {}\r\n\r\n{grid}", grid.len()).unwrap();
        stream
    };
    let waiting: Vec<_> = (0..clients).map(ask).collect();
    let id = server.upload(ROOM);
    assert_eq!(server.verdict(id)["status"], "solvable");
    assert_eq!(server.get(&format!("/maps/{id}/image.svg")).status, 200);
    assert_eq!(hint(&server, id, "")["moves"], "rR");
    let ended = || {
        ["finished", "cancelled", "late"]
            .map(|outcome| searches(&server, outcome))
            .iter()
            .sum::<u32>()
    };
    assert!(ended() < clients as u32);

    drop(waiting);
    wait_until(|| ended() == clients as u32);
    assert!(searches(&server, "cancelled") > 0);
}
