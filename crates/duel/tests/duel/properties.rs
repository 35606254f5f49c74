//! Random duels, checked against a plain search that shares nothing with the referee's solver.

use std::collections::HashSet;
use std::time::Duration;

use fastrand::Rng;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sokoban_duel::{
    COUNTDOWN, Duel, DuelMap, Mode, Move, Outlook, Phase, RACE_TIME, Seat, TURN_LIMIT, TURN_TIME,
};
use sokoban_engine::{Direction, Game, Point};

use crate::wall;

const SIDE: u8 = 5;

fn random_map(rng: &mut Rng) -> DuelMap {
    let pieces = if rng.bool() { "PXO##" } else { "PXOXO#" };
    loop {
        let mut cells: Vec<_> = format!("{pieces:0$}", usize::from(SIDE * SIDE)).into();
        rng.shuffle(&mut cells);
        let rows: Vec<_> = cells.chunks(SIDE.into()).collect();
        if let Ok(map) = DuelMap::from_xop("", str::from_utf8(&rows.join(&b'\n')).unwrap()) {
            return map;
        }
    }
}

fn random_move(rng: &mut Rng) -> Move {
    match rng.u8(..20) {
        0 => Move::Reset,
        1..=4 => Move::Undo,
        5..=10 => wall(rng.u8(..=SIDE), rng.u8(..=SIDE)),
        _ => Move::step(Direction::ALL[rng.usize(..4)]),
    }
}

fn board(duel: &Duel, seat: Seat) -> Game {
    let position = &duel.state().sides[seat].position;
    duel.map().game(position).unwrap()
}

fn is_winnable(game: &Game) -> bool {
    let level = game.level();
    let mut pending = vec![(game.player(), game.boxes())];
    let mut seen = HashSet::new();
    while let Some((player, boxes)) = pending.pop() {
        if boxes.iter().all(|&at| level.is_storage(at)) {
            return true;
        }
        for way in Direction::ALL {
            let Some(next) = level.neighbour(player, way) else {
                continue;
            };
            let beyond = level.neighbour(next, way).filter(|at| !boxes.contains(at));
            let shift = |&at: &Point| if at == next { beyond } else { Some(at) };
            if let Some(boxes) = boxes.iter().map(shift).collect::<Option<Vec<_>>>()
                && seen.insert((next, boxes.clone()))
            {
                pending.push((next, boxes));
            }
        }
    }
    false
}

/// Whether take-backs alone reach a winnable board.
fn can_recover(duel: &Duel, seat: Seat) -> bool {
    let mut duel = duel.clone();
    while duel.state().sides[seat].outlook == Outlook::Dead {
        let phase = duel.state().phase;
        match phase {
            Phase::Turn { seat: mover, .. } if mover != seat => duel.pass_time(TURN_TIME),
            Phase::Turn { .. } if duel.play(seat, Move::Undo).is_err() => return false,
            Phase::Turn { .. } => {}
            _ => return true,
        }
    }
    is_winnable(&board(&duel, seat))
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(64)
    })]

    #[test]
    fn no_legal_wall_traps_anybody_and_every_game_ends(seed: u64) {
        let mut rng = Rng::with_seed(seed);
        let mut duel = Duel::new(&random_map(&mut rng), Mode::Walls, Seat::BOTH[rng.usize(..2)]);
        let mut elapsed = Duration::ZERO;
        while let Phase::Turn { number, .. } = duel.state().phase {
            prop_assert!(number <= TURN_LIMIT && elapsed < TURN_TIME * TURN_LIMIT.into());
            let (seat, action) = (Seat::BOTH[rng.usize(..2)], random_move(&mut rng));
            let before = duel.state().clone();
            match (duel.play(seat, action), action) {
                (Err(_), _) => prop_assert_eq!(duel.state(), &before),
                (Ok(()), Move::Wall(_)) => prop_assert!(is_winnable(&board(&duel, seat.other()))),
                (Ok(()), Move::Undo) if before.sides[seat].outlook.pushes().is_some() => {
                    prop_assert!(is_winnable(&board(&duel, seat)));
                }
                (Ok(()), _) if duel.state().phase != before.phase && number % 8 < 2 => {
                    prop_assert!(can_recover(&duel, seat));
                }
                (Ok(()), _) => {}
            }
            let time = Duration::from_millis(rng.u64(1..2000));
            duel.pass_time(time);
            elapsed += time;
        }
    }

    #[test]
    fn every_race_ends(seed: u64) {
        let mut rng = Rng::with_seed(seed);
        let mut duel = Duel::new(&random_map(&mut rng), Mode::Race, Seat::Left);
        for _ in 0..(COUNTDOWN + RACE_TIME).as_secs() {
            let before = duel.state().clone();
            if duel.play(Seat::BOTH[rng.usize(..2)], random_move(&mut rng)).is_err() {
                prop_assert_eq!(duel.state(), &before);
            }
            duel.pass_time(Duration::from_secs(1));
        }
        prop_assert!(duel.state().ending().is_some());
    }
}
