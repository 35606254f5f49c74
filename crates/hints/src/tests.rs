use sokoban_engine::{Direction, Game, Level, Point};
use sokoban_solver::Options;

use super::*;

const ROOM: &str = "#######/#     #/# PX  #/#    O#/#######";

fn after(rows: &str, lurd: &str) -> Game {
    let mut game = Game::new(&Level::from_xop(&rows.replace('/', "\n")).unwrap());
    game.play(&lurd.parse().unwrap()).unwrap();
    game
}

fn advice(rows: &str, lurd: &str) -> Advice {
    let options = Options::default();
    Plans::default()
        .search(&after(rows, lurd), &options, &options)
        .advice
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
