use sokoban_engine::{Direction, Game, Level, Lurd, Point};
use sokoban_solver::Cancel;

use super::plan::Plans;
use super::*;
use crate::library::level_from_text;

const ROOM: &str = "#######/#     #/# PX  #/#    O#/#######";

fn level(rows: &str) -> Level {
    level_from_text(&rows.replace('/', "\n")).unwrap()
}

fn directions(lurd: &str) -> Vec<Direction> {
    let lurd: Lurd = lurd.parse().unwrap();
    lurd.steps().iter().map(|step| step.direction).collect()
}

fn after(rows: &str, lurd: &str) -> Game {
    let mut game = Game::new(&level(rows));
    game.play(&lurd.parse().unwrap()).unwrap();
    game
}

#[test]
fn undo_and_redo_go_by_gesture_and_a_new_move_ends_the_redos() {
    let mut attempt = Attempt::new(&level(ROOM));
    for gesture in ["r", "urrd", "l"] {
        assert!(attempt.perform(&directions(gesture)));
    }
    assert_eq!(attempt.game().lurd().to_string(), "RurrdL");
    assert_eq!([2, 1, 0].map(|pushes| attempt.undos_to(pushes)), [0, 1, 3]);
    assert!(attempt.undo_times(usize::MAX) && !attempt.undo());
    assert!(attempt.redo() && attempt.redo());
    assert_eq!(attempt.game().lurd().to_string(), "Rurrd");
    assert!(!attempt.perform(&directions("r")), "a wall");
    assert!(attempt.redo() && attempt.undo());
    assert!(attempt.perform(&directions("u")) && !attempt.redo());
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
