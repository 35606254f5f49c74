//! Verdicts and lengths must agree with a search that takes no shortcut.

use sokoban_solver::{Measure, Options, Outcome, Strategy, shortest, solve};

use crate::brute_force::{fewest_pushes, least_length};
use crate::random_levels::random_level;

#[test]
fn random_levels_agree_with_breadth_first_search() {
    let count = level_count();
    let mut solvable = 0;
    for seed in 0..count {
        let level = random_level(seed);
        let expected = fewest_pushes(&level);
        solvable += u64::from(expected.is_some());
        let threads = 1 + usize::from(seed % 10 == 9);
        for strategy in [Strategy::Auto, Strategy::Optimal, Strategy::Pull] {
            let context = || format!("seed {seed}, {strategy:?}, {:?}", level.draft());
            match solve(
                &level,
                &Options::default().strategy(strategy).threads(threads),
            ) {
                Outcome::Solvable(solution) => {
                    assert!(level.verify(solution.lurd()).is_ok(), "{}", context());
                    assert!(
                        solution.is_optimal() || strategy != Strategy::Optimal,
                        "{}",
                        context()
                    );
                    if solution.is_optimal() {
                        assert_eq!(Some(solution.lurd().pushes()), expected, "{}", context());
                    }
                }
                Outcome::Unsolvable(proof) => assert_eq!(expected, None, "{proof}: {}", context()),
                Outcome::Unknown(limit) => panic!("{limit}: {}", context()),
            }
        }
    }
    println!("{count} levels, {solvable} solvable");
    assert!(
        solvable > count / 2 && solvable < count * 9 / 10,
        "{solvable} are solvable"
    );
}

#[test]
fn shortest_solutions_of_random_levels_agree_in_both_counts() {
    let mut measures_differ = 0;
    for seed in 0..level_count() {
        let level = random_level(seed);
        let is_solvable = fewest_pushes(&level).is_some();
        let threads = 1 + usize::from(seed % 10 == 8);
        let [by_pushes, by_moves] = [Measure::Pushes, Measure::Moves].map(|measure| {
            let outcome = shortest(&level, &Options::default().by(measure).threads(threads));
            let length = outcome.solution().map(|found| measure.length(found.lurd()));
            let expected = is_solvable.then(|| least_length(&level, measure)).flatten();
            let context = format!("seed {seed}, {measure:?}:\n{}", level.draft().to_text());
            assert_eq!(length, expected, "{context}");
            assert_ne!(outcome.status(), "unknown", "{context}");
            length
        });
        measures_differ += u64::from(by_pushes != by_moves.map(|(moves, pushes)| (pushes, moves)));
    }
    println!("the two measures differ on {measures_differ} levels");
    assert!(measures_differ > level_count() / 200);
}

/// Set `SOKOBAN_RANDOM_LEVELS` for a longer run.
fn level_count() -> u64 {
    std::env::var("SOKOBAN_RANDOM_LEVELS").map_or(1500, |count| count.parse().unwrap())
}
