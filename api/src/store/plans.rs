//! SQLite's plans for the queries of lists: none reads or sorts a whole table.

use sokoban_wire::{Sort, Status};
use sqlx::{AssertSqlSafe, Row};

use super::browse::{self, Source, Walk};
use super::fixtures::{corridor, new_store};
use super::{
    Filter, Owner, Search, Store, accounts, collection_lists, duels, members, ratings, records,
    standings, visibility, waiting,
};

/// The steps that read a table from end to end, or sort.
async fn costly_steps(store: &Store, sql: &str) -> Vec<String> {
    let explain = sqlx::query(AssertSqlSafe(format!("EXPLAIN QUERY PLAN {sql}")));
    let rows = explain.fetch_all(&store.readers).await.expect(sql);
    let steps = rows.iter().map(|row| row.get::<String, _>("detail"));
    // Subqueries with these names have a limit, and `M` marks a look-up of words.
    let is_bounded = |step: &str| {
        [
            "SCAN page",
            "SCAN walked",
            "SCAN counted",
            "SCAN CONSTANT ROW",
        ]
        .contains(&step)
            || step.contains("search VIRTUAL TABLE") && step.contains('M')
    };
    let is_costly = |step: &String| {
        step.starts_with("SCAN") && !is_bounded(step)
            || step.contains("TEMP B-TREE")
            || step.contains("AUTOMATIC")
    };
    steps.filter(is_costly).collect()
}

async fn assert_cheap(store: &Store, sql: &str) {
    assert_eq!(costly_steps(store, sql).await, [""; 0], "{sql}");
}

#[tokio::test]
async fn plain_lists_follow_an_index() {
    let (store, _folder) = new_store().await;
    for sql in [
        accounts::AUTHORS,
        browse::TAGS,
        collection_lists::ALL,
        collection_lists::BY_AUTHOR,
        collection_lists::FOUND,
        collection_lists::PRIVATE,
        duels::STANDINGS,
        members::MEMBERS,
        ratings::VOTES,
        records::RECORDS,
        records::SOLVED_MAPS,
        standings::TOTALS,
        visibility::PRIVATE_MAPS,
        waiting::HEADS,
        waiting::NEWEST_JOB,
        waiting::UNDECIDED,
    ] {
        assert_cheap(&store, sql).await;
    }
    let careless = costly_steps(&store, "SELECT * FROM maps ORDER BY title").await;
    assert_eq!(careless, ["SCAN maps", "USE TEMP B-TREE FOR ORDER BY"]);
}

#[tokio::test]
async fn browsing_sorts_only_an_index_that_it_has_counted() {
    let (store, _folder) = new_store().await;
    let all = Filter {
        search: Some(Search::new("loading dock")),
        status: Some(Status::Solvable),
        author: Some("maker".to_owned()),
        tag: Some("short".to_owned()),
        difficulty: Some(10.0..=20.0),
        min_rating: Some(4.0),
        only_xop: true,
    };
    let sorts = [
        Sort::Newest,
        Sort::Top,
        Sort::Popular,
        Sort::Easiest,
        Sort::Hardest,
    ];
    let alone = [
        Filter::default(),
        Filter {
            only_xop: true,
            ..Filter::default()
        },
        Filter {
            search: Some(Search::new("dock")),
            ..Filter::default()
        },
        Filter {
            tag: all.tag.clone(),
            ..Filter::default()
        },
        Filter {
            status: all.status,
            ..Filter::default()
        },
        Filter {
            difficulty: all.difficulty.clone(),
            ..Filter::default()
        },
        Filter {
            min_rating: all.min_rating,
            ..Filter::default()
        },
    ];
    for filter in alone.iter().chain([&all]) {
        for sort in sorts {
            let mut walk = Walk::new(filter, sort);
            assert_cheap(&store, walk.end(0..=9, 9).sql().as_str()).await;
            assert_cheap(&store, walk.page(0..=9, 9, 9).sql().as_str()).await;
            walk.gather(Source::Tag("short"));
            assert_cheap(&store, walk.page(0..=9, 9, 9).sql().as_str()).await;
        }
    }
    for source in all.sources() {
        assert_cheap(&store, source.count_up_to(9).sql().as_str()).await;
        for sort in sorts {
            let query = source.sorted_page(&all, sort, 0..=9, 9);
            let steps = costly_steps(&store, query.sql().as_str()).await;
            assert_eq!(steps, ["USE TEMP B-TREE FOR ORDER BY"]);
        }
    }
}

#[tokio::test]
async fn each_order_has_an_index_with_all_that_a_walk_tests() {
    let (store, _folder) = new_store().await;
    for order in ["top", "popular", "easiest", "hardest"] {
        let columns = sqlx::query_scalar("SELECT name FROM pragma_index_info(?) WHERE seqno > 0");
        let columns = columns.bind(format!("maps_by_{order}"));
        let columns: Vec<String> = columns.fetch_all(&store.readers).await.unwrap();
        let tested = [
            "rating_average",
            "difficulty_score",
            "author_id",
            "status",
            "covered",
        ];
        assert_eq!(columns, tested, "{order}");
    }
}

#[tokio::test]
async fn the_newest_maps_with_a_score_or_stars_are_reached_past_no_others() {
    let (store, _folder) = new_store().await;
    let maps = (1..=9).map(corridor).collect();
    let stored = store.insert_maps(maps, Owner::Service, String::new());
    stored.await.unwrap();
    let first = "UPDATE maps SET difficulty_score = 50, difficulty_label = 'any',
                     rating_count = 1, rating_sum = 5 WHERE id = 1";
    store.execute(sqlx::query(first)).await.unwrap();
    for (difficulty, min_rating) in [(Some(40.0..=100.0), None), (None, Some(4.0))] {
        let filter = Filter {
            difficulty,
            min_rating,
            ..Filter::default()
        };
        let mut one_step = Walk::new(&filter, Sort::Newest).end(0..=99, 1);
        let reached = one_step.build_query_scalar::<i64>();
        assert_eq!(reached.fetch_one(&store.readers).await.unwrap(), 1);
    }
}
