//! Problem documents, and the routes outside the API.

use crate::support::*;

#[test]
fn what_is_not_there_is_a_404() {
    let server = without_workers();
    for path in [
        "",
        "/nothing",
        "/maps/1",
        "/maps/1/raw",
        "/maps/1/solution",
        "/maps/1/verification?wait=30",
        "/maps/1/image.svg",
        "/maps/1/ratings",
        "/maps/1/leaderboard",
        "/collections/1",
        "/collections/1/maps",
        "/collections/1/export",
        "/users/nobody",
        "/users/%ff/solved",
        "/maps/-1",
        "/maps/one",
        "/maps/%ff",
        "/maps/99999999999999999999",
    ] {
        server.get(path).problem(404, "not_found");
    }
    server
        .post("/maps/1/verification", "")
        .problem(404, "not_found");
}

#[test]
fn a_bad_query_is_a_400_that_names_the_parameter() {
    let server = without_workers();
    server.upload(TWO_PUSHES);
    for (path, name, value) in [
        ("/maps", "limit", "0"),
        ("/maps", "limit", "-1"),
        ("/maps", "cursor", "17"),
        ("/maps", "status", "%1b%5b2J"),
        ("/maps", "sort", "sideways"),
        ("/maps", "colour", "red"),
        ("/maps", "cursor", "top.17"),
        ("/maps", "min_difficulty", "NaN"),
        ("/maps", "max_difficulty", "101"),
        ("/maps", "min_rating", "6"),
        ("/maps", "q", &"a".repeat(201)),
        ("/leaderboard", "by", "time"),
        ("/leaderboard", "cursor", "pushes.1"),
        ("/maps/1/verification", "wait", "soon"),
        ("/maps/1/verification", "wait", "-1"),
        ("/maps/1/verification", "wait", "NaN"),
    ] {
        let problem = server
            .get(&format!("{path}?{name}={value}"))
            .problem(400, "bad_request");
        let detail = problem["detail"].as_str().unwrap();
        assert!(detail.contains(name), "{detail}");
        assert!(!detail.contains(char::is_control), "{detail:?}");
    }
}

#[test]
fn a_malformed_body_is_a_400() {
    let server = without_workers();
    for (content_type, body) in [
        ("application/json", "{"),
        ("application/json", "{}"),
        ("application/json", r#"["PXO", null, null, null, null]"#),
        ("Application/JSON; charset=utf-8", r#"{"grid": 7}"#),
        ("multipart/form-data", TWO_PUSHES),
        ("multipart/form-data; boundary=edge", TWO_PUSHES),
    ] {
        let reply = server.send("POST", "/maps", content_type, body.as_bytes());
        reply.problem(400, "bad_request");
    }
}

#[test]
fn a_wrong_method_lists_the_right_ones() {
    let reply = without_workers().send("PUT", "/validate", "text/plain", b"");
    reply.problem(405, "method_not_allowed");
    assert_eq!(reply.header("allow"), "POST");
}

#[test]
fn the_site_health_and_description_are_served() {
    let server = without_workers();
    let get = |path| request("GET", &format!("{}{path}", server.url()), &[], b"");
    assert_eq!(get("/healthz").json(200)["status"], "ok");
    let index = get("/");
    assert_eq!(index.status, 200);
    assert!(index.header("content-type").starts_with("text/html"));

    let reply = server.get("/openapi.json");
    let document = reply.json(200);
    assert_eq!(document["openapi"], "3.1.0");
    let conflict = &document["paths"]["/api/v1/maps"]["post"]["responses"]["409"];
    assert!(conflict["content"]["application/problem+json"].is_object());
    for reference in reply.text.split("\"$ref\":\"#").skip(1) {
        let (pointer, _) = reference.split_once('"').unwrap();
        assert!(document.pointer(pointer).is_some(), "{pointer} is missing");
    }
}
