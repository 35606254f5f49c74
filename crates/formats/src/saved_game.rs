//! Moves as a file has them: perhaps unfinished, perhaps wrong.

use sokoban_engine::{Game, Lurd, LurdError, ReplayError, Step, unfold_run_lengths};

use crate::{BadLevel, run_length};

/// A saved game that unfolds to more moves than this for each character is not replayed, so that
/// the work stays in proportion to the file.
const MAX_MOVES_PER_CHARACTER: usize = 100;

/// Ends the title of a solution that was won with a hint, or after seeing a solution.
pub(crate) const ASSISTED: &str = " (assisted)";

/// Whether a saved game's title marks it as won with a hint, or after seeing a solution.
pub fn is_assisted(title: Option<&str>) -> bool {
    title.is_some_and(|title| title.contains(ASSISTED))
}

/// Why a saved game is not a solution. It prints as a phrase that is safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum NoWin {
    #[error("its level is not valid: {0}")]
    BadLevel(BadLevel),
    #[error("it has pulls, jumps or several players, which Sokoban's rules do not allow")]
    OtherRules,
    #[error("its run lengths unfold to too many moves")]
    TooLong,
    #[error("its level starts solved, and it pushes no box")]
    NoPush,
    #[error(transparent)]
    NotLurd(#[from] LurdError),
    #[error(transparent)]
    Replay(#[from] ReplayError),
}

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

    /// The moves up to the first push that wins: some programs record on after it.
    pub(crate) fn replay(&self, game: &mut Game) -> Result<Lurd, NoWin> {
        let text = self.unmarked();
        if text.contains(['[', '{']) {
            return Err(NoWin::OtherRules);
        }
        if self.length().is_none() {
            // With `()` for a move, finding the fault takes no memory.
            unfold_run_lengths(&text, isize::MAX as usize, |_| Some(()))?;
            return Err(NoWin::TooLong);
        }
        for (step, &Step { direction, .. }) in (1..).zip(text.parse::<Lurd>()?.steps()) {
            let illegal = |cause| ReplayError::Illegal {
                step,
                direction,
                cause,
            };
            if game.step(direction).map_err(illegal)?.push && game.is_won() {
                return Ok(game.lurd());
            }
        }
        Err(match (game.moves(), game.loose_boxes()) {
            (_, 0) => NoWin::NoPush,
            (steps, loose_boxes) => ReplayError::Unfinished { steps, loose_boxes }.into(),
        })
    }

    /// The moves without `*`, which only marks where play stopped.
    fn unmarked(&self) -> String {
        self.moves.replace('*', "")
    }
}
