//! The order of jobs, with stand-ins for the solver.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;

use clap::Parser;
use sokoban_engine::Level;
use sokoban_wire::Status;
use tempfile::TempDir;

use super::*;
use crate::app::Shared;
use crate::config::Config;
use crate::store::fixtures::{add, corridor, map, new_store};

const DEADLINE: Duration = Duration::from_secs(60);
const LONGEST: Duration = Duration::from_secs(60);

async fn new_app() -> (App, TempDir) {
    let (store, folder) = new_store().await;
    let config = Config::parse_from(["test", "--workers", "1", "--verify-seconds", "60"]);
    (Shared::new(config, store), folder)
}

/// The length that [`corridor`] was given.
fn length(task: &Task) -> usize {
    task.draft.to_text().matches(' ').count()
}

async fn wait_until(condition: impl AsyncFn() -> bool) {
    let start = Instant::now();
    while !condition().await {
        assert!(start.elapsed() < DEADLINE, "the condition never held");
        tokio::time::sleep(Duration::from_millis(5)).await;
    }
}

async fn wait_for(app: &App, id: i64, status: Status) {
    wait_until(async || {
        app.store
            .map(id)
            .await
            .unwrap()
            .unwrap()
            .verification
            .status
            == status
    })
    .await;
}

#[tokio::test]
async fn an_uploaders_short_tries_come_first_and_every_try_has_a_new_seed() {
    static TRIES: Mutex<Vec<(u128, usize, u64)>> = Mutex::new(Vec::new());
    let (app, _folder) = new_app().await;
    add(&app.store, map("PX     O\n X O\n"), "flood").await;
    for length in 1..=3 {
        add(&app.store, corridor(length), "flood").await;
    }
    tokio::spawn(run_with(app.clone(), |task, budget, _| {
        let tried = (budget.time.as_millis(), length(task), budget.seed);
        TRIES.lock().unwrap().push(tried);
        Verdict::Unknown("no time".to_owned())
    }));
    for id in 1..=4 {
        wait_for(&app, id, Status::Unknown).await;
    }
    app.store.retry_unknown(1, String::new()).await.unwrap();
    wait_for(&app, 1, Status::Unknown).await;
    let tries = TRIES.lock().unwrap();
    // The map with two boxes, 7, waits for the maps with one.
    assert_eq!(tries[..4], [3, 2, 1, 7].map(|length| (50, length, 0)));
    let of_one_map = tries.iter().filter(|tried| tried.1 == 7);
    let (budgets, seeds): (Vec<_>, HashSet<_>) = of_one_map.map(|it| (it.0, it.2)).unzip();
    assert_eq!(budgets, [50, 500, 5000, 60_000].repeat(2));
    assert_eq!(seeds.len(), 8);
}

#[tokio::test]
async fn a_new_map_does_not_wait_for_its_uploaders_flood_with_fewer_boxes() {
    static TRIES: Mutex<Vec<usize>> = Mutex::new(Vec::new());
    let (app, _folder) = new_app().await;
    for length in 1..=4 {
        add(&app.store, corridor(length), "builder").await;
    }
    add(&app.store, map("PX     O\nXO\n"), "builder").await;
    tokio::spawn(run_with(app.clone(), |task, _, _| {
        TRIES.lock().unwrap().push(length(task));
        Verdict::Unsolvable("at a glance".to_owned())
    }));
    wait_until(async || TRIES.lock().unwrap().len() == 5).await;
    assert_eq!(*TRIES.lock().unwrap(), [4, 5, 3, 2, 1]);
}

/// Each importer's first job of the round never ends, and the guest's map needs the long round.
#[tokio::test]
async fn a_guest_waits_for_no_round_of_two_imports() {
    static STUCK_IN: AtomicU64 = AtomicU64::new(0);
    static IS_STUCK: AtomicBool = AtomicBool::new(false);
    for millis in [50, 500, 5000, 60_000] {
        STUCK_IN.store(millis, Relaxed);
        IS_STUCK.store(false, Relaxed);
        let (app, _folder) = new_app().await;
        for length in 1..=2 * BACKLOG as usize {
            let importer = ["teacher", "tutor"][length % 2];
            add(&app.store, corridor(length), importer).await;
        }
        let jobs = tokio::spawn(run_with(app.clone(), |task, budget, cancel| {
            if length(task) == 0 && budget.time == LONGEST {
                return Verdict::Unsolvable("at last".to_owned());
            }
            let is_stuck =
                length(task) > 0 && budget.time.as_millis() == STUCK_IN.load(Relaxed).into();
            IS_STUCK.fetch_or(is_stuck, Relaxed);
            while is_stuck && !cancel.is_cancelled() {
                thread::sleep(Duration::from_millis(1));
            }
            Verdict::Unknown("no time".to_owned())
        }));
        wait_until(async || IS_STUCK.load(Relaxed)).await;
        let id = add(&app.store, corridor(0), "guest").await;
        wait_for(&app, id, Status::Unsolvable).await;
        app.shutdown.cancel();
        jobs.await.unwrap();
    }
}

#[tokio::test]
async fn more_uploaders_than_are_compared_at_once_all_get_their_turn() {
    let (app, _folder) = new_app().await;
    for length in 0..UPLOADERS_AT_ONCE + 10 {
        add(&app.store, corridor(length), &length.to_string()).await;
    }
    tokio::spawn(run_with(app.clone(), |_, _, _| {
        Verdict::Unsolvable("at a glance".to_owned())
    }));
    wait_until(async || app.store.unverified() == 0).await;
}

#[test]
fn a_large_map_is_neither_rated_nor_shortened_after_its_rounds_time() {
    let grid = format!("PX O\n{}", format!("{}\n", " ".repeat(60)).repeat(60)) + "#\n";
    let task = Task {
        draft: Level::from_xop(&grid).unwrap().draft().clone(),
        solution: Some("duRR".to_owned()),
        solution_by_moves: None,
        rated: false,
        tries: 0,
    };
    let config = Config::parse_from(["test"]);
    let outcome = |time| {
        let budget = Budget {
            time,
            ..Budget::of(Round::Glance, &task, &config)
        };
        let verdict = search::search(&task, budget, &Cancel::default());
        match budget.conclude(Round::Glance, false, verdict) {
            (Some(Verdict::Solvable(solved)), next) => (solved.by_moves.optimal, next),
            _ => panic!("the map has a solution"),
        }
    };
    assert_eq!(outcome(Duration::ZERO), (false, Some(Round::Short)));
    assert_eq!(outcome(LONGEST), (true, Some(Round::Polish)));
}

#[tokio::test]
async fn a_long_search_delays_no_easy_map_and_ends_when_its_map_is_deleted() {
    static SEARCHING: Mutex<Vec<usize>> = Mutex::new(Vec::new());
    let (app, _folder) = new_app().await;
    let jobs = tokio::spawn(run_with(app.clone(), |task, budget, cancel| {
        if length(task) == 0 {
            return Verdict::Unsolvable("at a glance".to_owned());
        }
        if budget.time == LONGEST {
            SEARCHING.lock().unwrap().push(length(task));
            while !cancel.is_cancelled() {
                thread::sleep(Duration::from_millis(1));
            }
            SEARCHING.lock().unwrap().clear();
        }
        Verdict::Unknown("no time".to_owned())
    }));
    let searching =
        async |lengths: &[usize]| wait_until(async || *SEARCHING.lock().unwrap() == lengths).await;
    let hard = add(&app.store, corridor(1), "").await;
    searching(&[1]).await;
    let next = add(&app.store, corridor(2), "").await;
    wait_for(
        &app,
        add(&app.store, corridor(0), "").await,
        Status::Unsolvable,
    )
    .await;

    app.store.delete_map(hard, |_| true).await.unwrap();
    searching(&[2]).await;
    app.shutdown.cancel();
    jobs.await.unwrap();
    searching(&[]).await;
    wait_for(&app, next, Status::Queued).await;
}

#[tokio::test]
async fn a_panic_marks_its_own_map_alone() {
    let (app, _folder) = new_app().await;
    let sound = add(&app.store, corridor(1), "").await;
    let faulty = add(&app.store, corridor(2), "").await;
    tokio::spawn(run_with(app.clone(), |task, budget, cancel| {
        assert_ne!(length(task), 2, "a fault in the search");
        search::search(task, budget, cancel)
    }));
    wait_for(&app, faulty, Status::Unknown).await;
    wait_for(&app, sound, Status::Solvable).await;
    assert!(
        app.metrics
            .render()
            .contains("sokoban_jobs_total{outcome=\"failed\"} 1\n")
    );
}
