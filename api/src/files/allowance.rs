//! The bounds on the work that one file causes.

use sokoban_engine::MAX_SIDE;
use sokoban_formats::{Collection, Entry, Limits};

use crate::fields::MAX_MAPS;
use crate::problem::Problem;

const MAX_LINES_OF_TEXT: usize = 200_000;

/// Run lengths let a small file stand for gigabytes of grids and solutions.
pub(super) const MAX_CELLS_AND_MOVES: usize = 16_000_000;

/// Counts the cells and moves that a request has worked on, whether or not it stored them.
#[derive(Default)]
pub(super) struct Allowance(usize);

impl Allowance {
    pub(super) fn spend(&mut self, amount: usize) {
        self.0 += amount;
    }

    /// Counts the cells of the board's whole rectangle, or of its rows if it is too large to be a
    /// map.
    pub(super) fn spend_on_board(&mut self, entry: &Entry) {
        self.spend(entry.draft().map_or(0, |draft| {
            let rectangle = draft.width().min(MAX_SIDE) * draft.height().min(MAX_SIDE);
            rectangle.max(draft.rows().iter().map(|row| row.len() + 1).sum())
        }));
    }

    pub(super) fn is_spent(&self) -> bool {
        self.0 > MAX_CELLS_AND_MOVES
    }
}

/// Reads a file of many levels. Call it on a blocking thread.
pub(super) fn read_collection(file: &[u8]) -> Result<Collection, Problem> {
    let limits = Limits::default()
        .levels(MAX_MAPS)
        .lines_of_text(MAX_LINES_OF_TEXT);
    sokoban_formats::read_within(file, limits).map_err(|error| {
        let detail = format!("the file cannot be read: {error}");
        Problem::unprocessable("invalid_collection", detail)
    })
}
