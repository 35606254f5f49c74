//! Improving a solution.

use sokoban_engine::{Direction, Game, Lurd, ReplayError, Tile};
use sokoban_solver::{Options, shorten, solve};

use crate::brute_force::fewest_pushes;
use crate::random_levels::random_level;
use crate::{drawn, level};

fn shortened(rows: &str, moves: &str, options: &Options) -> Result<String, ReplayError> {
    let solution = shorten(&level(rows), &moves.parse().unwrap(), options)?;
    Ok(solution.lurd().to_string())
}

#[test]
fn padding_is_removed() {
    let options = Options::default();
    assert_eq!(
        shortened("     /PX O /     ", "udRurrdLulldRR", &options).unwrap(),
        "RR"
    );
    assert_eq!(shortened(" P* ", "lr", &options).unwrap(), "");
}

#[test]
fn moves_that_do_not_win_are_refused() {
    let error = shortened("PX O", "R", &Options::default()).unwrap_err();
    assert!(matches!(error, ReplayError::Unfinished { .. }));
}

#[test]
fn with_no_budget_the_solution_is_kept() {
    let options = Options::default().work_limit(0).memory_limit(0);
    assert_eq!(shortened("PX O", "rr", &options).unwrap(), "RR");
}

#[test]
fn small_levels_end_with_the_fewest_pushes() {
    let mut improved = 0;
    for level in (0..600).step_by(2).map(random_level) {
        // Wander first, then solve from wherever that leads.
        let mut game = Game::new(&level);
        let mut rng = fastrand::Rng::with_seed(7);
        for _ in 0..40 {
            let _ = game.step(Direction::ALL[rng.usize(..4)]);
        }
        let outcome = solve(&game.position(), &Options::default());
        let Some(rest) = outcome.solution() else {
            continue;
        };
        let padded: Lurd = game
            .history()
            .iter()
            .chain(rest.lurd().steps())
            .copied()
            .collect();
        let short = shorten(&level, &padded, &Options::default()).unwrap();
        assert!(short.is_optimal());
        assert_eq!(
            Some(short.lurd().pushes()),
            fewest_pushes(&level),
            "{:?}",
            level.draft()
        );
        improved += usize::from(short.lurd().pushes() < padded.pushes());
    }
    assert!(improved > 10, "{improved}");
}

#[test]
fn a_detour_is_cut_on_a_level_too_crowded_to_solve_optimally() {
    let level = drawn(24, 13, |x, y| match (x, y) {
        (0, 0) => Tile::Player,
        (14, _) if y != 6 => Tile::Wall,
        (2..=10, 2..=10) if x % 2 == 0 && y % 2 == 0 => Tile::Box,
        (19.., 0..=4) => Tile::Storage,
        _ => Tile::Floor,
    });
    let mut game = Game::new(&level);
    // One box is pushed away and back.
    game.play(&"d3rdLulldR".parse().unwrap()).unwrap();
    let rest = solve(&game.position(), &Options::default());
    let long: Lurd = game
        .history()
        .iter()
        .chain(rest.solution().unwrap().lurd().steps())
        .copied()
        .collect();
    let short = shorten(&level, &long, &Options::default().work_limit(300_000)).unwrap();
    assert!(short.lurd().pushes() < long.pushes());
}
