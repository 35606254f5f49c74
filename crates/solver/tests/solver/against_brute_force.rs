//! Verdicts and push counts must agree with a search that takes no shortcut.

use sokoban_solver::{Options, Outcome, Strategy, solve};

use crate::brute_force::fewest_pushes;
use crate::random_levels::random_level;

/// Set `SOKOBAN_RANDOM_LEVELS` for a longer run.
#[test]
fn random_levels_agree_with_breadth_first_search() {
    let count = std::env::var("SOKOBAN_RANDOM_LEVELS").map_or(1500, |count| count.parse().unwrap());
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
