//! Each strategy alone. In the portfolio, A* would decide these small levels before their turn.

use super::schedule::Lane;
use super::*;
use crate::spell::spell_out;
use crate::tests::{WORDS, for_random_levels};
use crate::{Options, solve};

fn verdict<'a>(
    [pushing, pulling]: [&'a Problem<'a, WORDS>; 2],
    lane: impl Lane<'a, WORDS> + 'a,
) -> Verdict {
    let mut schedule = Schedule::new(SharedState::new(
        Explored::new(pushing),
        Explored::new(pulling),
        0,
    ));
    schedule.add(1, lane);
    schedule.end_opening();
    let Break(verdict) = schedule.run();
    verdict
}

/// Whether `lane` finds a solution that replays.
fn solves<'a>(
    level: &sokoban_engine::Level,
    problems: [&'a Problem<'a, WORDS>; 2],
    lane: impl Lane<'a, WORDS> + 'a,
) -> bool {
    let [pushing, _] = problems;
    let Verdict::Solved { moves, .. } = verdict(problems, lane) else {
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
            let results = Sprinting::pair(way, seed).map(|lane| solves(level, problems, lane));
            assert_eq!(results, [true; 2], "{way:?} {seed} {:?}", level.draft());
        }
        let converges = solves(level, problems, Converging::new(0));
        assert!(converges, "{:?}", level.draft());
        delivered += usize::from(solves(level, problems, Delivering::new(0)));
    });
    assert!(
        solvable > 200 && delivered > solvable / 2,
        "{delivered} of {solvable}"
    );
}

#[test]
fn inspection_refutes_most_unsolvable_levels_and_no_other() {
    let (mut unsolvable, mut refuted) = (0, [0; 2]);
    for_random_levels(3000, |level, problems| {
        let is_solvable = solve(level, &Options::default()).solution().is_some();
        unsolvable += usize::from(!is_solvable);
        for (problem, refuted) in problems.iter().zip(&mut refuted) {
            let subsets = problem.for_subsets();
            if let Verdict::Proved(proof) = verdict(problems, Inspection::new(&subsets, 0..2)) {
                assert!(!is_solvable, "{proof}: {:?}", level.draft());
                *refuted += 1;
            }
        }
    });
    assert!(
        unsolvable > 100 && refuted.iter().all(|&count| count > unsolvable / 2),
        "{refuted:?} of {unsolvable}"
    );
}

#[test]
fn a_pair_of_threads_divides_the_lanes_and_starves_none() {
    for_random_levels(20, |_, [pushing, _]| {
        let [alone, persisting, restarting] = [Role::Alone, Role::Persisting, Role::Restarting]
            .map(|role| Shares::after_opening(pushing, role));
        assert!(persisting.sprint[0] > alone.sprint[0] && alone.sprint[0] > restarting.sprint[0]);
        assert!(persisting.converging < alone.converging);
        assert!(alone.converging < restarting.converging);
        for it in [persisting, restarting] {
            let pairs = [it.exact, it.sprint, it.planned, it.scattered, it.nearest];
            assert!(!pairs.as_flattened().contains(&0) && it.converging > 0);
        }
    });
}
