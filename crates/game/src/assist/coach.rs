//! Runs the solver during play, for the best known solution, warnings and hints.

use std::time::Duration;

use sokoban_engine::{Game, Level, Lurd, Status};
use sokoban_hints::Plans;
use sokoban_solver::{Outcome, shorten, solve};

use super::{Advice, search_options};
use crate::background::Task;
use crate::library::Puzzle;

/// For a first solution of the level, and again to shorten it.
const SOLUTION_TIME: Duration = Duration::from_secs(4);
/// For the proof, after a push, that the position is lost.
const WARNING_TIME: Duration = Duration::from_millis(500);
/// For a hint on the position on the screen.
const HINT_TIME: Duration = Duration::from_secs(10);
/// For each earlier position that a hint tries.
const LOOK_BACK_TIME: Duration = Duration::from_secs(2);

/// Every search runs in the background. Only a push or its undo starts them again.
pub(crate) struct Coach {
    plans: Plans,
    solution: Task<Outcome>,
    is_shortening: bool,
    check: Task<bool>,
    hint: Task<(Advice, Plans)>,
    advice: Option<Advice>,
    /// The position after this many of the pushes made is proved lost.
    lost_after: Option<usize>,
    pushes: usize,
}

impl Coach {
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        let given = puzzle.solution();
        let plans = given.map(|solution| Plans::of(&Game::new(&puzzle.level), solution));
        Self {
            plans: plans.unwrap_or_default(),
            solution: find_solution(&puzzle.level, given.cloned()),
            is_shortening: given.is_some(),
            check: Task::idle(),
            hint: Task::idle(),
            advice: None,
            lost_after: None,
            pushes: 0,
        }
    }

    pub(crate) fn advice(&self) -> Option<Advice> {
        self.advice
    }

    pub(crate) fn is_thinking(&self) -> bool {
        self.hint.is_running()
    }

    pub(crate) fn is_lost(&self) -> bool {
        self.lost_after.is_some()
    }

    pub(crate) fn is_hopeless(&self) -> bool {
        self.lost_after == Some(0)
    }

    /// To be called after every gesture, undo and redo.
    pub(crate) fn follow(&mut self, game: &Game, warn: bool) {
        if std::mem::replace(&mut self.pushes, game.pushes()) == game.pushes() {
            return;
        }
        (self.advice, self.hint, self.check) = (None, Task::idle(), Task::idle());
        self.lost_after.take_if(|&mut lost| game.pushes() < lost);
        if self.is_lost() || game.is_won() || self.plans.next_push(game).is_some() {
            return;
        }
        if game.status() == Status::Lost {
            self.lost_after = Some(game.pushes());
        } else if warn {
            let position = game.position();
            self.check = Task::spawn(move |cancel| {
                let outcome = solve(&position, &search_options(WARNING_TIME, cancel));
                Ok(matches!(outcome, Outcome::Unsolvable(_)))
            });
        }
    }

    pub(crate) fn ask(&mut self, game: &Game) {
        self.advice = self.plans.next_push(game);
        if self.advice.is_none() {
            let (mut plans, game) = (self.plans.clone(), game.clone());
            self.hint = Task::spawn(move |cancel| {
                let [here, earlier] =
                    [HINT_TIME, LOOK_BACK_TIME].map(|time| search_options(time, cancel));
                Ok((plans.search(&game, &here, &earlier).advice, plans))
            });
        }
    }

    /// Collects finished searches. It gives the pushes of a new solution of the whole level.
    pub(crate) fn receive(&mut self, level: &Level) -> Option<usize> {
        if let Some(Ok(true)) = self.check.take() {
            self.lost_after.get_or_insert(self.pushes);
        }
        match self.hint.take() {
            Some(Ok((advice, plans))) => (self.advice, self.plans) = (Some(advice), plans),
            Some(Err(_)) => self.advice = Some(Advice::Unknown),
            None => {}
        }
        // A running hint brings its own copy of the plans back, which would drop this one.
        if self.is_thinking() {
            return None;
        }
        match self.solution.take()?.ok()? {
            Outcome::Solvable(solution) => {
                if !std::mem::replace(&mut self.is_shortening, true) && !solution.is_optimal() {
                    self.solution = find_solution(level, Some(solution.lurd().clone()));
                }
                self.plans
                    .add(Plans::of(&Game::new(level), solution.lurd()));
                return Some(solution.lurd().pushes());
            }
            Outcome::Unsolvable(_) => self.lost_after = Some(0),
            Outcome::Unknown(_) => {}
        }
        None
    }
}

/// Looks for a solution, or for a shorter one than `first`.
fn find_solution(level: &Level, first: Option<Lurd>) -> Task<Outcome> {
    let level = level.clone();
    Task::spawn(move |cancel| {
        let options = search_options(SOLUTION_TIME, cancel);
        Ok(match first {
            Some(first) => Outcome::Solvable(shorten(&level, &first, &options)?),
            None => solve(&level, &options),
        })
    })
}
