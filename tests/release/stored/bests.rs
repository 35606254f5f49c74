//! Stored best solutions and records.

use serde_json::{Value, json};

use super::database::assert_still_says;
use super::{Service, stored, stored_json};

const FEWEST_MOVES: &str = "DRddlUUluRRRD";

fn first_release(workers: &str) -> Service {
    Service::on_copy_of(&stored("../0.1.0-records/sokoban.db"), workers)
}

fn assert_replies(service: &Service, folder: &str) {
    let replies = stored_json(&format!("../{folder}/replies.json"));
    for (route, reply) in replies.as_object().unwrap() {
        assert_still_says(route, reply, &service.guest().get(route));
    }
}

fn best_solutions(service: &Service, id: u64) -> Value {
    service.guest().get(&format!("/maps/{id}"))["best_solutions"].take()
}

#[test]
fn a_players_record_is_the_best_by_moves_at_once() {
    let service = first_release("0");
    assert_replies(&service, "0.1.0-records");
    let by_moves = |id| {
        service
            .guest()
            .get(&format!("/maps/{id}/solution?by=moves"))
    };
    assert_eq!(by_moves(1)["solution"], FEWEST_MOVES);
    assert_eq!(
        best_solutions(&service, 1),
        json!({
            "pushes": {"pushes": 6, "moves": 22, "optimal": true, "found_by": null, "user": null},
            "moves": {"pushes": 8, "moves": 13, "optimal": false, "found_by": "player", "user": "runner"},
        })
    );
    // Nobody has played this one.
    assert_eq!(by_moves(2), service.guest().get("/maps/2/solution"));
}

#[test]
fn stored_maps_are_shortened_by_both_measures_in_spare_time() {
    let service = first_release("1");
    let is_polished = |id| best_solutions(&service, id)["moves"]["optimal"] == true;
    let start = std::time::Instant::now();
    while !(is_polished(1) && is_polished(2)) {
        assert!(start.elapsed().as_secs() < 60, "the maps were not polished");
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    assert_replies(&service, "schema-0110");
}

#[test]
fn both_solutions_and_their_holders_are_as_they_were() {
    let service = Service::on_copy_of(&stored("../schema-0110/sokoban.db"), "0");
    assert_replies(&service, "schema-0110");
}
