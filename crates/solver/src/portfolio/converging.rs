//! Opens up both ends of the level, then lets each sprint at where the other has got to, by turns.
//!
//! A level that starts nearly packed looks almost solved until it has been taken apart. Between two
//! open positions the distance is a true guide again.

use std::ops::ControlFlow::{self, Break, Continue};
use std::rc::Rc;

use super::attempt::{Attempt, AttemptStatus, Attempts, Settings, Stall};
use super::schedule::{Lane, SharedState, Status};
use super::{Verdict, or_end};
use crate::board::{Way, scramble};
use crate::distances::Distances;
use crate::fess::{Scatter, Search};
use crate::progress::Progress;
use crate::sprint::{Course, Sprint};
use crate::tree::NodeId;

const COURSE: Course = Course {
    matches: true,
    region_weight: 2,
    seeks_novelty: true,
};

/// An approach is given up after this many sprints in a row that came no nearer.
const MAX_FRUITLESS: usize = 2;

enum Leg<'a, const N: usize> {
    Scattering(Box<Attempt<'a, N>>),
    Sprinting(Box<Sprint<N>>, Stall),
}

/// One attempt to bring the two ends together.
struct Approach<'a, const N: usize> {
    settings: Settings,
    /// Where each direction has got to.
    ends: [Option<NodeId>; 2],
    legs: usize,
    leg: Option<Leg<'a, N>>,
    nearest: usize,
    fruitless: usize,
}

pub(super) struct Converging<'a, const N: usize> {
    attempts: Attempts,
    approach: Option<Approach<'a, N>>,
}

impl<const N: usize> Converging<'_, N> {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            // With the same seed it would scatter just as `Scattered` does.
            attempts: Attempts::new(seed ^ 1 << 31),
            approach: None,
        }
    }
}

impl<'a, const N: usize> Approach<'a, N> {
    fn way(&self) -> Way {
        [Way::Pull, Way::Push][(self.legs + self.settings.round / 2) % 2]
    }

    fn next_leg(&self, shared: &SharedState<'a, N>) -> ControlFlow<Verdict, Leg<'a, N>> {
        let way = self.way();
        let (own, other) = (shared.explored(way), shared.explored(way.reversed()));
        let (problem, patience) = (own.problem, self.settings.patience);
        let seed = scramble(self.settings.seed ^ self.legs as u64);
        let (Some(from), Some(to)) = (self.ends[way as usize], self.ends[1 - way as usize]) else {
            let guide = Scatter::new(problem, other.problem, self.settings.round);
            let search = Search::new(problem, guide, Scatter::<N>::policy(seed));
            let attempt = Attempt::new(way, search, patience / 2);
            return Continue(Leg::Scattering(Box::new(attempt)));
        };
        let targets: Vec<_> = other.tree.boxes(to).iter().collect();
        let layout = problem.board.layout;
        let distances = or_end(Distances::new(
            layout,
            problem.walls,
            way,
            &targets,
            problem.budget,
        ))?;
        let sprint = Sprint::new(
            problem,
            COURSE,
            vec![own.position(from)],
            Rc::new(distances),
        );
        Continue(Leg::Sprinting(Box::new(sprint), Stall::after(patience)))
    }

    /// Says whether to go on.
    fn advance(&mut self, shared: &mut SharedState<'a, N>) -> ControlFlow<Verdict, bool> {
        let way = self.way();
        let end = match &mut self.leg {
            None => {
                self.leg = Some(self.next_leg(shared)?);
                return Continue(true);
            }
            Some(Leg::Scattering(attempt)) => match attempt.advance(shared)? {
                AttemptStatus::Searching => return Continue(true),
                _ => attempt.search.best().map(|(_, node)| node),
            },
            Some(Leg::Sprinting(sprint, stall)) => {
                let (explored, other) = shared.explored_and_opposite(way);
                let budget = explored.problem.budget;
                let start = budget.spent();
                match sprint.advance(explored, other) {
                    Progress::Solved(moves) => return Break(shared.solved(moves)),
                    Progress::Searching => {
                        let best = sprint.best().map(|(estimate, _)| estimate as u64);
                        if !stall.is_stalled(budget.spent() - start, best) {
                            return Continue(true);
                        }
                    }
                    Progress::GaveUp => {}
                }
                let estimate = sprint.best().map_or(usize::MAX, |(estimate, _)| estimate);
                self.fruitless += 1;
                if estimate < self.nearest {
                    (self.nearest, self.fruitless) = (estimate, 0);
                }
                sprint.best().map(|(_, node)| node)
            }
        };
        self.ends[way as usize] = end;
        self.legs += 1;
        self.leg = None;
        Continue(end.is_some() && self.fruitless < MAX_FRUITLESS)
    }
}

impl<'a, const N: usize> Lane<'a, N> for Converging<'a, N> {
    fn advance(&mut self, shared: &mut SharedState<'a, N>) -> ControlFlow<Verdict, Status> {
        let approach = self.approach.get_or_insert_with(|| Approach {
            settings: self.attempts.next(),
            ends: [None; 2],
            legs: 0,
            leg: None,
            nearest: usize::MAX,
            fruitless: 0,
        });
        if !approach.advance(shared)? {
            self.release();
        }
        Continue(Status::Working)
    }

    fn release(&mut self) {
        self.approach = None;
    }

    fn bytes(&self) -> usize {
        match self.approach.as_ref().and_then(|it| it.leg.as_ref()) {
            None => 0,
            Some(Leg::Scattering(attempt)) => attempt.search.bytes(),
            Some(Leg::Sprinting(sprint, _)) => sprint.bytes(),
        }
    }
}
