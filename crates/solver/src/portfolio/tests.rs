//! Each strategy alone. In the portfolio, A* would decide these small levels before their turn.

use super::schedule::Lane;
use super::*;
use crate::spell::spell_out;
use crate::tests::{WORDS, for_random_levels};
use crate::{Options, solve};

/// Whether `lane` finds a solution that replays.
fn solves<'a>(
    level: &sokoban_engine::Level,
    courses: [&'a Course<'a, WORDS>; 2],
    lane: impl Lane<'a, WORDS> + 'a,
) -> bool {
    let [pushing, pulling] = courses;
    let mut schedule = Schedule::new(Shared::new(Half::new(pushing), Half::new(pulling), 0));
    schedule.add(1, lane);
    let Break(Verdict::Solved { moves, .. }) = schedule.run() else {
        return false;
    };
    let lurd = spell_out(pushing.board.layout, pushing.walls, &moves, pushing.budget);
    level.verify(&lurd.unwrap()).is_ok()
}

#[test]
fn every_strategy_solves_small_levels_by_itself() {
    let (mut solvable, mut delivered) = (0, 0);
    for_random_levels(600, |level, courses| {
        if solve(level, &Options::default()).solution().is_none() {
            return;
        }
        solvable += 1;
        for (seed, way) in [
            (0, Way::Push),
            (1, Way::Push),
            (0, Way::Pull),
            (2, Way::Pull),
        ] {
            let subsets = courses[way.reversed() as usize].for_subsets();
            let results = [
                solves(level, courses, Aimed::new(way, Aiming::Distance, seed)),
                solves(level, courses, Aimed::new(way, Aiming::Placed, seed)),
                solves(level, courses, Scattered::new(way, seed)),
                solves(level, courses, Planned::new(&subsets, seed)),
            ];
            assert_eq!(results, [true; 4], "{way:?} {seed} {:?}", level.draft());
        }
        delivered += usize::from(solves(level, courses, Delivering::new(0)));
    });
    assert!(
        solvable > 200 && delivered > solvable / 2,
        "{delivered} of {solvable}"
    );
}
