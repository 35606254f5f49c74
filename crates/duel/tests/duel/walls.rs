use std::time::Duration;

use sokoban_duel::Seat::{Left, Right};
use sokoban_duel::{
    Cause, Duel, Ending, Mode, Move, Outlook, Phase, Played, Refusal, Seat, TURN_LIMIT, TURN_TIME,
    WALLS,
};
use sokoban_engine::Direction;

use crate::{ROOM, start, walk, wall};

#[track_caller]
fn refuses(duel: &mut Duel, seat: Seat, action: Move, refusal: Refusal) {
    let before = duel.state().clone();
    assert_eq!(duel.play(seat, action), Err(refusal));
    assert_eq!(duel.state(), &before);
}

fn turn(seat: Seat, number: u16) -> Phase {
    Phase::Turn { seat, number }
}

fn over(winner: Option<Seat>, cause: Cause) -> Phase {
    Phase::Over(Ending { winner, cause })
}

#[test]
fn walking_is_free_and_a_push_ends_the_turn() {
    let mut duel = start(ROOM, Mode::Walls);
    walk(&mut duel, Left, "uudd");
    assert_eq!(duel.state().phase, turn(Left, 1));
    let left = Move::step(Direction::Left);
    refuses(&mut duel, Left, left, Refusal::Blocked);
    refuses(&mut duel, Left, Move::Reset, Refusal::WrongMode);
    refuses(&mut duel, Right, left, Refusal::NotYourTurn);
    for _ in 0..2 {
        walk(&mut duel, Left, "R");
        duel.pass_time(TURN_TIME);
    }
    walk(&mut duel, Left, "R");
    assert_eq!(duel.state().phase, over(Some(Left), Cause::Stored));
    refuses(&mut duel, Right, Move::Resign, Refusal::Over);
}

#[test]
fn the_openers_last_push_may_be_answered() {
    for (answer, winner) in [("R", None), ("urD", Some(Left))] {
        let mut duel = start(ROOM, Mode::Walls);
        for seat in [Left, Right, Left, Right, Left] {
            walk(&mut duel, seat, "R");
        }
        assert_eq!(duel.state().phase, turn(Right, 6));
        walk(&mut duel, Right, answer);
        assert_eq!(duel.state().phase, over(winner, Cause::Stored));
    }
}

#[test]
fn a_wall_costs_a_turn_and_lengthens_the_other_board() {
    let mut duel = start(ROOM, Mode::Walls);
    walk(&mut duel, Left, "R");
    duel.play(Right, wall(4, 3)).unwrap();
    let [left, right] = &duel.state().sides;
    assert_eq!(left.outlook, Outlook::Winnable { pushes: 4 });
    assert_eq!((left.walls_left, right.walls_left), (WALLS, WALLS - 1));
    assert_eq!(duel.state().phase, turn(Left, 3));
}

#[test]
fn a_wall_needs_empty_floor_inside_the_map() {
    let mut duel = start(&format!("{ROOM} #\n"), Mode::Walls);
    duel.pass_time(TURN_TIME);
    duel.play(Right, wall(1, 1)).unwrap();
    duel.pass_time(TURN_TIME);
    for (x, y) in [(0, 0), (1, 1), (1, 3), (2, 3), (5, 3), (0, 7), (255, 255)] {
        refuses(&mut duel, Right, wall(x, y), Refusal::NotEmptyFloor);
    }
}

#[test]
fn nobody_may_be_trapped() {
    let mut duel = start("#######\n#PX  O#\n#######\n", Mode::Walls);
    walk(&mut duel, Left, "R");
    refuses(&mut duel, Right, wall(4, 1), Refusal::WouldTrap);
}

#[test]
fn walls_run_out() {
    let mut duel = start(ROOM, Mode::Walls);
    for (x, y) in (1..=4).flat_map(|x| [(x, 1), (x, 5)]) {
        duel.pass_time(TURN_TIME);
        duel.play(Right, wall(x, y)).unwrap();
    }
    duel.pass_time(TURN_TIME);
    refuses(&mut duel, Right, wall(7, 1), Refusal::NoWallsLeft);
}

#[test]
fn a_dead_board_takes_no_wall_and_is_mended_by_taking_back() {
    let mut duel = start(ROOM, Mode::Walls);
    refuses(&mut duel, Left, Move::Undo, Refusal::NothingToUndo);
    walk(&mut duel, Left, "urrdL");
    assert_eq!(duel.state().sides[Left].outlook, Outlook::Dead);
    refuses(&mut duel, Right, wall(3, 3), Refusal::AlreadyDead);
    walk(&mut duel, Right, "R");
    walk(&mut duel, Left, "uu");
    duel.play(Left, Move::Undo).unwrap();
    let side = &duel.state().sides[Left];
    assert_eq!((side.outlook.pushes(), side.pushes), (Some(3), 0));
    assert_eq!(duel.state().phase, turn(Right, 4));
}

#[test]
fn a_push_cannot_be_taken_back_onto_a_wall() {
    for square_of_player_or_box in [wall(1, 3), wall(2, 3)] {
        let mut duel = start(ROOM, Mode::Walls);
        walk(&mut duel, Left, "R");
        duel.pass_time(TURN_TIME);
        walk(&mut duel, Left, "u");
        duel.pass_time(TURN_TIME);
        duel.play(Right, square_of_player_or_box).unwrap();
        refuses(&mut duel, Left, Move::Undo, Refusal::UndoBlocked);
    }
}

#[test]
fn the_turn_passes_when_the_clock_runs_out() {
    let mut duel = start(ROOM, Mode::Walls);
    duel.pass_time(Duration::from_secs(19));
    walk(&mut duel, Left, "u");
    assert_eq!(duel.state().clock, Duration::from_secs(1));
    duel.pass_time(Duration::from_secs(3));
    assert_eq!(duel.state().phase, turn(Right, 2));
    assert_eq!(duel.state().clock, Duration::from_secs(18));
    assert_eq!(duel.state().sides[Left].last, Some(Played::Pass));
}

#[test]
fn at_the_turn_limit_fewer_pushes_left_win() {
    for (steps, winner) in [("u", None), ("R", Some(Left)), ("urrdL", Some(Right))] {
        let mut duel = start(ROOM, Mode::Walls);
        walk(&mut duel, Left, steps);
        duel.pass_time(Duration::MAX);
        assert_eq!(duel.state().phase, over(winner, Cause::Limit));
    }
}

#[test]
fn the_last_turn_can_still_store_the_last_box() {
    let mut duel = start("PXO", Mode::Walls);
    duel.pass_time(TURN_TIME * u32::from(TURN_LIMIT - 1));
    walk(&mut duel, Right, "R");
    assert_eq!(duel.state().phase, over(Some(Right), Cause::Stored));
}

#[test]
fn a_player_may_resign_out_of_turn_and_the_result_stands() {
    let mut duel = start(ROOM, Mode::Walls);
    duel.play(Right, Move::Resign).unwrap();
    duel.forfeit(Left);
    assert_eq!(duel.state().phase, over(Some(Left), Cause::Resigned));
}
