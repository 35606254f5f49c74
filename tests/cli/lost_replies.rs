//! A guest's upload that reaches the service, whose reply does not reach the guest.

use std::io::{BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;

use sokoban_testkit::Server;

use crate::mock::read_request;
use crate::user::User;

/// A service, and the address of a relay to it that drops the first `lost` replies.
fn losing(lost: usize) -> (Server, String) {
    let server = Server::start_with(env!("CARGO_BIN_EXE_sokoban-server"), &["--workers", "0"]);
    let target = server.url().trim_start_matches("http://").to_owned();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for (index, mut client) in listener.incoming().flatten().enumerate() {
            let request = read_request(BufReader::new(&client));
            let request = request.replacen("\r\n", "\r\nconnection: close\r\n", 1);
            let (mut service, mut reply) = (TcpStream::connect(&target).unwrap(), Vec::new());
            service.write_all(request.as_bytes()).unwrap();
            service.read_to_end(&mut reply).unwrap();
            if index >= lost {
                client.write_all(&reply).unwrap();
            }
        }
    });
    (server, url)
}

#[test]
fn the_guest_gets_the_edit_token_in_the_end() {
    let upload = ["upload", "corridor", "--wait", "0"];
    let retitled = [&upload[..], &["--title", "Dock"]].concat();
    for (lost, again, says) in [
        (1, None, "stored as map 1"),
        (2, Some(&upload[..]), "stored as map 1"),
        (2, Some(&retitled[..]), "Its edit token is kept here"),
    ] {
        let (user, (_server, url)) = (User::new(), losing(lost));
        let run = |args: &[&str]| user.run(&[args, &["--server", &url]].concat());
        let mut last = run(&upload);
        if let Some(again) = again {
            last.fails_with("cannot reach");
            last = run(again);
        }
        assert!(format!("{last:?}").contains(says), "{last:#?}");
        run(&["edit", "1", "--title", "Mine"]).exits(0);
        run(&upload).fails_with("already stored as map 1");
    }
}
