//! Nothing that was acknowledged is lost: not to a kill, a full disk or a backup.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use std::{fs, thread};

use serde_json::json;
use sokoban_testkit::Server;

use crate::support::*;

const CLIENTS: usize = 4;

/// A distinct, easy puzzle for each number, whose bits are the alcoves of a passage.
fn numbered(number: usize) -> String {
    let alcoves = format!("{number:020b}").replace('0', "#").replace('1', " ");
    format!("OXP{}\n###{alcoves}\n", " ".repeat(20))
}

/// Clients that upload and rate, and what they were told is stored.
struct Load {
    token: String,
    sent: AtomicUsize,
    maps: Mutex<Vec<String>>,
    ratings: Mutex<Vec<String>>,
}

impl Load {
    fn new(server: &Server) -> Self {
        Self {
            token: format!("Bearer {}", register(server, "builder").token),
            sent: AtomicUsize::new(0),
            maps: Mutex::default(),
            ratings: Mutex::default(),
        }
    }

    /// Writes until the service goes away.
    fn write(&self, url: &str) -> Result<(), ureq::Error> {
        loop {
            let number = self.sent.fetch_add(1, Ordering::Relaxed);
            let target = format!("{url}/api/v1/maps?title={number}");
            let id =
                try_request("POST", &target, &[], numbered(number).as_bytes())?.json(201)["id"]
                    .take();
            self.maps.lock().unwrap().push(format!("{id} {number}"));
            let stars = 1 + number % 5;
            let (target, body) = (
                format!("{url}/api/v1/maps/{id}/rating"),
                json!({"stars": stars}),
            );
            try_request(
                "PUT",
                &target,
                &[("authorization", &self.token)],
                body.to_string().as_bytes(),
            )?
            .json(200);
            self.ratings.lock().unwrap().push(format!("{id} {stars}"));
        }
    }

    /// Runs `event` once the clients are under way, and then kills the service.
    fn during(&self, server: &mut Server, event: impl FnOnce(&Server)) {
        let (url, before) = (server.url().to_owned(), self.ratings.lock().unwrap().len());
        thread::scope(|scope| {
            // Also on a panic, or the clients would never stop.
            struct KillOnDrop<'a>(&'a mut Server);
            impl Drop for KillOnDrop<'_> {
                fn drop(&mut self) {
                    self.0.kill();
                }
            }
            let server = KillOnDrop(server);
            for _ in 0..CLIENTS {
                scope.spawn(|| self.write(&url));
            }
            wait_until(|| self.ratings.lock().unwrap().len() > before);
            event(server.0);
        });
    }
}

#[track_caller]
fn assert_holds(server: &Server, maps: &[String], ratings: &[String]) {
    assert_eq!(sql(server, "PRAGMA integrity_check"), ["ok"]);
    assert!(sql(server, "PRAGMA foreign_key_check").is_empty());
    for (query, acknowledged) in [
        ("SELECT id || ' ' || title FROM maps", maps),
        ("SELECT map_id || ' ' || stars FROM ratings", ratings),
        ("SELECT id || ' ' || rating_sum FROM maps", ratings),
    ] {
        let stored: std::collections::HashSet<_> = sql(server, query).into_iter().collect();
        let lost: Vec<_> = acknowledged
            .iter()
            .filter(|row| !stored.contains(*row))
            .collect();
        assert!(lost.is_empty(), "lost {lost:?}");
    }
}

fn survive_kills(kills: usize) {
    let mut server = with_workers();
    let load = Load::new(&server);
    for _ in 0..kills {
        load.during(&mut server, |_| {
            thread::sleep(Duration::from_micros(fastrand::u64(..60_000)))
        });
        server.restart(&[]);
    }
    drain(&server);
    let (maps, ratings) = (load.maps.lock().unwrap(), load.ratings.lock().unwrap());
    assert_holds(&server, &maps, &ratings);
    // Three kills can strike the same job.
    let undecided = "SELECT status FROM maps WHERE status != 'solvable' AND reason IS NOT
                     'the service crashed 3 times while on this map'";
    assert_eq!(sql(&server, undecided), [""; 0]);
    println!(
        "{kills} kills, {} maps, {} ratings",
        maps.len(),
        ratings.len()
    );
}

#[test]
fn a_few_kills_lose_nothing() {
    survive_kills(5);
}

#[test]
#[ignore = "slow"]
fn a_hundred_kills_lose_nothing() {
    survive_kills(100);
}

#[test]
fn a_backup_taken_under_load_can_be_served() {
    let mut server = with_workers();
    let load = Load::new(&server);
    let backup = server.database().with_file_name("back up.db");
    let (mut maps, mut ratings) = (Vec::new(), Vec::new());
    load.during(&mut server, |server| {
        wait_until(|| load.ratings.lock().unwrap().len() >= 100);
        ratings = load.ratings.lock().unwrap().clone();
        maps = load.maps.lock().unwrap().clone();
        let back_up = |target: &std::path::Path| {
            operate(server, &["backup", target.to_str().unwrap()])
                .status
                .code()
        };
        assert_eq!(back_up(&backup), Some(0));
        assert_eq!(back_up(&backup), Some(84));
        assert_eq!(back_up(&server.database()), Some(84));
    });

    // The kill has left a log, which SQLite would apply to the restored file.
    let log = server.database().with_extension("db-wal");
    fs::copy(&backup, server.database()).unwrap();
    for arguments in [&["--listen", "127.0.0.1:0"], &["moderator", "builder"]] {
        let refusal = operate(&server, arguments);
        assert_eq!(refusal.status.code(), Some(84));
        assert!(String::from_utf8_lossy(&refusal.stderr).contains("sokoban.db-wal belongs to"));
    }
    assert!(fs::read(&backup).unwrap() == fs::read(server.database()).unwrap());

    fs::remove_file(log).unwrap();
    let mut restored = server;
    restored.restart(&[]);
    assert_holds(&restored, &maps, &ratings);
    drain(&restored);
    assert_eq!(restored.verdict(1)["status"], "solvable");
    let title = maps[0].split_once(' ').unwrap().1;
    assert_eq!(
        column(&restored.list(&format!("/maps?q={title}")), "title"),
        json!([title])
    );

    // It takes the old logins and new writes, and survives a crash of its own.
    load.during(&mut restored, |_| {});
    restored.restart(&[]);
    assert_holds(&restored, &maps, &ratings);
}

/// A limit on the size of its files stands in for a full disk.
#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_a_503_that_passes() {
    use rustix::process::{Pid, Resource, getrlimit, prlimit};

    let server = with_workers();
    let limit = |bytes| {
        let mut limit = getrlimit(Resource::Fsize);
        limit.current = bytes;
        prlimit(Pid::from_raw(server.pid() as i32), Resource::Fsize, limit).unwrap();
    };
    limit(Some(1 << 20));
    let mut replies = (0..1000).map(|number| (number, server.post("/maps", numbered(number))));
    let (stored, refusal) = replies.find(|(_, reply)| reply.status != 201).unwrap();
    let problem = refusal.problem(503, "unavailable");
    assert!(problem["detail"].as_str().unwrap().contains("disk is full"));
    assert!(refusal.has_header("retry-after"));
    assert_eq!(server.list("/maps").as_array().unwrap().len(), stored);

    limit(getrlimit(Resource::Fsize).current);
    server.upload(&numbered(stored));
    drain(&server);
    assert_eq!(
        server
            .list("/maps?status=solvable")
            .as_array()
            .unwrap()
            .len(),
        stored + 1
    );
    assert_eq!(sql(&server, "PRAGMA integrity_check"), ["ok"]);
}
