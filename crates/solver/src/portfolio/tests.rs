//! Each strategy alone. In the portfolio, A* would decide these small levels before their turn.

use super::schedule::Lane;
use super::*;
use crate::spell::spell_out;
use crate::tests::{WORDS, for_random_levels};
use crate::{Options, solve};

/// Whether `lane` finds a solution that replays.
fn solves<'a>(
    level: &sokoban_engine::Level,
    problems: [&'a Problem<'a, WORDS>; 2],
    lane: impl Lane<'a, WORDS> + 'a,
) -> bool {
    let [pushing, pulling] = problems;
    let mut schedule = Schedule::new(SharedState::new(
        Explored::new(pushing),
        Explored::new(pulling),
        0,
    ));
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
    for_random_levels(600, |level, problems| {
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
            let subsets = problems[way.reversed() as usize].for_subsets();
            let results = [
                solves(level, problems, Aimed::new(way, Aiming::Distance, seed)),
                solves(level, problems, Aimed::new(way, Aiming::Placed, seed)),
                solves(level, problems, Scattered::new(way, seed)),
                solves(level, problems, Planned::new(&subsets, seed)),
            ];
            assert_eq!(results, [true; 4], "{way:?} {seed} {:?}", level.draft());
        }
        delivered += usize::from(solves(level, problems, Delivering::new(0)));
    });
    assert!(
        solvable > 200 && delivered > solvable / 2,
        "{delivered} of {solvable}"
    );
}
