//! The three forms of an upload, and what is refused.

use std::thread;

use serde_json::json;
use sokoban_engine::{Level, MAX_FILE_BYTES, Symmetry};
use sokoban_testkit::Server;

use crate::support::*;

pub(crate) fn form(fields: &[(&str, &str)]) -> String {
    let mut body = String::new();
    for (name, value) in fields {
        let header = format!("Content-Disposition: form-data; name=\"{name}\"");
        body += &format!("--edge\r\n{header}\r\n\r\n{value}\r\n");
    }
    body + "--edge--\r\n"
}

pub(crate) const MULTIPART: &str = "multipart/form-data; boundary=edge";

fn post_form(server: &Server, fields: &[(&str, &str)]) -> Reply {
    server.send("POST", "/maps", MULTIPART, form(fields).as_bytes())
}

#[test]
fn a_raw_upload_gives_the_whole_map() {
    let server = without_workers();
    let reply = server.send(
        "POST",
        "/maps?title=Loading+dock",
        FORM_ENCODED,
        TWO_PUSHES.as_bytes(),
    );
    let mut map = reply.json(201);
    let edit_token = map.as_object_mut().unwrap().remove("edit_token");
    assert!(edit_token.unwrap().is_string());
    assert_eq!(reply.header("location"), "/api/v1/maps/1");
    let created_at = map["created_at"].as_str().unwrap();
    assert_eq!(
        created_at.replace(char::is_numeric, "0"),
        "0000-00-00T00:00:00Z"
    );
    let expected = json!({
        "id": 1, "title": "Loading dock", "description": "", "tags": [], "author": null,
        "grid": TWO_PUSHES, "width": 6, "height": 3, "boxes": 1, "covered_storages": [], "warnings": [],
        "verification": {
            "status": "queued", "pushes": null, "moves": null, "optimal": null,
            "proved_by": null, "reason": null
        },
        "plays": {"begun": 0, "won": 0, "share_won": null},
        "difficulty": null, "rating": {"average": null, "count": 0}, "created_at": created_at,
        "designer": null, "solved_by": 0, "revises": null, "revised_by": null, "visibility": "public",
        "solution_hidden_until": null, "best_solutions": null
    });
    assert_eq!(map, expected);
    assert_eq!(server.get("/maps/1").json(200), expected);
}

#[test]
fn json_and_multipart_carry_the_same_fields() {
    let server = without_workers();
    let text = "'); DROP TABLE maps; <b>\u{1b}[2J\0é\"";
    let upload =
        json!({"grid": corridor(1), "title": text, "description": text, "tags": ["A", " b", "a"]});
    server.post_json("/maps", &upload).json(201);
    let file = corridor(2);
    let form = [
        ("title", text),
        ("file", &file),
        ("description", text),
        ("tags", "A, b,a,"),
    ];
    post_form(&server, &form).json(201);
    for id in [1, 2] {
        let map = server.get(&format!("/maps/{id}")).json(200);
        assert_eq!(map["grid"], corridor(id));
        assert_eq!(map["title"], text);
        assert_eq!(map["description"], text);
        assert_eq!(map["tags"], json!(["a", "b"]));
    }
    post_form(&server, &[("map", &file)]).problem(400, "bad_request");
    post_form(&server, &[("file", &file), ("file", &file)]).problem(400, "bad_request");
}

#[test]
fn only_line_ends_and_the_byte_order_mark_change() {
    let server = without_workers();
    let text = "\u{FEFF}\r\n ######  \r\n #PX O#\r ######";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    server.post("/maps", utf16).json(201);
    let raw = server.get("/maps/1/raw");
    assert_eq!(raw.text, "\n ######  \n #PX O#\n ######\n");
    assert_eq!(raw.header("content-type"), "text/plain; charset=utf-8");
}

#[test]
fn an_invalid_map_gets_its_errors_by_line_and_column() {
    let server = without_workers();
    let map = "######\n#Px O#\n######\n";
    let errors = server.post("/maps", map).problem(422, "invalid_map")["errors"].take();
    assert_eq!(errors[0]["code"], "invalid_character");
    assert_eq!(
        (&errors[0]["line"], &errors[0]["column"]),
        (&json!(2), &json!(3))
    );
    assert_eq!(errors[1]["code"], "no_box");
    let validation = server.post("/validate", map).json(200);
    assert_eq!(
        validation,
        json!({"valid": false, "errors": errors, "warnings": []})
    );
}

#[test]
fn validating_gives_the_warnings_of_an_upload_and_stores_nothing() {
    let server = without_workers();
    let validation = server.post("/validate", CORNERED).json(200);
    assert_eq!(validation["valid"], true);
    assert_eq!(validation["warnings"][0]["code"], "stuck_box");
    assert_eq!(server.get("/maps").json(200)["items"], json!([]));
    assert_eq!(
        server.post("/maps", CORNERED).json(201)["warnings"],
        validation["warnings"]
    );
}

#[test]
fn stripped_newlines_are_told_apart_from_other_faults() {
    let server = without_workers();
    let post = |body: &str| server.send("POST", "/maps", FORM_ENCODED, body.as_bytes());
    let problem = post(&TWO_PUSHES.replace('\n', "")).problem(422, "newlines_stripped");
    assert!(
        problem["detail"]
            .as_str()
            .unwrap()
            .contains("--data-binary")
    );
    assert_eq!(
        post("").problem(422, "invalid_map")["errors"][0]["code"],
        "empty"
    );
    post(&TWO_PUSHES.replace('\n', "\r")).json(201);
    server.post("/maps", "PXO").json(201);
}

#[test]
fn a_turned_padded_or_rearranged_copy_is_a_duplicate() {
    let server = without_workers();
    server.upload(TWO_PUSHES);
    let map = "#######\n#P X O#\n#  ####\n####\n";
    let id = server.upload(map);
    let level = Level::from_xop(map).unwrap();
    let turned = Symmetry::all().map(|way| level.transformed(way).draft().to_xop().unwrap());
    let moved = "\n  #######\n  #  X O#\n  # P####\n  ####\n".to_owned();
    for copy in turned.chain([moved]) {
        let problem = server.post("/maps", copy).problem(409, "duplicate_map");
        assert_eq!(problem["existing_id"], id);
    }
}

#[test]
fn one_of_many_simultaneous_copies_is_stored() {
    let server = with_workers();
    let mut statuses = thread::scope(|scope| {
        let uploads = [(); 8].map(|()| scope.spawn(|| server.post("/maps", TWO_PUSHES).status));
        uploads.map(|upload| upload.join().unwrap())
    });
    statuses.sort_unstable();
    assert_eq!(statuses, [201, 409, 409, 409, 409, 409, 409, 409]);
}

#[test]
fn the_size_limit_is_exact_and_a_long_body_still_gets_its_answer() {
    let server = without_workers();
    let padded = |size: usize| TWO_PUSHES.to_owned() + &"\n".repeat(size - TWO_PUSHES.len());
    server.post("/maps", padded(MAX_FILE_BYTES)).json(201);
    for path in ["/maps", "/validate"] {
        server
            .post(path, padded(MAX_FILE_BYTES + 1))
            .problem(413, "too_large");
        server
            .post(path, padded(10 << 20))
            .problem(413, "too_large");
    }
    post_form(&server, &[("file", &padded(MAX_FILE_BYTES + 1))]).problem(413, "too_large");
}

#[test]
fn fields_are_taken_up_to_their_limits() {
    let server = without_workers();
    let text = |length| "é".repeat(length);
    let tags = |count| (0..count).map(|n| format!("tag {n}")).collect::<Vec<_>>();
    let cases = [
        ("title", json!(text(200)), json!(text(201))),
        ("description", json!(text(5000)), json!(text(5001))),
        ("tags", json!([text(40)]), json!([text(41)])),
        ("tags", json!(tags(20)), json!(tags(21))),
    ];
    for (index, (field, fits, too_long)) in cases.into_iter().enumerate() {
        let grid = corridor(index + 1);
        let post = |value| server.post_json("/maps", &json!({"grid": grid, field: value}));
        post(&too_long).problem(422, "invalid_field");
        assert_eq!(post(&fits).json(201)[field], fits);
    }
}

#[test]
fn a_duplicate_says_that_its_solution_was_not_used() {
    let server = without_workers();
    server.upload(TWO_PUSHES);
    let again = server.post_json("/maps", &json!({"grid": TWO_PUSHES, "solution": "RR"}));
    assert_eq!(
        again.problem(409, "duplicate_map")["detail"],
        "this puzzle is already stored, as map 1; the solution was not used: submit it to that map"
    );
}

#[test]
fn nothing_compressed_is_taken() {
    let server = without_workers();
    let author = register(&server, "author");
    let gzip = b"\x1F\x8B\x08\0\0\0\0\0\0\x03\x0B\x88\xF0\xE7\x02\0";
    for route in ["/maps", "/validate?format=any", "/imports", "/collections"] {
        for coding in ["gzip", "br", "identity, deflate"] {
            let refused = author.send_with("POST", route, &[("content-encoding", coding)], b"{}\n");
            refused.problem(415, "unsupported_encoding");
            assert_eq!(refused.header("accept-encoding"), "identity");
        }
        for file in [&gzip[..], b"PK\x03\x04\x14\0", b"\x28\xB5\x2F\xFD\x04"] {
            let refused = author.send("POST", route, FORM_ENCODED, file);
            refused.problem(415, "unsupported_encoding");
        }
    }
    let head = b"--cut\r\nContent-Disposition: form-data; name=\"file\"\r\n\r\n";
    let form = [head, &gzip[..], b"\r\n--cut--\r\n"].concat();
    let refused = author.send("POST", "/maps", "multipart/form-data; boundary=cut", &form);
    refused.problem(415, "unsupported_encoding");
    let plain = [("content-encoding", "Identity")];
    author
        .send_with("POST", "/maps", &plain, b"PXO\n")
        .json(201);
}
