//! Wins that the service could not take at once.

use std::io;
use std::net::{Shutdown, TcpListener, TcpStream};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::json;
use sokoban_client::{By, Client, NewMap};
use sokoban_testkit::Server;

use crate::*;

/// A player who is logged in to a service that holds the corridor as map 1, through a line that
/// can be cut.
struct Player {
    server: Server,
    home: Home,
    url: String,
    is_cut: Arc<AtomicBool>,
}

impl Player {
    fn new() -> Self {
        let server = Server::start(env!("CARGO_BIN_EXE_sokoban-server"));
        let client = Client::new(server.url()).unwrap();
        client.upload(&NewMap::new(CORRIDOR)).unwrap();
        let is_cut = Arc::<AtomicBool>::default();
        let url = relay(server.url(), is_cut.clone());
        let home = Home::with_map("");
        let args = ["register", "player", "--server", &url];
        let register = home.command(env!("CARGO_BIN_EXE_sokoban"), &args);
        assert!(run_with_keys(register, "long enough\n").status.success());
        Self {
            server,
            home,
            url,
            is_cut,
        }
    }

    /// Plays map 1, and gives what the game says on stderr.
    fn play(&self, keys: &str) -> String {
        let game = self.home.game(&["--remote", "1", "--server", &self.url]);
        String::from_utf8(run_with_keys(game, keys).stderr).unwrap()
    }

    fn folder(&self) -> PathBuf {
        self.home.0.path().join("my_sokoban/unsent")
    }

    fn unsent(&self) -> Vec<String> {
        let files = fs::read_dir(self.folder()).into_iter().flatten().flatten();
        let names = files.map(|file| file.file_name().into_string().unwrap());
        let mut names: Vec<_> = names.filter(|name| name.ends_with(".json")).collect();
        names.sort();
        names
    }

    #[track_caller]
    fn wait_for_unsent(&self, files: usize) {
        let start = Instant::now();
        while self.unsent().len() != files {
            assert!(start.elapsed().as_secs() < 60, "{:?}", self.unsent());
            thread::sleep(Duration::from_millis(10));
        }
    }

    /// Each name on the leaderboard of map 1, with its moves.
    fn records(&self) -> Vec<(String, u64)> {
        let client = Client::new(self.server.url()).unwrap();
        let lines = client.leaderboard(Some(1), By::Moves, None).unwrap().items;
        lines
            .into_iter()
            .map(|line| (line.user, line.moves))
            .collect()
    }
}

/// Another address for the service, which drops each connection while `is_cut`.
fn relay(service: &str, is_cut: Arc<AtomicBool>) -> String {
    let service = service.trim_start_matches("http://").to_owned();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let pass_on = |mut from: TcpStream, mut to: TcpStream| {
        thread::spawn(move || {
            let _ = io::copy(&mut from, &mut to);
            let _ = to.shutdown(Shutdown::Both);
        });
    };
    thread::spawn(move || {
        for near in listener.incoming().flatten() {
            if !is_cut.load(Ordering::SeqCst)
                && let Ok(far) = TcpStream::connect(&service)
            {
                pass_on(near.try_clone().unwrap(), far.try_clone().unwrap());
                pass_on(far, near);
            }
        }
    });
    url
}

#[test]
fn a_win_on_a_saved_copy_is_sent_when_the_service_is_back() {
    let player = Player::new();
    player.play("q");
    player.is_cut.store(true, Ordering::SeqCst);
    player.play(&RIGHT.repeat(2));
    player.wait_for_unsent(1);
    assert!(!player.play("q").contains("earlier win"));
    assert_eq!(player.records(), []);

    player.is_cut.store(false, Ordering::SeqCst);
    player.play("q");
    player.wait_for_unsent(0);
    assert_eq!(player.records(), [("player".to_owned(), 2)]);
}

#[test]
fn a_win_after_a_hint_in_the_full_game_waits_and_is_sent_as_assisted() {
    let player = Player::new();
    player.play("q");
    fs::write(player.home.0.path().join("copy"), CORRIDOR).unwrap();
    let mut pty = Pty::spawn(&player.home.game(&["--collection", "copy"]), 80, 24);
    pty.wait_for("moves 0");
    pty.send("?");
    pty.wait_for("to do it");
    pty.send("q");
    pty.wait_for_exit();
    player.is_cut.store(true, Ordering::SeqCst);
    player.play(&RIGHT.repeat(2));
    player.wait_for_unsent(1);
    player.is_cut.store(false, Ordering::SeqCst);
    player.play("q");
    player.wait_for_unsent(0);
    let client = Client::new(player.server.url()).unwrap();
    assert!(client.leaderboard(Some(1), By::Moves, None).unwrap().items[0].assisted);
}

#[test]
fn a_win_under_one_token_is_not_sent_under_another() {
    let player = Player::new();
    let [winner, other] = ["winner", "other"].map(|name| {
        let agent = ureq::Agent::config_builder()
            .proxy(None)
            .build()
            .new_agent();
        let body = json!({"name": name, "password": "long enough"}).to_string();
        let reply = agent
            .post(format!("{}/api/v1/users", player.url))
            .send(body);
        let text = reply.unwrap().into_body().read_to_string().unwrap();
        let login: serde_json::Value = serde_json::from_str(&text).unwrap();
        login["token"].as_str().unwrap().to_owned()
    });
    let play = |token: &str, keys: &str| {
        let mut game = player
            .home
            .game(&["--remote", "1", "--server", &player.url]);
        game.env("SOKOBAN_TOKEN", token);
        String::from_utf8(run_with_keys(game, keys).stderr).unwrap()
    };
    play(&winner, "q");
    player.is_cut.store(true, Ordering::SeqCst);
    play(&winner, &RIGHT.repeat(2));
    player.wait_for_unsent(1);
    let file = fs::read_to_string(player.folder().join(&player.unsent()[0])).unwrap();
    assert!(!file.contains(&winner));

    player.is_cut.store(false, Ordering::SeqCst);
    assert!(!play(&other, "q").contains("earlier win"));
    play(&winner, "q");
    player.wait_for_unsent(0);
    assert_eq!(player.records(), [("winner".to_owned(), 2)]);
}

#[test]
fn the_online_list_sends_only_this_players_wins_and_drops_those_that_are_refused() {
    let player = Player::new();
    fs::create_dir_all(player.folder()).unwrap();
    let url = player.url.as_str();
    for (name, version, server, user, map, solution) in [
        ("taken", 1, url, "player", 1, "lrRR"),
        ("no-win", 1, url, "player", 1, "R"),
        ("deleted-map", 1, url, "player", 99, "RR"),
        ("newer", 3, url, "player", 1, "RR"),
        ("other-service", 1, player.server.url(), "player", 1, "RR"),
        ("other-user", 1, url, "rival", 1, "RR"),
    ] {
        let win = json!({
            "version": version, "server": server, "user": user, "map": map, "solution": solution,
        });
        let file = player.folder().join(format!("{name}.json"));
        fs::write(file, win.to_string()).unwrap();
    }
    fs::write(player.folder().join("damaged.json"), "{").unwrap();

    let mut pty = player.home.menu(&["--server", url]);
    pty.click("Online");
    pty.wait_for("Sent 1 earlier win");
    let left = ["damaged", "newer", "other-service", "other-user"];
    assert_eq!(player.unsent(), left.map(|name| format!("{name}.json")));
    assert_eq!(player.records(), [("player".to_owned(), 4)]);
}

#[test]
fn a_win_on_a_private_map_keeps_its_key_and_outlasts_a_new_link() {
    let player = Player::new();
    let storage = TempDir::new().unwrap();
    let owner = Client::new(player.server.url()).unwrap();
    let owner = owner.with_storage(storage.path()).uploading_privately();
    let key = owner
        .upload(&NewMap::new(CORRIDOR))
        .unwrap()
        .share_key
        .unwrap();
    let play = |map: &str, keys: &str| {
        let game = player
            .home
            .game(&["--remote", map, "--server", &player.url]);
        run_with_keys(game, keys).status.code()
    };
    let link = |key| format!("{}/maps/2?key={key}", player.url);
    let players = || owner.map(2).unwrap().solved_by;
    assert_eq!(play("2", "q"), Some(84));
    assert_eq!(play(&link(key), "q"), Some(2));

    player.is_cut.store(true, Ordering::SeqCst);
    assert_eq!(play("2", &RIGHT.repeat(2)), Some(0));
    player.wait_for_unsent(1);
    let new_key = owner.replace_key_of_map(2).unwrap().share_key.unwrap();
    player.is_cut.store(false, Ordering::SeqCst);
    let resend = ["--send-win", "--remote", "1", "--server", &player.url];
    assert!(
        run_with_keys(player.home.game(&resend), "")
            .status
            .success()
    );
    assert_eq!((player.unsent().len(), players()), (1, 0));

    play(&link(new_key), "q");
    player.wait_for_unsent(0);
    assert_eq!(players(), 1);
}
