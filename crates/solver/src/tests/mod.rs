//! Checks of the solver's shortcuts against naive versions, on small random levels.

mod deadlocks;
mod moves;
#[path = "../../tests/solver/random_levels.rs"]
mod random_levels;

use sokoban_engine::Level;

use crate::Options;
use crate::board::{Board, Layout, Obstacles, Way};
use crate::budget::Budget;
use crate::course::Course;

/// Enough words for the random levels.
pub(crate) const WORDS: usize = 2;

/// Runs `check` with the pushing and the pulling course of each level that needs a search.
pub(crate) fn for_random_levels(count: u64, mut check: impl FnMut(&Level, [&Course<WORDS>; 2])) {
    for level in (0..count).map(random_levels::random_level) {
        if !level.boxes().iter().all(|&at| level.is_storage(at)) {
            with_courses(&level, |courses| check(&level, courses));
        }
    }
}

pub(crate) fn with_courses<const N: usize>(level: &Level, check: impl FnOnce([&Course<N>; 2])) {
    if let Ok(layout) = crate::proof::playable_layout(level) {
        let (board, walls) = (Board::new(&layout), Obstacles::new(&layout));
        let budget = Budget::new(&Options::default());
        let course = |way| Course::new(&board, &walls, way, &budget).unwrap();
        check([&course(Way::Push), &course(Way::Pull)]);
    }
}
