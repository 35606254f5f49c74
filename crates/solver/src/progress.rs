//! What one step of a search comes to.

use crate::position::Move;

/// For a search that proves nothing. [`crate::astar`] has its own, with one more way to end.
pub(crate) enum Progress {
    Searching,
    Solved(Vec<Move>),
    GaveUp,
}
