//! Makes a packing plan, follows it, and makes another kind of plan if that stalls.

use std::ops::ControlFlow::{self, Continue};
use std::rc::Rc;

use super::attempt::{Attempt, AttemptStatus, Attempts, Settings, Stall};
use super::schedule::{Lane, SharedState, Status};
use super::{Verdict, or_end};
use crate::deadlock::Deadlocks;
use crate::fess::Search;
use crate::plan::{Follower, Planner, Recipe, Terrain};
use crate::problem::Problem;

enum Phase<'a, const N: usize> {
    Idle,
    Planning(Box<Planner<'a, N>>, Stall, Settings),
    Following(Box<Attempt<'a, N>>),
}

/// What every attempt reuses. It is costly, so it is built only on this lane's first turn.
struct PlanningTables<'a, const N: usize> {
    terrain: Rc<Terrain<N>>,
    deadlocks: Deadlocks<'a, N>,
}

pub(super) struct Planned<'a, const N: usize> {
    unpacking: &'a Problem<'a, N>,
    tables: Option<PlanningTables<'a, N>>,
    attempts: Attempts,
    /// A digest of each plan followed so far.
    plans: Vec<u64>,
    phase: Phase<'a, N>,
}

impl<'a, const N: usize> Planned<'a, N> {
    /// `unpacking` moves subsets of the boxes, against the direction that follows the plan.
    pub(super) fn new(unpacking: &'a Problem<'a, N>, seed: u64) -> Self {
        Self {
            unpacking,
            tables: None,
            attempts: Attempts::new(seed),
            plans: Vec::new(),
            phase: Phase::Idle,
        }
    }
}

impl<'a, const N: usize> Lane<'a, N> for Planned<'a, N> {
    fn advance(&mut self, shared: &mut SharedState<'a, N>) -> ControlFlow<Verdict, Status> {
        let way = self.unpacking.way.reversed();
        let problem = shared.explored(way).problem;
        let PlanningTables { terrain, deadlocks } = match &mut self.tables {
            Some(tables) => tables,
            none => none.insert(PlanningTables {
                terrain: Rc::new(or_end(Terrain::new(problem))?),
                deadlocks: Deadlocks::new(self.unpacking),
            }),
        };
        match &mut self.phase {
            Phase::Idle => {
                if shared.is_past_opening {
                    deadlocks.look_near_moves();
                }
                let settings = self.attempts.next();
                let recipe = Recipe::of(settings.round, settings.seed);
                let planner = Planner::new(
                    self.unpacking,
                    problem,
                    terrain.clone(),
                    recipe,
                    settings.seed,
                );
                self.phase =
                    Phase::Planning(Box::new(planner), Stall::after(settings.patience), settings);
            }
            Phase::Planning(planner, stall, settings) => {
                let start = problem.budget.spent();
                planner.advance(deadlocks);
                if planner.is_done()
                    || stall.is_stalled(problem.budget.spent() - start, planner.best_rank())
                {
                    let Some(plan) = planner.plan() else {
                        return Continue(Status::Finished);
                    };
                    let recipe = Recipe::of(settings.round, settings.seed);
                    // A plan that was followed before gets twice as long each time, since the
                    // planner has no other to offer.
                    let digest = plan.digest();
                    let repeats = self.plans.iter().filter(|&&seen| seen == digest).count();
                    self.plans.push(digest);
                    let patience = settings.patience.saturating_mul(2 << repeats.min(16));
                    let follower = Follower::new(problem, terrain.clone(), &plan, recipe);
                    let policy = follower.policy(shared.is_past_opening, settings.seed);
                    let search = Search::new(problem, follower, policy);
                    self.phase = Phase::Following(Box::new(Attempt::new(way, search, patience)));
                }
            }
            Phase::Following(attempt) => match attempt.advance(shared)? {
                AttemptStatus::Searching => {}
                AttemptStatus::Stalled => self.release(),
                AttemptStatus::Exhausted => return Continue(attempt.exhausted()),
            },
        }
        Continue(Status::Working)
    }

    fn release(&mut self) {
        self.phase = Phase::Idle;
    }

    fn bytes(&self) -> usize {
        let tables = self
            .tables
            .iter()
            .map(|it| it.terrain.bytes() + it.deadlocks.bytes());
        tables.sum::<usize>()
            + match &self.phase {
                Phase::Idle => 0,
                Phase::Planning(planner, ..) => planner.bytes(),
                Phase::Following(attempt) => attempt.search.bytes(),
            }
    }
}
