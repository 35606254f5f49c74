use sokoban_engine::{Game, Level};

use super::*;
use crate::library::level_from_text;

const ROOM: &str = "#######/#     #/# PX  #/#    O#/#######";

fn level(rows: &str) -> Level {
    level_from_text(&rows.replace('/', "\n")).unwrap()
}

fn after(rows: &str, lurd: &str) -> Game {
    let mut game = Game::new(&level(rows));
    game.play(&lurd.parse().unwrap()).unwrap();
    game
}

/// One character a move: `o` in a loop, `d` in a detour.
fn waste(lurd: &str) -> (String, usize) {
    let game = after(ROOM, lurd);
    let (marks, saved) = find_waste(game.level(), game.history());
    let symbol = |mark: &Option<Waste>| match mark {
        Some(Waste::Loop) => 'o',
        Some(Waste::Detour(_)) => 'd',
        None => '.',
    };
    (marks.iter().map(symbol).collect(), saved)
}

#[test]
fn loops_and_long_walks_are_wasted_and_nothing_else_is() {
    assert_eq!(waste("RRurD"), (".....".into(), 0));
    assert_eq!(waste("lrRRurD"), ("oo.....".into(), 2));
    assert_eq!(waste("RurrdLulldRRurD"), ("oooooooooo.....".into(), 10));
    assert_eq!(waste("RRlurrD"), ("..dddd.".into(), 2));
    assert_eq!(waste("RRurDl"), (".....d".into(), 1));
    assert_eq!(waste(""), (String::new(), 0));
}
