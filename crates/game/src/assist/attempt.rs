//! A try at a level, with unlimited undo and redo.

use std::time::Duration;

use sokoban_engine::{Direction, Game, Level};

use crate::progress::Effort;

/// Moves come in gestures: a key, a click or a followed hint. One undo takes back one gesture.
#[derive(Debug)]
pub(crate) struct Attempt {
    game: Game,
    /// The moves and pushes made before each gesture.
    gestures: Vec<(usize, usize)>,
    undone: Vec<Vec<Direction>>,
    pub(crate) time: Duration,
    pub(crate) hints: u32,
}

impl Attempt {
    pub(crate) fn new(level: &Level) -> Self {
        Self {
            game: Game::new(level),
            gestures: Vec::new(),
            undone: Vec::new(),
            time: Duration::ZERO,
            hints: 0,
        }
    }

    /// Goes on from stored moves, if they are legal and have not won already.
    pub(crate) fn resume(level: &Level, effort: &Effort) -> Option<Self> {
        let game = effort.played_on(level).filter(|game| !game.is_won())?;
        let mut attempt = Self::new(level);
        for step in game.history() {
            attempt.perform(&[step.direction]);
        }
        (attempt.time, attempt.hints) = (effort.time(), effort.hints);
        Some(attempt)
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn effort(&self) -> Effort {
        Effort::new(&self.game, self.time, self.hints)
    }

    /// Makes a gesture, up to a refused move or a win. False if nothing moved.
    pub(crate) fn perform(&mut self, moves: &[Direction]) -> bool {
        let has_moved = self.advance(moves);
        if has_moved {
            self.undone.clear();
        }
        has_moved
    }

    fn advance(&mut self, moves: &[Direction]) -> bool {
        let before = (self.game.moves(), self.game.pushes());
        for &direction in moves {
            if self.game.is_won() || self.game.step(direction).is_err() {
                break;
            }
        }
        let has_moved = self.game.moves() > before.0;
        self.gestures.extend(has_moved.then_some(before));
        has_moved
    }

    pub(crate) fn undo(&mut self) -> bool {
        let Some((moves, _)) = self.gestures.pop() else {
            return false;
        };
        let steps = self.game.history()[moves..].iter();
        self.undone.push(steps.map(|step| step.direction).collect());
        while self.game.moves() > moves {
            self.game.undo();
        }
        true
    }

    pub(crate) fn redo(&mut self) -> bool {
        self.undone.pop().is_some_and(|moves| self.advance(&moves))
    }

    /// False if there was nothing to undo.
    pub(crate) fn undo_times(&mut self, times: usize) -> bool {
        (0..times).take_while(|_| self.undo()).count() > 0
    }

    /// How many undos leave at most `pushes` pushes made.
    pub(crate) fn undos_to(&self, pushes: usize) -> usize {
        let later = self
            .gestures
            .iter()
            .rev()
            .take_while(|made| made.1 > pushes);
        later.count() + usize::from(self.game.pushes() > pushes)
    }
}
