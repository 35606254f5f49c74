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
///
/// The routes of one thing are also tried on a private one. With its key they give the same, and
/// so they do without it to its owner, its edit token and a moderator. To the others they give
/// what they would if it did not exist.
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
    ("GET",    "/maps/{id}/deletion",        [401, 200, 403, 200, 403, 200]),
    ("POST",   "/maps/{id}/revisions",       [401, 201, 403, 201, 403, 403]),
    ("POST",   "/maps/{id}/share_key",       [401, 200, 403, 200, 403, 403]),
    ("GET",    "/me/private/maps",           [401, 200, 200, 401, 401, 200]),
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
    ("POST",   "/collections/{id}/share_key", [401, 200, 403, 200, 403, 403]),
    ("GET",    "/me/private/collections",    [401, 200, 200, 401, 401, 200]),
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
        (_, "/maps" | "/validate" | "/imports" | "/maps/{id}/revisions") => {
            json!({"grid": corridor(serial)})
        }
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

const NAMES: [&str; 3] = ["owner", "other", "moderator"];

/// A service with the callers of [`TABLE`].
struct Cast<'a> {
    server: &'a Server,
    users: [Caller<'a>; 3],
    stray_token: Value,
    /// It makes each map and each name a new one.
    serial: usize,
}

impl<'a> Cast<'a> {
    fn of(server: &'a Server) -> Self {
        let users = NAMES.map(|name| register(server, name));
        register(server, "target");
        operate(server, &["moderator", "moderator"]);
        Self {
            server,
            users,
            stray_token: server.post("/maps", ROOM).json(201)["edit_token"].take(),
            serial: 0,
        }
    }

    /// What the route is about, made for the caller in this column of the table.
    fn thing(&mut self, route: &str, role: usize, visibility: &str) -> Value {
        self.serial += 1;
        let serial = self.serial;
        let (path, mut fields) = if route.starts_with("/collections/") {
            ("/collections", json!({"map_ids": [1]}))
        } else if route.starts_with("/maps/") {
            let solution = route.ends_with("/solution").then(|| format!("{serial}r"));
            (
                "/maps",
                json!({"grid": corridor(serial), "solution": solution}),
            )
        } else {
            return json!({"edit_token": self.stray_token});
        };
        fields["visibility"] = visibility.into();
        match role {
            3 | 4 => self.server.post_json(path, &fields).json(201),
            _ => self.users[0].post_json(path, &fields).json(201),
        }
    }

    fn token(&self, role: usize, thing: &Value) -> Value {
        match role {
            0 => Value::Null,
            1 | 2 => self.users[role - 1].token.clone().into(),
            3 => thing["edit_token"].clone(),
            4 => self.stray_token.clone(),
            _ => self.users[2].token.clone().into(),
        }
    }

    fn send(&self, method: &str, route: &str, id: &Value, query: &str, token: &Value) -> Reply {
        let path = route.replace("{id}", &id.to_string());
        let path = path.replace("{name}", "target") + query;
        let body = body(method, route, self.serial);
        match token {
            Value::Null => self.server.send_json(method, &path, &body),
            token => caller(self.server, token).send_json(method, &path, &body),
        }
    }
}

fn with_key(thing: &Value) -> String {
    format!("?key={}", thing["share_key"].as_str().unwrap())
}

#[test]
fn each_route_admits_whom_it_should() {
    let server = without_workers();
    let mut cast = Cast::of(&server);
    for &(method, route, statuses) in TABLE {
        for (role, expected) in statuses.into_iter().enumerate() {
            // Only a private thing has a key to replace.
            let (thing, query) = if route.ends_with("/share_key") {
                let thing = cast.thing(route, role, "private");
                (thing.clone(), with_key(&thing))
            } else {
                (cast.thing(route, role, "public"), String::new())
            };
            let token = cast.token(role, &thing);
            if route == "/duels/socket" {
                let line = handshake(&server, route, token.as_str());
                let expected = format!("HTTP/1.1 {expected} ");
                assert!(line.starts_with(&expected), "{route} as {role}: {line}");
                continue;
            }
            let reply = cast.send(method, route, &thing["id"], &query, &token);
            assert_eq!(
                reply.status, expected,
                "{method} {route} as {role}: {}",
                reply.text
            );
        }
        if method == "DELETE" && route.starts_with("/tokens") {
            let log_in =
                |name| server.post_json("/tokens", &json!({"name": name, "password": PASSWORD}));
            cast.users = NAMES.map(|name| caller(&server, &log_in(name).json(201)["token"]));
        }
    }
}

#[test]
fn a_private_thing_exists_only_for_its_owner_a_moderator_and_its_key() {
    let server = without_workers();
    let mut cast = Cast::of(&server);
    let (absent, other) = (json!(999_999), cast.thing("/maps/", 1, "private"));
    for &(method, route, statuses) in TABLE.iter().filter(|row| row.1.contains("{id}")) {
        for (role, expected) in statuses.into_iter().enumerate() {
            let case = format!("{method} {route} as {role}");
            let thing = cast.thing(route, role, "private");
            let (id, token) = (&thing["id"], cast.token(role, &thing));
            let is_stranger = matches!(role, 0 | 2 | 4);
            if is_stranger {
                let nothing = cast.send(method, route, &absent, "", &token);
                let nothing = nothing.text.replace(&absent.to_string(), &id.to_string());
                for query in ["", "?key=", &with_key(&other)] {
                    let reply = cast.send(method, route, id, query, &token);
                    assert!(reply.status >= 400, "{case}{query}");
                    assert_eq!(reply.text, nothing, "{case}{query}");
                }
            }
            let query = match is_stranger {
                true => with_key(&thing),
                false => String::new(),
            };
            let reply = cast.send(method, route, id, &query, &token);
            assert_eq!(reply.status, expected, "{case}: {}", reply.text);
            if reply.status < 400 {
                assert_eq!(reply.header("cache-control"), "private, no-store", "{case}");
            }
            let shows_key = reply.text.contains(thing["share_key"].as_str().unwrap());
            assert!(!shows_key || matches!(role, 1 | 3), "{case}");
        }
    }
}

#[test]
fn a_deleted_user_opens_nothing_and_their_name_inherits_nothing() {
    let server = without_workers();
    let mut cast = Cast::of(&server);
    let rows = TABLE.iter().filter(|row| row.1 != "/duels/socket");
    let mut things = |route| ["public", "private"].map(|how| cast.thing(route, 1, how));
    let (maps, collections) = (things("/maps/{id}/solution"), things("/collections/"));
    // So that the bodies fit the first map.
    cast.serial = 1;
    let token = cast.token(1, &Value::Null);
    let end = json!({"password": PASSWORD, "maps": "keep"});
    assert_eq!(cast.users[0].send_json("DELETE", "/me", &end).status, 204);
    let namesake = json!(register(&server, "owner").token);

    for &(method, route, [nobody, _, other, ..]) in rows {
        let case = format!("{method} {route}");
        let [kept, private] = match route.starts_with("/maps/") {
            true => &maps,
            false => &collections,
        };
        // A route that needs no login may ignore the token, and then acts as for nobody.
        let status = cast.send(method, route, &kept["id"], "", &token).status;
        assert!(status == 401 || status == nobody, "{case}: {status}");
        if !route.contains("{id}") {
            continue;
        }
        if other == 403 {
            let reply = cast.send(method, route, &kept["id"], "", &namesake);
            assert_eq!(reply.status, 403, "{case}");
        }
        let moderator = cast.token(5, &Value::Null);
        let reply = cast.send(
            method,
            route,
            &private["id"],
            &with_key(private),
            &moderator,
        );
        assert_eq!(reply.status, 404, "{case}");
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
