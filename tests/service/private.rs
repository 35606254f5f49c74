//! Private maps and collections. `access` tries each route of one.

use serde_json::{Value, json};
use sokoban_testkit::Server;

use crate::support::*;
use crate::updates::set;

const SOLVED: &str = "######\n#@$ .#\n######\n\nSolution\nRR\n";

fn key_of(thing: &Value) -> String {
    thing["share_key"].as_str().unwrap().to_owned()
}

fn make(owner: &Caller, path: &str, visibility: &str) -> Reply {
    owner.send_json("PATCH", path, &json!({"visibility": visibility}))
}

fn status(api: &impl Api, path: &str, key: &str) -> u16 {
    api.get(&format!("{path}?key={key}")).status
}

/// All that the service says to someone who names no map.
fn overview(server: &Server, api: &impl Api) -> Vec<String> {
    let lists = [
        "/maps",
        "/maps?sort=top",
        "/maps?sort=popular&covered=any",
        "/maps?sort=hardest",
        "/maps?sort=easiest",
        "/maps?q=secret",
        "/maps?tag=secret",
        "/maps?author=owner",
        "/maps?author=owner&covered=any",
        "/maps?status=solvable&covered=any",
        "/maps?min_rating=1",
        "/maps?min_difficulty=0",
        "/tags",
        "/authors",
        "/users/owner",
        "/users/pupil",
        "/users/pupil/solved",
        "/leaderboard",
        "/leaderboard?by=moves&assisted=false",
        "/collections",
        "/collections?q=secret",
        "/collections?author=owner",
    ];
    let metrics = request("GET", &format!("{}/metrics", server.url()), &[], b"").text;
    let count = metrics
        .lines()
        .find(|line| line.starts_with("sokoban_maps "));
    let lists = lists.iter().map(|path| api.get(path).json(200).to_string());
    lists.chain([count.unwrap().to_owned()]).collect()
}

#[test]
fn a_private_map_is_in_no_list_or_count() {
    for at_first in ["private", "public"] {
        let server = without_workers();
        let [owner, pupil] = ["owner", "pupil"].map(|name| register(&server, name));
        let empty = overview(&server, &server);
        let map = json!({"grid": TWO_PUSHES, "title": "Secret", "tags": ["secret"],
            "solution": "RR", "visibility": at_first});
        owner.post_json("/maps", &map).json(201);
        let collection = json!({"title": "Secret", "map_ids": [1], "visibility": at_first});
        owner.post_json("/collections", &collection).json(201);
        let query = match owner.get("/maps/1").json(200)["share_key"].as_str() {
            Some(key) => format!("?key={key}"),
            None => String::new(),
        };
        let (solution, stars) = (json!({"solution": "RR"}), json!({"stars": 5}));
        pupil
            .post_json(&format!("/maps/1/solutions{query}"), &solution)
            .json(201);
        pupil
            .send_json("PUT", &format!("/maps/1/rating{query}"), &stars)
            .json(200);

        for _ in 0..2 {
            make(&owner, "/maps/1", "private").json(200);
            make(&owner, "/collections/1", "private").json(200);
            assert_eq!(overview(&server, &server), empty);
            assert_eq!(overview(&server, &owner), empty);
            server.get("/maps/1").problem(404, "not_found");
            for path in ["/me/private/maps", "/me/private/collections"] {
                assert_eq!(key_of(&owner.list(path)[0]).len(), 32);
                assert_eq!(pupil.list(path), json!([]));
            }

            make(&owner, "/maps/1", "public").json(200);
            make(&owner, "/collections/1", "public").json(200);
            let shown = overview(&server, &server);
            assert!(
                shown.iter().zip(&empty).all(|(now, then)| now != then),
                "{shown:?}"
            );
        }
        make(&owner, "/maps/1", "private").json(200);
        assert_eq!(owner.delete("/maps/1").status, 204);
        assert_eq!(owner.delete("/collections/1").status, 204);
        assert_eq!(overview(&server, &server), empty);
    }
}

#[test]
fn a_private_map_is_no_duplicate_until_it_is_made_public() {
    let server = without_workers();
    let owner = register(&server, "owner");
    owner.post("/maps?visibility=private", TWO_PUSHES).json(201);
    assert_eq!(server.upload(TWO_PUSHES), 2);
    owner.post("/maps?visibility=private", TWO_PUSHES).json(201);
    let again = server.post("/maps", TWO_PUSHES);
    assert_eq!(again.problem(409, "duplicate_map")["existing_id"], 2);

    let before = owner.get("/maps/1").text;
    let change = json!({"visibility": "public", "title": "Changed"});
    let refused = owner.send_json("PATCH", "/maps/1", &change);
    assert_eq!(refused.problem(409, "duplicate_map")["existing_id"], 2);
    assert_eq!(owner.get("/maps/1").text, before);
}

#[test]
fn every_form_of_upload_takes_visibility_and_no_wrong_word_publishes() {
    let server = without_workers();
    let form = |word: &str| {
        let part = |name, value| {
            format!("--x\r\ncontent-disposition: form-data; name=\"{name}\"\r\n\r\n{value}\r\n")
        };
        let body = part("file", ROOM) + &part("visibility", word) + "--x--\r\n";
        server.send(
            "POST",
            "/maps",
            "multipart/form-data; boundary=x",
            body.as_bytes(),
        )
    };
    let query = |word: &str| server.post(&format!("/maps?visibility={word}"), ROOM);
    let body = |word: &str| server.post_json("/maps", &json!({"grid": ROOM, "visibility": word}));
    for send in [&form as &dyn Fn(&str) -> Reply, &query, &body] {
        assert_eq!(send("private").json(201)["visibility"], "private");
        send("secret").problem(400, "bad_request");
    }
    let both = json!({"grid": ROOM, "visibility": "public"});
    server
        .post_json("/maps?visibility=private", &both)
        .problem(422, "invalid_field");
    assert_eq!(server.list("/maps"), json!([]));
}

#[test]
fn a_collections_key_opens_its_owners_maps_in_it_until_it_is_replaced() {
    let server = without_workers();
    let [owner, other] = ["owner", "other"].map(|name| register(&server, name));
    let file = set(&[(1, "One"), (2, "Two")]);
    let key = key_of(&owner.post("/imports?visibility=private", file).json(201));
    owner.post("/maps?visibility=private", ROOM).json(201);
    let theirs = other.upload(CORNERED);
    let members = json!({"map_ids": [1, 2, theirs]});
    owner
        .send_json("PATCH", "/collections/1", &members)
        .json(200);
    make(&other, "/maps/4", "private").json(200);

    let opened = |key: &str| [1, 2, 3, 4].map(|id| status(&server, &format!("/maps/{id}"), key));
    assert_eq!(opened(&key), [200, 200, 404, 404]);
    let shown = server.get(&format!("/collections/1?key={key}")).json(200);
    assert_eq!(
        (&shown["map_ids"], &shown["count"]),
        (&json!([1, 2]), &json!(2))
    );
    let maps = server.list(&format!("/collections/1/maps?key={key}"));
    assert_eq!(column(&maps, "id"), json!([1, 2]));
    assert!(!maps.to_string().contains("share_key"));
    let own_key = key_of(&owner.get("/maps/1").json(200));
    assert_eq!(opened(&own_key), [200, 404, 404, 404]);
    assert_eq!(status(&server, "/collections/1", &own_key), 404);

    // Someone else's collection is no way in.
    let borrowed = json!({"map_ids": [1], "visibility": "private"});
    other
        .post_json("/collections", &borrowed)
        .problem(422, "invalid_field");

    let update = set(&[(1, "One"), (3, "Two"), (9, "New")]);
    owner.post("/imports?collection=1", update).json(201);
    for id in [2, 5, 6] {
        let path = format!("/maps/{id}");
        assert_eq!(
            [status(&server, &path, &key), status(&server, &path, "")],
            [200, 404]
        );
    }

    let new_key = key_of(&owner.post("/collections/1/share_key", "").json(200));
    assert_eq!(
        (opened(&key), opened(&new_key)),
        ([404; 4], [200, 200, 404, 404])
    );
    assert_eq!(status(&server, "/collections/1", &key), 404);
}

#[test]
fn versions_share_a_key_and_a_public_one_does_not_name_a_private_one() {
    let server = without_workers();
    let owner = register(&server, "owner");
    let key = key_of(&owner.post("/maps?visibility=private", ROOM).json(201));
    assert_eq!(
        key_of(&owner.post("/maps/1/revisions", TWO_PUSHES).json(201)),
        key
    );
    let new_key = key_of(&owner.post("/maps/2/share_key", "").json(200));
    for path in ["/maps/1", "/maps/2"] {
        assert_eq!(
            [&key, &new_key].map(|key| status(&server, path, key)),
            [404, 200]
        );
    }

    make(&owner, "/maps/2", "public").json(200);
    owner
        .post("/maps/2/share_key", "")
        .problem(409, "not_private");
    owner
        .post("/maps/2/revisions?visibility=private", CORNERED)
        .json(201);
    let links =
        || ["revises", "revised_by"].map(|name| server.get("/maps/2").json(200)[name].take());
    assert_eq!(links(), [Value::Null, Value::Null]);
    make(&owner, "/maps/3", "public").json(200);
    assert_eq!(links(), [Value::Null, json!(3)]);

    // Map 1 has never been public.
    let opened = |key: &str| [1, 2, 3].map(|id| status(&server, &format!("/maps/{id}"), key));
    let key = key_of(&make(&owner, "/maps/3", "private").json(200));
    assert_eq!((opened(""), opened(&key)), ([404; 3], [200; 3]));
    make(&owner, "/maps/3", "public").json(200);
    assert_eq!(opened(""), [404, 200, 200]);
}

#[test]
fn a_public_collection_shows_a_private_map_only_to_its_owner() {
    let server = without_workers();
    let owner = register(&server, "owner");
    owner
        .post("/maps?visibility=private&title=Secret", ROOM)
        .json(201);
    owner.upload(TWO_PUSHES);
    owner
        .post_json("/collections", &json!({"map_ids": [1, 2]}))
        .json(201);
    for visibility in ["private", "public"] {
        make(&owner, "/collections/1", visibility).json(200);
    }
    let listed = server.list("/collections")[0].take();
    for shown in [server.get("/collections/1").json(200), listed] {
        let counts = [&shown["count"], &shown["private_maps"]];
        assert_eq!(
            (&shown["map_ids"], counts),
            (&json!([2]), [&json!(1), &json!(0)])
        );
    }
    for path in ["/collections/1/maps", "/collections/1/export"] {
        assert!(!server.get(path).text.contains("Secret"));
        let own = owner.get(path);
        assert!(own.text.contains("Secret"));
        assert_eq!(own.header("cache-control"), "private, no-store");
    }
}

#[test]
fn imported_maps_follow_their_collection_all_together() {
    let server = without_workers();
    let owner = register(&server, "owner");
    let file = set(&[(1, "One"), (2, "Two")]);
    owner.post("/imports?visibility=private", file).json(201);
    owner.post("/maps/1/revisions", ROOM).json(201);
    let rival = server.post("/maps", TWO_PUSHES).json(201);
    let opened = || [1, 2, 3].map(|id| status(&server, &format!("/maps/{id}"), ""));

    let refused = make(&owner, "/collections/1", "public").problem(409, "duplicate_map");
    assert_eq!(refused["existing_id"], rival["id"]);
    assert_eq!(
        (opened(), status(&server, "/collections/1", "")),
        ([404; 3], 404)
    );

    assert_eq!(
        caller(&server, &rival["edit_token"])
            .delete("/maps/4")
            .status,
        204
    );
    make(&owner, "/collections/1", "public").json(200);
    assert_eq!(opened(), [404, 200, 200]);
    assert_eq!(server.list("/maps?q=one")[0]["id"], 3);
    owner.post("/maps/2/revisions", CORNERED).json(201);
    make(&owner, "/collections/1", "private").json(200);
    assert_eq!((opened(), server.list("/maps")), ([404; 3], json!([])));
}

#[test]
fn maps_left_from_a_deleted_collection_follow_the_next_one() {
    let server = without_workers();
    let owner = register(&server, "owner");
    let theirs = server.upload(TWO_PUSHES);
    let file = set(&[(1, "One"), (2, "Two")]);
    owner.post("/imports", &file).json(201);
    assert_eq!(owner.delete("/collections/1").status, 204);
    owner.post("/imports", &file).json(201);
    make(&owner, "/collections/2", "private").json(200);
    assert_eq!(column(&server.list("/maps"), "id"), json!([theirs]));
}

#[test]
fn a_file_of_solutions_reaches_a_private_map_only_with_its_key() {
    let server = without_workers();
    let [owner, pupil] = ["owner", "pupil"].map(|name| register(&server, name));
    let import = owner.post("/imports?visibility=private", set(&[(2, "Two")]));
    let with_key = format!("/solutions?key={}", key_of(&import.json(201)));
    let target =
        |user: &Caller, path: &str| user.post(path, SOLVED).json(200)["games"][0]["map_id"].take();
    assert_eq!(target(&pupil, "/solutions"), Value::Null);
    assert_eq!(target(&owner, "/solutions"), 1);
    server.upload(TWO_PUSHES);
    assert_eq!(target(&pupil, "/solutions"), 2);
    assert_eq!(target(&pupil, &with_key), 1);
}

#[test]
fn a_private_page_has_no_preview_and_its_key_is_not_logged() {
    let server = without_workers();
    let fields = json!({"grid": ROOM, "title": "Secret", "visibility": "private"});
    let map = server.post_json("/maps", &fields).json(201);
    let fields = json!({"title": "Secret", "visibility": "private"});
    let collection = server.post_json("/collections", &fields).json(201);
    for (path, key) in [("maps", key_of(&map)), ("collections", key_of(&collection))] {
        let page = |end: &str| request("GET", &format!("{}/{path}/{end}", server.url()), &[], b"");
        assert_eq!((page("1").status, page("1").text), (404, page("2").text));
        let shared = page(&format!("1?key={key}"));
        assert_eq!(
            (shared.status, shared.header("x-robots-tag")),
            (200, "noindex")
        );
        assert!(!shared.text.contains("Secret"));
        assert!(!server.log().contains(&key));
    }
}

#[test]
fn the_etag_that_a_caller_was_given_holds_for_a_change() {
    let server = without_workers();
    let [owner, moderator] = ["owner", "moderator"].map(|name| register(&server, name));
    operate(&server, &["moderator", "moderator"]);
    owner
        .post("/imports?visibility=private", set(&[(2, "Two")]))
        .json(201);
    for path in ["/collections/1", "/maps/1"] {
        let send = |user: &Caller, method, header| {
            let tag = user.get(path);
            user.send_with(method, path, &[(header, tag.header("etag"))], b"{}")
                .status
        };
        let tag = owner.get(path);
        let guessed = server.send_with("GET", path, &[("if-none-match", tag.header("etag"))], b"");
        assert_eq!(guessed.status, 404);
        assert_eq!(send(&owner, "GET", "if-none-match"), 304);
        assert_eq!(send(&owner, "PATCH", "if-match"), 200);
        assert_eq!(send(&moderator, "DELETE", "if-match"), 204);
    }
}

#[test]
fn a_players_file_of_solutions_is_not_cached_with_a_private_map_in_it() {
    let server = without_workers();
    let owner = register(&server, "owner");
    owner.post("/maps?visibility=private", ROOM).json(201);
    owner.submit(1, "rRR").json(201);
    let file = owner.get("/me/solutions/export");
    assert!(file.text.contains("rRR"), "{}", file.text);
    assert_eq!(file.header("cache-control"), "private, no-store");
}
