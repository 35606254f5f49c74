//! Runs the searches in turns.

use std::convert::Infallible;

use crate::astar::{AStar, Progress};
use crate::board::{Board, Layout, MAX_NARROW_WORDS, Obstacles, WIDE_WORDS, Way};
use crate::budget::Budget;
use crate::course::{Course, Move};
use crate::deadlock::Deadlocks;
use crate::{Limit, Proof, Strategy, proof};

pub(crate) enum Verdict {
    Solved { moves: Vec<Move>, optimal: bool },
    Proved(Proof),
    Stopped(Limit),
}

impl From<Proof> for Verdict {
    fn from(proof: Proof) -> Self {
        Self::Proved(proof)
    }
}

impl From<Limit> for Verdict {
    fn from(limit: Limit) -> Self {
        Self::Stopped(limit)
    }
}

pub(crate) fn run(
    layout: &Layout,
    walls: &Obstacles,
    strategy: Strategy,
    budget: &Budget,
) -> Verdict {
    let run = match layout.size().div_ceil(64) {
        ..=2 => run_sized::<2>,
        3..=5 => run_sized::<5>,
        6..=10 => run_sized::<10>,
        11..=MAX_NARROW_WORDS => run_sized::<MAX_NARROW_WORDS>,
        _ => run_sized::<WIDE_WORDS>,
    };
    let Err(verdict) = run(layout, walls, strategy, budget);
    verdict
}

/// Ends only with a verdict, which `?` carries out.
fn run_sized<const N: usize>(
    layout: &Layout,
    walls: &Obstacles,
    strategy: Strategy,
    budget: &Budget,
) -> Result<Infallible, Verdict> {
    budget.check()?;
    let board = Board::<N>::new(layout);
    let pushing = Course::new(&board, walls, Way::Push, budget)?;
    proof::start_is_viable(&pushing)?;
    let pulling = Course::new(&board, walls, Way::Pull, budget)?;
    let mut deadlocks = [Deadlocks::new(&pushing), Deadlocks::new(&pulling)];
    proof::no_dead_subset(&pushing, &mut deadlocks[0], 100)?;
    let mut searches = Vec::new();
    if strategy != Strategy::Pull {
        searches.push((0, AStar::new(&pushing, &mut deadlocks[0])));
    }
    searches.push((1, AStar::new(&pulling, &mut deadlocks[1])));
    let tables = pushing.distances.bytes() + pulling.distances.bytes();
    let mut turn = 0;
    while !searches.is_empty() {
        turn = (turn + 1) % searches.len();
        let end = budget.spent() + 20_000;
        while budget.spent() < end {
            budget.check()?;
            let (way, search) = &mut searches[turn];
            match search.advance(&mut deadlocks[*way]) {
                Progress::Searching => {}
                Progress::Solved(moves, optimal) if optimal || strategy != Strategy::Optimal => {
                    return Err(Verdict::Solved { moves, optimal });
                }
                Progress::Exhausted(witness) => return Err(Proof::from(witness).into()),
                Progress::Solved(..) | Progress::GaveUp => {
                    searches.remove(turn);
                    break;
                }
            }
        }
        let searching: usize = searches.iter().map(|(_, search)| search.bytes()).sum();
        if tables + searching + deadlocks[0].bytes() + deadlocks[1].bytes() > budget.memory() {
            return Err(Limit::Memory.into());
        }
    }
    Err(Limit::Strategy.into())
}
