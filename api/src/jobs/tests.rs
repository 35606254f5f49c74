//! The order of jobs, with stand-ins for the solver.

use std::sync::Mutex;
use std::thread;
use std::time::Instant;

use clap::Parser;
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
async fn short_tries_come_first_and_uploaders_take_turns() {
    static TRIES: Mutex<Vec<(u128, usize)>> = Mutex::new(Vec::new());
    let (app, _folder) = new_app().await;
    add(&app.store, map("PX     O\n X O\n"), "flood").await;
    for (length, uploader) in [
        (1, "flood"),
        (2, "flood"),
        (3, "flood"),
        (4, "guest"),
        (5, "guest"),
    ] {
        add(&app.store, corridor(length), uploader).await;
    }
    tokio::spawn(run_with(app.clone(), |task, budget, _| {
        TRIES
            .lock()
            .unwrap()
            .push((budget.time.as_millis(), length(task)));
        Verdict::Unknown("no time".to_owned())
    }));
    for id in 1..=6 {
        wait_for(&app, id, Status::Unknown).await;
    }
    let tries = TRIES.lock().unwrap();
    // The map with two boxes, 7, waits for its uploader's maps with one.
    assert_eq!(tries[..6], [3, 5, 2, 4, 1, 7].map(|length| (50, length)));
    for length in [1, 2, 3, 4, 5, 7] {
        let budgets = tries
            .iter()
            .filter(|tried| tried.1 == length)
            .map(|tried| tried.0);
        assert_eq!(budgets.collect::<Vec<_>>(), [50, 500, 5000, 60_000]);
    }
}

#[tokio::test]
async fn a_new_map_does_not_wait_for_its_uploaders_flood_with_fewer_boxes() {
    static TRIES: Mutex<Vec<usize>> = Mutex::new(Vec::new());
    let (app, _folder) = new_app().await;
    for (lengths, uploader) in [(1..=4, "builder"), (11..=14, "carrier")] {
        for length in lengths.clone() {
            add(&app.store, corridor(length), uploader).await;
        }
        let two_boxes = format!("PX{}O\nXO\n", " ".repeat(lengths.end() + 1));
        add(&app.store, map(&two_boxes), uploader).await;
    }
    tokio::spawn(run_with(app.clone(), |task, _, _| {
        TRIES.lock().unwrap().push(length(task));
        Verdict::Unsolvable("at a glance".to_owned())
    }));
    wait_until(async || TRIES.lock().unwrap().len() == 10).await;
    assert_eq!(*TRIES.lock().unwrap(), [4, 14, 5, 15, 3, 13, 2, 12, 1, 11]);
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
