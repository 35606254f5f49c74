//! Maps, requests and direct access to the database.

use std::process::{Command, Output};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use sokoban_testkit::Server;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection, Row};
use ureq::http::{HeaderMap, Request};

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_sokoban-server");
pub(crate) const FORM_ENCODED: &str = "application/x-www-form-urlencoded";
pub(crate) const TWO_PUSHES: &str = "######\n#PX O#\n######\n";
pub(crate) const CORNERED: &str = "#####\n#X P#\n#  O#\n#####\n";

pub(crate) const DEADLINE: Duration = Duration::from_secs(60);

/// A distinct puzzle for each number of pushes.
pub(crate) fn corridor(pushes: usize) -> String {
    format!("PX{}O\n", " ".repeat(pushes - 1))
}

/// Has room to walk, so that solutions differ: `rRR` is the shortest.
pub(crate) const ROOM: &str = "########\n#      #\n#P X O #\n#      #\n########\n";
pub(crate) const PASSWORD: &str = "correct horse";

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

    pub(crate) fn has_header(&self, name: &str) -> bool {
        self.headers.contains_key(name)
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

pub(crate) fn request(method: &str, url: &str, headers: &[(&str, &str)], body: &[u8]) -> Reply {
    try_request(method, url, headers, body).unwrap()
}

pub(crate) fn try_request(
    method: &str,
    url: &str,
    headers: &[(&str, &str)],
    body: &[u8],
) -> Result<Reply, ureq::Error> {
    let config = ureq::Agent::config_builder()
        .http_status_as_error(false)
        .proxy(None)
        .timeout_global(Some(DEADLINE));
    let mut request = Request::builder().method(method).uri(url);
    for &(name, value) in headers {
        request = request.header(name, value);
    }
    let mut response = config.build().new_agent().run(request.body(body)?)?;
    Ok(Reply {
        status: response.status().as_u16(),
        text: response.body_mut().read_to_string()?,
        headers: response.headers().clone(),
    })
}

/// `text` as a value in a query string.
pub(crate) fn encoded(text: &str) -> String {
    text.bytes().map(|byte| format!("%{byte:02X}")).collect()
}

/// One field of each item of a JSON list.
pub(crate) fn column(items: &Value, field: &str) -> Value {
    let items = items.as_array().unwrap().iter();
    items.map(|item| item[field].clone()).collect()
}

/// Sends a bearer token with each request.
pub(crate) struct Caller<'a> {
    pub(crate) server: &'a Server,
    pub(crate) token: String,
}

pub(crate) fn caller<'a>(server: &'a Server, token: &Value) -> Caller<'a> {
    let token = token.as_str().unwrap().to_owned();
    Caller { server, token }
}

pub(crate) fn register<'a>(server: &'a Server, name: &str) -> Caller<'a> {
    let reply = server.post_json("/users", &json!({"name": name, "password": PASSWORD}));
    caller(server, &reply.json(201)["token"])
}

/// Runs a subcommand on the server's database.
pub(crate) fn operate(server: &Server, arguments: &[&str]) -> Output {
    let mut command = Command::new(BINARY);
    command
        .args(arguments)
        .arg("--database")
        .arg(server.database());
    command.output().unwrap()
}

/// Paths are relative to `/api/v1`.
pub(crate) trait Api {
    fn send_with(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &[u8]) -> Reply;

    fn send(&self, method: &str, path: &str, content_type: &str, body: &[u8]) -> Reply {
        self.send_with(method, path, &[("content-type", content_type)], body)
    }

    fn send_json(&self, method: &str, path: &str, body: &Value) -> Reply {
        self.send(
            method,
            path,
            "application/json",
            body.to_string().as_bytes(),
        )
    }

    fn delete(&self, path: &str) -> Reply {
        self.send_with("DELETE", path, &[], b"")
    }

    /// Every item of a list, fetched two at a time.
    #[track_caller]
    fn list(&self, path: &str) -> Value {
        let joint = if path.contains('?') { '&' } else { '?' };
        let (mut items, mut cursor) = (Vec::new(), String::new());
        loop {
            let mut page = self
                .get(&format!("{path}{joint}limit=2&cursor={cursor}"))
                .json(200);
            items.append(page["items"].as_array_mut().unwrap());
            match page["next_cursor"].as_str() {
                Some(next) => cursor = next.to_owned(),
                None => return items.into(),
            }
        }
    }

    #[track_caller]
    fn rate(&self, id: i64, stars: u8) -> Value {
        self.send_json(
            "PUT",
            &format!("/maps/{id}/rating"),
            &json!({"stars": stars}),
        )
        .json(200)
    }

    fn submit(&self, id: i64, solution: &str) -> Reply {
        self.post_json(
            &format!("/maps/{id}/solutions"),
            &json!({"solution": solution}),
        )
    }

    fn get(&self, path: &str) -> Reply {
        self.send("GET", path, "text/plain", b"")
    }

    fn post(&self, path: &str, body: impl AsRef<[u8]>) -> Reply {
        self.send("POST", path, "text/plain", body.as_ref())
    }

    fn post_json(&self, path: &str, body: &Value) -> Reply {
        self.send_json("POST", path, body)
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
    fn send_with(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &[u8]) -> Reply {
        request(
            method,
            &format!("{}/api/v1{path}", self.url()),
            headers,
            body,
        )
    }
}

impl Api for Caller<'_> {
    fn send_with(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &[u8]) -> Reply {
        let bearer = format!("Bearer {}", self.token);
        let headers = [headers, &[("authorization", &bearer)]].concat();
        self.server.send_with(method, path, &headers, body)
    }
}

/// Waits until every job has ended.
#[track_caller]
pub(crate) fn drain(server: &Server) {
    wait_until(|| sql(server, "SELECT 'left over' FROM jobs").is_empty());
}

/// Makes the first map stand in for hundreds of large ones, which are slow to upload.
pub(crate) fn store_a_long_description(server: &Server, bytes: usize) {
    server.upload(TWO_PUSHES);
    sql(
        server,
        &format!("UPDATE map_texts SET description = printf('%.{bytes}c', 'x')"),
    );
}

/// Leaves the first map as a search that gave up would, however strong the solver is.
pub(crate) fn with_an_unknown_map(grid: &str) -> Server {
    let mut server = without_workers();
    server.upload(grid);
    sql(
        &server,
        "DELETE FROM jobs; UPDATE maps SET status = 'unknown', reason = 'no time'",
    );
    server.restart(&["--workers", "0"]);
    server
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
pub(crate) fn sql(server: &Server, statement: &str) -> Vec<String> {
    let run = async {
        let file = SqliteConnectOptions::new().filename(server.database());
        let mut connection = file.busy_timeout(DEADLINE).connect().await?;
        let rows = sqlx::query(sqlx::AssertSqlSafe(statement))
            .fetch_all(&mut connection)
            .await?;
        connection.close().await?;
        rows.iter().map(|row| row.try_get(0)).collect()
    };
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build();
    let rows: sqlx::Result<_> = runtime.unwrap().block_on(run);
    rows.unwrap()
}
