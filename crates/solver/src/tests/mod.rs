//! Checks of the solver's shortcuts against naive versions, on small random levels.

mod deadlocks;
mod moves;
#[path = "../../tests/solver/random_levels.rs"]
mod random_levels;

use sokoban_engine::Level;

use crate::Options;
use crate::board::{Board, Obstacles, Way};
use crate::budget::Budget;
use crate::problem::Problem;

/// Enough words for the random levels.
pub(crate) const WORDS: usize = 2;

/// Runs `check` with the pushing and the pulling problem of each level that needs a search.
pub(crate) fn for_random_levels(count: u64, mut check: impl FnMut(&Level, [&Problem<WORDS>; 2])) {
    for level in (0..count).map(random_levels::random_level) {
        if !level.boxes().iter().all(|&at| level.is_storage(at)) {
            with_courses(&level, |problems| check(&level, problems));
        }
    }
}

pub(crate) fn with_courses<const N: usize>(level: &Level, check: impl FnOnce([&Problem<N>; 2])) {
    if let Ok(layout) = crate::proof::playable_layout(level) {
        let (board, walls) = (Board::new(&layout), Obstacles::new(&layout));
        let budget = Budget::new(&Options::default());
        let problem = |way| Problem::new(&board, &walls, way, &budget).unwrap();
        check([&problem(Way::Push), &problem(Way::Pull)]);
    }
}
