//! Importing a file again, and bringing a collection in line with its file.

use serde_json::{Value, json};

use crate::support::*;

/// A SOK file of corridors, each with its number of pushes and its title.
pub(crate) fn set(levels: &[(usize, &str)]) -> String {
    let level = |&(pushes, title): &(usize, &str)| {
        let (wall, gap) = ("#".repeat(pushes + 4), " ".repeat(pushes - 1));
        format!("\n{wall}\n#@${gap}.#\n{wall}\nTitle: {title}\n")
    };
    "Title: Yard\n".to_owned() + &levels.iter().map(level).collect::<String>()
}

fn update(owner: &Caller, file: &str) -> Value {
    owner
        .post("/imports?exact=true&collection=1", file)
        .json(201)
}

fn members(api: &impl Api, field: &str) -> Value {
    column(&api.list("/collections/1/maps"), field)
}

#[test]
fn an_update_keeps_revises_adds_and_removes() {
    let server = without_workers();
    let [owner, player] = ["owner", "player"].map(|name| register(&server, name));
    let first = set(&[(1, "One"), (2, "Two"), (3, "Three"), (4, "Four")]);
    owner.post("/imports?exact=true", first).json(201);
    player.submit(1, "R").json(201);
    player.submit(2, "RR").json(201);
    let tagged = json!({"tags": ["kept"], "description": "Kept"});
    owner.send_json("PATCH", "/maps/2", &tagged).json(200);

    let file = set(&[(30, "New"), (3, "Third"), (1, "One"), (5, "Two")]);
    let file = file.replace("Yard", "Back yard");
    let reply = update(&owner, &file);
    assert_eq!(reply["collection_id"], 1);
    assert_eq!(column(&reply["imported"], "level"), json!([1, 4]));
    assert_eq!(column(&reply["imported"], "revises"), json!([null, 2]));
    assert_eq!(column(&reply["unchanged"], "id"), json!([3, 1]));
    assert_eq!(
        (&reply["removed"], &reply["skipped"]),
        (&json!([4]), &json!([]))
    );
    assert_eq!(members(&server, "id"), json!([6, 3, 1, 5]));
    assert_eq!(
        members(&server, "title"),
        json!(["New", "Third", "One", "Two"])
    );
    assert_eq!(members(&server, "tags")[3], tagged["tags"]);
    assert_eq!(members(&server, "description")[3], "Kept");
    assert_eq!(server.list("/maps?q=third")[0]["id"], 3);
    assert_eq!(
        column(&server.list("/collections?q=back"), "id"),
        json!([1])
    );
    assert_eq!(server.get("/users/player").json(200)["solved"], 2);
    assert_eq!(server.get("/maps/4").json(200)["revised_by"], Value::Null);

    let again = update(&owner, &file);
    assert_eq!(column(&again["unchanged"], "id"), json!([6, 3, 1, 5]));
    assert_eq!(
        (&again["imported"], &again["removed"]),
        (&json!([]), &json!([]))
    );
}

#[test]
fn an_export_sent_back_changes_nothing() {
    let server = without_workers();
    let owner = register(&server, "owner");
    for designer in ["", "Mason"] {
        let pushes = designer.len();
        let file = set(&[(pushes + 1, "One"), (pushes + 2, "Two")]) + "Some notes\n";
        let made = owner.post(&format!("/imports?exact=true&designer={designer}"), file);
        let id = made.json(201)["collection_id"].take();
        let path = format!("/collections/{id}");
        let state = || (server.get(&path).text, server.list(&format!("{path}/maps")));
        let before = state();
        for format in ["sok", "xsb", "slc"] {
            let file = server.get(&format!("{path}/export?format={format}")).text;
            let sent = owner.post(&format!("/imports?exact=true&collection={id}"), file);
            assert_eq!(sent.json(201)["imported"], json!([]));
            assert_eq!(state(), before, "{format}");
        }
    }
}

#[test]
fn an_update_changes_no_map_of_another_user_or_another_file() {
    let server = without_workers();
    let [owner, other] = ["owner", "other"].map(|name| register(&server, name));
    owner.post("/imports", set(&[(1, "One")])).json(201);
    other.post("/imports", set(&[(2, "Two")])).json(201);
    owner.post("/imports", set(&[(3, "Three")])).json(201);
    let before = server.list("/maps");
    update(&owner, &set(&[(1, "One"), (2, "Mine"), (3, "Mine")]));
    update(&owner, &set(&[(1, "One"), (2, "Mine"), (3, "Mine")]));
    assert_eq!(server.list("/maps"), before);

    let reply = update(&owner, &set(&[(1, "One"), (4, "Two"), (5, "Three")]));
    assert_eq!(column(&reply["imported"], "revises"), json!([null, null]));
    assert_eq!(reply["removed"], json!([2, 3]));
}

#[test]
fn a_refused_update_leaves_the_collection_whole() {
    let server = without_workers();
    let [owner, other] = ["owner", "other"].map(|name| register(&server, name));
    owner.post("/imports", set(&[(1, "One")])).json(201);
    let file = set(&[(2, "One")]);
    other
        .post("/imports?collection=1", &file)
        .problem(403, "forbidden");
    owner
        .post("/imports?collection=9", &file)
        .problem(404, "not_found");
    let hidden = owner.post("/imports?collection=1&visibility=private", &file);
    hidden.problem(422, "invalid_field");
    let broken = owner.post("/imports?collection=1", file.replace('@', " "));
    broken.problem(422, "invalid_collection");
    assert_eq!(members(&server, "id"), json!([1]));
    assert_eq!(column(&server.list("/maps"), "id"), json!([1]));
}

#[test]
fn the_same_file_makes_no_second_collection() {
    for path in ["/imports", "/imports?visibility=private"] {
        let server = without_workers();
        let owner = register(&server, "owner");
        let file = set(&[(1, "One"), (2, "Two"), (1, "Again")]);
        let import = || owner.post(path, &file).json(201)["collection_id"].take();
        let ids = std::thread::scope(|scope| {
            [(); 3]
                .map(|()| scope.spawn(import))
                .map(|sent| sent.join().unwrap())
        });
        assert_eq!(ids, [1, 1, 1]);
        assert_eq!(members(&owner, "id"), json!([1, 2]));

        // It undoes no revision and no new title, and brings a deleted level back.
        owner.post("/maps/2/revisions", ROOM).json(201);
        let renamed = json!({"title": "Renamed"});
        owner
            .send_json("PATCH", "/collections/1", &renamed)
            .json(200);
        assert_eq!(owner.delete("/maps/1").status, 204);
        assert_eq!(import(), 1);
        assert_eq!(members(&owner, "id"), json!([4, 3]));
        assert_eq!(owner.get("/collections/1").json(200)["title"], "Renamed");
    }
}

#[test]
fn other_line_ends_are_the_same_file_but_another_title_or_user_is_not() {
    let server = without_workers();
    let [owner, other] = ["owner", "other"].map(|name| register(&server, name));
    let file = set(&[(1, "One"), (2, "Two")]);
    for (user, path, file, id) in [
        (&owner, "/imports", file.clone(), 1),
        (&owner, "/imports", file.replace('\n', "\r\n"), 1),
        (&owner, "/imports?title=Copy", file.clone(), 2),
        (&other, "/imports", file.clone(), 3),
    ] {
        assert_eq!(user.post(path, file).json(201)["collection_id"], id);
    }
}

#[test]
fn collections_are_found_by_their_words() {
    let server = without_workers();
    let owner = register(&server, "owner");
    for fields in [
        json!({"title": "Microcosmos", "designer": "Été"}),
        json!({"title": "Small", "description": "Micro levels"}),
        json!({"title": "Microcosmic", "visibility": "private"}),
    ] {
        owner.post_json("/collections", &fields).json(201);
    }
    server
        .post_json("/collections", &json!({"title": "Microcosms"}))
        .json(201);
    let found = |query: &str| column(&server.list(&format!("/collections?{query}")), "id");
    for (query, ids) in [
        ("q=MICRO", json!([4, 2, 1])),
        ("q=microcosmo", json!([1])),
        ("q=micro&author=owner", json!([2, 1])),
        ("q=ete+owner", json!([1])),
        ("q=%22small%22+OR+*", json!([])),
        ("q=%22", json!([])),
        ("q=", json!([4, 2, 1])),
    ] {
        assert_eq!(found(query), ids, "{query}");
    }
    owner
        .send_json("PATCH", "/collections/1", &json!({"title": "Large"}))
        .json(200);
    assert_eq!(owner.delete("/collections/2").status, 204);
    assert_eq!(
        (found("q=micro"), found("q=large")),
        (json!([4]), json!([1]))
    );
}
