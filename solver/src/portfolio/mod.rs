//! Runs the strategies in turns. Turns are counted in work, so one thread always gives the same answer.

mod aimed;
mod attempt;
mod delivery;
mod exact;
mod planned;
mod scattered;
mod schedule;
#[cfg(test)]
mod tests;
mod threads;

pub(crate) use threads::run_on_threads;

use crate::board::{Board, Layout, Obstacles, SizedJob, Way};
use crate::budget::Budget;
use crate::course::{Course, Move};
use crate::fess::{Aiming, Half};
use crate::{Limit, Proof, Strategy, proof};
use aimed::Aimed;
use delivery::Delivering;
use exact::Exact;
use planned::Planned;
use scattered::Scattered;
use schedule::{Schedule, Shared};

const START_EFFORT: u32 = 100;

/// A board with this many boxes times floor squares is too large to try every move of every box.
const SPRAWLING: usize = 8_000;

/// How a search ends.
pub(crate) enum Verdict {
    /// No solution has fewer than `at_least` pushes.
    Solved {
        moves: Vec<Move>,
        at_least: u32,
    },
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

/// One thread's search. Each `thread` number tries the strategies with other settings.
#[derive(Clone, Copy)]
pub(crate) struct Portfolio<'a> {
    pub(crate) layout: &'a Layout,
    pub(crate) walls: &'a Obstacles,
    pub(crate) strategy: Strategy,
    pub(crate) thread: usize,
    pub(crate) budget: &'a Budget,
}

impl SizedJob for Portfolio<'_> {
    type Output = Verdict;

    fn run<const N: usize>(self) -> Verdict {
        self.search::<N>().unwrap_or_else(|verdict| verdict)
    }
}

impl Portfolio<'_> {
    fn search<const N: usize>(self) -> Result<Verdict, Verdict> {
        let Self {
            layout,
            walls,
            strategy,
            thread,
            budget,
        } = self;
        budget.check()?;
        let board = Board::<N>::new(layout);
        let pushing = Course::new(&board, walls, Way::Push, budget)?;
        let at_least = proof::lower_bound(&pushing)?;
        let mut forward = Half::new(&pushing);
        proof::no_dead_subset(&pushing, &mut forward.deadlocks, START_EFFORT)?;
        let pulling = Course::new(&board, walls, Way::Pull, budget)?;
        let unpacking = pulling.for_subsets();
        let clearing = pushing.for_subsets();
        let shared = Shared::new(forward, Half::new(&pulling), at_least);
        let mut schedule = Schedule::new(shared);
        let seed = thread as u64;
        match strategy {
            Strategy::Optimal => {
                // Threads cannot share one A*, so each leans on one direction.
                let shares = [[1, 1], [1, 30], [30, 1]][thread % 3];
                schedule.add(shares[0], Exact::new(Way::Push).optimal_only());
                schedule.add(shares[1], Exact::new(Way::Pull).optimal_only());
            }
            Strategy::Pull => {
                schedule.add(1, Exact::new(Way::Pull));
                schedule.add(4, Aimed::new(Way::Pull, Aiming::Distance, seed));
                schedule.add(4, Aimed::new(Way::Pull, Aiming::Placed, seed));
            }
            Strategy::Auto => {
                schedule.add(3, Exact::new(Way::Push));
                schedule.add(2, Exact::new(Way::Pull));
                if Board::<N>::WIDE || layout.boxes.len() * board.floor.len() > SPRAWLING {
                    schedule.add(
                        if Board::<N>::WIDE { 100 } else { 10 },
                        Delivering::new(seed),
                    );
                }
                if !Board::<N>::WIDE {
                    schedule.add(36, Planned::new(&unpacking, seed));
                    schedule.add(15, Planned::new(&clearing, seed));
                    schedule.add(13, Scattered::new(Way::Push, seed));
                    schedule.add(13, Scattered::new(Way::Pull, seed));
                }
                schedule.add(4, Aimed::new(Way::Pull, Aiming::Distance, seed));
                schedule.add(4, Aimed::new(Way::Pull, Aiming::Placed, seed));
                schedule.add(7, Aimed::new(Way::Push, Aiming::Distance, seed));
                schedule.add(3, Aimed::new(Way::Push, Aiming::Placed, seed));
            }
        }
        Ok(schedule.run())
    }
}
