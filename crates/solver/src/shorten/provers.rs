//! The complete searches, which prove a solution shortest or find the one that is.

use super::best::Best;
use super::path::{Path, Push};
use super::search::{Counted, Guide, Judgement, Search};
use crate::Limit;
use crate::astar::{AStar, Progress};
use crate::board::{Bits, Square};
use crate::deadlock::Deadlocks;
use crate::matching::Matching;
use crate::measure::{Cost, Measure, PUSH, measured};
use crate::position::Move;
use crate::problem::Problem;

/// Short enough that memory cannot grow much between two checks.
const TURN_TICKS: u64 = 20_000;

/// One direction's complete search.
pub(super) struct Prover<'a, const N: usize> {
    problem: &'a Problem<'a, N>,
    measure: Measure,
    stage: Option<Stage<'a, N>>,
}

enum Stage<'a, const N: usize> {
    /// Proving the fewest pushes is far cheaper without the player's steps, so it comes first.
    Pushes(Box<(AStar<'a, N>, Deadlocks<'a, N>)>),
    Both(Box<Search<'a, N, Everywhere<'a, N>>>),
}

impl<'a, const N: usize> Prover<'a, N> {
    pub(super) fn new(problem: &'a Problem<'a, N>, measure: Measure) -> Self {
        Self {
            problem,
            measure,
            stage: None,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        match &self.stage {
            None => 0,
            Some(Stage::Pushes(search)) => search.0.bytes() + search.1.bytes(),
            Some(Stage::Both(search)) => search.bytes(),
        }
    }

    /// Works for one turn, and tells `best` what it finds. False if it has nothing more to try.
    pub(super) fn advance(&mut self, best: &Best) -> Result<bool, Limit> {
        let (problem, measure) = (self.problem, self.measure);
        let counts_steps = measure == Measure::Moves || best.is_optimal();
        if counts_steps {
            self.stage
                .take_if(|stage| matches!(stage, Stage::Pushes(_)));
        }
        let stage = self.stage.get_or_insert_with(|| match counts_steps {
            true => {
                let guide = Everywhere::new(problem);
                let counts = (measure, Counted::Steps);
                Stage::Both(Box::new(Search::new(problem, guide, counts, Cost::MAX)))
            }
            false => Stage::Pushes(Box::new((AStar::new(problem), Deadlocks::new(problem)))),
        });
        let end = problem.budget.spent() + TURN_TICKS;
        let has_time = || {
            problem.budget.spend(1);
            problem
                .budget
                .check()
                .map(|()| problem.budget.spent() < end)
        };
        match stage {
            Stage::Pushes(search) => {
                let (search, deadlocks) = &mut **search;
                let mut progress = Progress::Searching;
                while matches!(progress, Progress::Searching) && has_time()? {
                    progress = search.advance(deadlocks);
                }
                best.raise_bound(Cost::from(search.lower_bound()) * PUSH);
                let is_searching = matches!(progress, Progress::Searching);
                if let Progress::Solved(moves) = progress {
                    let pushes = moves.into_iter().map(Push::of).collect();
                    best.offer(&Path::new(
                        problem.board.layout,
                        pushes,
                        measure,
                        problem.budget,
                    )?);
                }
                Ok(is_searching || best.is_optimal())
            }
            Stage::Both(search) => {
                let cost = best.cost();
                search.tighten(cost);
                while search.frontier().is_some() && has_time()? {
                    search.advance();
                }
                if let Some(path) = search.take_solution() {
                    best.offer(&path);
                }
                let frontier = search.frontier().unwrap_or(Cost::MAX);
                if search.has_every_root() {
                    best.raise_bound(frontier.min(best.cost()));
                }
                Ok(measured(frontier) <= measured(cost))
            }
        }
    }
}

/// Takes every position, in the order of A* with the matching as its bound on both counts.
struct Everywhere<'a, const N: usize> {
    problem: &'a Problem<'a, N>,
    matching: Matching<N>,
    lifted: Option<Square>,
}

impl<'a, const N: usize> Everywhere<'a, N> {
    fn new(problem: &'a Problem<'a, N>) -> Self {
        Self {
            problem,
            matching: Matching::new(problem.distances.clone()),
            lifted: None,
        }
    }
}

impl<const N: usize> Guide<N> for Everywhere<'_, N> {
    const LEARNS_DEADLOCKS: bool = true;

    fn enter(&mut self, boxes: &Bits<N>) -> bool {
        self.lifted = None;
        self.matching.solve(boxes, self.problem.budget).is_some()
    }

    fn judge(&mut self, step: Move, cost: Cost) -> Option<Judgement> {
        if self.lifted.replace(step.from()) != Some(step.from()) {
            self.matching.lift(step.from(), self.problem.budget);
        }
        let pushes_left = self.matching.cost_at(step.to())?;
        Some(Judgement {
            pushes_left,
            priority: cost + Cost::from(pushes_left) * PUSH,
            class: 0,
        })
    }
}
