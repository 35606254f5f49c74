//! Makes a packing plan, follows it, and makes another kind of plan if that stalls.

use std::ops::ControlFlow::{self, Continue};
use std::rc::Rc;

use super::attempt::{Attempt, Attempts, Settings, Stall, Step};
use super::schedule::{Lane, Shared, Status};
use super::{Verdict, or_end};
use crate::course::Course;
use crate::deadlock::Deadlocks;
use crate::fess::Search;
use crate::plan::{Follower, Planner, Recipe, Terrain};

enum Phase<'a, const N: usize> {
    Idle,
    Planning(Box<Planner<'a, N>>, Stall, Settings),
    Following(Box<Attempt<'a, N>>),
}

/// What every attempt reuses. It is costly, so it waits until this lane's first turn.
struct Groundwork<'a, const N: usize> {
    terrain: Rc<Terrain<N>>,
    deadlocks: Deadlocks<'a, N>,
}

pub(super) struct Planned<'a, const N: usize> {
    unpacking: &'a Course<'a, N>,
    groundwork: Option<Groundwork<'a, N>>,
    attempts: Attempts,
    /// A digest of each plan followed so far.
    plans: Vec<u64>,
    phase: Phase<'a, N>,
}

impl<'a, const N: usize> Planned<'a, N> {
    /// `unpacking` moves subsets of the boxes, against the direction that follows the plan.
    pub(super) fn new(unpacking: &'a Course<'a, N>, seed: u64) -> Self {
        Self {
            unpacking,
            groundwork: None,
            attempts: Attempts::new(seed),
            plans: Vec::new(),
            phase: Phase::Idle,
        }
    }
}

impl<'a, const N: usize> Lane<'a, N> for Planned<'a, N> {
    fn advance(&mut self, shared: &mut Shared<'a, N>) -> ControlFlow<Verdict, Status> {
        let way = self.unpacking.way.reversed();
        let course = shared.half(way).course;
        let Groundwork { terrain, deadlocks } = match &mut self.groundwork {
            Some(groundwork) => groundwork,
            none => none.insert(Groundwork {
                terrain: Rc::new(or_end(Terrain::new(course))?),
                deadlocks: Deadlocks::new(self.unpacking),
            }),
        };
        match &mut self.phase {
            Phase::Idle => {
                let settings = self.attempts.next();
                let recipe = Recipe::of(settings.round, settings.seed);
                let planner = Planner::new(
                    self.unpacking,
                    course,
                    terrain.clone(),
                    recipe,
                    settings.seed,
                );
                self.phase =
                    Phase::Planning(Box::new(planner), Stall::after(settings.patience), settings);
            }
            Phase::Planning(planner, stall, settings) => {
                let start = course.budget.spent();
                planner.advance(deadlocks);
                if planner.is_done()
                    || stall.is_stalled(course.budget.spent() - start, planner.best_rank())
                {
                    let Some(plan) = planner.plan() else {
                        return Continue(Status::Retired);
                    };
                    let recipe = Recipe::of(settings.round, settings.seed);
                    // When the planner keeps finding one plan, depth has to make up for variety.
                    let digest = plan.digest();
                    let repeats = self.plans.iter().filter(|&&seen| seen == digest).count();
                    self.plans.push(digest);
                    let patience = settings.patience.saturating_mul(2 << repeats.min(16));
                    let follower = Follower::new(course, terrain.clone(), &plan, recipe);
                    let policy = follower.policy(settings.seed);
                    let search = Search::new(course, follower, policy);
                    self.phase = Phase::Following(Box::new(Attempt::new(way, search, patience)));
                }
            }
            Phase::Following(attempt) => match attempt.advance(shared)? {
                Step::Going => {}
                Step::Stalled => self.release(),
                Step::Exhausted => return Continue(attempt.exhausted()),
            },
        }
        Continue(Status::Working)
    }

    fn release(&mut self) {
        self.phase = Phase::Idle;
    }

    fn bytes(&self) -> usize {
        let groundwork = self
            .groundwork
            .iter()
            .map(|it| it.terrain.bytes() + it.deadlocks.bytes());
        groundwork.sum::<usize>()
            + match &self.phase {
                Phase::Idle => 0,
                Phase::Planning(planner, ..) => planner.bytes(),
                Phase::Following(attempt) => attempt.search.bytes(),
            }
    }
}
