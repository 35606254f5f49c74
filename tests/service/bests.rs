//! A map's best solution by each measure, and who holds it.

use serde_json::{Value, json};
use sokoban_testkit::Server;

use crate::support::*;

/// Breadth-first search wins it in 6 pushes and 14 moves, or in 13 moves and 8 pushes.
pub(crate) const YARD: &str = "#######\n# P  O#\n# XX  #\n##  O##\n#     #\n#######\n";
pub(crate) const YARD_XSB: &str = "#######\n# @  .#\n# $$  #\n##  .##\n#     #\n#######\n";
pub(crate) const FEWEST_PUSHES: &str = "rDulldRdRUluRR";
pub(crate) const FEWEST_MOVES: &str = "DRddlUUluRRRD";
/// The fewest pushes, in an order that takes 22 moves.
pub(crate) const LONG_WALKS: &str = "rDrddlluRuulldRdrUluRR";

/// The pushes, the moves, the finder and the user of the best by pushes, and of the best by moves.
fn holders(server: &Server) -> Value {
    let best = &server.get("/maps/1").json(200)["best_solutions"];
    let facts = |by: &str| ["pushes", "moves", "found_by", "user"].map(|name| &best[by][name]);
    json!([facts("pushes"), facts("moves")])
}

pub(crate) fn solutions(server: &Server, id: i64) -> [Value; 2] {
    ["pushes", "moves"].map(|by| {
        let reply = server.get(&format!("/maps/{id}/solution?by={by}"));
        reply.json(200)["solution"].take()
    })
}

#[test]
fn the_solver_finds_the_shortest_by_each_measure() {
    let server = with_workers();
    let id = server.upload(YARD);
    drain(&server);
    let best = |pushes, moves| json!({"pushes": pushes, "moves": moves, "optimal": true, "found_by": "solver", "user": null});
    assert_eq!(
        server.get("/maps/1").json(200)["best_solutions"],
        json!({"pushes": best(6, 14), "moves": best(8, 13)})
    );
    let verdict = server.verdict(id);
    assert_eq!([&verdict["pushes"], &verdict["moves"]], [6, 14]);

    let player = register(&server, "player");
    for (query, length) in [
        ("", [6, 14]),
        ("?by=pushes", [6, 14]),
        ("?by=moves", [8, 13]),
    ] {
        let best = server.get(&format!("/maps/1/solution{query}")).json(200);
        let replayed = player.submit(id, best["solution"].as_str().unwrap());
        for reply in [&best, &replayed.json(201)] {
            assert_eq!([&reply["pushes"], &reply["moves"]], length, "{query}");
        }
    }
    // To equal a solution is not to take it over.
    assert_eq!(
        holders(&server),
        json!([[6, 14, "solver", null], [8, 13, "solver", null]])
    );
    server
        .get("/maps/1/solution?by=time")
        .problem(400, "bad_request");
}

#[test]
fn each_measure_has_its_own_holder_and_the_prover_stays() {
    let mut server = without_workers();
    let map = json!({"grid": YARD, "solution": format!("lr{LONG_WALKS}")});
    server.post_json("/maps", &map).json(201);
    assert_eq!(
        holders(&server),
        json!([[6, 24, "author", null], [6, 24, "author", null]])
    );

    register(&server, "runner")
        .submit(1, FEWEST_MOVES)
        .json(201);
    assert_eq!(
        holders(&server),
        json!([[6, 24, "author", null], [8, 13, "player", "runner"]])
    );
    register(&server, "walker").submit(1, LONG_WALKS).json(201);
    assert_eq!(
        holders(&server),
        json!([[6, 22, "player", "walker"], [8, 13, "player", "runner"]])
    );
    assert_eq!(solutions(&server, 1), [LONG_WALKS, FEWEST_MOVES]);

    server.restart(&[]);
    drain(&server);
    assert_eq!(
        holders(&server),
        json!([[6, 14, "solver", null], [8, 13, "player", "runner"]])
    );
    assert_eq!(server.verdict(1)["proved_by"], "author");
    let best = &server.get("/maps/1").json(200)["best_solutions"];
    assert_eq!(best["moves"]["optimal"], true);
}

#[test]
fn fewer_pushes_erase_neither_the_maps_nor_the_players_fewest_moves() {
    let server = without_workers();
    let player = register(&server, "player");
    server.upload(YARD);
    for solution in [FEWEST_MOVES, LONG_WALKS, FEWEST_PUSHES] {
        assert_eq!(player.submit(1, solution).json(201)["improved"], true);
    }
    assert_eq!(solutions(&server, 1), [FEWEST_PUSHES, FEWEST_MOVES]);
    let own = player.get("/maps/1/me").json(200);
    assert_eq!(
        own["record"],
        json!({"solution": FEWEST_PUSHES, "pushes": 6, "moves": 14})
    );
    assert_eq!(
        own["record_by_moves"],
        json!({"solution": FEWEST_MOVES, "pushes": 8, "moves": 13})
    );
}

#[test]
fn a_blocked_holder_is_not_named() {
    let server = without_workers();
    let [player, moderator] = ["player", "moderator"].map(|name| register(&server, name));
    operate(&server, &["moderator", "moderator"]);
    player.submit(server.upload(YARD), LONG_WALKS).json(201);
    assert_eq!(holders(&server)[0], json!([6, 22, "player", "player"]));
    moderator.send_json("PUT", "/users/player/block", &json!({}));
    assert_eq!(holders(&server)[0], json!([6, 22, "player", null]));
    moderator.delete("/users/player/block");
    assert_eq!(holders(&server)[0][3], "player");
}

#[test]
fn both_solutions_survive_an_import_and_an_export() {
    let [first, second, third] = [(); 3].map(|()| without_workers());
    let games = [LONG_WALKS, FEWEST_MOVES, FEWEST_PUSHES].map(|it| format!("\nSolution\n{it}\n"));
    let file = format!("{YARD_XSB}{}", games.concat());
    register(&first, "author").post("/imports", file).json(201);
    let export = |query: &str| first.get(&format!("/collections/1/export{query}"));
    assert!(!export("").text.contains("Solution"));
    export("?solutions=true&format=xsb").problem(400, "bad_request");

    // The third has the puzzle already.
    third.upload(YARD);
    for server in [&second, &third] {
        let file = export("?solutions=true").text;
        register(server, "author").post("/imports", file).json(201);
        assert_eq!(solutions(server, 1), [FEWEST_PUSHES, FEWEST_MOVES]);
    }
}
