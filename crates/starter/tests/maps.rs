//! What every starter map must be.

use std::collections::HashSet;

use sokoban_difficulty::{Label, rate};
use sokoban_engine::check_xop;
use sokoban_review::{Limits, review};
use sokoban_solver::{Options, solve};
use sokoban_starter::{MAPS, second_set};

#[test]
fn each_is_valid_without_warnings() {
    for map in MAPS {
        let report = check_xop(map.grid.as_bytes());
        assert_eq!(report.errors(), [], "{}", map.title);
        assert_eq!(report.warnings(), [], "{}", map.title);
    }
}

#[test]
fn each_is_solved_with_little_work() {
    for map in MAPS {
        let outcome = solve(&map.level(), &Options::default().work_limit(500_000));
        assert_eq!(outcome.status(), "solvable", "{}", map.title);
    }
}

#[test]
fn no_two_share_a_title_or_a_puzzle() {
    let second = second_set().entries;
    let second = second
        .iter()
        .map(|it| (it.title().unwrap(), it.level().unwrap()));
    let first = MAPS.iter().map(|map| (map.title, map.level()));
    let all: Vec<_> = first.chain(second).collect();
    let titles: HashSet<_> = all.iter().map(|(title, _)| title).collect();
    let puzzles: HashSet<_> = all.iter().map(|(_, level)| level.puzzle_key()).collect();
    assert_eq!((titles.len(), puzzles.len()), (all.len(), all.len()));
}

/// A little disorder is allowed, since the first maps come in the order of their ideas.
#[test]
fn they_run_from_trivial_to_hard() {
    let rated: Vec<_> = MAPS.iter().map(|map| rate(&map.level())).collect();
    for (pair, map) in rated.windows(2).zip(&MAPS[1..]) {
        assert!(pair[1].score > pair[0].score - 10.0, "{}", map.title);
    }
    assert_eq!(rated[0].label, Label::Trivial);
    assert!(rated[rated.len() - 1].label >= Label::Hard);
}

#[test]
fn each_of_the_second_set_is_covered_and_passes_the_review() {
    let entries = second_set().entries;
    assert_eq!(entries.len(), 10);
    for entry in entries {
        let (level, title) = (entry.level().unwrap(), entry.title());
        assert_eq!(level.draft().to_xop(), None, "{title:?}");
        assert_eq!(level.draft().validate().warnings(), [], "{title:?}");
        let found = review(&level, &Limits::default());
        assert!(found.is_complete, "{title:?}");
        assert_eq!(found.spare_floor, [], "{title:?}");
        assert_eq!(found.idle_boxes, [], "{title:?}");
        let own = entry.best_solution().unwrap();
        assert_eq!(found.pushes(), Some(own.pushes()), "{title:?}");
    }
}
