//! What one player has done with one puzzle.

use serde::{Deserialize, Serialize};
use sokoban_engine::{Game, Level};
use sokoban_solver::Measure;

use crate::bests::MEASURES;
use crate::board::Board;
use crate::{Bests, Effort, Puzzle};

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub(crate) struct Record {
    pub(crate) wins: u32,
    /// The best by each measure, from each square that the player has started on. Copies of a
    /// puzzle may start the player on different squares, and then their moves do not compare.
    #[serde(default)]
    solutions: Vec<Effort>,
    /// The copies of the puzzle that the player has solved.
    #[serde(default)]
    pub(crate) boards: Vec<Board>,
    pub(crate) unfinished: Option<Effort>,
    /// The only solution that version 1 of the file keeps. It is read, and never written.
    #[serde(skip_serializing)]
    best: Option<Effort>,
}

impl Record {
    /// Turns a record of version 1, which has no board of its own, into one of today.
    pub(crate) fn upgrade(&mut self, last_opened: Option<&Board>) {
        if let Some(best) = self.best.take() {
            self.solutions.push(best);
            self.boards.extend(last_opened.cloned());
        }
    }

    /// Keeps a solution of `puzzle` if it is the best by either measure.
    pub(crate) fn add(&mut self, puzzle: &Puzzle, solution: &Effort) {
        let board = Board::of(puzzle);
        if self.boards.iter().all(|known| known.rows != board.rows) {
            self.boards.push(board);
        }
        let has_same_start = |old: &mut Effort| old.route.start == solution.route.start;
        let mut rivals: Vec<_> = self.solutions.extract_if(.., has_same_start).collect();
        rivals.push(solution.clone());
        let best_by = |&measure| rivals.iter().min_by_key(|rival| rival.cost(measure));
        let mut bests: Vec<_> = MEASURES.iter().filter_map(best_by).cloned().collect();
        bests.dedup();
        self.solutions.append(&mut bests);
    }

    pub(crate) fn is_solved(&self) -> bool {
        !self.solutions.is_empty()
    }

    pub(crate) fn best(&self, measure: Measure) -> Option<&Effort> {
        self.solutions.iter().min_by_key(|best| best.cost(measure))
    }

    /// The best solutions once each is fitted to this copy of the puzzle.
    pub(crate) fn bests_on(&self, level: &Level) -> Option<Bests> {
        let games = self.solutions.iter().filter_map(|s| s.played_on(level));
        Bests::among(games.filter(Game::is_won).map(|game| game.lurd()))
    }
}
