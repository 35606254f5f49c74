//! Every plan against plain filtering and sorting, with allowances so small that all are used.

use sokoban_wire::{Status, Visibility};
use std::sync::Arc;

use super::*;
use crate::store::fixtures::{corridor, new_store};
use crate::store::{Owner, Search};

const MAPS: i64 = 120;
const TINY: [Allowance; 2] = [
    Allowance {
        steps: 3,
        sorted: 6,
        gathered: 35,
    },
    Allowance {
        steps: 16,
        sorted: 25,
        gathered: 0,
    },
];

/// Scores, stars and authors follow from the ids, with many ties.
const SCATTER: &str = "
    INSERT INTO users (name, password_hash) VALUES ('maker', '');
    UPDATE maps SET status = 'solvable', pushes = 1, difficulty_score = id * 7 % 11 * 10,
        difficulty_label = 'any' WHERE id % 4 > 0;
    UPDATE maps SET rating_count = 1, rating_sum = 1 + id % 5 WHERE id % 3 = 0;
    UPDATE maps SET solved_by = id % 7, author_id = iif(id < 40, 1, NULL),
        covered = id % 5 = 1 OR id BETWEEN 50 AND 75";

fn is_private(id: u64) -> bool {
    id % 9 == 6 || id > 110
}

fn stars(id: u64) -> Option<i64> {
    id.is_multiple_of(3).then_some(1 + id as i64 % 5)
}

fn score(map: &Map) -> Option<f64> {
    map.difficulty.as_ref().map(|difficulty| difficulty.score)
}

fn passes(map: &Map, filter: &Filter) -> bool {
    let (rated, scores) = (filter.min_rating, filter.difficulty.as_ref());
    !is_private(map.id)
        && filter
            .status
            .is_none_or(|status| status == map.verification.status)
        && filter.author.as_ref().is_none_or(|_| map.author.is_some())
        && filter.tag.as_ref().is_none_or(|tag| map.tags.contains(tag))
        && filter
            .search
            .as_ref()
            .is_none_or(|_| map.title == "Old docks")
        && !(filter.only_xop && (map.id % 5 == 1 || (50..=75).contains(&map.id)))
        && rated.is_none_or(|least| stars(map.id).is_some_and(|stars| stars as f64 >= least))
        && scores.is_none_or(|scores| score(map).is_some_and(|score| scores.contains(&score)))
}

fn value(map: &Map, sort: Sort) -> i64 {
    match sort {
        Sort::Newest => 0,
        Sort::Top => stars(map.id).unwrap_or(3),
        Sort::Popular => map.id as i64 % 7 + i64::from(stars(map.id).is_some()),
        Sort::Easiest => score(map).map_or(i64::MIN, |score| -score as i64),
        Sort::Hardest => score(map).map_or(i64::MIN, |score| score as i64),
    }
}

/// Each filter alone and with each other one. `wide` filters pass more maps than can be sorted.
fn filters() -> impl Iterator<Item = Filter> {
    let masks = (0..128_u32).filter(|mask| mask.count_ones() <= 2);
    let cases = masks.flat_map(|mask| [(mask, false), (mask, true)]);
    cases.map(|(mask, wide)| {
        let has = |bit: u32| mask >> bit & 1 == 1;
        Filter {
            search: has(0).then(|| Search::new(if wide { "old doc" } else { "docks" })),
            status: has(1).then_some(if wide {
                Status::Solvable
            } else {
                Status::Queued
            }),
            author: has(2).then(|| "maker".to_owned()),
            tag: has(3).then(|| if wide { "mod2" } else { "mod23" }.to_owned()),
            difficulty: has(4).then_some(if wide { 20.0..=80.0 } else { 100.0..=100.0 }),
            min_rating: has(5).then_some(if wide { 2.0 } else { 5.0 }),
            only_xop: has(6),
        }
    })
}

#[tokio::test]
async fn pages_hold_every_match_once_and_in_order() {
    let (store, _folder) = new_store().await;
    let maps = (1..=MAPS).map(|id| {
        let mut map = corridor(id as usize);
        map.title = if id % 3 == 1 && id < 90 {
            "Old docks"
        } else {
            "Old paddock"
        }
        .to_owned();
        if is_private(id as u64) {
            map.visibility = Visibility::Private;
        }
        map.tags = [2, 23]
            .into_iter()
            .filter(|n| id % n == 0)
            .map(|n| format!("mod{n}"))
            .collect();
        map
    });
    store
        .insert_maps(maps.collect(), Owner::Service, String::new())
        .await
        .unwrap();
    store.execute(sqlx::query(SCATTER)).await.unwrap();
    let mut all: Vec<Arc<Map>> = Vec::new();
    for id in 1..=MAPS {
        all.extend(store.map(id).await.unwrap());
    }

    let mut short_pages = 0;
    for sort in [
        Sort::Newest,
        Sort::Top,
        Sort::Popular,
        Sort::Easiest,
        Sort::Hardest,
    ] {
        all.sort_by_key(|map| Reverse((value(map, sort), map.id)));
        for (case, filter) in filters().enumerate() {
            let mut found = Vec::new();
            let mut window = Window {
                after: None,
                limit: 7,
            };
            loop {
                let page = store
                    .browse_within(&TINY, &filter, sort, window)
                    .await
                    .unwrap();
                found.extend(page.items.iter().map(|map| map.id));
                let Some(next) = page.next else { break };
                short_pages += usize::from(page.items.len() < 7);
                window.after = Some(next);
            }
            let expected = all
                .iter()
                .filter(|map| passes(map, &filter))
                .map(|map| map.id);
            assert_eq!(found, expected.collect::<Vec<_>>(), "{sort:?}, case {case}");
        }
    }
    assert!(short_pages > 0, "the allowances never ran out");
}

#[tokio::test]
async fn a_prefix_longer_than_any_index_is_matched_in_full() {
    let (store, _folder) = new_store().await;
    let titles = ["Warehouses", "Warehousing", "Warehouseman", "Warehous"];
    let maps = titles.iter().zip(1..).map(|(title, length)| {
        let mut map = corridor(length);
        map.title = (*title).to_owned();
        map
    });
    let stored = store.insert_maps(maps.collect(), Owner::Service, String::new());
    stored.await.unwrap();
    for (query, expected) in [
        ("warehous", &[4, 3, 2, 1][..]),
        ("warehouse", &[3, 1]),
        ("warehouses", &[1]),
    ] {
        let filter = Filter {
            search: Some(Search::new(query)),
            ..Filter::default()
        };
        for sort in [Sort::Newest, Sort::Top] {
            let window = Window {
                after: None,
                limit: 4,
            };
            let page = store.browse(&filter, sort, window).await.unwrap();
            let ids: Vec<_> = page.items.iter().map(|map| map.id).collect();
            assert_eq!((&ids[..], page.next), (expected, None), "{query}");
        }
    }
}
