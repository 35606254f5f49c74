//! A collection's leaderboard.

use serde_json::{Value, json};
use sokoban_testkit::Server;

use crate::support::*;

const TABLE: &str = "/collections/1/leaderboard";

/// Maps 1 and 2 are in the collection, and map 3 is not.
fn with_a_collection() -> Server {
    let server = without_workers();
    let ids = [ROOM, TWO_PUSHES, &corridor(5)].map(|grid| server.upload(grid));
    let collection = json!({"title": "Week 1", "map_ids": ids[..2]});
    server.post_json("/collections", &collection).json(201);
    server
}

/// Each line's user, maps and moves.
fn table(server: &Server, query: &str) -> Value {
    let line = |it: &Value| json!([it["user"], it["solved"], it["moves"]]);
    let lines = server.list(&format!("{TABLE}?{query}"));
    lines.as_array().unwrap().iter().map(line).collect()
}

#[test]
fn it_adds_up_only_its_maps_and_a_tie_goes_to_the_first_to_finish() {
    let server = with_a_collection();
    let [late, early, brief, outside] =
        ["late", "early", "brief", "outside"].map(|name| register(&server, name));
    for (player, id, solution) in [
        (&late, 1, "rRR"),
        (&early, 1, "rRR"),
        (&early, 2, "RR"),
        (&late, 2, "RR"),
        (&brief, 2, "RR"),
        (&brief, 3, "5R"),
        (&outside, 3, "5R"),
    ] {
        player.submit(id, solution).json(201);
    }
    assert_eq!(
        table(&server, ""),
        json!([["early", 2, 5], ["late", 2, 5], ["brief", 1, 2]])
    );
    assert_eq!(column(&server.list(TABLE), "rank"), json!([1, 2, 3]));
    server
        .get("/collections/2/leaderboard")
        .problem(404, "not_found");
}

#[test]
fn it_can_be_read_as_it_stood_before_a_record_was_improved() {
    let server = with_a_collection();
    let player = register(&server, "player");
    for (day, id, solution) in [
        (1, 1, "ududrRR"),
        (2, 1, "udrRR"),
        (3, 2, "RR"),
        (4, 1, "rRR"),
    ] {
        player.submit(id, solution).json(201);
        date(&server, day);
    }
    for (until, expected) in [
        ("2001-01-01T11:59:59Z", json!([])),
        ("2001-01-01T12:00:00Z", json!([["player", 1, 7]])),
        ("2001-01-02T12:59:59.9+01:00", json!([["player", 1, 7]])),
        ("2001-01-02T13:00:00+01:00", json!([["player", 1, 5]])),
        ("2001-01-04T00:00:00Z", json!([["player", 2, 7]])),
        ("9999-12-31T23:59:59Z", json!([["player", 2, 5]])),
    ] {
        assert_eq!(
            table(&server, &format!("until={}", encoded(until))),
            expected,
            "{until}"
        );
    }
    for until in [
        "",
        "friday",
        "2001-01-02",
        "2001-02-30T00:00:00Z",
        "9999-12-31T23:59:59-01:00",
    ] {
        server
            .get(&format!("{TABLE}?until={until}"))
            .problem(400, "bad_request");
    }
}

/// Dates what has happened since the last call to noon of that day.
fn date(server: &Server, day: u32) {
    let columns = [
        ("records", "created_at"),
        ("past_records", "replaced_at"),
        ("member_changes", "created_at"),
    ];
    let dated = columns.map(|(table, column)| {
        format!("UPDATE {table} SET {column} = '2001-01-0{day}T12:00:00Z' WHERE {column} > '2002';")
    });
    sql(server, &dated.concat());
}

fn on_day(server: &Server, day: u32, query: &str) -> Value {
    table(server, &format!("until=2001-01-0{day}T12:00:00Z{query}"))
}

#[test]
fn it_stood_on_the_maps_that_the_collection_had_then() {
    let server = without_workers();
    let [owner, player] = ["owner", "player"].map(|name| register(&server, name));
    let file = |levels: &[(&str, usize)]| {
        let level = |&(title, pushes): &(&str, usize)| {
            format!("#@${}.#\nTitle: {title}\n\n", " ".repeat(pushes - 1))
        };
        levels.iter().map(level).collect::<String>()
    };
    let first = file(&[("Dock", 1), ("Yard", 2)]);
    let key = owner.post("/imports?visibility=private", first).json(201)["share_key"].take();
    let key = format!("&key={}", key.as_str().unwrap());
    let win = |id: i64, solution: &str| {
        let path = format!("/maps/{id}/solutions?{}", &key[1..]);
        player
            .post_json(&path, &json!({"solution": solution}))
            .json(201);
    };
    let change = |fields: Value| {
        owner
            .send_json("PATCH", "/collections/1", &fields)
            .json(200)
    };
    owner.upload(&corridor(8));
    win(1, "R");
    win(2, "RR");
    win(3, "8R");
    date(&server, 1);
    let corrected = file(&[("Dock", 4), ("Yard", 2)]);
    let update = owner.post("/imports?collection=1", corrected).json(201);
    assert_eq!(update["imported"][0]["revises"], 1);
    date(&server, 2);
    win(4, "4R");
    change(json!({"map_ids": [4, 2, 3]}));
    date(&server, 3);
    owner
        .post("/imports?collection=1", file(&[("Dock", 4)]))
        .json(201);
    date(&server, 4);
    change(json!({"map_ids": [4, 3]}));
    date(&server, 5);
    for (day, solved, moves) in [(1, 2, 3), (2, 1, 2), (3, 3, 14), (4, 1, 4), (5, 2, 12)] {
        let expected = json!([["player", solved, moves]]);
        assert_eq!(on_day(&server, day, &key), expected, "day {day}");
    }
    assert_eq!(table(&server, &key[1..]), json!([["player", 2, 12]]));

    // Map 1 has a public revision now, while map 2 has left and stays private.
    change(json!({"visibility": "public"}));
    assert_eq!(on_day(&server, 1, ""), json!([["player", 1, 1]]));
}

#[test]
fn an_assisted_record_counts_as_such_until_it_is_replaced() {
    let server = with_a_collection();
    let player = register(&server, "player");
    let assisted = json!({"solution": "rRR", "assisted": true});
    player.post_json("/maps/1/solutions", &assisted).json(201);
    date(&server, 1);
    player.submit(1, "udrRR").json(201);
    date(&server, 2);
    assert_eq!(on_day(&server, 1, ""), json!([["player", 1, 3]]));
    assert_eq!(on_day(&server, 1, "&assisted=false"), json!([]));
    for query in ["", "&assisted=false"] {
        assert_eq!(on_day(&server, 2, query), json!([["player", 1, 5]]));
    }
}

#[test]
fn its_csv_is_whole_and_keeps_names_as_text() {
    let server = with_a_collection();
    for name in ["pupil", "007"] {
        register(&server, name).submit(1, "rRR").json(201);
    }
    let csv = server.get(&format!("{TABLE}?format=csv"));
    assert_eq!(
        csv.text,
        "rank,user,solved,pushes,moves,assisted_maps\r\n1,pupil,1,2,3,0\r\n2,'007,1,2,3,0\r\n"
    );
    assert_eq!(csv.header("content-type"), "text/csv; charset=utf-8");
    assert_eq!(
        csv.header("content-disposition"),
        "attachment; filename=\"week-1.csv\""
    );
    server
        .get(&format!("{TABLE}?format=csv&limit=1"))
        .problem(400, "bad_request");
}

#[test]
fn a_private_map_counts_only_where_it_can_be_seen() {
    let server = without_workers();
    let [owner, player] = ["owner", "player"].map(|name| register(&server, name));
    let ids = [ROOM, TWO_PUSHES].map(|grid| owner.upload(grid));
    owner
        .post_json("/collections", &json!({"map_ids": ids}))
        .json(201);
    let set = |visibility: &str| {
        let change = json!({"visibility": visibility});
        owner.send_json("PATCH", "/maps/1", &change).json(200)
    };
    let check = |solved: u64, moves: u64| {
        for path in [
            "/leaderboard",
            "/leaderboard?assisted=false&by=moves",
            TABLE,
        ] {
            let line = &server.list(path)[0];
            assert_eq!(
                (&line["solved"], &line["moves"]),
                (&json!(solved), &json!(moves)),
                "{path}"
            );
        }
        assert_eq!(server.get("/users/player").json(200)["solved"], solved);
        assert_eq!(
            server
                .list("/users/player/solved")
                .as_array()
                .unwrap()
                .len() as u64,
            solved
        );
    };
    player.submit(1, "udrRR").json(201);
    player.submit(2, "RR").json(201);
    let key = set("private")["share_key"].take();
    check(1, 2);
    let path = format!("/maps/1/solutions?key={}", key.as_str().unwrap());
    player
        .post_json(&path, &json!({"solution": "rRR"}))
        .json(201);
    check(1, 2);
    assert_eq!(owner.list(TABLE)[0]["solved"], 2);
    set("public");
    check(2, 5);
    set("private");
    assert_eq!(owner.delete("/maps/1").status, 204);
    check(1, 2);
}
