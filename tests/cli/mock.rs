//! A server that says what a test tells it to.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::mpsc::{Receiver, channel};
use std::thread;

use serde_json::{Value, json};

use crate::user::CORRIDOR;

pub(crate) struct Mock {
    pub(crate) url: String,
    /// Each request, head and body.
    pub(crate) requests: Receiver<String>,
}

impl Mock {
    /// Gives one reply to each connection in turn, then hangs up on any more.
    pub(crate) fn replying(replies: &[String]) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let (sender, requests) = channel();
        let mut replies = Vec::from(replies).into_iter();
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                // The test may have stopped listening, and so may the client.
                let _ = sender.send(read_request(BufReader::new(&stream)));
                let _ = stream.write_all(replies.next().unwrap_or_default().as_bytes());
            }
        });
        Self { url, requests }
    }

    /// Its address in a form that leads to it, but that the client does not take for this machine.
    pub(crate) fn as_if_remote(&self) -> String {
        self.url.replace("http://127.0.0.1", "[::ffff:127.0.0.1]")
    }
}

pub(crate) fn read_request(mut stream: impl BufRead) -> String {
    let mut request = String::new();
    while stream.read_line(&mut request).unwrap() > "\r\n".len() {}
    let length = request
        .lines()
        .find_map(|line| line.strip_prefix("content-length: "));
    let length = length.map_or(0, |length| length.parse().unwrap());
    stream.take(length).read_to_string(&mut request).unwrap();
    request
}

/// An HTTP reply. `head` is the status, then any header lines.
pub(crate) fn reply(head: &str, body: impl ToString) -> String {
    let body = body.to_string();
    format!(
        "HTTP/1.1 {head}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    )
}

/// Map 7, still queued.
pub(crate) fn stored_map() -> Value {
    json!({
        "id": 7, "title": "Corridor", "grid": CORRIDOR, "width": 6, "height": 3, "boxes": 1,
        "verification": {"status": "queued"}, "added_by_a_newer_service": true,
    })
}

/// Map 7 as `#P*XOO#`. Its `grid` alone is a valid map, and another puzzle.
pub(crate) fn covered_map() -> Value {
    let mut map = stored_map();
    map["grid"] = json!("#######\n#PXXOO#\n#######\n");
    map["covered_storages"] = json!([{"x": 2, "y": 1}]);
    map
}
