//! Starting, stopping and crashing.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::Command;

use serde_json::json;
use sokoban_testkit::Server;

use crate::support::*;

/// Keeps a claimed job running, however quick the solver is.
const REFUSE_VERDICTS: &str =
    "CREATE TRIGGER refuse BEFORE DELETE ON jobs BEGIN SELECT RAISE(ABORT, 'refused'); END";
const REFUSE_JOBS: &str =
    "CREATE TRIGGER refuse BEFORE INSERT ON jobs BEGIN SELECT RAISE(ABORT, 'refused'); END";

#[test]
fn a_job_that_was_running_at_a_crash_is_taken_up_again() {
    let mut server = with_workers();
    sql(&server, REFUSE_VERDICTS);
    let id = server.upload(TWO_PUSHES);
    wait_until(|| server.status(id) == "running");
    server.kill();
    sql(&server, "DROP TRIGGER refuse");

    server.restart(&["--workers", "0"]);
    assert_eq!(server.status(id), "queued");
    server.restart(&[]);
    assert_eq!(server.verdict(id)["status"], "solvable");
    assert_eq!(sql(&server, "PRAGMA integrity_check"), ["ok"]);
    assert_eq!(sql(&server, "PRAGMA journal_mode"), ["wal"]);
}

#[test]
fn a_verdict_that_cannot_be_stored_is_kept_until_it_can() {
    let server = with_workers();
    sql(&server, REFUSE_VERDICTS);
    let id = server.upload(TWO_PUSHES);
    wait_until(|| server.log().contains("cannot store a verdict"));
    sql(&server, "DROP TRIGGER refuse");
    assert_eq!(server.verdict(id)["status"], "solvable");
}

#[test]
fn a_map_is_not_stored_without_its_job() {
    let server = without_workers();
    sql(&server, REFUSE_JOBS);
    let reply = server.post("/maps", TWO_PUSHES);
    reply.problem(500, "internal");
    assert!(!reply.text.contains("refused"));
    let id = reply.header("x-request-id");
    wait_until(|| {
        server
            .log()
            .lines()
            .any(|line| line.contains(id) && line.contains("refused"))
    });
    assert_eq!(server.get("/maps").json(200)["items"], json!([]));
    sql(&server, "DROP TRIGGER refuse");
    server.upload(TWO_PUSHES);
}

#[test]
fn ids_are_never_reused() {
    let server = without_workers();
    let first = server.upload(TWO_PUSHES);
    sql(&server, "DELETE FROM maps");
    assert_eq!(server.upload(TWO_PUSHES), first + 1);
}

#[test]
fn sigterm_puts_jobs_back_and_leaves_one_whole_file() {
    let mut server = with_workers();
    sql(&server, REFUSE_VERDICTS);
    let id = server.upload(TWO_PUSHES);
    wait_until(|| server.status(id) == "running");
    assert_eq!(server.terminate().code(), Some(0));
    assert!(!server.log().contains("unfinished"));
    assert!(!server.database().with_extension("db-wal").exists());
    // Being stopped is neither a verdict on the map nor a crash.
    let state = "SELECT format('%s %d %d', status, running, crashes) FROM maps, jobs";
    assert_eq!(sql(&server, state), ["queued 0 0"]);
}

#[test]
fn a_job_that_crashes_the_service_three_times_is_given_up_alone() {
    let mut server = Server::start_with(BINARY, &["--workers", "2"]);
    sql(&server, REFUSE_VERDICTS);
    let ids = [TWO_PUSHES, CORNERED].map(|map| server.upload(map));
    let running = |server: &Server| {
        ids.iter()
            .filter(|&&id| server.status(id) == "running")
            .count()
    };
    wait_until(|| running(&server) == 2);
    for _ in 0..2 {
        server.restart(&["--workers", "2"]);
        wait_until(|| running(&server) == 1);
    }
    server.kill();
    sql(&server, "DROP TRIGGER refuse");
    server.restart(&[]);
    assert_eq!(server.verdict(ids[0])["status"], "solvable");
    let given_up = server.verdict(ids[1]);
    assert_eq!(given_up["status"], "unknown");
    assert!(
        given_up["reason"]
            .as_str()
            .unwrap()
            .contains("crashed 3 times")
    );
}

#[test]
fn sigterm_lets_an_upload_in_progress_finish() {
    let mut server = without_workers();
    let address = server.url().trim_start_matches("http://").to_owned();
    let mut stream = BufReader::new(TcpStream::connect(&address).unwrap());
    let head = "POST /api/v1/maps HTTP/1.1\r\nHost: test\r\nExpect: 100-continue";
    write!(stream.get_mut(), "{head}\r\nContent-Length: 3\r\n\r\n").unwrap();
    let mut reply = String::new();
    stream.read_line(&mut reply).unwrap();
    assert!(reply.contains("100 Continue"));

    let log = server.database().with_file_name("log");
    std::thread::scope(|scope| {
        let stopped = scope.spawn(|| server.terminate());
        wait_until(|| fs::read_to_string(&log).unwrap().contains("stopping"));
        stream.get_mut().write_all(b"PXO").unwrap();
        stream.read_to_string(&mut reply).unwrap();
        assert!(stopped.join().unwrap().success());
    });
    assert!(reply.contains("201 Created"), "{reply}");
    server.restart(&[]);
    assert_eq!(server.verdict(1)["status"], "solvable");
}

/// What a start that must fail says.
fn refusal(database: &Path, listen: &str) -> String {
    let mut command = Command::new(BINARY);
    command
        .env("SOKOBAN_DATABASE", database)
        .args(["--listen", listen]);
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(84));
    assert!(output.stdout.is_empty());
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_start_that_fails_says_why_and_harms_nothing() {
    const ANY_PORT: &str = "127.0.0.1:0";
    let mut server = without_workers();
    let database = server.database();
    assert!(refusal(&database, ANY_PORT).contains("another sokoban-server"));
    let taken = server.url().trim_start_matches("http://");
    assert!(refusal(&database, taken).contains("--listen"));
    assert!(refusal(&database, "8080").contains("HOST:PORT"));
    assert!(refusal(&database.with_file_name("no/folder.db"), ANY_PORT).contains("folder.db"));

    let notes = database.with_file_name("notes.txt");
    fs::write(&notes, TWO_PUSHES).unwrap();
    assert!(refusal(&notes, ANY_PORT).contains("not a database"));
    assert_eq!(fs::read_to_string(&notes).unwrap(), TWO_PUSHES);

    server.kill();
    sql(
        &server,
        "UPDATE _sqlx_migrations SET version = version + 9000",
    );
    assert!(refusal(&database, ANY_PORT).contains("newer release"));
}

#[test]
fn an_empty_variable_counts_as_unset() {
    let server = without_workers();
    let folder = server.database().with_file_name("");
    let help = Command::new(BINARY).arg("--help").output().unwrap().stdout;
    let help = String::from_utf8(help).unwrap();
    let words = help.split(|c: char| !c.is_ascii_uppercase() && c != '_');
    let variables: Vec<_> = words.filter(|word| word.starts_with("SOKOBAN_")).collect();
    assert!(variables.contains(&"SOKOBAN_TRUSTED_PROXY"), "{help}");

    let mut backup = Command::new(BINARY);
    backup.current_dir(folder).args(["backup", "copy.db"]);
    backup.envs(variables.iter().map(|name| (name, "")));
    let output = backup.output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert_eq!(output.stdout, b"copied sokoban.db to copy.db\n");
}

#[cfg(unix)]
#[test]
fn only_their_owner_can_read_the_database_and_its_copies() {
    use std::os::unix::fs::PermissionsExt;

    let server = without_workers();
    register(&server, "builder");
    let beside = |ending| server.database().with_extension(ending);
    operate(&server, &["backup", beside("copy").to_str().unwrap()]);
    for ending in ["db", "db-wal", "db-shm", "db.lock", "copy"] {
        let mode = fs::metadata(beside(ending)).unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o600, "{ending}");
    }
}
