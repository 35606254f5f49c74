//! Runs the strategies in turns. A turn is measured in work done, never in time, so one thread
//! always gives the same answer.

mod aimed;
mod attempt;
mod converging;
mod delivery;
mod exact;
mod inspecting;
mod planned;
mod scattered;
mod schedule;
mod shares;
mod sprinting;
#[cfg(test)]
mod tests;
mod threads;

pub(crate) use shares::Role;
pub(crate) use threads::run_on_threads;

use std::convert::Infallible;
use std::ops::ControlFlow::{self, Break, Continue};

use crate::board::{Board, Layout, Obstacles, SizedJob, Way};
use crate::budget::{Budget, TICKS_PER_UNIT};
use crate::fess::{Aiming, Explored};
use crate::inspection::Inspection;
use crate::position::Move;
use crate::problem::Problem;
use crate::{Limit, Proof, Strategy, proof};
use aimed::Aimed;
use converging::Converging;
use delivery::Delivering;
use exact::Exact;
use planned::Planned;
use scattered::Scattered;
use schedule::{Schedule, SharedState};
use shares::{Shares, delivery_share};
use sprinting::Sprinting;

/// How many positions the search for boxes that are dead from the start may look at.
const START_EFFORT: u32 = 100;

/// Most levels fall within this opening, and the lanes for the others would only slow them down.
/// Difficulty scores rest on searches no longer than this, so a change to the opening changes them.
const OPENING_TICKS: u64 = 50_000 * TICKS_PER_UNIT;

/// Each looks four times as deep as the last.
const INSPECTION_ROUNDS: u32 = 7;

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

/// Lets `?` end the whole search with a proof or a limit.
fn or_end<T>(result: Result<T, impl Into<Verdict>>) -> ControlFlow<Verdict, T> {
    result.map_or_else(|end| Break(end.into()), Continue)
}

/// One thread's search. Each `seed` tries the strategies with other settings.
#[derive(Clone, Copy)]
pub(crate) struct Portfolio<'a> {
    pub(crate) layout: &'a Layout,
    pub(crate) walls: &'a Obstacles,
    pub(crate) strategy: Strategy,
    pub(crate) seed: u32,
    pub(crate) role: Role,
    pub(crate) budget: &'a Budget,
}

impl SizedJob for Portfolio<'_> {
    type Output = Verdict;

    fn run<const N: usize>(self) -> Verdict {
        let Break(verdict) = self.search::<N>();
        verdict
    }
}

impl Portfolio<'_> {
    fn search<const N: usize>(self) -> ControlFlow<Verdict, Infallible> {
        let Self {
            layout,
            walls,
            strategy,
            seed,
            role,
            budget,
        } = self;
        or_end(budget.check())?;
        let board = Board::<N>::new(layout);
        let pushing = or_end(Problem::new(&board, walls, Way::Push, budget))?;
        let at_least = or_end(proof::lower_bound(&pushing))?;
        let mut forward = Explored::new(&pushing);
        or_end(proof::no_dead_subset(
            &pushing,
            &mut forward.deadlocks,
            START_EFFORT,
        ))?;
        let pulling = or_end(Problem::new(&board, walls, Way::Pull, budget))?;
        let unpacking = pulling.for_subsets();
        let clearing = pushing.for_subsets();
        let shared = SharedState::new(forward, Explored::new(&pulling), at_least);
        let mut schedule = Schedule::new(shared);
        let seed = u64::from(seed);
        let aimed = |way, aiming| Aimed::new(way, aiming, seed);
        match strategy {
            Strategy::Optimal => {
                // Threads cannot share one A*. A second thread spends nearly all its work on
                // pushing, which is usually the faster direction.
                let shares = if seed % 2 == 0 { [1, 1] } else { [30, 1] };
                schedule.add(shares[0], Exact::new(Way::Push).optimal_only());
                schedule.add(shares[1], Exact::new(Way::Pull).optimal_only());
            }
            Strategy::Pull => {
                schedule.add(1, Exact::new(Way::Pull));
                schedule.add(4, aimed(Way::Pull, Aiming::Distance));
                schedule.add(4, aimed(Way::Pull, Aiming::Placed));
            }
            Strategy::Auto => {
                let (opening, late) = (
                    Shares::of_opening(&pushing),
                    Shares::after_opening(&pushing, role),
                );
                let share = |pick: &dyn Fn(&Shares) -> u64| [pick(&opening), pick(&late)];
                for (way, subsets) in [(Way::Push, &unpacking), (Way::Pull, &clearing)] {
                    let side = way as usize;
                    schedule.add_opener(share(&|it| it.exact[side]), Exact::new(way));
                    if !Board::<N>::WIDE {
                        let (planned, scattered) =
                            (Planned::new(subsets, seed), Scattered::new(way, seed));
                        schedule.add_opener(share(&|it| it.planned[side]), planned);
                        schedule.add_opener(share(&|it| it.scattered[side]), scattered);
                    }
                    schedule
                        .add_opener(share(&|it| it.nearest[side]), aimed(way, Aiming::Distance));
                    schedule.add_opener(share(&|it| it.placed[side]), aimed(way, Aiming::Placed));
                }
                schedule.add(delivery_share(&pushing), Delivering::new(seed));
                schedule.run_until(OPENING_TICKS)?;
                schedule.end_opening();
                // The first round is short unless the board is huge.
                let first_inspection = if Board::<N>::WIDE { 5 } else { 50 };
                for subsets in [&clearing, &unpacking] {
                    schedule.add(first_inspection, Inspection::new(subsets, 0..1));
                    schedule.add(2, Inspection::new(subsets, 1..INSPECTION_ROUNDS));
                    for sprint in Sprinting::pair(subsets.way, seed) {
                        schedule.add(late.sprint[subsets.way as usize], sprint);
                    }
                }
                schedule.add(late.converging, Converging::new(seed));
            }
        }
        schedule.run()
    }
}
