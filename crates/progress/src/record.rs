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
    /// Whether the player has had a hint or seen a solution, so that later wins are assisted.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) helped: bool,
    /// The best by each measure, and any shorter assisted one, from each square that the player
    /// has started on. Copies of a puzzle may start the player on different squares, and then
    /// their moves do not compare.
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

    /// Keeps a solution of `puzzle` if it is the record, or the shortest, by either measure.
    pub(crate) fn add(&mut self, puzzle: &Puzzle, solution: &Effort) {
        let board = Board::of(puzzle);
        if self.boards.iter().all(|known| known.rows != board.rows) {
            self.boards.push(board);
        }
        let has_same_start = |old: &mut Effort| old.route.start == solution.route.start;
        let mut rivals: Vec<_> = self.solutions.extract_if(.., has_same_start).collect();
        rivals.push(solution.clone());
        let records = MEASURES.map(|measure| record_among(&rivals, measure));
        let shortest = MEASURES.map(|measure| rivals.iter().min_by_key(|it| it.cost(measure)));
        for best in records.into_iter().chain(shortest).flatten() {
            if !self.solutions.contains(best) {
                self.solutions.push(best.clone());
            }
        }
        self.helped |= solution.is_assisted();
    }

    pub(crate) fn is_solved(&self) -> bool {
        !self.solutions.is_empty()
    }

    pub(crate) fn best(&self, measure: Measure) -> Option<&Effort> {
        record_among(&self.solutions, measure)
    }

    /// The records once each is fitted to this copy of the puzzle.
    pub(crate) fn bests_on(&self, level: &Level) -> Option<Bests> {
        self.wins_on(level, false)
            .or_else(|| self.wins_on(level, true))
    }

    pub(crate) fn wins_on(&self, level: &Level, assisted: bool) -> Option<Bests> {
        let wins = self
            .solutions
            .iter()
            .filter(|s| s.is_assisted() == assisted);
        let games = wins.filter_map(|s| s.played_on(level));
        Bests::among(games.filter(Game::is_won).map(|game| game.lurd()))
    }
}

/// Any unassisted solution beats any assisted one.
fn record_among(solutions: &[Effort], measure: Measure) -> Option<&Effort> {
    solutions
        .iter()
        .min_by_key(|it| (it.is_assisted(), it.cost(measure)))
}
