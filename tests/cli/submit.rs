//! `sokoban submit`.

use serde_json::json;
use sokoban_client::{By, Client};
use sokoban_testkit::Server;

use crate::mock::{Mock, reply};
use crate::user::{Run, User};

const CORRIDOR_UPRIGHT: &str = "###\n#@#\n#$#\n# #\n#.#\n###\n";

struct Player {
    user: User,
    server: Server,
}

impl Player {
    /// Logged in to a service with its rate limits, where map 1 is the corridor.
    fn new() -> Self {
        let program = env!("CARGO_BIN_EXE_sokoban-server");
        let flags = ["--workers", "0", "--no-starter-maps"];
        let player = Self {
            user: User::new(),
            server: Server::start_public(program, &flags),
        };
        let register = ["register", "player", "--password", "open sesame"];
        player.run(&register).exits(0);
        player.run(&["upload", "corridor", "--wait", "0"]).exits(0);
        player
    }

    fn run(&self, args: &[&str]) -> Run {
        self.user
            .run(&[args, &["--server", self.server.url()]].concat())
    }
}

fn submit_to_mock(mock: &Mock) -> Run {
    let user = User::new();
    user.write("mine.sok", format!("{CORRIDOR_UPRIGHT}\nSolution\nDD\n"));
    let mut command = user.command(&["submit", "mine.sok", "--server", &mock.url]);
    Run::of(command.env("SOKOBAN_TOKEN", "token"))
}

#[test]
fn one_solution_is_text_or_a_file() {
    let player = Player::new();
    player
        .run(&["submit", "1", "rl2r"])
        .exits(0)
        .prints("map 1, 2 pushes, 4 moves. New record: rank 1 of 1 by pushes, 1 by moves\n");
    let file = format!("{CORRIDOR_UPRIGHT}\nSolution\nDD\n");
    player.user.write("upright.sok", file);
    let submitted = player.run(&["submit", "1", "upright.sok", "--json"]).json();
    assert_eq!(submitted["moves"], 2);
    let client = Client::new(player.server.url()).unwrap();
    let best = client.best_solution_by(1, By::Moves).unwrap().unwrap();
    assert_eq!(best.to_string(), "RR");
}

#[test]
fn each_mistake_is_named() {
    let player = Player::new();
    player
        .user
        .write("lost.sok", "#####\n#@$.#\n#####\n\nSolution\nR\n");
    for (args, cause) in [
        (&["1", "Ru"][..], "does not win map 1: step 2"),
        (&["9", "RR"], "map 9 was not found"),
        (&["1"], "give the solution too"),
        (&["corridor", "RR"], "corridor is not a map's id"),
        (&["corridor"], "corridor holds no saved game"),
        (&["lost.sok"], "no saved game of lost.sok wins a stored map"),
    ] {
        player.run(&[&["submit"], args].concat()).fails_with(cause);
    }
    player.run(&["logout"]).exits(0);
    player
        .run(&["submit", "1", "RR"])
        .fails_with("needs a login");
}

#[test]
fn a_file_is_reported_under_its_own_numbers() {
    let player = Player::new();
    let file = format!(
        "#####\n#@$.#\n#####\nTitle: Unplayed\n\n\
         #####\n#@$ #\n#####\nTitle: Broken\n\nSolution\nR\n\n\
         {CORRIDOR_UPRIGHT}Title: Up\u{1b}right\n\nSolution\nDudD\n\nSnapshot\nD\n\nSolution\nDD\n"
    );
    player.user.write("mine.sok", file);
    player
        .run(&["submit", "mine.sok"])
        .exits(0)
        .leaves_the_terminal_alone()
        .prints("level 2 (Broken): not submitted: line ")
        .prints("game 1: map 1, 2 pushes, 4 moves. Your record stands")
        .prints("game 2: not submitted: ")
        .prints("game 3: map 1, 2 pushes, 2 moves. New record")
        .prints("4 saved games: 1 new record, 1 no better, 2 not submitted\n");
    let lines = player.run(&["submit", "mine.sok", "--json"]).json_lines();
    let lines = lines.iter().map(|it| json!([it["level"], it["outcome"]]));
    assert_eq!(
        json!(Vec::from_iter(lines)),
        json!([
            [2, "invalid_map"],
            [3, "not_better"],
            [3, "invalid_solution"],
            [3, "not_better"]
        ])
    );
}

#[test]
fn more_games_than_one_request_takes_stay_within_the_rate_limits() {
    let player = Player::new();
    let elsewhere = "#####\n#@$.#\n#####\n\nSolution\nR\n\n".repeat(10_000);
    let stored = format!("{CORRIDOR_UPRIGHT}\nSolution\nDD\n\n").repeat(200);
    player.user.write("years.sok", elsewhere + &stored);
    let run = player.run(&["submit", "years.sok"]);
    run.exits(0)
        .prints("level 10001: map 1, 2 pushes, 2 moves. New record")
        .prints("10200 saved games: 1 new record, 199 no better, 10000 not submitted");
    assert_eq!(run.stderr, "");
}

#[test]
fn a_busy_service_is_waited_for() {
    let busy = json!({"code": "rate_limited", "detail": "too many"});
    let result = json!({"pushes": 2, "moves": 2, "improved": true, "rank": {"pushes": 1, "moves": 1}, "players": 1});
    let game = json!({"level": 1, "game": 1, "outcome": "record", "map_id": 7, "result": result});
    let mock = Mock::replying(&[
        reply("429 Too Many Requests\r\nRetry-After: 0", busy),
        reply("200 OK", json!({"games": [game]})),
    ]);
    submit_to_mock(&mock)
        .exits(0)
        .warns("busy")
        .prints("level 1: map 7");
}

#[test]
fn an_older_service_is_named_as_the_cause() {
    let problem = json!({"code": "not_found", "detail": "there is no such route"});
    let mock = Mock::replying(&[reply("404 Not Found", problem)]);
    submit_to_mock(&mock).fails_with("too old to take a file of solutions");
}
