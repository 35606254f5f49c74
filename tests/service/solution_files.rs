//! A player's solutions as a file, in both directions.

use serde_json::{Value, json};
use sokoban_formats::read;

use crate::bests::{FEWEST_MOVES, FEWEST_PUSHES, LONG_WALKS, YARD, YARD_XSB};
use crate::support::*;

/// [`ROOM`] upright, with a thicker wall, and with the player a step nearer.
const TURNED_ROOM: &str = "######\n##   #\n## . #\n##   #\n## $ #\n## @ #\n##   #\n######\n";

fn level(board: &str, title: &str, games: &[&str]) -> String {
    let games = games.iter().map(|game| format!("\nSolution\n{game}\n"));
    format!("{board}Title: {title}\n{}\n", games.collect::<String>())
}

fn submit(player: &Caller<'_>, file: &str) -> Value {
    player.post("/solutions", file).json(200)["games"].take()
}

#[test]
fn each_saved_game_is_reported_and_nothing_else_is_stored() {
    let server = without_workers();
    let player = register(&server, "player");
    let [room, yard] = [ROOM, YARD].map(|grid| server.upload(grid));
    let file = [
        level(
            YARD_XSB,
            "Yard",
            &[LONG_WALKS, "rD", FEWEST_MOVES, FEWEST_PUSHES],
        ),
        level("#####\n#@$.#\n#####\n", "Unplayed", &[]),
        level("#######\n#@$  .#\n#######\n", "Elsewhere", &["3R"]),
        level("#####\n#@$ #\n#####\n", "Broken", &["R"]),
        level(TURNED_ROOM, "Turned", &["UU"]),
    ];
    let games = submit(&player, &file.concat());
    assert_eq!(column(&games, "level"), json!([1, 1, 1, 1, 3, 4, 5]));
    assert_eq!(column(&games, "game"), json!([1, 2, 3, 4, 1, 1, 1]));
    let outcomes = "not_better invalid_solution record record no_map invalid_map record";
    assert_eq!(
        column(&games, "outcome"),
        json!(Vec::from_iter(outcomes.split(' ')))
    );
    for game in games.as_array().unwrap() {
        assert_ne!(game["result"].is_null(), game["reason"].is_null(), "{game}");
    }
    assert_eq!([&games[0]["map_id"], &games[6]["map_id"]], [yard, room]);
    assert_eq!(games[6]["title"], "Turned");
    assert_eq!(games[6]["result"]["moves"], 3);
    assert_eq!(
        player.get("/maps/1/me").json(200)["record"]["solution"],
        "rRR"
    );
    assert_eq!(server.list("/leaderboard")[0]["moves"], 3 + 14);
    assert_eq!(server.list("/leaderboard?by=moves")[0]["moves"], 3 + 13);
    assert_eq!(server.list("/collections"), json!([]));
    assert_eq!(column(&server.list("/maps"), "id"), json!([yard, room]));

    let again = column(&submit(&player, &file.concat()), "outcome");
    assert!(!again.as_array().unwrap().contains(&json!("record")));
}

#[test]
fn a_map_that_a_file_decides_gets_its_score() {
    let mut server = with_an_unknown_map(ROOM);
    submit(
        &register(&server, "player"),
        &level(TURNED_ROOM, "Turned", &["UU"]),
    );
    assert_eq!(server.verdict(1)["proved_by"], "player");
    server.restart(&[]);
    drain(&server);
    assert!(server.get("/maps/1").json(200)["difficulty"].is_object());
}

#[test]
fn a_file_that_cannot_be_used_is_refused_whole() {
    let server = without_workers();
    let player = register(&server, "player");
    server.upload(YARD);
    for file in ["", "no board\nat all\n", YARD_XSB] {
        player
            .post("/solutions", file)
            .problem(422, "invalid_collection");
    }
    let file = level(YARD_XSB, "Yard", &[FEWEST_MOVES]);
    player
        .post("/solutions?title=Mine", file)
        .problem(422, "invalid_field");
    let file = level(YARD_XSB, "Yard", &vec![FEWEST_MOVES; 20_001]);
    player.post("/solutions", file).problem(413, "too_large");
    assert_eq!(server.list("/leaderboard"), json!([]));
}

#[test]
fn games_beyond_the_allowance_are_reported_and_not_replayed() {
    let server = without_workers();
    let player = register(&server, "player");
    server.upload(YARD);
    // Its first move is illegal, but all 2,000,000 count.
    let endless = "400U".repeat(5_000);
    let mut file = level(YARD_XSB, "First", &[FEWEST_MOVES]);
    file += &level(YARD_XSB, "Endless", &[endless.as_str(); 9]);
    file += &level(YARD_XSB, "Last", &[FEWEST_PUSHES]);
    let games = submit(&player, &file);
    assert_eq!(games[0]["outcome"], "record");
    assert_eq!(games[10]["outcome"], "too_large");
    assert_eq!(server.list("/leaderboard")[0]["pushes"], 8);
}

#[test]
fn a_player_downloads_both_of_their_own_records_for_the_stored_boards() {
    let server = without_workers();
    let [player, other] = ["player", "other"].map(|name| register(&server, name));
    let download = || player.get("/me/solutions/export");
    assert_eq!((download().status, download().text), (200, String::new()));

    // This title looks like a row of a board.
    let yard = json!({"grid": YARD, "title": "### $.@ #", "designer": "mason"});
    server.post_json("/maps", &yard).json(201);
    server
        .post(&format!("/maps?title={}", encoded("Wide room")), ROOM)
        .json(201);
    other.submit(server.upload(TWO_PUSHES), "RR").json(201);
    other.submit(1, FEWEST_PUSHES).json(201);
    submit(&player, &level(TURNED_ROOM, "Turned", &["UU"]));
    submit(
        &player,
        &level(YARD_XSB, "Yard", &[FEWEST_MOVES, LONG_WALKS]),
    );

    let reply = download();
    assert_eq!(
        reply.header("content-disposition"),
        "attachment; filename=\"player-solutions.sok\""
    );
    let file = read(reply.text.as_bytes()).unwrap();
    assert_eq!(file.title.as_deref(), Some("Solutions of player"));
    let levels = file.entries.iter().map(|entry| {
        let wins: Vec<_> = entry.solutions().map(|win| win.to_string()).collect();
        json!([entry.title(), entry.author(), wins])
    });
    assert_eq!(
        Value::from_iter(levels),
        json!([
            ["### $.@ #", "mason", [LONG_WALKS, FEWEST_MOVES]],
            ["Wide room", null, ["rRR"]],
        ])
    );
}
