//! A puzzle as the progress file holds it.

use serde::{Deserialize, Serialize};
use sokoban_engine::Draft;

use crate::{Credit, Puzzle, Source};

/// One copy of a puzzle, cell for cell as a player had it.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct Board {
    title: String,
    /// The lines of [`Draft::to_text`].
    pub(crate) rows: Vec<String>,
    source: Source,
    #[serde(flatten)]
    credit: Credit,
}

impl Board {
    pub(crate) fn of(puzzle: &Puzzle) -> Self {
        let text = puzzle.level.draft().to_text();
        Self {
            title: puzzle.title.clone(),
            rows: text.lines().map(str::to_owned).collect(),
            source: puzzle.source.clone(),
            credit: puzzle.credit.clone(),
        }
    }

    /// `None` if the rows are not a valid level.
    pub(crate) fn puzzle(&self) -> Option<Puzzle> {
        let draft = Draft::from_text(&(self.rows.join("\n") + "\n"));
        let mut puzzle = Puzzle::new(&self.title, draft.to_level().ok()?, self.source.clone());
        puzzle.credit = self.credit.clone();
        Some(puzzle)
    }
}
