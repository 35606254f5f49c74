//! Logged-in play, and play while the service is down.

use std::io::{Read, Write};
use std::net::TcpListener;

use sokoban_client::{By, Client, NewMap};
use sokoban_engine::Draft;
use sokoban_testkit::Server;

use crate::*;

/// A service with two maps, of which the corridor has id 1, and a home that is logged in to it.
pub(crate) fn logged_in() -> (Server, Client, Home) {
    let server = Server::start(env!("CARGO_BIN_EXE_sokoban-server"));
    let client = Client::new(server.url()).unwrap();
    for (title, grid) in [
        ("Short haul", CORRIDOR),
        ("Quick job", "#####\n#PXO#\n#####\n"),
    ] {
        let mut map = NewMap::new(grid);
        map.title = Some(title.to_owned());
        client.upload(&map).unwrap();
    }
    let home = Home::with_map("");
    let args = ["register", "player", "--server", server.url()];
    let output = run_with_keys(
        home.command(env!("CARGO_BIN_EXE_sokoban"), &args),
        "long enough\n",
    );
    assert!(output.status.success(), "{output:?}");
    (server, client, home)
}

#[test]
fn an_online_win_shows_its_rank_asks_for_stars_and_plays_again_offline() {
    let (mut server, client, home) = logged_in();
    let mut pty = home.menu(&["--server", server.url()]);
    pty.click("Online");
    pty.wait_for("Quick job");
    pty.send("haul");
    pty.wait_until("one result", |pty| !pty.text().contains("Quick job"));
    pty.click("Short haul");
    pty.wait_for("moves 0");
    pty.send([RIGHT, RIGHT].concat());
    pty.wait_for("Online rank 1 of 1");
    pty.send("4");
    pty.wait_for("The average is now 4.0");
    assert_eq!(client.map(1).unwrap().rating.average, Some(4.0));

    server.kill();
    pty.click("Esc back");
    pty.click("reload");
    pty.wait_for("Cause: cannot reach the service");
    pty.send("\r");
    pty.click("Short haul");
    pty.send([RIGHT, RIGHT].concat());
    pty.wait_for("Not sent yet, but kept");
}

#[test]
fn a_covered_map_is_listed_credited_ranked_replayed_and_kept_for_offline() {
    let (mut server, _, home) = logged_in();
    let url = server.url().to_owned();
    // Without its list this is a valid map too, and two pushes do not win it.
    let level = Draft::from_text("########\n#+X O*O#\n########");
    let mut map = NewMap::from_level(&level.to_level().unwrap());
    (map.title, map.designer) = (Some("Shelf".into()), Some("a colleague".into()));
    let storage = TempDir::new().unwrap();
    let mut client = Client::new(&url).unwrap().with_storage(storage.path());
    client.register("publisher", "long enough").unwrap();
    client.upload(&map).unwrap();
    let credit = "by a colleague, uploaded by publisher";

    let mut pty = Pty::spawn(&home.game(&["--menu", "--server", &url]), 100, 24);
    pty.click("Online");
    pty.wait_for(credit);
    pty.click("Shelf");
    pty.wait_for(&format!("Shelf {credit}"));
    pty.send(RIGHT.repeat(2));
    pty.wait_for("Online rank 1 of 1");
    pty.click("Watch a replay");
    pty.click("Your best");
    pty.wait_for("move 2/2");
    pty.wait_for("solved");
    pty.send("q");
    pty.wait_for_exit();

    let remote = ["--remote", "3", "--server", &url];
    let replay = || home.game(&[&remote[..], &["--replay", "RR"]].concat());
    assert_eq!(run_with_keys(replay(), "").status.code(), Some(0));
    server.kill();
    assert_eq!(run_with_keys(replay(), "").status.code(), Some(0));
    let mut pty = Pty::spawn(&home.game(&remote), 100, 24);
    pty.wait_for(&format!("Shelf (map 3, offline copy) {credit}"));
    pty.send(RIGHT.repeat(2));
    assert_eq!(pty.wait_for_exit().code(), Some(0));

    let mut pty = home.menu(&["--server", &url]);
    pty.click("choose a map");
    pty.click("Played before");
    pty.wait_for(credit);
}

#[test]
fn a_remote_win_is_submitted_and_its_map_outlives_the_service() {
    let (mut server, client, home) = logged_in();
    let url = server.url().to_owned();
    let win = || {
        run_with_keys(
            home.game(&["--remote", "1", "--server", &url]),
            &RIGHT.repeat(2),
        )
    };
    assert_eq!(win().status.code(), Some(0));
    let start = std::time::Instant::now();
    let records = || client.leaderboard(Some(1), By::Pushes, None).unwrap().items;
    while records().is_empty() {
        assert!(start.elapsed().as_secs() < 60, "the win never arrived");
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    assert_eq!(
        (records()[0].user.as_str(), records()[0].pushes),
        ("player", 2)
    );

    server.kill();
    let offline = win();
    assert_eq!(offline.status.code(), Some(0));
    assert!(
        String::from_utf8(offline.stderr)
            .unwrap()
            .contains("saved copy")
    );
}

#[test]
fn a_service_that_never_answers_a_win_holds_up_neither_the_exit_nor_the_sending() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let map = serde_json::json!({
        "id": 1, "title": "Short haul", "grid": CORRIDOR, "width": 10, "height": 3, "boxes": 1,
        "verification": {"status": "solvable"},
    });
    let service = std::thread::spawn(move || {
        let read_until = |end: &str| {
            let (mut stream, mut request) = (listener.accept().unwrap().0, Vec::new());
            while !request.ends_with(end.as_bytes()) {
                let mut byte = [0];
                stream.read_exact(&mut byte).unwrap();
                request.extend(byte);
            }
            stream
        };
        let head = "HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nConnection: close";
        write!(read_until("\r\n\r\n"), "{head}\r\n\r\n{map}").unwrap();
        read_until(r#""RR"}"#)
    });
    let home = Home::with_map("");
    let mut command = home.game(&["--remote", "1", "--server", &url]);
    command.env("SOKOBAN_TOKEN", "secret");
    let output = run_with_keys(command, &RIGHT.repeat(2));
    assert_eq!(output.status.code(), Some(0));
    assert!(
        String::from_utf8(output.stderr)
            .unwrap()
            .contains("in the background")
    );
    service.join().unwrap();
}
