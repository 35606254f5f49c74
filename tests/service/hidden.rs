//! Solutions that their owner hides for a time.

use serde_json::{Value, json};

use crate::support::*;

const LATER: &str = "2999-01-05T18:00:00Z";

fn hide(owner: &impl Api, path: &str, until: Value) -> Reply {
    owner.send_json("PATCH", path, &json!({"solution_hidden_until": until}))
}

fn until(api: &impl Api, id: i64) -> Value {
    api.get(&format!("/maps/{id}")).json(200)["solution_hidden_until"].take()
}

#[test]
fn no_route_shows_it_to_anyone_but_the_owner() {
    const SECRET: &str = "ududrRR";
    let server = without_workers();
    let [owner, rival, moderator] = ["owner", "rival", "moderator"].map(|it| register(&server, it));
    operate(&server, &["moderator", "moderator"]);
    let map = json!({"grid": ROOM, "solution": SECRET, "solution_hidden_until": LATER});
    owner.post_json("/maps", &map).json(201);
    owner.submit(1, SECRET).json(201);
    rival
        .post_json("/collections", &json!({"map_ids": [1]}))
        .json(201);
    let hint = json!({"moves": ""});

    let document = server.get("/openapi.json").json(200);
    let routes = document["paths"].as_object().unwrap().keys();
    let paths: Vec<_> = routes
        .filter_map(|route| route.strip_prefix("/api/v1"))
        .map(|route| route.replace("{id}", "1").replace("{name}", "owner") + "?solutions=true")
        .collect();
    let showing = |api: &dyn Fn(&str) -> Reply| {
        paths
            .iter()
            .filter(|path| api(path).text.contains(SECRET))
            .count()
    };
    assert_eq!(showing(&|path| server.get(path)), 0);
    server
        .get("/maps/1/solution")
        .problem(403, "solution_hidden");
    for other in [&rival, &moderator] {
        assert_eq!(showing(&|path| other.get(path)), 0);
        other
            .get("/maps/1/solution?by=moves")
            .problem(403, "solution_hidden");
        other
            .post_json("/maps/1/hint", &hint)
            .problem(403, "solution_hidden");
        let relation = other.get("/maps/1/me").json(200);
        assert_eq!(
            (&relation["solution_hidden"], &relation["helped"]),
            (&json!(true), &json!(false))
        );
    }
    // The solution, the collection's export, and three ways to one's own record.
    assert_eq!(showing(&|path| owner.get(path)), 5);
    owner.post_json("/maps/1/hint", &hint).json(200);
    let export = rival.get("/collections/1/export?solutions=true").text;
    assert!(
        export.contains(&format!("no solution before {LATER}")),
        "{export}"
    );
    assert_eq!(rival.submit(1, "rRR").json(201)["assisted"], false);

    hide(&rival, "/maps/1", json!(null)).problem(403, "forbidden");
    for shown in [json!("2001-01-01T00:00:00Z"), json!(null)] {
        assert_eq!(
            hide(&owner, "/maps/1", shown.clone()).json(200)["solution_hidden_until"],
            shown
        );
        server.get("/maps/1/solution").json(200);
    }
}

#[test]
fn an_upload_takes_the_time_in_every_form_and_keeps_it_in_utc() {
    let server = without_workers();
    let local = "2999-01-05T19:00:00.5+01:00";
    let form = format!(
        "--b\r\ncontent-disposition: form-data; name=\"file\"\r\n\r\n{}\r\n\
         --b\r\ncontent-disposition: form-data; name=\"solution_hidden_until\"\r\n\r\n{local}\r\n--b--\r\n",
        corridor(3)
    );
    for reply in [
        server.post_json(
            "/maps",
            &json!({"grid": corridor(1), "solution_hidden_until": local}),
        ),
        server.post(
            &format!("/maps?solution_hidden_until={}", encoded(local)),
            corridor(2),
        ),
        server.send(
            "POST",
            "/maps",
            "multipart/form-data; boundary=b",
            form.as_bytes(),
        ),
    ] {
        let map = reply.json(201);
        assert_eq!(map["solution_hidden_until"], LATER);
        let (holder, path) = (
            caller(&server, &map["edit_token"]),
            format!("/maps/{}", map["id"]),
        );
        holder
            .post_json(&format!("{path}/hint"), &json!({"moves": ""}))
            .json(200);
        hide(&holder, &path, json!("friday")).problem(422, "invalid_field");
        let renamed = holder.send_json("PATCH", &path, &json!({"title": "Dock"}));
        assert_eq!(renamed.json(200)["solution_hidden_until"], LATER);
    }
    server
        .post("/maps?solution_hidden_until=2999", ROOM)
        .problem(422, "invalid_field");
    let guests = json!({"map_ids": [1], "solution_hidden_until": LATER});
    server
        .post_json("/collections", &guests)
        .problem(422, "invalid_field");
}

#[test]
fn a_collection_hides_its_owners_maps_with_their_versions_and_later_levels() {
    let server = without_workers();
    let owner = register(&server, "owner");
    let file = |levels: usize| {
        (1..=levels)
            .map(|pushes| corridor(pushes) + "\n")
            .collect::<String>()
    };
    server.upload(&corridor(1));
    owner.post("/imports", file(2)).json(201);
    owner.post("/maps/2/revisions", corridor(2)).json(201);
    hide(&owner, "/collections/1", json!(LATER)).json(200);
    owner.post("/imports?collection=1", file(3)).json(201);
    owner.post("/maps/4/revisions", corridor(9)).json(201);
    let times = || Value::from_iter((1..=5).map(|id| until(&server, id)));
    assert_eq!(times(), json!([null, LATER, LATER, LATER, LATER]));
    hide(&owner, "/collections/1", json!(null)).json(200);
    assert_eq!(times(), json!([null, null, null, null, null]));

    // An import also hides those of the user's maps that it finds stored.
    owner
        .post(
            &format!("/imports?solution_hidden_until={LATER}"),
            corridor(9),
        )
        .json(201);
    assert_eq!(times(), json!([null, null, null, LATER, LATER]));
}

#[test]
fn a_revision_that_is_hidden_hides_its_earlier_versions() {
    let server = without_workers();
    let owner = register(&server, "owner");
    let map = json!({"grid": ROOM, "solution": "rRR"});
    owner.post_json("/maps", &map).json(201);
    owner.post("/maps/1/revisions", ROOM).json(201);
    server.get("/maps/1/solution").json(200);
    let hidden = json!({"grid": ROOM, "solution_hidden_until": LATER});
    owner.post_json("/maps/2/revisions", &hidden).json(201);
    server
        .get("/maps/1/solution")
        .problem(403, "solution_hidden");
    assert_eq!(until(&server, 2), LATER);
}
