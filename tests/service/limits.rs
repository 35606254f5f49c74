//! Stated limits, just under and just over. Those of single fields are tested with their routes.

use serde_json::json;
use sokoban_testkit::Server;

use crate::support::*;

const BOARD: &str = "#####\n#@$.#\n#####\n";

#[test]
fn an_import_takes_10_000_levels_and_200_000_lines_of_text() {
    let server = without_workers();
    let builder = register(&server, "builder");
    let levels = |count| "#@$#\n\n".repeat(count);
    let lines = |count| BOARD.to_owned() + &"x\n\n".repeat(count);
    for (fits, too_many, cause) in [
        (levels(10_000), levels(10_001), "10000 levels"),
        (lines(200_000), lines(200_001), "200000 lines"),
    ] {
        builder.post("/imports", fits).json(201);
        let refusal = builder
            .post("/imports", too_many)
            .problem(422, "invalid_collection");
        assert!(refusal["detail"].as_str().unwrap().contains(cause));
    }
}

#[test]
fn saved_moves_that_do_not_win_count_towards_an_imports_work() {
    let server = without_workers();
    let builder = register(&server, "builder");
    // Each game has 500 moves, of which the first is blocked.
    let import = |games| {
        let file = format!("{BOARD}{}\n{BOARD}", "Solution: 250(lr)\n".repeat(games));
        builder.post("/imports", file).json(201)
    };
    let over = import(32_001);
    assert_eq!(
        over["imported"][0]["note"],
        "its saved moves were left out: they are too many to replay"
    );
    assert_eq!(column(&over["skipped"], "code"), json!(["too_large"]));
    assert_eq!(import(31_999)["skipped"][1]["code"], "duplicate_map");
}

#[test]
fn an_export_takes_16_mib_of_maps() {
    let server = without_workers();
    store_a_long_description(&server, (16 << 20) - TWO_PUSHES.len());
    server
        .post_json("/collections", &json!({"map_ids": [1]}))
        .json(201);
    let export = |format| server.get(&format!("/collections/1/export?format={format}"));
    assert_eq!(export("xop").text, TWO_PUSHES);
    // Its markup takes the file over the limit.
    export("sok").problem(413, "too_large");
    sql(
        &server,
        "UPDATE map_texts SET description = description || 'x'",
    );
    export("xop").problem(413, "too_large");
}

#[test]
fn a_token_lasts_until_its_user_has_100_newer_ones() {
    let server = without_workers();
    let builder = register(&server, "builder");
    // Logging in so often would take seconds of hashing.
    sql(
        &server,
        "INSERT INTO tokens (hash, user_id) WITH RECURSIVE n(i) AS
         (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 98) SELECT randomblob(32), 1 FROM n",
    );
    let log_in = || {
        server
            .post_json("/tokens", &json!({"name": "builder", "password": PASSWORD}))
            .json(201)
    };
    log_in();
    builder.get("/me").json(200);
    log_in();
    builder.get("/me").problem(401, "invalid_token");
}

#[test]
fn a_collection_takes_10_000_ids() {
    let server = without_workers();
    let id = server.upload(TWO_PUSHES);
    let post = |count| server.post_json("/collections", &json!({"map_ids": vec![id; count]}));
    post(10_000).json(201);
    post(10_001).problem(422, "invalid_field");
}

#[test]
fn a_solution_takes_250_000_moves() {
    let server = without_workers();
    let id = server.upload(ROOM);
    let builder = register(&server, "builder");
    // Only a map won in an even number of moves can meet the limit exactly.
    let even = server.upload("    \nPX O\n");
    assert_eq!(
        builder.submit(even, "124999(ud)RR").json(201)["moves"],
        250_000
    );
    builder
        .submit(id, "124999(ud)rRR")
        .problem(422, "invalid_solution");
}

#[test]
fn a_page_has_20_items_and_at_most_100() {
    let server = without_workers();
    (1..=101).for_each(|pushes| _ = server.upload(&corridor(pushes)));
    let length = |query| {
        server.get(&format!("/maps?{query}")).json(200)["items"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!(
        ["", "limit=1", "limit=100", "limit=101"].map(length),
        [20, 1, 100, 100]
    );
    server.get("/maps?limit=0").problem(400, "bad_request");
    assert_eq!(length(&format!("q={}", "a".repeat(200))), 0);
}

#[test]
fn a_cursor_has_only_the_documented_form() {
    let server = without_workers();
    let page = |number: &str| server.get(&format!("/maps?cursor=newest.{}", encoded(number)));
    page(&format!("{:019}", 1)).json(200);
    for number in ["+1", &format!("{:020}", 1), "9223372036854775808"] {
        page(number).problem(400, "bad_request");
    }
}

#[test]
fn a_body_of_json_takes_256_kib() {
    let server = without_workers();
    let padded = |size: usize| "{}".to_owned() + &" ".repeat(size - 2);
    server.post("/collections", padded(256 << 10)).json(201);
    server
        .post("/collections", padded((256 << 10) + 1))
        .problem(413, "too_large");
}

#[test]
fn each_kind_of_request_has_its_burst() {
    let server = Server::start_public(BINARY, &["--workers", "0", "--no-starter-maps"]);
    for (method, path, burst, per_minute) in [
        ("POST", "/imports", 20, 10.0),
        ("POST", "/tokens", 40, 20.0),
        ("POST", "/maps", 100, 120.0),
        ("POST", "/validate", 200, 600.0),
        ("POST", "/maps/1/hint", 200, 600.0),
    ] {
        let start = std::time::Instant::now();
        let taken =
            (0..10 * burst).position(|_| server.send_with(method, path, &[], b"").status == 429);
        let refilled = (start.elapsed().as_secs_f64() * per_minute / 60.0) as usize;
        // On a slow machine the allowance may refill as fast as it is used.
        let taken = taken.unwrap_or(10 * burst);
        assert!(
            (burst..=burst + refilled).contains(&taken),
            "{path}: {taken}"
        );
    }
}
