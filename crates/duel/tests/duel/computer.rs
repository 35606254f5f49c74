use std::time::Duration;

use sokoban_duel::Seat::{Left, Right};
use sokoban_duel::{
    COUNTDOWN, Cause, Computer, Duel, Mode, Move, Phase, Seat, Strength, TURN_TIME,
};

use crate::{ROOM, start, walk};

/// Plays one plan, and returns how long it takes.
fn act(duel: &mut Duel, seat: Seat, strength: Strength) -> Duration {
    let plan = Computer::new(duel.map(), strength, 7).plan(duel.state(), seat, &|| false);
    for &(_, action) in &plan {
        duel.play(seat, action).unwrap();
    }
    plan.iter().map(|&(pause, _)| pause).sum()
}

#[test]
fn it_stops_a_winning_push_with_a_wall() {
    let mut duel = start(ROOM, Mode::Walls);
    walk(&mut duel, Left, "R");
    walk(&mut duel, Right, "urD");
    walk(&mut duel, Left, "R");
    duel.pass_time(TURN_TIME);
    walk(&mut duel, Left, "u");
    duel.pass_time(TURN_TIME);
    assert_eq!(duel.state().sides[Left].outlook.pushes(), Some(1));
    act(&mut duel, Right, Strength::Hard);
    assert!(duel.state().sides[Left].outlook.pushes() > Some(1));
}

#[test]
fn every_strength_finishes_a_duel_even_in_a_hurry() {
    for (strength, hurry) in Strength::ALL.into_iter().zip([false, false, true]) {
        let mut duel = start(ROOM, Mode::Walls);
        let mut computer = Computer::new(duel.map(), strength, 1);
        while let turn @ Phase::Turn { seat, .. } = duel.state().phase {
            for (_, action) in computer.plan(duel.state(), seat, &|| hurry) {
                duel.play(seat, action).unwrap();
            }
            assert_ne!(duel.state().phase, turn);
        }
        let cause = duel.state().ending().unwrap().cause;
        assert_eq!(cause, Cause::Stored);
    }
}

#[test]
fn it_takes_back_from_a_dead_position() {
    let mut duel = start(ROOM, Mode::Walls);
    walk(&mut duel, Left, "urrdL");
    walk(&mut duel, Right, "R");
    let plan = Computer::new(duel.map(), Strength::Hard, 1).plan(duel.state(), Left, &|| false);
    assert_eq!(plan, [(Duration::ZERO, Move::Undo)]);
}

#[test]
fn it_races_from_anywhere_at_a_pace_that_rises_with_its_strength() {
    let [easy, medium, hard] = Strength::ALL.map(|strength| {
        let mut duel = start(ROOM, Mode::Race);
        duel.pass_time(COUNTDOWN);
        walk(&mut duel, Right, "urrdL");
        let time = act(&mut duel, Right, strength);
        assert_eq!(duel.state().ending().unwrap().winner, Some(Right));
        time
    });
    assert!(easy > medium && medium > hard && hard > Duration::from_secs(1));
}
