//! Every route, as every kind of caller.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use serde_json::{Value, json};
use sokoban_testkit::Server;

use crate::support::*;

const ALL: [u16; 6] = [200; 6];

/// The status for nobody, the owner, another user, this thing's edit token, another thing's edit
/// token, and a moderator. A thing has an owner or an edit token, so each try gets a new one.
#[rustfmt::skip]
const TABLE: &[(&str, &str, [u16; 6])] = &[
    ("GET",    "/service",                   ALL),
    ("POST",   "/validate",                  ALL),
    ("POST",   "/maps",                      [201; 6]),
    ("GET",    "/maps",                      ALL),
    ("GET",    "/tags",                      ALL),
    ("GET",    "/maps/{id}",                 ALL),
    ("PATCH",  "/maps/{id}",                 [401, 200, 403, 200, 403, 403]),
    ("DELETE", "/maps/{id}",                 [401, 204, 403, 204, 403, 204]),
    ("GET",    "/maps/{id}/raw",             ALL),
    ("GET",    "/maps/{id}/image.svg",       ALL),
    ("GET",    "/maps/{id}/me",              ALL),
    ("GET",    "/maps/{id}/verification",    ALL),
    ("POST",   "/maps/{id}/verification",    [202; 6]),
    ("GET",    "/maps/{id}/solution",        ALL),
    ("POST",   "/maps/{id}/hint",            ALL),
    ("POST",   "/maps/{id}/plays",           [204; 6]),
    ("POST",   "/maps/{id}/proof",           ALL),
    ("POST",   "/maps/{id}/claim",           [401, 200, 403, 401, 401, 403]),
    ("POST",   "/maps/{id}/solutions",       [401, 201, 201, 401, 401, 201]),
    ("POST",   "/solutions",                 [401, 200, 200, 401, 401, 200]),
    ("GET",    "/me/solutions/export",       [401, 200, 200, 401, 401, 200]),
    ("GET",    "/maps/{id}/leaderboard",     ALL),
    ("GET",    "/leaderboard",               ALL),
    ("GET",    "/duels/leaderboard",         ALL),
    ("GET",    "/duels/socket",              [101; 6]),
    ("PUT",    "/maps/{id}/rating",          [401, 403, 200, 401, 401, 200]),
    ("DELETE", "/maps/{id}/rating",          [401, 204, 204, 401, 401, 204]),
    ("GET",    "/maps/{id}/ratings",         ALL),
    ("DELETE", "/maps/{id}/ratings/{name}",  [401, 403, 403, 401, 401, 204]),
    ("POST",   "/collections",               [201; 6]),
    ("GET",    "/collections",               ALL),
    ("GET",    "/collections/{id}",          ALL),
    ("PATCH",  "/collections/{id}",          [401, 200, 403, 200, 403, 403]),
    ("DELETE", "/collections/{id}",          [401, 204, 403, 204, 403, 204]),
    ("GET",    "/collections/{id}/maps",     ALL),
    ("GET",    "/collections/{id}/export",   ALL),
    ("GET",    "/collections/{id}/leaderboard", ALL),
    ("POST",   "/imports",                   [401, 201, 201, 401, 401, 201]),
    ("POST",   "/users",                     [201; 6]),
    ("GET",    "/users",                     [401, 403, 403, 401, 401, 200]),
    ("GET",    "/authors",                   ALL),
    ("GET",    "/users/{name}",              ALL),
    ("GET",    "/users/{name}/solved",       ALL),
    ("PUT",    "/users/{name}/block",        [401, 403, 403, 401, 401, 204]),
    ("DELETE", "/users/{name}/block",        [401, 403, 403, 401, 401, 204]),
    ("DELETE", "/users/{name}/posts",        [401, 403, 403, 401, 401, 204]),
    ("GET",    "/me/export",                 [401, 200, 200, 401, 401, 200]),
    ("GET",    "/me",                        [401, 200, 200, 401, 401, 200]),
    ("GET",    "/me/solved",                 [401, 200, 200, 401, 401, 200]),
    ("PUT",    "/me/password",               [401, 204, 204, 401, 401, 204]),
    ("POST",   "/tokens",                    [201; 6]),
    ("DELETE", "/tokens/current",            [401, 204, 204, 401, 401, 204]),
    ("DELETE", "/tokens",                    [401, 204, 204, 401, 401, 204]),
    ("DELETE", "/me",                        [401, 204, 204, 401, 401, 204]),
];

fn body(method: &str, route: &str, serial: usize) -> Value {
    match (method, route) {
        ("PATCH", _) | ("POST", "/collections") => json!({"title": "New"}),
        (_, "/maps" | "/validate" | "/imports") => json!({"grid": corridor(serial)}),
        (_, "/maps/{id}/rating") => json!({"stars": 4}),
        (_, "/maps/{id}/solutions" | "/maps/{id}/proof") => {
            json!({"solution": format!("{serial}r")})
        }
        (_, "/maps/{id}/hint") => json!({"moves": format!("{serial}r")}),
        (_, "/maps/{id}/claim") => json!({"edit_token": "wrong"}),
        (_, "/maps/{id}/plays") => json!({"event": "begun"}),
        (_, "/solutions") => json!({"grid": "#####\n#@$.#\n#####\n\nSolution\nR\n"}),
        (_, "/users") => json!({"name": format!("user{serial}"), "password": PASSWORD}),
        (_, "/tokens") => json!({"name": "target", "password": PASSWORD}),
        (_, "/me/password") => json!({"password": PASSWORD, "new_password": PASSWORD}),
        ("DELETE", "/me") => json!({"password": PASSWORD}),
        _ => Value::Null,
    }
}

/// The status line of a WebSocket handshake.
fn handshake(server: &Server, path: &str, token: Option<&str>) -> String {
    let mut stream = TcpStream::connect(server.url().trim_start_matches("http://")).unwrap();
    stream.set_read_timeout(Some(DEADLINE)).unwrap();
    let login = token.map(|token| format!("authorization: Bearer {token}\r\n"));
    let head = format!(
        "GET /api/v1{path} HTTP/1.1\r\nhost: test\r\nconnection: upgrade\r\nupgrade: websocket\r\n\
         sec-websocket-version: 13\r\nsec-websocket-key: AAAAAAAAAAAAAAAAAAAAAA==\r\n{}\r\n",
        login.unwrap_or_default()
    );
    stream.write_all(head.as_bytes()).unwrap();
    BufReader::new(stream).lines().next().unwrap().unwrap()
}

#[test]
fn each_route_admits_whom_it_should() {
    let server = without_workers();
    let names = ["owner", "other", "moderator"];
    let mut users = names.map(|name| register(&server, name));
    register(&server, "target");
    operate(&server, &["moderator", "moderator"]);
    let stray = caller(&server, &server.post("/maps", ROOM).json(201)["edit_token"]);

    let mut serial = 0;
    for &(method, route, statuses) in TABLE {
        for (role, expected) in statuses.into_iter().enumerate() {
            let maker: &dyn Fn(&str, &Value) -> Reply = match role {
                3 | 4 => &|path, body| server.post_json(path, body),
                _ => &|path, body| users[0].post_json(path, body),
            };
            let thing = if route.starts_with("/collections/") {
                maker("/collections", &json!({"map_ids": [1]})).json(201)
            } else if route.starts_with("/maps/") {
                serial += 1;
                let solution = route.ends_with("/solution").then(|| format!("{serial}r"));
                maker(
                    "/maps",
                    &json!({"grid": corridor(serial), "solution": solution}),
                )
                .json(201)
            } else {
                serial += usize::from(method == "POST");
                json!({"edit_token": stray.token})
            };
            let path = route
                .replace("{id}", &thing["id"].to_string())
                .replace("{name}", "target");
            let body = body(method, route, serial);
            let token = match role {
                0 => None,
                1 | 2 => Some(users[role - 1].token.as_str()),
                3 => Some(thing["edit_token"].as_str().unwrap()),
                4 => Some(stray.token.as_str()),
                _ => Some(users[2].token.as_str()),
            };
            if route == "/duels/socket" {
                let line = handshake(&server, &path, token);
                let expected = format!("HTTP/1.1 {expected} ");
                assert!(line.starts_with(&expected), "{route} as {role}: {line}");
                continue;
            }
            let reply = match token {
                Some(token) => caller(&server, &json!(token)).send_json(method, &path, &body),
                None => server.send_json(method, &path, &body),
            };
            assert_eq!(
                reply.status, expected,
                "{method} {route} as {role}: {}",
                reply.text
            );
        }
        if method == "DELETE" && route.starts_with("/tokens") {
            let log_in =
                |name| server.post_json("/tokens", &json!({"name": name, "password": PASSWORD}));
            users = names.map(|name| caller(&server, &log_in(name).json(201)["token"]));
        }
    }
}

#[test]
fn the_table_has_every_route() {
    let document = without_workers().get("/openapi.json").json(200);
    let mut served = BTreeSet::new();
    for (path, operations) in document["paths"].as_object().unwrap() {
        if let Some(route) = path.strip_prefix("/api/v1") {
            let methods = operations.as_object().unwrap().keys();
            served.extend(methods.map(|method| (method.to_uppercase(), route)));
        }
    }
    let tried = TABLE
        .iter()
        .map(|&(method, route, _)| (method.to_owned(), route));
    assert_eq!(served, tried.collect());
}

#[test]
fn a_maps_edit_token_does_not_fit_the_collection_with_its_id() {
    let server = without_workers();
    let map = server.post("/maps", TWO_PUSHES).json(201);
    let collection = server.post_json("/collections", &json!({})).json(201);
    assert_eq!(map["id"], collection["id"]);
    caller(&server, &map["edit_token"])
        .delete("/collections/1")
        .problem(403, "forbidden");
    caller(&server, &collection["edit_token"])
        .delete("/maps/1")
        .problem(403, "forbidden");
}
