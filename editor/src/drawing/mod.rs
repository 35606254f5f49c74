//! The drawing and everything that changes it. Nothing here knows a terminal, a file or a thread.

mod canvas;
mod document;
mod edit;
mod gesture;
mod grid;
mod outline;
mod shapes;

use sokoban_engine::{Draft, Tile};

pub(crate) use canvas::Canvas;
pub(crate) use edit::{BRUSHES, Edit, Motion, Tool};
pub(crate) use shapes::Area;

/// Why an edit was not made, as a sentence for the author.
pub(crate) type Refusal = &'static str;

const TOO_LARGE: Refusal = "A map has at most 255 rows and 255 columns.";

/// How many cells pass a test.
pub(crate) fn tally(draft: &Draft, test: fn(Tile) -> bool) -> usize {
    draft.cells().filter(|&(_, tile)| test(tile)).count()
}

/// How many cells hold an invalid character.
pub(crate) fn strays(draft: &Draft) -> usize {
    tally(draft, |tile| matches!(tile, Tile::Invalid(_)))
}
