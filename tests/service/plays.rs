//! The reasons for a score, and the counts of plays.

use serde_json::json;

use crate::support::*;

#[test]
fn the_share_of_wins_shows_from_twenty_plays_and_leaves_the_score_alone() {
    let server = with_workers();
    server.upload(TWO_PUSHES);
    drain(&server);
    let map = || server.get("/maps/1").json(200);
    let score = map()["difficulty"].take();
    let report = |event, times| {
        for _ in 0..times {
            let reply = server.post_json("/maps/1/plays", &json!({"event": event}));
            assert_eq!(reply.status, 204);
        }
    };
    report("won", 1);
    report("begun", 19);
    report("won", 7);
    assert_eq!(
        map()["plays"],
        json!({"begun": 19, "won": 7, "share_won": null})
    );
    report("begun", 1);
    assert_eq!(
        map()["plays"],
        json!({"begun": 20, "won": 7, "share_won": 0.35})
    );
    assert_eq!(server.list("/maps")[0]["plays"], map()["plays"]);
    assert_eq!(map()["difficulty"], score);
}

#[test]
fn a_report_needs_a_map_and_an_event() {
    let server = without_workers();
    server.upload(TWO_PUSHES);
    let report = |route, event| server.post_json(route, &json!({"event": event}));
    report("/maps/2/plays", "begun").problem(404, "not_found");
    report("/maps/1/plays", "lost").problem(400, "bad_request");
    assert_eq!(server.get("/maps/1").json(200)["plays"]["begun"], 0);
}

#[test]
fn a_score_comes_with_its_reasons_and_says_if_it_is_an_estimate() {
    let server = with_workers();
    server.upload(TWO_PUSHES);
    server.upload(&format!("P\n{}", " XO\n".repeat(200)));
    drain(&server);
    for (route, estimate) in [("/maps/1", false), ("/maps/2", true)] {
        let rated = server.get(route).json(200)["difficulty"].take();
        assert_eq!(rated["estimate"], estimate);
        assert_eq!(
            rated["reasons"],
            json!(["the boxes can be stored one at a time"])
        );
    }
}
