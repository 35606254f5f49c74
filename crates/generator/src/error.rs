//! Why a request cannot be met.

use crate::request::SIDES;

/// Why no map was made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    #[error(
        "cannot make a map of {width}x{height}: each side must be from {} to {}",
        SIDES.start(),
        SIDES.end()
    )]
    #[non_exhaustive]
    Size { width: usize, height: usize },
    #[error("cannot place {boxes} boxes: a map of this size takes from 1 to {most}")]
    #[non_exhaustive]
    Boxes { boxes: usize, most: usize },
    #[error("the difficulty must be a range within 0 to 100, the lower score first")]
    Scores,
    /// `nearest` is the closest score of a map that was right in every other way.
    #[error("no such map was found within the time limit: {}", advice(*.nearest, *.too_easy))]
    #[non_exhaustive]
    TimeLimit {
        nearest: Option<f64>,
        too_easy: bool,
    },
    #[error("making the map was cancelled")]
    Cancelled,
}

fn advice(nearest: Option<f64>, too_easy: bool) -> String {
    let Some(score) = nearest else {
        return "allow more time, or ask for fewer boxes or another size".into();
    };
    let change = if too_easy {
        "more boxes or room"
    } else {
        "fewer boxes"
    };
    format!(
        "the nearest scored {score:.1}. Allow more time, or ask for {change} or another difficulty"
    )
}
