//! Maps, requests and direct access to the database.

use std::time::{Duration, Instant};

use serde_json::Value;
use sokoban_testkit::Server;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection, Row};
use ureq::http::{HeaderMap, Request};

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_sokoban-server");
pub(crate) const FORM_ENCODED: &str = "application/x-www-form-urlencoded";
pub(crate) const TWO_PUSHES: &str = "######\n#PX O#\n######\n";
pub(crate) const CORNERED: &str = "#####\n#X P#\n#  O#\n#####\n";

const DEADLINE: Duration = Duration::from_secs(60);

/// A distinct puzzle for each number of pushes.
pub(crate) fn corridor(pushes: usize) -> String {
    format!("PX{}O\n", " ".repeat(pushes - 1))
}

/// Thousands of boxes, each far from any storage location: no search ends within a second.
pub(crate) fn vast() -> String {
    let floor = " ".repeat(254);
    let (boxes, storages) = ("X ".repeat(40), " O".repeat(40));
    let rows = format!("  {boxes:<170}{storages}\n{floor}\n").repeat(120);
    format!("P{floor}\n{floor}\n{rows}")
}

pub(crate) fn with_workers() -> Server {
    Server::start(BINARY)
}

pub(crate) fn without_workers() -> Server {
    Server::start_with(BINARY, &["--workers", "0"])
}

pub(crate) struct Reply {
    pub(crate) status: u16,
    pub(crate) text: String,
    headers: HeaderMap,
}

impl Reply {
    pub(crate) fn header(&self, name: &str) -> &str {
        self.headers[name].to_str().unwrap()
    }

    #[track_caller]
    pub(crate) fn json(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.text);
        serde_json::from_str(&self.text).unwrap()
    }

    #[track_caller]
    pub(crate) fn problem(&self, status: u16, code: &str) -> Value {
        let problem = self.json(status);
        assert_eq!(self.header("content-type"), "application/problem+json");
        assert_eq!(problem["status"], status);
        assert_eq!(problem["code"], code);
        assert_ne!(problem["detail"].as_str().unwrap(), "");
        problem
    }
}

pub(crate) fn request(method: &str, url: &str, content_type: &str, body: &[u8]) -> Reply {
    let config = ureq::Agent::config_builder()
        .http_status_as_error(false)
        .proxy(None)
        .timeout_global(Some(DEADLINE));
    let request = Request::builder().method(method).uri(url);
    let request = request.header("content-type", content_type);
    let agent = config.build().new_agent();
    let mut response = agent.run(request.body(body).unwrap()).unwrap();
    Reply {
        status: response.status().as_u16(),
        text: response.body_mut().read_to_string().unwrap(),
        headers: response.headers().clone(),
    }
}

/// Paths are relative to `/api/v1`.
pub(crate) trait Api {
    fn send(&self, method: &str, path: &str, content_type: &str, body: &[u8]) -> Reply;

    fn get(&self, path: &str) -> Reply {
        self.send("GET", path, "text/plain", b"")
    }

    fn post(&self, path: &str, body: impl AsRef<[u8]>) -> Reply {
        self.send("POST", path, "text/plain", body.as_ref())
    }

    fn post_json(&self, path: &str, body: &Value) -> Reply {
        self.send(
            "POST",
            path,
            "application/json",
            body.to_string().as_bytes(),
        )
    }

    #[track_caller]
    fn upload(&self, map: &str) -> i64 {
        self.post("/maps", map).json(201)["id"].as_i64().unwrap()
    }

    fn status(&self, id: i64) -> Value {
        self.get(&format!("/maps/{id}/verification")).json(200)["status"].take()
    }

    fn verdict(&self, id: i64) -> Value {
        self.get(&format!("/maps/{id}/verification?wait=30"))
            .json(200)
    }
}

impl Api for Server {
    fn send(&self, method: &str, path: &str, content_type: &str, body: &[u8]) -> Reply {
        request(
            method,
            &format!("{}/api/v1{path}", self.url()),
            content_type,
            body,
        )
    }
}

#[track_caller]
pub(crate) fn wait_until(condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < DEADLINE, "the condition never held");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// Runs a statement on the server's file, and gives the first column of its rows, which must be
/// text.
pub(crate) fn sql(server: &Server, statement: &'static str) -> Vec<String> {
    let run = async {
        let file = SqliteConnectOptions::new().filename(server.database());
        let mut connection = file.busy_timeout(DEADLINE).connect().await?;
        let rows = sqlx::query(statement).fetch_all(&mut connection).await?;
        connection.close().await?;
        rows.iter().map(|row| row.try_get(0)).collect()
    };
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build();
    let rows: sqlx::Result<_> = runtime.unwrap().block_on(run);
    rows.unwrap()
}
