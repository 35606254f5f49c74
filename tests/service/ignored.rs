//! Fields and parameters that a route does not take.

use serde_json::json;

use crate::support::*;

fn post_form(server: &impl Api, path: &str, fields: &[(&str, &str)]) -> Reply {
    let part = |(name, value): &(&str, &str)| {
        format!("--edge\r\nContent-Disposition: form-data; name=\"{name}\"\r\n\r\n{value}\r\n")
    };
    let body = fields.iter().map(part).collect::<String>() + "--edge--\r\n";
    let content_type = "multipart/form-data; boundary=edge";
    server.send("POST", path, content_type, body.as_bytes())
}

#[test]
fn the_reply_names_what_was_ignored() {
    let server = without_workers();
    let cell = json!({"x": 1, "y": 0, "z": 0});
    let upload = json!({"grid": "PX XO\n", "covered_storages": [cell], "private": false});
    let reply = server.post_json("/maps?tags=a&title=Known&tags=b", &upload);
    assert_eq!(reply.json(201)["title"], "Known");
    assert_eq!(
        reply.header("x-ignored"),
        "tags, covered_storages.0.z, private"
    );

    let reply = post_form(&server, "/maps", &[("file", ROOM), ("colour", "red")]);
    assert_eq!((reply.status, reply.header("x-ignored")), (201, "colour"));
    let reply = server.post_json("/maps/1/verification", &json!({"seconds": 600}));
    assert_eq!((reply.status, reply.header("x-ignored")), (202, "seconds"));
    let reply = server.post("/maps/1/verification", "please");
    assert_eq!(reply.header("x-ignored"), "body");
    let account = json!({"name": "pupil", "password": PASSWORD, "moderator": true});
    let reply = server.post_json("/users", &account);
    assert_eq!(reply.header("x-ignored"), "moderator");

    let form = [
        ("file", TWO_PUSHES),
        ("title", "A"),
        ("title", "B"),
        ("solution", "RR"),
    ];
    let reply = post_form(&register(&server, "teacher"), "/imports", &form);
    assert_eq!(
        (reply.status, reply.header("x-ignored")),
        (201, "title, solution")
    );

    let reply = server.get("/leaderboard?by=moves&limit=5&page=2");
    assert_eq!((reply.status, reply.header("x-ignored")), (200, "page"));
    let exposed = reply.header("access-control-expose-headers");
    assert!(exposed.contains("x-ignored"), "{exposed}");
    assert!(!server.get("/leaderboard?by=moves&").has_header("x-ignored"));
}

#[test]
fn every_route_names_or_refuses_an_unknown_parameter() {
    let server = without_workers();
    let document = server.get("/openapi.json").json(200);
    for (route, methods) in document["paths"].as_object().unwrap() {
        for method in methods.as_object().unwrap().keys() {
            let path = route.replace(['{', '}'], "");
            let url = format!("{}{path}?colour=red", server.url());
            let reply = request(&method.to_uppercase(), &url, &[], b"");
            let is_named = reply.has_header("x-ignored") && reply.header("x-ignored") == "colour";
            assert!(is_named || reply.status == 400, "{method} {route}");
        }
    }
}

#[test]
fn any_names_make_a_short_plain_header() {
    let server = without_workers();
    let named = |query: &str| {
        let reply = server.get(&format!("/tags?{query}"));
        reply.header("x-ignored").to_owned()
    };
    let odd = encoded("a, b\r\nSet-Cookie: é+");
    assert_eq!(
        named(&format!("{odd}=1&=2")),
        r#"a%2C%20b%0D%0ASet-Cookie%3A%20%C3%A9%2B, """#
    );
    let long = encoded(&"€".repeat(50));
    let many: Vec<_> = (0..30).map(|number| format!("{number}{long}=")).collect();
    let names = named(&many.join("&"));
    assert!(names.len() < 3000 && names.ends_with("..., ..."), "{names}");
}

#[test]
fn a_name_that_promises_what_is_not_done_is_refused_with_the_right_way() {
    let server = without_workers();
    let teacher = register(&server, "teacher");
    let upload = |name: &str, value| {
        let mut body = json!({"grid": ROOM, name: value});
        for number in 0..150 {
            body[format!("a{number}")] = json!(0);
        }
        server.post_json("/maps", &body)
    };
    let form = [("file", ROOM), ("private", "on")];
    for (reply, remedy) in [
        (upload("private", json!(true)), "`visibility`"),
        (upload("isPublic", json!(false)), "`visibility`"),
        (upload("hide_solution", json!(1)), "`solution_hidden_until`"),
        (server.post("/maps?private", ROOM), "`visibility`"),
        (teacher.post("/imports?private=1", ROOM), "`visibility`"),
        (post_form(&server, "/maps", &form), "`visibility`"),
        (post_form(&teacher, "/imports", &form), "`visibility`"),
        (
            server.get("/leaderboard?collection=12"),
            "/collections/{id}/leaderboard",
        ),
    ] {
        let problem = reply.problem(400, "bad_request");
        assert!(problem["detail"].to_string().contains(remedy), "{problem}");
    }
    assert_eq!(server.list("/maps"), json!([]));
}
