//! Moves in a form that fits every copy of a puzzle: turned, mirrored, padded, or with the player
//! elsewhere in the same area.

use serde::{Deserialize, Serialize};
use sokoban_engine::{Game, Level, Lurd, Point};

/// Moves in the puzzle's canonical orientation.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) struct Route {
    /// Where the player starts, as columns and rows from the first box in reading order.
    start: (isize, isize),
    lurd: String,
}

impl Route {
    pub(crate) fn of(game: &Game) -> Self {
        let (_, symmetry) = game.level().canonical();
        let turned = game.level().transformed(symmetry);
        let (player, anchor) = (turned.player(), turned.boxes()[0]);
        let offset = |a: usize, b: usize| a as isize - b as isize;
        Self {
            start: (offset(player.x, anchor.x), offset(player.y, anchor.y)),
            lurd: game.lurd().transformed(symmetry).to_string(),
        }
    }

    /// The game after these moves on a copy of the puzzle, if they are legal there.
    pub(crate) fn played_on(&self, level: &Level) -> Option<Game> {
        let (_, symmetry) = level.canonical();
        let mut turned = Game::new(&level.transformed(symmetry));
        let anchor = turned.level().boxes()[0];
        let mut at = Point::new(
            anchor.x.checked_add_signed(self.start.0)?,
            anchor.y.checked_add_signed(self.start.1)?,
        );
        let lurd: Lurd = self.lurd.parse().ok()?;
        let mut steps = lurd.steps().iter().peekable();
        if at != turned.player() {
            while let Some(step) = steps.next_if(|step| !step.push) {
                at = at.step(step.direction)?;
            }
            for direction in turned.path_to(at)? {
                turned.step(direction).ok()?;
            }
        }
        turned.play(&steps.copied().collect()).ok()?;
        let mut game = Game::new(level);
        game.play(&turned.lurd().transformed(symmetry.inverse()))
            .ok()?;
        Some(game)
    }
}
