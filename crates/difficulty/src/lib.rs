//! Rates how hard a level is for a person.
//!
//! ```
//! use sokoban_difficulty::{Label, rate};
//! use sokoban_engine::Level;
//!
//! let level = Level::from_xop("######\n#PX O#\n######\n")?;
//! assert_eq!(rate(&level).label, Label::Trivial);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// `essence` strips a level of what cannot matter. `exact` measures one whose positions can all be
// listed, and `estimate` any other. `model` turns either's measures into a score.

mod essence;
mod estimate;
mod exact;
mod label;
mod limits;
#[doc(hidden)]
pub mod model;
mod reason;

pub use label::Label;
pub use limits::Limits;
pub use reason::Reason;

use sokoban_engine::{Level, Lurd, ReplayError};
use sokoban_solver::Limit;

use model::Measures;

/// The version of the formula. Store it beside a score, to know when to rate again.
pub const VERSION: u32 = 3;

/// How hard a level is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difficulty {
    /// From 0 to 100, to one decimal place.
    pub score: f64,
    /// The band that the score lies in.
    pub label: Label,
    /// Whether the level has too many positions to list, so that the score is a rougher one.
    pub is_estimate: bool,
    reasons: [Option<Reason>; 2],
}

impl Difficulty {
    /// The one or two reasons that weigh most, the weightier first.
    pub fn reasons(&self) -> impl Iterator<Item = Reason> + use<> {
        self.reasons.into_iter().flatten()
    }

    fn of(measures: &Measures) -> Self {
        let score = model::score(measures.effort());
        Self {
            score,
            label: Label::of(score),
            is_estimate: !matches!(measures, Measures::Exact(_)),
            reasons: reason::weightiest(measures),
        }
    }
}

/// Rates a level that has a solution, within a fixed amount of work.
///
/// The score depends on the [canonical](Level::canonical) form of the level and on nothing else.
/// It takes no solution: an author could pad one, and a solver finds another for a turned map.
pub fn rate(level: &Level) -> Difficulty {
    rate_within(level, &Limits::default()).expect("the default limits stop nothing")
}

/// As [`rate`], but fails with [`Limit::Cancelled`], [`Limit::Time`] or [`Limit::Memory`]. A limit
/// never changes a score.
pub fn rate_within(level: &Level, limits: &Limits) -> Result<Difficulty, Limit> {
    Ok(Difficulty::of(&Measures::of(level, limits)?))
}

/// A quick guess at the score from a solution that is already at hand, for a search among many
/// levels. Unlike the score, it depends on the solution. Fails if that does not win.
pub fn guess(level: &Level, solution: &Lurd) -> Result<f64, ReplayError> {
    let estimate = estimate::measure_solution(level, &level.verify(solution)?);
    Ok(model::score(Measures::Estimate(estimate).effort()))
}
