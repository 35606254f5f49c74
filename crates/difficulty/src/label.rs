//! Words for scores.

use std::fmt;
use std::ops::RangeInclusive;

/// A band of scores. The five cover every score, so there will be no more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Label {
    Trivial,
    Easy,
    Medium,
    Hard,
    Expert,
}

impl Label {
    /// Every label, the easiest first.
    pub const ALL: [Self; 5] = [
        Self::Trivial,
        Self::Easy,
        Self::Medium,
        Self::Hard,
        Self::Expert,
    ];

    pub(crate) fn of(score: f64) -> Self {
        let reaches = |label: &Self| score <= *label.scores().end();
        Self::ALL.into_iter().find(reaches).unwrap_or(Self::Expert)
    }

    /// The scores that have this label. Scores have one decimal place.
    pub fn scores(self) -> RangeInclusive<f64> {
        match self {
            Self::Trivial => 0.0..=9.9,
            Self::Easy => 10.0..=29.9,
            Self::Medium => 30.0..=54.9,
            Self::Hard => 55.0..=79.9,
            Self::Expert => 80.0..=100.0,
        }
    }

    /// The label in lower case.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Trivial => "trivial",
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
        }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
