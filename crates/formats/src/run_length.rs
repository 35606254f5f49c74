//! Run lengths in boards and saved games: `4#` is `####`, and `2(#-)` is `#-#-`.

use sokoban_engine::{LurdError, unfold_run_lengths};

/// How many characters `text` unfolds to: `usize::MAX` if too many to count, and `None` if it is
/// malformed. It unfolds to `()`, which takes no memory.
pub(crate) fn measure(text: &str) -> Option<usize> {
    match unfold_run_lengths(text, isize::MAX as usize, |_| Some(())) {
        Ok(units) => Some(units.len()),
        Err(LurdError::TooLong | LurdError::TooDeep { .. }) => Some(usize::MAX),
        Err(_) => None,
    }
}

/// `None` if `text` is malformed, or unfolds to more than `limit` characters.
pub(crate) fn unfold(text: &str, limit: usize) -> Option<String> {
    unfold_run_lengths(text, limit, Some)
        .ok()
        .map(String::from_iter)
}
