use sokoban_duel::Seat::{Left, Right};
use sokoban_duel::{COUNTDOWN, Cause, Mode, Move, RACE_TIME, Refusal};

use crate::{ROOM, start, walk, wall};

#[test]
fn both_play_at_once_after_the_countdown() {
    let mut duel = start(ROOM, Mode::Race);
    assert_eq!(duel.play(Left, Move::Reset), Err(Refusal::NotStarted));
    duel.pass_time(COUNTDOWN);
    assert_eq!(duel.play(Left, wall(1, 1)), Err(Refusal::WrongMode));
    walk(&mut duel, Left, "RR");
    walk(&mut duel, Right, "RRR");
    let ending = duel.state().ending().unwrap();
    assert_eq!((ending.winner, ending.cause), (Some(Right), Cause::Stored));
}

#[test]
fn undo_and_reset_lead_back_to_the_start() {
    let mut duel = start(ROOM, Mode::Race);
    duel.pass_time(COUNTDOWN);
    let fresh = duel.state().clone();
    walk(&mut duel, Left, "RurD");
    walk(&mut duel, Right, "urrdL");
    for _ in 0..4 {
        duel.play(Left, Move::Undo).unwrap();
    }
    duel.play(Right, Move::Reset).unwrap();
    assert_eq!(duel.state(), &fresh);
    assert_eq!(duel.play(Right, Move::Undo), Err(Refusal::NothingToUndo));
}

#[test]
fn when_time_is_up_fewer_pushes_left_win() {
    let mut duel = start(ROOM, Mode::Race);
    duel.pass_time(COUNTDOWN);
    walk(&mut duel, Right, "R");
    duel.pass_time(RACE_TIME);
    let ending = duel.state().ending().unwrap();
    assert_eq!((ending.winner, ending.cause), (Some(Right), Cause::Limit));
}
