//! Checking a solution against the rules.

use crate::text::count;
use crate::{Blocked, Direction, Game, Level, Lurd};

/// Why a list of moves is not a solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ReplayError {
    /// A move breaks the rules. Steps count from 1.
    #[error("step {step} ({direction}) {cause}")]
    Illegal {
        step: usize,
        direction: Direction,
        cause: Blocked,
    },
    /// Every move is legal, but they end before the level is won.
    #[error(
        "after the last step (step {steps}), {} not on a storage location",
        count(*.loose_boxes, "box is", "boxes are")
    )]
    Unfinished { steps: usize, loose_boxes: usize },
}

impl ReplayError {
    /// The step that fails, from 1; for an unfinished solution, the last one.
    pub fn step(&self) -> usize {
        match *self {
            Self::Illegal { step, .. } | Self::Unfinished { steps: step, .. } => step,
        }
    }
}

impl Game {
    /// Plays moves from the current position, whatever their letter case, up to the first illegal
    /// one.
    pub fn play(&mut self, moves: &Lurd) -> Result<(), ReplayError> {
        for (index, step) in moves.steps().iter().enumerate() {
            self.step(step.direction)
                .map_err(|cause| ReplayError::Illegal {
                    step: index + 1,
                    direction: step.direction,
                    cause,
                })?;
        }
        Ok(())
    }
}

impl Level {
    /// Replays all of `moves`. If they end on a win, returns them with pushes in upper case.
    pub fn verify(&self, moves: &Lurd) -> Result<Lurd, ReplayError> {
        let mut game = Game::new(self);
        game.play(moves)?;
        if game.is_won() {
            Ok(game.lurd())
        } else {
            Err(ReplayError::Unfinished {
                steps: game.moves(),
                loose_boxes: game.loose_boxes(),
            })
        }
    }
}
