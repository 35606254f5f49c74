//! Slow, silent and numerous clients, which must hold nobody else up.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};

use sokoban_testkit::Server;

use crate::support::*;

fn connect(server: &Server) -> TcpStream {
    let stream = TcpStream::connect(server.url().trim_start_matches("http://")).unwrap();
    stream.set_read_timeout(Some(DEADLINE)).unwrap();
    stream
}

fn send(server: &Server, text: &str) -> TcpStream {
    let mut stream = connect(server);
    stream.write_all(text.as_bytes()).unwrap();
    stream
}

/// Reads the reply's status and no more.
fn status(stream: &mut TcpStream) -> u16 {
    let mut line = *b"HTTP/1.1 000";
    stream.read_exact(&mut line).unwrap();
    String::from_utf8_lossy(&line[9..]).parse().unwrap()
}

#[track_caller]
fn wait_until_all_are_closed(server: &Server) {
    let metrics = || request("GET", &format!("{}/metrics", server.url()), &[], b"").text;
    wait_until(|| metrics().contains("sokoban_connections 1\n"));
}

fn largest_map() -> String {
    let rows = ["PXO"].into_iter().chain([""; 254]);
    rows.map(|row| format!("{row:#<255}\n")).collect()
}

/// A service that takes a request's client from its `X-Forwarded-For`.
fn behind_a_proxy() -> Server {
    let flags = "--workers 0 --no-starter-maps --trusted-proxy 127.0.0.1 --timeout-seconds 600";
    Server::start_public(BINARY, &flags.split(' ').collect::<Vec<_>>())
}

#[test]
fn slow_clients_are_dropped_and_hold_nobody_up() {
    let server = Server::start_with(BINARY, &["--workers", "0", "--timeout-seconds", "1"]);
    server.upload(&largest_map());
    let cases = [
        ("", ""),
        ("GET /healthz HTTP/1.1\r\nHost:", ""),
        ("GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n", "200 OK"),
        (
            "POST /api/v1/maps HTTP/1.1\r\nHost: test\r\nContent-Length: 9\r\n\r\nPX",
            r#""code":"timeout""#,
        ),
    ];
    let streams = cases.map(|(sent, _)| send(&server, sent));
    let _never_reads = send(
        &server,
        &"GET /api/v1/maps/1/raw HTTP/1.1\r\nHost: test\r\n\r\n".repeat(400),
    );
    server.get("/maps/1").json(200);
    for (mut stream, (_, expected)) in streams.into_iter().zip(cases) {
        let mut reply = String::new();
        stream
            .read_to_string(&mut reply)
            .expect("the service hangs up");
        assert!(reply.contains(expected), "{reply}");
    }
    wait_until_all_are_closed(&server);
}

#[test]
fn a_trickle_buys_no_time() {
    let server = Server::start_with(BINARY, &["--workers", "0", "--timeout-seconds", "1"]);
    for start in [
        "GET /healthz HTTP/1.1\r\nHost: ",
        "POST /api/v1/maps HTTP/1.1\r\nHost: test\r\nContent-Length: 99999\r\n\r\n",
        "POST /nowhere HTTP/1.1\r\nHost: test\r\nContent-Length: 99999\r\n\r\n",
    ] {
        let stream = send(&server, start);
        wait_until(|| (&stream).write_all(b"x").is_err());
    }
}

/// Sends, closes the sending side as `nc` does, and reads all that comes.
fn exchange(server: &Server, text: &str) -> String {
    let mut stream = send(server, text);
    stream.shutdown(Shutdown::Write).unwrap();
    let mut reply = String::new();
    stream.read_to_string(&mut reply).unwrap();
    reply
}

#[test]
fn a_client_that_half_closes_gets_its_reply_and_leaves_nothing_behind() {
    let server = behind_a_proxy();
    let upload = |length| {
        format!("POST /api/v1/maps HTTP/1.1\r\nHost: test\r\nContent-Length: {length}\r\n\r\nPXO\n")
    };
    assert!(exchange(&server, &upload(9)).contains("the body was cut short"));
    assert!(exchange(&server, &upload(4)).contains(r#"{"id":1,"#));
    let wait = "GET /api/v1/maps/1/verification?wait=0.2 HTTP/1.1\r\nHost: test\r\n\r\n";
    assert!(exchange(&server, wait).contains(r#""status":"queued""#));
    assert_eq!(exchange(&server, "GET /healthz HTTP/1.1\r\nHost:"), "");
    wait_until_all_are_closed(&server);
}

#[test]
fn a_reply_that_can_have_no_body_states_no_length() {
    let server = without_workers();
    let token = register(&server, "builder").token;
    server.upload(TWO_PUSHES);
    let mut cases = vec![(
        "DELETE /api/v1/tokens".to_owned(),
        format!("Authorization: Bearer {token}"),
        "204",
    )];
    cases.push((
        "HEAD /".to_owned(),
        "Accept-Encoding: gzip".to_owned(),
        "200",
    ));
    for method in ["GET", "HEAD"] {
        for path in [
            "/",
            "/css/base.css",
            "/api/v1/maps/1",
            "/api/v1/maps/1/raw",
            "/api/v1/openapi.json",
        ] {
            cases.push((
                format!("{method} {path}"),
                "If-None-Match: *".to_owned(),
                "304",
            ));
        }
    }
    for (line, header, status) in cases {
        let reply = exchange(
            &server,
            &format!("{line} HTTP/1.1\r\nHost: test\r\n{header}\r\n\r\n"),
        );
        assert_eq!(&reply[9..12], status, "{line}");
        assert!(
            !reply.contains("content-length") && !reply.contains("transfer-encoding"),
            "{line}: {reply}"
        );
    }
}

#[test]
fn waiting_for_verdicts_takes_no_turn_from_others() {
    let server = without_workers();
    server.upload(TWO_PUSHES);
    let wait = "GET /api/v1/maps/1/verification?wait=30 HTTP/1.1\r\nHost: test\r\n\r\n";
    let waiters: Vec<_> = (0..100).map(|_| send(&server, wait)).collect();
    register(&server, "builder").submit(1, "RR").json(201);
    for mut waiter in waiters {
        let mut reply = [0; 1024];
        let length = waiter.read(&mut reply).unwrap();
        assert!(String::from_utf8_lossy(&reply[..length]).contains("solvable"));
    }
}

#[test]
fn one_address_gets_256_connections() {
    let server = Server::start_public(BINARY, &["--workers", "0"]);
    let ask = |stream: &mut TcpStream| {
        let _ = stream.write_all(b"GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n");
        stream.read_exact(&mut [0]).is_ok()
    };
    let mut streams: Vec<_> = (0..257).map(|_| connect(&server)).collect();
    assert!(!ask(&mut streams[256]) && ask(&mut streams[255]));
    drop(streams);
    wait_until(|| ask(&mut connect(&server)));
}

#[test]
fn slow_bodies_hold_16_mib_each_and_40_in_all_and_others_still_upload() {
    let server = behind_a_proxy();
    let token = register(&server, "builder").token;
    let start = |client: u8| {
        let mut stream = send(
            &server,
            &format!(
                "POST /api/v1/imports HTTP/1.1\r\nHost: test\r\nX-Forwarded-For: 192.0.2.{client}\r\n\
             Authorization: Bearer {token}\r\nContent-Length: 8388608\r\nExpect: 100-continue\r\n\r\n"
            ),
        );
        (status(&mut stream), stream)
    };
    let started = [1, 1, 1, 2, 2, 3, 4].map(start);
    let statuses = started.each_ref().map(|(status, _)| *status);
    assert_eq!(statuses, [100, 100, 503, 100, 100, 100, 503]);
    server.upload(&largest_map());
    server.get("/maps/1").json(200);
    drop(started);
    wait_until_all_are_closed(&server);
    assert_eq!(start(1).0, 100);
}

#[test]
fn a_slow_reader_holds_one_large_reply_and_others_still_read() {
    let server = behind_a_proxy();
    // More than the sockets hold.
    store_a_long_description(&server, 14 << 20);
    let start = |client: u8| {
        let mut stream = send(
            &server,
            &format!(
                "GET /api/v1/maps HTTP/1.1\r\nHost: test\r\n\
             X-Forwarded-For: 192.0.2.{client}\r\n\r\n"
            ),
        );
        (status(&mut stream), stream)
    };
    let started = [1, 1, 2].map(start);
    assert_eq!(
        started.each_ref().map(|(status, _)| *status),
        [200, 503, 200]
    );
    drop(started);
    wait_until_all_are_closed(&server);
    assert_eq!(start(1).0, 200);
}

/// hyper looks at the size only after a read, so the limit is not exact.
#[test]
fn a_head_of_32_kib_is_taken_and_an_endless_one_is_not() {
    let server = behind_a_proxy();
    let start = "GET /healthz HTTP/1.1\r\nHost: ";
    let head = format!("{start:x<32764}\r\n\r\n");
    assert_eq!(status(&mut send(&server, &head)), 200);
    let mut endless = send(&server, start);
    let taken = (0..1024).position(|_| endless.write_all(&[b'x'; 32 << 10]).is_err());
    assert!(taken.is_some());
}
