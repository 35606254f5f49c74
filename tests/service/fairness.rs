//! One user's work, and what it may cost the others.

use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::thread;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;
use sokoban_testkit::Server;

use crate::support::*;

/// So many corridors, from this length on, as one file.
fn corridors(first: usize, count: usize) -> String {
    let level = |pushes: usize| {
        let wall = "#".repeat(pushes + 4);
        format!("{wall}\n#@${}.#\n{wall}\n\n", " ".repeat(pushes - 1))
    };
    (first..first + count).map(level).collect()
}

#[test]
fn a_full_queue_leaves_everyone_a_share_and_takes_a_map_with_its_solution() {
    let server = Server::start_with(BINARY, &["--workers", "0", "--max-queue", "4"]);
    let [teacher, pupil] = ["teacher", "pupil"].map(|name| register(&server, name));
    teacher.post("/imports", corridors(10, 6)).json(201);
    teacher
        .post("/maps", corridor(1))
        .problem(503, "queue_full");
    pupil.upload(&corridor(1));
    pupil.upload(&corridor(2));
    pupil.post("/maps", corridor(3)).problem(503, "queue_full");
    server.upload(&corridor(3));
    let solved = json!({"grid": corridor(4), "solution": "4r"});
    let map = teacher.post_json("/maps", &solved).json(201);
    assert_eq!(map["difficulty"]["label"], "trivial");
}

#[test]
fn a_stronger_solver_tries_again_what_a_weaker_one_gave_up_on() {
    let mut server = without_workers();
    for pushes in 1..=3 {
        server.upload(&corridor(pushes));
    }
    let (now, before) = (sokoban_solver::STRENGTH, sokoban_solver::STRENGTH - 1);
    sql(
        &server,
        &format!(
            "DELETE FROM jobs; UPDATE maps SET status = 'unknown', reason = 'no time';
             INSERT INTO tries VALUES (1, 1, {before}), (2, 1, {now}), (3, 1, {before})"
        ),
    );
    server.restart(&[]);
    wait_until(|| server.status(1) == "solvable" && server.status(3) == "solvable");
    drain(&server);
    assert_eq!(server.status(2), "unknown");
    assert_eq!(
        sql(&server, "SELECT CAST(map_id AS TEXT) FROM tries"),
        ["2"]
    );
}

#[test]
fn a_solution_is_shortened_even_if_its_map_cannot_be_rated() {
    let mut server = without_workers();
    // Its cells alone take a rating over one MiB.
    let grid = format!("PX O\n{}#\n", format!("{}\n", " ".repeat(110)).repeat(110));
    server.upload(&grid);
    register(&server, "pupil").submit(1, "duRR").json(201);
    sql(
        &server,
        "UPDATE jobs SET round = 4;
         UPDATE maps SET difficulty_score = NULL, difficulty_version = NULL",
    );
    server.restart(&["--job-memory", "1"]);
    drain(&server);
    assert!(server.get("/maps/1").json(200)["difficulty"].is_null());
    assert_eq!(server.get("/maps/1/solution").json(200)["solution"], "RR");
}

#[test]
fn the_writes_that_queue_behind_a_lock_fail_together() {
    let server = without_workers();
    let mut holder = tokio::runtime::Builder::new_current_thread();
    let holder = holder.enable_all().build().unwrap();
    let file = sqlx::sqlite::SqliteConnectOptions::new().filename(server.database());
    let mut other = holder
        .block_on(sqlx::ConnectOptions::connect(&file))
        .unwrap();
    let mut run = |statement| {
        let done = sqlx::raw_sql(statement).execute(&mut other);
        holder.block_on(done).unwrap();
    };
    run("BEGIN IMMEDIATE");
    thread::scope(|scope| {
        let first = scope.spawn(|| server.post("/maps", corridor(1)));
        thread::sleep(std::time::Duration::from_secs(1));
        let second = scope.spawn(|| server.post("/maps", corridor(2)));
        first.join().unwrap().problem(503, "unavailable");
        // A write that began a wait of its own would now get through.
        thread::sleep(std::time::Duration::from_secs(2));
        run("ROLLBACK");
        second.join().unwrap().problem(503, "unavailable");
    });
    server.upload(&corridor(1));
}

#[test]
fn an_interrupted_backup_leaves_nothing_behind() {
    let server = without_workers();
    store_a_long_description(&server, 64 << 20);
    let folder = tempfile::TempDir::new().unwrap();
    let names = || {
        let files = fs::read_dir(&folder).unwrap().flatten();
        let mut names: Vec<_> = files
            .map(|it| it.file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    };
    let back_up = |name: &str| {
        let mut command = Command::new(BINARY);
        command.arg("backup").arg(folder.path().join(name));
        command.arg("--database").arg(server.database());
        command.stdout(Stdio::null()).stderr(Stdio::null());
        command.spawn().unwrap()
    };
    let mut backup = back_up("first.db");
    wait_until(|| !names().is_empty());
    kill_process(Pid::from_child(&backup), Signal::TERM).unwrap();
    // On a busy machine the signal may come after the copy is whole.
    let whole = backup.wait().unwrap().success().then_some("first.db");
    assert!(
        names().iter().all(|name| name == "first.db"),
        "{:?}",
        names()
    );
    assert!(whole.is_none() || names() == ["first.db"]);
    let _ = fs::remove_file(folder.path().join("first.db"));

    // What a kill leaves goes with the next backup, unless a backup is still writing it.
    let [_, running] = ["killed", "running"].map(|name| {
        let partial = folder.path().join(format!("sokoban-backup-{name}.partial"));
        fs::create_dir(&partial).unwrap();
        fs::write(partial.join("copy"), "half").unwrap();
        File::create(partial.join("lock")).unwrap()
    });
    running.lock().unwrap();
    assert!(back_up("second.db").wait().unwrap().success());
    assert_eq!(names(), ["second.db", "sokoban-backup-running.partial"]);
}
