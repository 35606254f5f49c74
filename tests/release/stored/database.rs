//! The stored database, through the API.

use serde_json::{Value, json};

use super::{PASSWORD, Service, id_of, stored, stored_json};

const DOCK: &str = "Quai d’été";

/// A later release may add fields, and nothing else.
pub(super) fn assert_still_says(place: &str, then: &Value, now: &Value) {
    match (then, now) {
        (Value::Object(then), Value::Object(now)) => {
            for (name, value) in then {
                let place = format!("{place}.{name}");
                assert!(now.contains_key(name), "{place} is gone");
                assert_still_says(&place, value, &now[name]);
            }
        }
        (Value::Array(then), Value::Array(now)) if then.len() == now.len() => {
            for (index, (then, now)) in then.iter().zip(now).enumerate() {
                assert_still_says(&format!("{place}[{index}]"), then, now);
            }
        }
        _ => assert_eq!(then, now, "{place}"),
    }
}

fn titles(service: &Service, query: &str) -> Vec<String> {
    let page = service.guest().get(&format!("/maps?{query}"));
    let maps = page["items"].as_array().unwrap().iter();
    maps.map(|map| map["title"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn every_reply_is_as_it_was() {
    let (service, replies) = (Service::idle(), stored_json("replies.json"));
    for (route, reply) in replies.as_object().unwrap() {
        assert_still_says(route, reply, &service.guest().get(route));
    }
    let maps = replies["/maps"]["items"].as_array().unwrap();
    assert_eq!(maps.len(), 9);
    for map in maps {
        let route = format!("/maps/{}", map["id"]);
        assert_still_says(&route, map, &service.guest().get(&route));
        assert_eq!(service.guest().get(&format!("{route}/raw")), map["grid"]);
    }
    assert_eq!(service.guest().get("/service")["starter_collection_id"], 1);
}

#[test]
fn stored_maps_are_found() {
    let service = Service::idle();
    for (query, found) in [
        ("q=ETE", &[DOCK][..]),
        ("q=two+mark", &[DOCK]),
        ("q=dockhand", &["Pair", "Lane"]),
        ("q=deleted", &[]),
        ("tag=short", &["Cornered", DOCK]),
        ("tag=short&status=solvable&author=AUTHOR", &[DOCK]),
        ("tag=short&max_difficulty=10", &[DOCK]),
        ("status=unknown", &["Crowded"]),
        ("status=queued", &["Waiting"]),
        ("min_rating=3", &[DOCK]),
        ("sort=top&limit=1", &[DOCK]),
        ("sort=popular&limit=1", &[DOCK]),
    ] {
        assert_eq!(titles(&service, query), found, "{query}");
    }
    for sort in ["easiest", "hardest"] {
        let unrated = &titles(&service, &format!("sort={sort}"))[6..];
        assert_eq!(unrated, ["Waiting", "Crowded", "Cornered"]);
    }
}

#[test]
fn passwords_and_tokens_keep_their_rights() {
    let service = Service::idle();
    let log_in = |name, password| {
        let body = json!({"name": name, "password": password});
        service.guest().try_send("POST", "/tokens", body).0
    };
    assert_eq!(log_in("author", PASSWORD), 201);
    assert_eq!(log_in("author", "another password"), 401);
    assert_eq!(service.holder("player").get("/me")["name"], "player");

    let [dock, corridor] = [DOCK, "Corridor"].map(|title| format!("/maps/{}", id_of(title)));
    for (token, method, route, status) in [
        ("author", "PATCH", &*dock, 200),
        ("player", "PATCH", &dock, 403),
        ("revoked", "PATCH", &dock, 401),
        ("blocked", "POST", "/collections", 403),
        ("map", "PATCH", &dock, 403),
        ("map", "PATCH", &corridor, 200),
        ("collection", "PATCH", "/collections/2", 403),
        ("collection", "PATCH", "/collections/3", 200),
        ("moderator", "DELETE", "/collections/2", 204),
    ] {
        let reply = service
            .holder(token)
            .try_send(method, route, json!({"title": "Renamed"}));
        assert_eq!(reply.0, status, "{token}: {method} {route}: {}", reply.1);
    }
    assert_eq!(titles(&service, "q=renamed").len(), 2);
    assert!(titles(&service, "q=quai").is_empty());
}

#[test]
fn a_stored_puzzle_is_a_duplicate_and_a_deleted_id_is_not_reused() {
    let service = Service::idle();
    let upload = |grid| {
        service
            .guest()
            .try_send("POST", "/maps", json!({"grid": grid}))
    };
    let (status, mirrored) = upload("#######\n#     #\n#  XP #\n#O    #\n#######\n");
    assert_eq!(
        (status, &mirrored["existing_id"]),
        (409, &json!(id_of(DOCK)))
    );
    // This map was stored after Waiting, and deleted.
    let (status, again) = upload("PX       O\n");
    assert_eq!((status, &again["id"]), (201, &json!(id_of("Waiting") + 2)));
}

#[test]
fn sums_go_on_from_the_stored_ones() {
    let (service, dock) = (Service::idle(), format!("/maps/{}", id_of(DOCK)));
    let player = service.holder("player");
    let rated = player.send("PUT", &format!("{dock}/rating"), json!({"stars": 1}));
    assert_eq!(rated["rating"], json!({"average": 2.0, "count": 3}));
    let spare = format!("/maps/{}/solutions", id_of("Spare"));
    player.send("POST", &spare, json!({"solution": "R"}));
    let best = json!({"user": "player", "solved": 2, "pushes": 4, "moves": 6});
    assert_still_says("the best", &best, &player.get("/leaderboard")["items"][0]);

    service.holder("author").send("DELETE", &dock, Value::Null);
    assert_eq!(player.get("/me")["solved"], 1);
    assert_eq!(player.get("/users/author")["maps"], 6);
    assert_eq!(
        player.get("/collections/3")["map_ids"],
        json!([id_of("Corridor")])
    );
    assert_eq!(titles(&service, "tag=short"), ["Cornered"]);
}

#[test]
fn a_stored_job_is_run() {
    let service = Service::with_workers("1");
    let route = format!("/maps/{}/verification?wait=30", id_of("Waiting"));
    let verdict = service.guest().get(&route);
    assert_eq!(verdict["status"], "solvable");
}

#[test]
fn the_first_releases_collections_gain_numbers_and_a_designer() {
    let service = Service::idle();
    let imported = service.guest().get("/collections/2");
    let added = json!({"designer": "dockhand", "numbers": [1, 2], "missing": [], "replaced": []});
    assert_still_says("the import", &added, &imported);
    assert_eq!(
        service.guest().get("/collections/1")["designer"],
        "my_sokoban"
    );
    assert_eq!(
        service.guest().get("/collections/3")["designer"],
        Value::Null
    );
}

#[test]
fn covered_maps_and_numbered_collections_are_as_they_were() {
    let service = Service::on_copy_of(&stored("../schema-0105/sokoban.db"), "0");
    let replies = stored_json("../schema-0105/replies.json");
    for (route, reply) in replies.as_object().unwrap() {
        assert_still_says(route, reply, &service.guest().get(route));
    }
    assert_eq!(titles(&service, "q=mason&covered=any"), ["Ramp", "Gate"]);
    assert_eq!(titles(&service, "q=mason"), ["Ramp"]);
}

#[test]
fn stored_collections_are_found_and_stored_maps_can_be_revised_and_made_private() {
    let service = Service::idle();
    let (guest, author) = (service.guest(), service.holder("author"));
    let found = guest.get("/collections?q=dockhand");
    assert_still_says("found", &json!([{"id": 2}]), &found["items"]);
    let listed = guest.get("/users/author")["maps"].as_u64().unwrap();

    let dock = format!("/maps/{}", id_of(DOCK));
    let (before, table) = (guest.get(&dock), guest.get(&format!("{dock}/leaderboard")));
    let same = json!({"grid": before["grid"]});
    let revision = author.send("POST", &format!("{dock}/revisions"), same);
    assert_eq!(guest.get(&dock)["revised_by"], revision["id"]);
    assert_eq!(guest.get(&dock)["rating"], before["rating"]);
    assert_eq!(guest.get(&format!("{dock}/leaderboard")), table);
    assert_eq!(titles(&service, "q=quai"), [DOCK]);

    // Its two maps came with its file.
    author.send("PATCH", "/collections/2", json!({"visibility": "private"}));
    assert!(titles(&service, "q=dockhand").is_empty());
    assert_eq!(guest.get("/users/author")["maps"], listed - 2);
}

#[test]
fn stored_records_count_as_unassisted_and_their_player_can_leave() {
    let (service, replies) = (Service::idle(), stored_json("replies.json"));
    let table = || service.guest().get("/leaderboard?assisted=false");
    assert_still_says("/leaderboard", &replies["/leaderboard"], &table());
    assert!(table().to_string().contains("player"));
    let player = service.holder("player");
    assert_ne!(player.get("/me/export")["records"], json!([]));
    let (status, _) = player.try_send("DELETE", "/me", json!({"password": PASSWORD}));
    assert_eq!(status, 204);
    assert!(!table().to_string().contains("player"));
}
