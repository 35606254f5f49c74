//! Moves in a form that fits every copy of a puzzle: turned, mirrored, padded, or with the player
//! elsewhere in the same area.

use serde::{Deserialize, Serialize};
use sokoban_engine::{Draft, Game, Level, Tile};

/// Moves in the puzzle's canonical orientation.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) struct Route {
    /// Where the player starts, as columns and rows from the first box in reading order.
    pub(crate) start: (isize, isize),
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
        let turned = level.transformed(symmetry);
        let moves = turned.fit(&self.lurd.parse().ok()?, &self.original(&turned)?)?;
        let mut game = Game::new(level);
        game.play(&moves.transformed(symmetry.inverse())).ok()?;
        Some(game)
    }

    /// A level in the canonical orientation, with the player where these moves began.
    fn original(&self, turned: &Level) -> Option<Level> {
        let (player, anchor) = (turned.player(), turned.boxes()[0]);
        let mut rows = turned.draft().rows().to_vec();
        rows[player.y][player.x] = rows[player.y][player.x].ground();
        let row = rows.get_mut(anchor.y.checked_add_signed(self.start.1)?)?;
        let start = row.get_mut(anchor.x.checked_add_signed(self.start.0)?)?;
        matches!(start, Tile::Floor | Tile::Storage).then(|| *start = start.with_player())?;
        Draft::from_rows(rows).to_level().ok()
    }
}
