//! Logins, and the commands that need one, against the real service.

use std::fs;
use std::path::PathBuf;

use serde_json::json;
use sokoban_client::{By, Client};
use sokoban_testkit::{Pty, Server};

use crate::collections::SET;
use crate::mock::{Mock, reply, stored_map};
use crate::user::{Run, User};

const PASSWORD: &str = "open sesame";

fn server() -> Server {
    let flags = ["--no-starter-maps", "--no-rate-limit"];
    Server::start_with(env!("CARGO_BIN_EXE_sokoban-server"), &flags)
}

/// A user whose commands go to one service.
struct Member<'a> {
    user: User,
    url: &'a str,
}

impl<'a> Member<'a> {
    fn visitor(url: &'a str) -> Self {
        Self {
            user: User::new(),
            url,
        }
    }

    fn registered(url: &'a str, name: &str) -> Self {
        let member = Self::visitor(url);
        member.sign_in("register", name, PASSWORD).exits(0);
        member
    }

    fn sign_in(&self, command: &str, name: &str, password: &str) -> Run {
        let args = [command, name, "--server", self.url];
        self.user.run_with_input(&args, &format!("{password}\r\n"))
    }

    fn run(&self, args: &[&str]) -> Run {
        self.user.run(&[args, &["--server", self.url]].concat())
    }

    fn data(&self) -> PathBuf {
        self.user.path(".local/share/my_sokoban")
    }

    fn login_file(&self) -> PathBuf {
        let mut services = fs::read_dir(self.data().join("services")).unwrap();
        services.next().unwrap().unwrap().path().join("login.json")
    }
}

#[test]
fn a_login_lasts_until_logout_revokes_it() {
    let server = server();
    let author = Member::registered(server.url(), "author");
    assert_eq!(
        author.run(&["upload", "corridor", "--json"]).json()["author"],
        "author"
    );
    let stored = fs::read_to_string(author.login_file()).unwrap();
    assert!(!stored.contains(PASSWORD));
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let mode = fs::metadata(author.login_file())
            .unwrap()
            .permissions()
            .mode();
        assert_eq!(mode & 0o777, 0o600);
    }

    author.run(&["logout"]).exits(0).prints("logged author out");
    author.run(&["logout"]).exits(0).prints("not logged in");
    author.run(&["delete", "1"]).fails_with("sokoban login");
    // The old token no longer writes, and does not get in the way of reading.
    fs::write(author.login_file(), stored).unwrap();
    author.run(&["delete", "1"]).fails_with("no longer valid");
    author.run(&["search"]).exits(0).prints("corridor");

    author
        .sign_in("login", "author", "not the password")
        .fails_with("[invalid_credentials]");
    author
        .sign_in("register", "author", PASSWORD)
        .fails_with("[name_taken]");
    author
        .sign_in("login", "author", "")
        .fails_with("no password");
    author.sign_in("login", "author", PASSWORD).exits(0);
    author.run(&["delete", "1"]).exits(0);

    let laptop = Member::visitor(server.url());
    laptop
        .run(&["login", "author", "--password", PASSWORD])
        .exits(0);
    laptop.run(&["logout", "--everywhere"]).exits(0);
    author
        .run(&["upload", "room"])
        .fails_with("no longer valid");
}

#[test]
fn a_terminal_never_shows_the_password() {
    let (user, server) = (User::new(), server());
    let mut terminal = Pty::spawn(
        &user.command(&["register", "--server", server.url()]),
        80,
        24,
    );
    terminal.wait_for("Name:");
    terminal.send("author\r");
    for prompt in ["Password:", "again:"] {
        terminal.wait_for(prompt);
        terminal.wait_until("echo to be off", |terminal| !terminal.is_restored());
        terminal.send(format!("{PASSWORD}\r"));
    }
    assert!(terminal.wait_for_exit().success() && terminal.is_restored());
    assert!(terminal.text().contains("logged in as author") && !terminal.text().contains("sesame"));
}

#[test]
fn a_stored_token_goes_only_to_its_own_service_and_the_variable_overrides_it() {
    let (login, map) = (
        json!({"name": "author", "token": "stored"}),
        reply("200 OK", stored_map()),
    );
    let own = Mock::replying(&[reply("201 Created", login), map.clone(), map.clone()]);
    let other = Mock::replying(&[map]);
    let author = Member::registered(&own.url, "author");
    own.requests.recv().unwrap();
    for (mock, variable, sent) in [
        (&own, "", Some("stored")),
        (&own, "given", Some("given")),
        (&other, "", None),
    ] {
        let mut command = author
            .user
            .command(&["download", "7", "--server", &mock.url]);
        Run::of(command.env("SOKOBAN_TOKEN", variable)).exits(0);
        let request = mock.requests.recv().unwrap();
        assert_eq!(
            request
                .lines()
                .find_map(|line| line.strip_prefix("authorization: Bearer ")),
            sent
        );
    }

    fs::write(author.login_file(), "{").unwrap();
    author
        .run(&["upload", "room"])
        .fails_with("login.json is damaged");
    author.run(&["logout"]).exits(0);
    assert!(!author.login_file().exists());
}

#[test]
fn logout_forgets_the_token_even_if_the_service_is_down() {
    let mock = Mock::replying(&[reply(
        "201 Created",
        json!({"name": "author", "token": "t"}),
    )]);
    let author = Member::registered(&mock.url, "author");
    author.run(&["logout"]).exits(0).warns("could not revoke");
    assert!(!author.login_file().exists());
}

#[test]
fn an_upload_without_a_login_stays_its_makers() {
    let server = server();
    let [maker, stranger] = [(); 2].map(|()| Member::visitor(server.url()));
    maker
        .run(&["upload", "corridor", "--tag", "old"])
        .prints("edit token, kept here");
    stranger.run(&["edit", "1", "--title", "Mine"]).exits(84);
    maker.sign_in("register", "author", PASSWORD).exits(0);
    maker
        .run(&["edit", "1", "--title", "Hall", "--tag", ""])
        .exits(0);
    let map = stranger.run(&["search", "--json"]).json();
    assert_eq!((&map["title"], &map["tags"]), (&json!("Hall"), &json!([])));
    maker.run(&["delete", "1"]).exits(0);
    stranger.run(&["search"]).exits(0).warns("no map matches");
}

#[test]
fn maps_are_found_rated_and_won() {
    let server = server();
    let [author, player] = ["author", "player"].map(|name| Member::registered(server.url(), name));
    author
        .run(&[
            "upload",
            "corridor",
            "--title",
            "Été & co",
            "--tag",
            "short",
        ])
        .exits(0);
    author.run(&["upload", "cornered"]).exits(0);
    author.run(&["rate", "1", "5"]).fails_with("[own_map]");
    player.run(&["rate", "1", "6"]).fails_with("1..=5");
    player
        .run(&["rate", "9", "5"])
        .fails_with("no map with that id");
    player
        .run(&["rate", "1", "4", "--comment", "Neat"])
        .prints("averages 4.0 from 1 rating");
    let found = |flags: &[&str]| {
        let maps = player
            .run(&[&["search", "--json"], flags].concat())
            .exits(0)
            .json_lines();
        maps.iter()
            .map(|map| map["id"].as_u64().unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(found(&["--author", "author"]), [2, 1]);
    assert_eq!(found(&["--status", "unsolvable"]), [2]);
    for flags in [
        &["ete", "&", "CO"][..],
        &["--tag", "short"],
        &["--min-rating", "3.5"],
        &["--min-difficulty", "0", "--max-difficulty", "100"],
        &["--sort", "top", "--limit", "1"],
    ] {
        assert_eq!(found(flags), [1], "{flags:?}");
    }
    player.run(&["search"]).prints("4.0 (1)");
    player.run(&["rate", "1", "--remove"]).exits(0);
    assert!(found(&["--min-rating", "1"]).is_empty());

    let game = Client::new(server.url())
        .unwrap()
        .with_storage(&player.data());
    let best = game.best_solution(1).unwrap().unwrap();
    assert_eq!((best.pushes(), game.best_solution(2).unwrap()), (2, None));
    let submitted = game.submit_solution(1, &best).unwrap();
    assert_eq!(
        submitted.to_string(),
        "New record (assisted): rank 1 of 1 by pushes, 1 by moves"
    );
    for (map, solved) in [(Some(1), None), (None, Some(1))] {
        let record = &game.leaderboard(map, By::Moves, None).unwrap().items[0];
        assert_eq!(
            (&*record.user, record.moves, record.solved),
            ("player", 2, solved)
        );
    }
}

#[test]
fn search_follows_the_cursor_up_to_its_limit() {
    let page = |cursor| {
        reply(
            "200 OK",
            json!({"items": [stored_map(), stored_map()], "next_cursor": cursor}),
        )
    };
    let mock = Mock::replying(&[page("a&b"), page("c")]);
    let run = Member::visitor(&mock.url).run(&["search", "--limit", "3", "--json"]);
    assert_eq!(run.exits(0).warns("raise --limit").json_lines().len(), 3);
    let second = mock.requests.iter().nth(1).unwrap();
    assert!(
        second.contains("cursor=a%26b") && second.contains("limit=1"),
        "{second}"
    );
}

#[test]
fn a_whole_collection_goes_up_with_a_report_of_each_level() {
    let server = server();
    let author = Member::visitor(server.url());
    author.user.write("set", SET);
    author
        .run(&["upload", "--collection", "set"])
        .fails_with("sokoban login");
    author.sign_in("register", "author", PASSWORD).exits(0);
    author
        .run(&["upload", "--collection", "set"])
        .exits(0)
        .prints("level 3 (Ramp): stored as map 2")
        .prints("collection 1: 3 levels stored, 1 skipped")
        .prints("level 4 (Done): stored as map 3")
        .warns("level 2 ")
        .leaves_the_terminal_alone();
    let again = author
        .run(&["upload", "--collection", "set", "--json"])
        .json();
    assert_eq!(again["skipped"][0]["existing_id"], 1);
}
