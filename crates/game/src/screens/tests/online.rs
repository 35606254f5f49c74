//! The list of the service's maps, against a service with fixed replies.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::thread::JoinHandle;

use serde_json::{Value, json};

use super::snapshots::plain;
use super::*;
use crate::app::Go;
use crate::screens::online::Online;

pub(super) fn page(titles: &[&str], next_cursor: Option<&str>) -> Value {
    let map = |title| {
        json!({
            "id": 7, "title": title, "author": "maker", "grid": DOCK.replace('/', "\n"),
            "width": 8, "height": 3, "boxes": 1, "verification": {"status": "solvable"},
            "difficulty": {"score": 1.0, "label": "trivial"},
            "rating": {"average": 4.5, "count": 2},
        })
    };
    let items: Vec<_> = titles.iter().map(map).collect();
    json!({"items": items, "next_cursor": next_cursor})
}

/// The screen, and a service that sends these pages of maps and ends with the last request's first
/// line. It has no collections.
pub(super) fn browse(pages: Vec<Value>) -> (Driver, JoinHandle<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let service = thread::spawn(move || {
        let mut request = String::new();
        let mut pages = pages.into_iter();
        while pages.len() > 0 {
            let mut stream = listener.accept().unwrap().0;
            let lines = BufReader::new(&stream).lines().map(Result::unwrap);
            let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            let body = match head[0].contains("/collections") {
                true => page(&[], None),
                false => pages.next().unwrap(),
            };
            let headers = "Content-Type: application/json\r\nConnection: close";
            write!(stream, "HTTP/1.1 200 OK\r\n{headers}\r\n\r\n{body}").unwrap();
            request.clone_from(&head[0]);
        }
        request
    });
    let game = plain(|cx| {
        cx.server = Some(url);
        let Ok(Go::Push(screen)) = Online::open(Purpose::Play, cx) else {
            panic!("no screen");
        };
        screen
    });
    (game, service)
}

#[test]
fn the_list_goes_on_past_empty_pages() {
    let pages = vec![
        page(&[], Some("a")),
        page(&[], Some("b")),
        page(&["Dock"], None),
    ];
    let (mut game, service) = browse(pages);
    game.wait_until("the map", |game| {
        let screen = game.screen();
        assert!(!screen.contains("No map matches"), "{screen}");
        screen.contains("Dock")
    });
    assert!(service.join().unwrap().contains("cursor=b"));
}

#[test]
fn a_cursor_that_repeats_ends_the_list() {
    let pages = ["a", "b", "a"].map(|cursor| page(&[], Some(cursor)));
    let (mut game, service) = browse(pages.into());
    game.wait_for("No map matches");
    assert!(service.join().unwrap().contains("cursor=b"));
}
