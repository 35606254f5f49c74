use sokoban_engine::Point;
use sokoban_review::{Limits, ShortCut, review};
use sokoban_solver::Cancel;

use crate::level;

#[test]
fn each_way_round_a_pillar_is_spare_but_only_one_is_walled_in() {
    let ring = level("   ###/P# XO#/   ###");
    let limits = Limits::default();
    let found = review(&ring, &limits);
    assert_eq!(found.spare_floor.len(), 6);
    let tight = found.walled_in(|_| true, &limits);
    assert_eq!(tight.interior().len(), ring.interior().len() - 3);
}

#[test]
fn a_locked_cell_and_the_last_box_are_not_walled_in() {
    let limits = Limits::default();
    let walled = |text, locked| {
        let tight = review(&level(text), &limits).walled_in(|at| at != locked, &limits);
        tight.draft().to_text()
    };
    assert_eq!(walled("PXO  *", Point::new(3, 0)), "PXO ##\n");
    assert_eq!(walled("P **", Point::new(0, 0)), "P#*#\n");
}

#[test]
fn an_unsolvable_level_is_complete_and_a_cancelled_review_is_not() {
    let found = review(&level("P OX"), &Limits::default());
    assert!(found.is_complete && found.spare_floor.is_empty());
    assert_eq!(
        (found.outcome.status(), found.pushes()),
        ("unsolvable", None)
    );

    let cancel = Cancel::default();
    cancel.cancel();
    let found = review(&level("PX O "), &Limits::default().cancel_on(&cancel));
    assert!(!found.is_complete && found.spare_floor.is_empty());
}

#[test]
fn a_short_cut_starts_after_the_last_shared_push() {
    let room = level("PX O  /      ");
    let cut = |own: &str, best: &str| {
        ShortCut::between(&room, &own.parse().unwrap(), &best.parse().unwrap())
    };
    let found = cut("durrrdrrul", "rr").unwrap();
    assert_eq!((found.shared_pushes, found.saved_pushes()), (2, 2));
    assert_eq!(found.position, level("  P*  /      "));
    assert_eq!(found.long_way.to_string(), "RdrruL");
    assert_eq!(cut("durr", "rr"), None);
    assert_eq!(cut("rrr", "rr"), None);
}
