//! Maps that start with a box or the player on a storage location.

use serde_json::{Value, json};

use crate::support::*;

/// Won by `RR`. Its grid alone is a valid map too, but an unsolvable one.
const XSB: &str = "#######\n#+$ .##\n#*  ..#\n#######\n";
const GRID: &str = "#######\n#PX O##\n#X  OO#\n#######\n";

fn cells() -> Value {
    json!([{"x": 1, "y": 1}, {"x": 1, "y": 2}])
}

fn upload_covered(caller: &impl Api) -> Value {
    caller.post("/maps?format=any", XSB).json(201)
}

#[test]
fn a_covered_map_is_stored_solved_and_won() {
    let server = with_workers();
    let reversed = json!([{"x": 1, "y": 2}, {"x": 1, "y": 1}, {"x": 1, "y": 2}]);
    let upload = json!({"grid": GRID, "covered_storages": reversed});
    assert_eq!(
        server.post_json("/validate", &upload).json(200)["valid"],
        true
    );
    let map = server.post_json("/maps", &upload).json(201);
    assert_eq!(
        (&map["grid"], &map["covered_storages"]),
        (&json!(GRID), &cells())
    );
    assert_eq!(server.verdict(1)["pushes"], 2);
    let player = register(&server, "player");
    assert_eq!(player.submit(1, "RR").json(201)["pushes"], 2);

    // The same grid with nothing covered is another puzzle.
    let plain = server.post("/maps", GRID).json(201);
    assert_eq!(plain["covered_storages"], json!([]));
    assert_eq!(server.verdict(2)["status"], "unsolvable");
    let picture = |id| server.get(&format!("/maps/{id}/image.svg")).text;
    assert_eq!(
        picture(1).matches("<path").count(),
        picture(2).matches("<path").count() + 2
    );

    let mirrored = server.post("/maps?format=any", "#######\n##. $+#\n#..  *#\n#######\n");
    assert_eq!(mirrored.problem(409, "duplicate_map")["existing_id"], 1);
}

#[test]
fn only_a_piece_can_cover_a_storage_location() {
    let server = without_workers();
    for (x, y) in [(0, 0), (3, 1), (4, 1), (7, 1), (1, 400)] {
        let upload = json!({"grid": GRID, "covered_storages": [{"x": x, "y": y}]});
        for route in ["/maps", "/validate", "/maps?format=any"] {
            let problem = server
                .post_json(route, &upload)
                .problem(422, "invalid_field");
            assert!(
                problem["detail"]
                    .as_str()
                    .unwrap()
                    .contains(&format!("x {x}, y {y}"))
            );
        }
    }
}

#[test]
fn a_plain_upload_stays_strict() {
    let server = without_workers();
    server.post("/maps", XSB).problem(422, "invalid_map");
    let starred = json!({"grid": "#PX*O#\n", "covered_storages": [{"x": 1, "y": 0}]});
    server
        .post_json("/maps", &starred)
        .problem(422, "invalid_map");
    server
        .post("/maps?format=png", TWO_PUSHES)
        .problem(400, "bad_request");
    let found = server.post("/validate", TWO_PUSHES).json(200);
    assert_eq!(found, json!({"valid": true, "errors": [], "warnings": []}));
}

#[test]
fn a_covered_map_is_never_written_as_xop() {
    let server = without_workers();
    upload_covered(&server);
    server
        .post_json("/collections", &json!({"map_ids": [1]}))
        .json(201);
    for route in [
        "/maps/1/raw",
        "/maps/1/raw?format=xop",
        "/collections/1/export?format=xop",
    ] {
        let problem = server.get(route).problem(409, "not_xop");
        assert!(
            problem["detail"]
                .as_str()
                .unwrap()
                .contains("xsb`, `sok` or `slc")
        );
    }
    for route in ["/maps/1/raw", "/collections/1/export"] {
        for format in ["xsb", "sok", "slc"] {
            let file = server.get(&format!("{route}?format={format}")).text;
            let read = server.post("/validate?format=any", file).json(200);
            assert_eq!(
                (&read["grid"], &read["covered_storages"]),
                (&json!(GRID), &cells())
            );
        }
    }
}

#[test]
fn programs_that_know_only_xop_are_not_given_covered_maps() {
    let server = without_workers();
    server.upload(TWO_PUSHES);
    upload_covered(&server);
    for query in ["sort=newest", "sort=top", "q=untitled", "status=queued"] {
        let ids = |more| column(&server.list(&format!("/maps?{query}{more}")), "id");
        assert_eq!((ids(""), ids("&covered=any")), (json!([1]), json!([2, 1])));
    }
    server.get("/maps?covered=yes").problem(400, "bad_request");

    let released = [("user-agent", "my_sokoban/0.1.0")];
    server.send_with("GET", "/maps/1", &released, b"").json(200);
    server
        .send_with("GET", "/maps/2", &released, b"")
        .problem(409, "not_xop");
    assert_eq!(server.get("/maps/2").header("vary"), "user-agent");
}

#[test]
fn only_an_exact_import_stores_covered_levels() {
    let server = without_workers();
    let author = register(&server, "author");
    let file = format!("{XSB}\n  ######\n  # +$.#\n  ######\n");
    let exact = author.post("/imports?exact=true", &file).json(201);
    assert_eq!(column(&exact["imported"], "note"), json!([null, null]));
    let maps = server.list("/collections/1/maps");
    assert_eq!(
        column(&maps, "covered_storages"),
        json!([cells(), [{"x": 4, "y": 1}]])
    );
    assert_eq!(maps[1]["grid"], "  ######\n  # PXO#\n  ######\n");

    let server = without_workers();
    let plain = register(&server, "author")
        .post("/imports", &file)
        .json(201);
    assert_eq!(column(&plain["skipped"], "code"), json!(["box_on_storage"]));
    assert_eq!(
        server.get("/maps/1/raw").text,
        "  ######\n  #POXO#\n  ######\n"
    );
}

#[test]
fn validation_in_any_format_says_what_was_read() {
    let server = without_workers();
    let read = |file: &str| server.post("/validate?format=any", file).json(200);
    let file = format!(
        "{XSB}Title: Dock\nAuthor: the designer\nComment:\nMind the gap\nComment-End:\n\nSolution\n2R\n"
    );
    let mut found = read(&file);
    found["warnings"].take();
    let expected = json!({
        "valid": true, "errors": [], "warnings": null, "levels": 1, "format": "sok",
        "grid": GRID, "covered_storages": cells(),
        "title": "Dock", "designer": "the designer", "description": "Mind the gap", "solution": "RR",
    });
    assert_eq!(found, expected);

    let unfinished = read("#####\n#*$.#\n#####\n");
    assert_eq!(column(&unfinished["errors"], "code"), json!(["no_player"]));
    assert_eq!(unfinished["grid"], "#####\n#XXO#\n#####\n");

    let two = format!("{XSB}\n{XSB}");
    let several = read(&two);
    assert_eq!(
        (&several["valid"], &several["levels"]),
        (&json!(false), &json!(2))
    );
    let refused = server
        .post("/maps?format=any", two)
        .problem(422, "invalid_map");
    assert!(refused["detail"].as_str().unwrap().contains("import it"));
    assert_eq!(read("<SokobanLevels><Level")["valid"], false);
}
