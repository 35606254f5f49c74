//! Lists and their cursors.

use serde_json::Value;

use crate::support::*;

fn ids(page: &Value) -> Vec<i64> {
    let items = page["items"].as_array().unwrap();
    items
        .iter()
        .map(|map| map["id"].as_i64().unwrap())
        .collect()
}

#[test]
fn an_upload_between_pages_repeats_and_skips_nothing() {
    let server = without_workers();
    for pushes in 1..=4 {
        server.upload(&corridor(pushes));
    }
    let first = server.get("/maps?limit=2&sort=newest").json(200);
    assert_eq!(ids(&first), [4, 3]);
    server.upload(&corridor(5));
    let cursor = first["next_cursor"].as_str().unwrap();
    let second = server
        .get(&format!("/maps?limit=2&cursor={cursor}"))
        .json(200);
    assert_eq!(ids(&second), [2, 1]);
    assert!(second["next_cursor"].is_null());
}

#[test]
fn a_page_has_20_maps_by_default_and_100_at_most() {
    let server = without_workers();
    for pushes in 1..=101 {
        server.upload(&corridor(pushes));
    }
    assert_eq!(ids(&server.get("/maps").json(200)).len(), 20);
    assert_eq!(ids(&server.get("/maps?limit=5000").json(200)).len(), 100);
}

#[test]
fn status_filters_the_list() {
    let server = with_workers();
    for map in [TWO_PUSHES, CORNERED, &corridor(5)] {
        server.verdict(server.upload(map));
    }
    assert_eq!(ids(&server.get("/maps?status=solvable").json(200)), [3, 1]);
    assert_eq!(ids(&server.get("/maps?status=unsolvable").json(200)), [2]);
}
