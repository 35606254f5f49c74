//! Replies that a proxy gives in the service's place.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::thread;

use serde_json::json;
use sokoban_client::Client;

use crate::mock::{Mock, reply, stored_map};
use crate::user::{Run, User};

/// The head of a proxy's page, and what the user must be told of it.
const PAGES: [(&str, &str); 10] = [
    (
        "429 Too Many Requests\r\nRetry-After: 9",
        "Try again in 9 s",
    ),
    ("413 Content Too Large", "raise its limit"),
    ("407 Proxy Authentication Required", "NAME:PASSWORD@"),
    ("302 Found\r\nLocation: /sign-in", "redirects to /sign-in"),
    ("403 Forbidden", "denies access"),
    ("408 Request Timeout", "stopped waiting"),
    ("502 Bad Gateway", "a proxy says that it is down"),
    ("503 Service Unavailable", "Try again later"),
    ("511 Network Authentication Required", "in a browser"),
    ("200 OK", "a web page came in its place"),
];

fn page(head: &str) -> String {
    reply(&format!("{head}\r\nContent-Type: text/html"), "<html>")
}

#[track_caller]
fn assert_blames_no_service(run: &Run, message: &str) {
    run.fails_with(message);
    for untrue in ["not a Sokoban service", "sokoban-server"] {
        assert!(!run.stderr.contains(untrue), "{run:#?}");
    }
}

#[test]
fn each_page_of_a_proxy_is_explained() {
    for (head, message) in PAGES {
        let mock = Mock::replying(&[page(head)]);
        let run = User::new().run(&["upload", "corridor", "--server", &mock.url]);
        assert_blames_no_service(&run, message);
    }
}

#[test]
fn the_saved_copy_is_played_and_kept_whatever_a_proxy_answers() {
    let pages = PAGES.map(|(head, message)| (page(head), message));
    let others = [
        (page("404 Not Found"), "it answered 404"),
        (
            reply("404 Not Found", json!({"code": "NoRoute"})),
            "NoRoute",
        ),
    ];
    for (answer, message) in pages.into_iter().chain(others) {
        let (user, mock) = (
            User::new(),
            Mock::replying(&[reply("200 OK", stored_map()), answer]),
        );
        let client = Client::new(&mock.url)
            .unwrap()
            .with_storage(&user.path("kept"));
        client.map_to_play(7).unwrap();
        let notice = client.map_to_play(7).unwrap().notice.unwrap();
        assert!(
            notice.contains("saved copy") && notice.contains(message),
            "{notice}"
        );
    }
}

#[test]
fn a_proxy_that_opens_no_tunnel_is_named() {
    let (user, service) = (User::new(), Mock::replying(&[]));
    for (answer, message) in [
        (page("407 Proxy Authentication Required"), "NAME:PASSWORD@"),
        (page("429 Too Many Requests"), "too many requests"),
        (page("405 Method Not Allowed"), "opened no connection"),
        (String::new(), "proxy"),
    ] {
        let proxy = Mock::replying(&[answer]);
        let mut command = user.command(&["download", "1", "--server", &service.as_if_remote()]);
        assert_blames_no_service(&Run::of(command.env("http_proxy", &proxy.url)), message);
    }
}

#[test]
fn a_proxy_that_hangs_up_on_a_large_file_is_still_heard() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let client = Client::new(&listener.local_addr().unwrap().to_string()).unwrap();
    thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        let lines = BufReader::new(&stream).lines().map(Result::unwrap);
        lines.take_while(|line| !line.is_empty()).for_each(drop);
        stream.write_all(page("413 Content Too Large").as_bytes())
    });
    let error = client.import(&vec![b'#'; 8 << 20], None).unwrap_err();
    assert!(error.to_string().contains("raise its limit"), "{error}");
}
