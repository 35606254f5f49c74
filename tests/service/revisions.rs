//! Correcting a map.

use serde_json::{Value, json};

use crate::support::*;

fn revise(owner: &impl Api, id: i64, fields: Value) -> Reply {
    owner.post_json(&format!("/maps/{id}/revisions"), &fields)
}

fn ids(api: &impl Api, path: &str) -> Value {
    column(&api.list(path), "id")
}

#[test]
fn a_revision_takes_the_old_maps_place_and_the_old_map_keeps_its_records() {
    let server = without_workers();
    let [owner, player] = ["owner", "player"].map(|name| register(&server, name));
    let texts = json!({"title": "Dock", "designer": "Yard", "description": "Wet", "tags": ["sea"]});
    let mut upload = texts.clone();
    upload["grid"] = ROOM.into();
    owner.post_json("/maps", &upload).json(201);
    owner.upload(TWO_PUSHES);
    for user in [&owner, &player] {
        let members = json!({"map_ids": [1, 2]});
        user.post_json("/collections", &members).json(201);
    }
    player.submit(1, "rRR").json(201);
    player.rate(1, 5);
    let (mut old, table) = (server.get("/maps/1").json(200), server.list("/leaderboard"));

    let reply = owner.post("/maps/1/revisions", corridor(5));
    let new = reply.json(201);
    assert_eq!(reply.header("location"), "/api/v1/maps/3");
    assert_eq!((&new["revises"], &new["solved_by"]), (&json!(1), &json!(0)));
    for (field, text) in texts.as_object().unwrap() {
        assert_eq!(&new[field], text);
    }
    old["revised_by"] = 3.into();
    assert_eq!(server.get("/maps/1").json(200), old);
    assert_eq!(server.list("/leaderboard"), table);
    assert_eq!(server.list("/maps/1/leaderboard")[0]["user"], "player");

    for query in ["", "sort=top", "sort=easiest", "author=owner"] {
        assert_eq!(ids(&server, &format!("/maps?{query}")), json!([3, 2]));
    }
    for query in ["q=dock", "tag=sea"] {
        assert_eq!(ids(&server, &format!("/maps?{query}")), json!([3]));
    }
    for query in ["min_rating=1", "status=solvable"] {
        assert_eq!(ids(&server, &format!("/maps?{query}")), json!([]));
    }
    assert_eq!(server.list("/tags"), json!([{"tag": "sea", "maps": 1}]));
    assert_eq!(server.get("/users/owner").json(200)["maps"], 2);
    assert_eq!(ids(&server, "/collections/1/maps"), json!([3, 2]));
    assert_eq!(ids(&server, "/collections/2/maps"), json!([1, 2]));

    // A change of its texts does not bring it back.
    let renamed = json!({"title": "Old dock", "visibility": "public"});
    owner.send_json("PATCH", "/maps/1", &renamed).json(200);
    assert_eq!(ids(&server, "/maps?q=dock"), json!([3]));
}

#[test]
fn a_revision_may_be_the_same_puzzle_but_not_another_maps() {
    let server = without_workers();
    let owner = register(&server, "owner");
    let first = json!({"grid": TWO_PUSHES, "designer": "Yard", "tags": ["sea"]});
    owner.post_json("/maps", &first).json(201);
    server.upload(ROOM);

    let taken = revise(&owner, 1, json!({"grid": ROOM})).problem(409, "duplicate_map");
    assert_eq!(taken["existing_id"], 2);
    revise(&owner, 1, json!({"grid": "PX"})).problem(422, "invalid_map");
    assert_eq!(ids(&server, "/maps"), json!([2, 1]));

    let cleared = json!({"grid": "######\n#O XP#\n######\n", "designer": "", "tags": []});
    let new = revise(&owner, 1, cleared).json(201);
    assert_eq!((&new["designer"], &new["tags"]), (&Value::Null, &json!([])));
    let again = server.post("/maps", TWO_PUSHES);
    assert_eq!(again.problem(409, "duplicate_map")["existing_id"], 3);
    let fork = revise(&owner, 1, json!({"grid": corridor(7)}));
    assert_eq!(fork.problem(409, "already_revised")["existing_id"], 3);

    // The old puzzle is free once no listed map has it.
    revise(&owner, 3, json!({"grid": corridor(7)})).json(201);
    server.upload(TWO_PUSHES);
}

#[test]
fn a_guest_revises_with_the_edit_token_and_gets_a_new_one() {
    let server = without_workers();
    let old = server.post("/maps", TWO_PUSHES).json(201);
    let guest = caller(&server, &old["edit_token"]);
    let new = guest.post("/maps/1/revisions", ROOM).json(201);
    assert_eq!(
        caller(&server, &new["edit_token"]).delete("/maps/2").status,
        204
    );
}

#[test]
fn deleting_a_version_closes_the_gap_and_deleting_the_latest_undoes_it() {
    let server = without_workers();
    let [owner, player] = ["owner", "player"].map(|name| register(&server, name));
    owner.post("/maps?title=Dock", corridor(1)).json(201);
    let members = json!({"map_ids": [1]});
    owner.post_json("/collections", &members).json(201);
    for id in [1, 2] {
        revise(&owner, id, json!({"grid": corridor(id as usize + 1)})).json(201);
    }
    let hidden = json!({"map_ids": [3], "visibility": "private"});
    player.post_json("/collections", &hidden).json(201);
    player.submit(3, "RRR").json(201);
    player.rate(3, 4);
    let deletion = |id: i64| owner.get(&format!("/maps/{id}/deletion")).json(200);
    let nothing = json!({"players": 0, "ratings": 0, "collections": 0, "restores": null});
    assert_eq!(deletion(2), nothing);

    assert_eq!(owner.delete("/maps/2").status, 204);
    assert_eq!(server.get("/maps/1").json(200)["revised_by"], 3);
    assert_eq!(server.get("/maps/3").json(200)["revises"], 1);
    assert_eq!(ids(&server, "/maps"), json!([3]));

    let all = json!({"players": 1, "ratings": 1, "collections": 1, "restores": 1});
    assert_eq!(deletion(3), all);
    assert_eq!(owner.delete("/maps/3").status, 204);
    assert_eq!(server.get("/maps/1").json(200)["revised_by"], Value::Null);
    assert_eq!(ids(&server, "/maps?q=dock"), json!([1]));
    assert_eq!(ids(&server, "/collections/1/maps"), json!([1]));
    assert_eq!(server.get("/users/owner").json(200)["maps"], 1);

    // If its puzzle has been taken meanwhile, it stays out of the lists.
    revise(&owner, 1, json!({"grid": ROOM})).json(201);
    let taker = server.upload(&corridor(1));
    assert_eq!(owner.delete("/maps/4").status, 204);
    assert_eq!(ids(&server, "/maps"), json!([taker]));
}

#[test]
fn a_file_of_solutions_goes_to_the_latest_map_of_each_puzzle() {
    let server = without_workers();
    let owner = register(&server, "owner");
    owner.upload(TWO_PUSHES);
    let file = "######\n#@$ .#\n######\n\nSolution\nRR\n";
    for (id, grid) in [(1, TWO_PUSHES), (2, ROOM)] {
        revise(&owner, id, json!({"grid": grid})).json(201);
        assert_eq!(
            owner.post("/solutions", file).json(200)["games"][0]["map_id"],
            2
        );
    }
}
