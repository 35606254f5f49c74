//! Lists and their cursors.

use serde_json::{Value, json};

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

#[test]
fn every_sort_and_filter_gives_its_maps() {
    let mut server = without_workers();
    let builder = register(&server, "builder");
    for pushes in 1..=5 {
        let tags = if pushes % 2 == 0 { ["Even"] } else { ["odd"] };
        let map = json!({"grid": corridor(pushes), "tags": tags});
        match pushes {
            ..=3 => builder.post_json("/maps", &map).json(201),
            _ => server.post_json("/maps", &map).json(201),
        };
    }
    // One vote of 5, fifty of 4.8, and two of 1.
    for (id, score, votes, stars, solved_by) in [
        (1, 0.0, 1, 5, 9),
        (2, 100.0, 50, 240, 0),
        (3, 30.5, 2, 2, 0),
    ] {
        let update = format!(
            "UPDATE maps SET status = 'solvable', pushes = 1, difficulty_score = {score},
             rating_count = {votes}, rating_sum = {stars}, solved_by = {solved_by} WHERE id = {id}"
        );
        sql(&server, &update);
    }
    server.restart(&["--workers", "0"]);
    for (query, expected) in [
        ("sort=newest", json!([5, 4, 3, 2, 1])),
        ("sort=top", json!([2, 1, 5, 4, 3])),
        ("sort=popular", json!([2, 1, 3, 5, 4])),
        ("sort=easiest", json!([1, 3, 2, 5, 4])),
        ("sort=hardest", json!([2, 3, 1, 5, 4])),
        ("sort=hardest&status=queued", json!([5, 4])),
        ("author=BUILDER", json!([3, 2, 1])),
        ("author=nobody", json!([])),
        ("tag=EVEN", json!([4, 2])),
        ("min_rating=4.8", json!([2, 1])),
        ("min_difficulty=30.5", json!([3, 2])),
        ("max_difficulty=30.5&sort=easiest", json!([1, 3])),
        ("min_difficulty=30.501&sort=hardest", json!([2])),
        ("min_difficulty=50&max_difficulty=40", json!([])),
        (
            "author=builder&tag=odd&q=untitled&min_rating=1&sort=top",
            json!([1, 3]),
        ),
        ("q=&tag=&author=&min_rating=0", json!([5, 4, 3, 2, 1])),
    ] {
        assert_eq!(
            column(&server.list(&format!("/maps?{query}")), "id"),
            expected,
            "{query}"
        );
    }
    assert_eq!(
        server.list("/tags"),
        json!([{"tag": "odd", "maps": 3}, {"tag": "even", "maps": 2}])
    );
}

#[test]
fn search_ignores_case_and_accents_and_follows_changes() {
    let server = without_workers();
    let builder = register(&server, "builder");
    let titles = [
        "Café Straße 1",
        "CAFETERIA 10",
        "Αποθήκη 倉庫番",
        "micro-ban AND c++",
    ];
    for (index, title) in titles.into_iter().enumerate() {
        let map = json!({"grid": corridor(index + 1), "title": title, "description": "It's tight"});
        builder.post_json("/maps", &map).json(201);
    }
    let found = |query: &str| column(&server.list(&format!("/maps?q={}", encoded(query))), "id");
    for (query, expected) in [
        ("cafe", json!([2, 1])),
        ("STRASSE cafe\u{301}", json!([1])),
        ("1", json!([1])),
        ("αποθηκη", json!([3])),
        ("倉庫", json!([3])),
        ("micro-ban", json!([4])),
        ("microban its", json!([4])),
        ("AND", json!([4])),
        ("c++", json!([4])),
        ("\"it's\0 builder", json!([4, 3, 2, 1])),
        ("cafe OR micro", json!([])),
        ("words:cafe", json!([])),
        ("*", json!([])),
    ] {
        assert_eq!(found(query), expected, "{query}");
    }
    builder
        .send_json(
            "PATCH",
            "/maps/1",
            &json!({"title": "Pier", "tags": ["wet"]}),
        )
        .json(200);
    assert_eq!(
        (found("cafe"), found("wet pier tight")),
        (json!([2]), json!([1]))
    );
}

#[test]
fn maps_stored_before_words_were_joined_are_indexed_again() {
    let mut server = without_workers();
    let map = json!({"grid": TWO_PUSHES, "title": "Bob’s X-ray", "tags": ["odd"]});
    server.post_json("/maps", &map).json(201);
    server.terminate();
    sql(
        &server,
        "DELETE FROM map_words; INSERT INTO map_words VALUES (1, ' bob odd ray s x ');
         DROP TABLE stale_words; DELETE FROM _sqlx_migrations WHERE description = 'joined words'",
    );
    server.restart(&["--workers", "0"]);
    for query in ["bobs", "xray", "x-ray", "bob"] {
        assert_eq!(ids(&server.get(&format!("/maps?q={query}")).json(200)), [1]);
    }
    assert_eq!(server.list("/tags"), json!([{"tag": "odd", "maps": 1}]));
    assert_eq!(sql(&server, "SELECT 'stale' FROM stale_words"), [""; 0]);
}
