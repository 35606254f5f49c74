//! Moves as a file has them: perhaps unfinished, perhaps wrong.

use sokoban_engine::{Game, Lurd};

use crate::run_length;

/// A saved game that unfolds to more moves than this for each character is not replayed, so that
/// the work stays in proportion to the file.
const MAX_MOVES_PER_CHARACTER: usize = 100;

#[derive(Clone, Debug)]
pub(crate) struct SavedGame {
    pub(crate) title: Option<String>,
    pub(crate) moves: String,
    pub(crate) notes: String,
}

impl SavedGame {
    /// How many moves it has, unless it is not to be replayed.
    pub(crate) fn length(&self) -> Option<usize> {
        let text = self.unmarked();
        run_length::measure(&text).filter(|&moves| moves <= text.len() * MAX_MOVES_PER_CHARACTER)
    }

    /// The moves up to the first push that wins: some programs record on after it. Jumps and
    /// changes of player do not parse.
    pub(crate) fn replay(&self, game: &mut Game) -> Option<Lurd> {
        self.length()?;
        for step in self.unmarked().parse::<Lurd>().ok()?.steps() {
            if game.step(step.direction).ok()?.push && game.is_won() {
                return Some(game.lurd());
            }
        }
        None
    }

    /// The moves without `*`, which only marks where play stopped.
    fn unmarked(&self) -> String {
        self.moves.replace('*', "")
    }
}
