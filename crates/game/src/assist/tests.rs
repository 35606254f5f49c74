use sokoban_engine::{Direction, Game, Level, Point};
use sokoban_solver::Cancel;

use super::plan::Plans;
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

fn advice(rows: &str, lurd: &str) -> Advice {
    Plans::default().search(&after(rows, lurd), &Cancel::default())
}

#[test]
fn a_hint_is_the_next_push_or_the_last_position_that_can_be_won() {
    let corridor = "#########/#PX  O  #/#########";
    assert_eq!(
        advice(corridor, "R"),
        Advice::Push(Point::new(3, 1), Direction::Right)
    );
    assert_eq!(advice(ROOM, "RdrU"), Advice::BackTo(1));
    assert_eq!(advice(ROOM, "RdrUluR"), Advice::BackTo(1));
    assert_eq!(advice("######/#OPX #/######", "R"), Advice::Hopeless);
}

#[test]
fn of_two_plans_through_one_position_the_shorter_is_followed() {
    let game = after(ROOM, "");
    let mut plans = Plans::of(&game, &"urrdLulldRRRurD".parse().unwrap());
    let first = Point::new(3, 2);
    assert_eq!(
        plans.next_push(&game),
        Some(Advice::Push(first, Direction::Right))
    );
    plans.add(Plans::of(&game, &"urDldRR".parse().unwrap()));
    assert!(plans.next_push(&after(ROOM, "urD")).is_some());
    assert_eq!(plans.next_push(&after(ROOM, "drU")), None);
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
