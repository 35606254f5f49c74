//! A search that runs out of anything says "unknown", and which limit it was.

use std::time::Duration;

use sokoban_engine::{Level, Tile};
use sokoban_solver::{Cancel, Limit, Options, Outcome, Strategy, solve};

use crate::drawn;

/// Solvable, but with far too many positions to prove a push count optimal.
pub(crate) fn crowded() -> Level {
    drawn(21, 15, |x, y| match (x, y) {
        (0, 0) => Tile::Player,
        (12, _) if y != 7 => Tile::Wall,
        (2..=10, 2..=12) if x % 2 == 0 && y % 2 == 0 => Tile::Box,
        (16.., 0..=5) => Tile::Storage,
        _ => Tile::Floor,
    })
}

fn stopped_by(options: Options) -> Limit {
    match solve(&crowded(), &options.strategy(Strategy::Optimal)) {
        Outcome::Unknown(limit) => limit,
        other => panic!("{other:?}"),
    }
}

#[test]
fn each_limit_stops_the_search() {
    let options = Options::default;
    assert_eq!(
        stopped_by(options().time_limit(Duration::ZERO)),
        Limit::Time
    );
    assert_eq!(
        stopped_by(options().time_limit(Duration::from_millis(20))),
        Limit::Time
    );
    assert_eq!(stopped_by(options().work_limit(10_000)), Limit::Work);
    assert_eq!(stopped_by(options().memory_limit(0)), Limit::Memory);
    assert_eq!(stopped_by(options().memory_limit(2 << 20)), Limit::Memory);
}

#[test]
fn another_thread_can_cancel_the_search() {
    let signal = Cancel::default();
    let options = Options::default().cancel_on(&signal);
    let search = std::thread::spawn(|| stopped_by(options));
    signal.cancel();
    assert_eq!(search.join().unwrap(), Limit::Cancelled);
}

#[test]
fn the_largest_limits_are_accepted() {
    let options = Options::default()
        .time_limit(Duration::MAX)
        .work_limit(u64::MAX);
    let options = options.memory_limit(usize::MAX).threads(usize::MAX);
    assert_eq!(solve(&crate::level("PXO"), &options).status(), "solvable");
}
