//! Collections, imports, exports and the starter maps.

use serde_json::json;
use sokoban_testkit::Server;

use crate::support::*;
use crate::uploads::{MULTIPART, form};

const FILE: &str = "\
Title: Yard
Author: my_sokoban

#####
#@$.#
#####
Title: One push
Solution
R

######
#@$.*#
######

#######
#+ $  #
#     #
#######

#####
#.$@#
#####

#####
#@$ #
#####
";

#[test]
fn a_collection_keeps_its_order_through_changes() {
    let server = without_workers();
    for pushes in 1..=5 {
        server.upload(&corridor(pushes));
    }
    let builder = register(&server, "builder");
    let made = builder.post_json(
        "/collections",
        &json!({"title": "Halls", "map_ids": [3, 1, 3, 5, 2, 4]}),
    );
    assert_eq!(made.json(201)["map_ids"], json!([3, 1, 5, 2, 4]));
    assert_eq!(made.header("location"), "/api/v1/collections/1");
    assert_eq!(
        column(&server.list("/collections/1/maps"), "id"),
        json!([3, 1, 5, 2, 4])
    );
    server.post_json("/collections", &json!({})).json(201);
    assert_eq!(column(&server.list("/collections"), "id"), json!([2, 1]));
    let listed = server.list("/collections?author=BUILDER");
    assert_eq!(column(&listed, "map_ids"), json!([[3, 1, 5, 2]]));
    assert_eq!(listed[0]["count"], 5);

    let patch = |body| builder.send_json("PATCH", "/collections/1", &body);
    patch(json!({"map_ids": [1, 9]})).problem(422, "invalid_field");
    let changed = patch(json!({"map_ids": [2, 1]})).json(200);
    assert_eq!(
        (&changed["title"], &changed["count"]),
        (&json!("Halls"), &json!(2))
    );
    builder.delete("/collections/1");
    server.get("/collections/1").problem(404, "not_found");
    server.get("/maps/1").json(200);
}

#[test]
fn an_import_says_what_became_of_each_level() {
    let server = without_workers();
    let builder = register(&server, "builder");
    let import = builder.post("/imports", FILE).json(201);
    let (imported, skipped) = (&import["imported"], &import["skipped"]);
    assert_eq!(column(imported, "level"), json!([1, 3]));
    assert_eq!(column(imported, "title"), json!(["One push", "Yard 3"]));
    assert!(imported[0]["note"].is_null());
    assert!(
        imported[1]["note"]
            .as_str()
            .unwrap()
            .contains("moved the player")
    );
    assert_eq!(
        column(skipped, "code"),
        json!(["box_on_storage", "duplicate_map", "too_few_storages"])
    );
    assert_eq!(column(skipped, "existing_id"), json!([null, 1, null]));

    let map = server.get("/maps/1").json(200);
    assert_eq!(
        (&map["author"], &map["designer"]),
        (&json!("builder"), &json!("my_sokoban"))
    );
    assert_eq!(map["verification"]["proved_by"], "author");
    let collection = server.get("/collections/1").json(200);
    assert_eq!(
        (&collection["title"], &collection["map_ids"]),
        (&json!("Yard"), &json!([1, 2]))
    );
}

#[test]
fn a_duplicates_saved_solution_goes_to_the_stored_map() {
    let mut server = with_an_unknown_map(ROOM);
    let builder = register(&server, "builder");
    let import = |board: &str, moves: &str| {
        let import = builder.post("/imports", format!("{board}Solution\n{moves}\n"));
        let skipped = import.json(201)["skipped"][0].take();
        assert_eq!(skipped["existing_id"], 1);
        let best = server.get("/maps/1/solution").json(200)["solution"].take();
        (skipped["reason"].as_str().unwrap().to_owned(), best)
    };
    let same = "########\n#      #\n#@ $ . #\n#      #\n########\n";
    let (reason, best) = import(same, "udududrRR");
    assert!(reason.ends_with("is now its best"), "{reason}");
    assert_eq!(best, "udududrRR");
    assert_eq!(server.verdict(1)["proved_by"], "player");

    // Upright, with a thicker wall, and with the player a step nearer.
    let turned = "######\n##   #\n## . #\n##   #\n## $ #\n## @ #\n##   #\n######\n";
    assert_eq!(import(turned, "UU").1, "rRR");
    let (reason, best) = import(same, "udrRR");
    assert!(reason.ends_with("no shorter than its best"), "{reason}");
    assert_eq!(best, "rRR");

    server.restart(&[]);
    wait_until(|| !server.get("/maps/1").json(200)["difficulty"].is_null());
}

#[test]
fn an_import_says_that_saved_moves_do_not_win() {
    let server = without_workers();
    let file = "######\n#@$ .#\n######\nSolution\nR\n";
    let import = register(&server, "builder")
        .post("/imports", file)
        .json(201);
    let note = "its saved moves were left out: none win within 250000 moves";
    assert_eq!(import["imported"][0]["note"], note);
}

#[test]
fn skipped_levels_count_towards_an_imports_work() {
    let server = without_workers();
    let builder = register(&server, "builder");
    for (row, code) in [
        ("#@*251-#", "box_on_storage"),
        ("#@$251-#", "too_few_storages"),
    ] {
        let file = format!("255#|{row}|252(#253-#|)255#\n\n").repeat(250);
        let import = builder.post("/imports", file).json(201);
        let expected = [vec![code; 246], vec!["too_large"; 4]].concat();
        assert_eq!(column(&import["skipped"], "code"), json!(expected));
    }
}

#[test]
fn every_export_imports_as_the_same_collection() {
    let server = without_workers();
    let builder = register(&server, "builder");
    let fields = form(&[
        ("file", FILE),
        ("title", "\"../Yård\"\r\nx: y"),
        ("tags", "A,b"),
    ]);
    builder
        .send("POST", "/imports", MULTIPART, fields.as_bytes())
        .json(201);
    assert_eq!(server.get("/maps/2").json(200)["tags"], json!(["a", "b"]));
    for (format, extension) in [
        ("sok", "sok"),
        ("xsb", "xsb"),
        ("slc", "slc"),
        ("xop", "txt"),
    ] {
        let file = server.get(&format!("/collections/1/export?format={format}"));
        let disposition = format!("attachment; filename=\"y-rd-x-y.{extension}\"");
        assert_eq!(file.header("content-disposition"), disposition);
        let again = builder.post("/imports", &file.text).json(201);
        assert_eq!(
            column(&again["skipped"], "existing_id"),
            json!([1, 2]),
            "{}",
            file.text
        );
        let copy = server.get(&format!("/collections/{}", again["collection_id"]));
        assert_eq!(copy.json(200)["map_ids"], json!([1, 2]));
    }
    server
        .get("/collections/1/export?format=pdf")
        .problem(400, "bad_request");
}

#[test]
fn an_import_has_limits() {
    let server = without_workers();
    let builder = register(&server, "builder");
    let level = "#####\n#@$.#\n#####\n\n";
    let padded = |size: usize| level.to_owned() + &" ".repeat(size - level.len());
    let fields = form(&[("file", &padded(9 << 18))]);
    builder
        .send("POST", "/imports", MULTIPART, fields.as_bytes())
        .json(201);
    // This is let in, and then stopped before the parser, which is slow in a debug build.
    builder
        .post("/imports?collection=9", padded(8 << 20))
        .problem(404, "not_found");
    builder
        .post("/imports", padded((8 << 20) + 1))
        .problem(413, "too_large");
    // The refusal reaches a client that is still sending.
    server
        .post("/imports", padded(8 << 20))
        .problem(401, "login_required");
    for file in ["", "no level here\n"] {
        builder
            .post("/imports", file)
            .problem(422, "invalid_collection");
    }
    let nothing = builder
        .post("/imports", "######\n#@$.*#\n######\n")
        .json(201);
    assert!(nothing["collection_id"].is_null());
}

#[test]
fn a_new_database_gets_the_starter_maps_once() {
    let mut server = Server::start_public(BINARY, &[]);
    let id = server.get("/service").json(200)["starter_collection_id"].take();
    let maps = server.list(&format!("/collections/{id}/maps"));
    let titles: Vec<_> = sokoban_starter::MAPS.iter().map(|map| map.title).collect();
    assert_eq!(column(&maps, "title"), json!(titles));
    assert_eq!(
        column(&maps, "designer"),
        json!(vec!["my_sokoban"; titles.len()])
    );
    assert_eq!(server.verdict(1)["proved_by"], "solver");
    let second = server.list("/collections/2/maps");
    assert_eq!(second.as_array().unwrap().len(), 10);
    assert_eq!(second[0]["covered_storages"], json!([{"x": 1, "y": 1}]));

    server.kill();
    sql(&server, "DELETE FROM maps");
    server.restart(&[]);
    assert_eq!(server.list("/maps"), json!([]));
    assert!(without_workers().get("/service").json(200)["starter_collection_id"].is_null());
}
