//! What a list of maps asks for.

use std::ops::RangeInclusive;

use sokoban_wire::{Sort, Status};

use super::Source;
use crate::store::Search;

/// The low bits of a sort key hold the id.
const ID_BITS: u32 = 40;

/// Which maps to list.
#[derive(Default)]
pub(crate) struct Filter {
    pub(crate) search: Option<Search>,
    pub(crate) status: Option<Status>,
    pub(crate) author: Option<String>,
    pub(crate) tag: Option<String>,
    pub(crate) difficulty: Option<RangeInclusive<f64>>,
    pub(crate) min_rating: Option<f64>,
    /// Leaves out the maps with covered storage locations.
    pub(crate) only_xop: bool,
}

impl Filter {
    /// An index for each filter, the likeliest to be short first.
    pub(in crate::store) fn sources(&self) -> Vec<Source<'_>> {
        let sources = [
            self.author.as_deref().map(Source::Author),
            self.tag.as_deref().map(Source::Tag),
            self.search.as_ref().map(Source::Search),
            self.status.map(Source::Status),
            self.min_rating.map(Source::Rating),
            self.difficulty.as_ref().map(Source::Difficulty),
        ];
        sources.into_iter().flatten().collect()
    }

    /// Only solvable maps have a score.
    pub(super) fn excludes_scores(&self) -> bool {
        self.status.is_some_and(|status| status != Status::Solvable)
    }

    pub(super) fn is_impossible(&self) -> bool {
        self.search.as_ref().is_some_and(Search::is_empty)
            || (self.excludes_scores() && self.difficulty.is_some())
    }
}

/// A range of keys that holds every map with one of these scores.
pub(super) fn keys_of(sort: Sort, scores: &RangeInclusive<f64>) -> RangeInclusive<i64> {
    let hundredths = |score: &f64| (score.clamp(0.0, 100.0) * 100.0).round() as i64;
    let (low, high) = (hundredths(scores.start()), hundredths(scores.end()));
    let (first, last) = match sort {
        Sort::Hardest => (1 + low, 1 + high),
        Sort::Easiest => (10_001 - high, 10_001 - low),
        _ => return 0..=i64::MAX,
    };
    first << ID_BITS..=((last + 1) << ID_BITS) - 1
}
