//! The result of one step of a search.

use crate::position::Move;

/// For a search that proves nothing. [`crate::astar`] has its own, with one more way to end.
pub(crate) enum Progress {
    Searching,
    Solved(Vec<Move>),
    GaveUp,
}
