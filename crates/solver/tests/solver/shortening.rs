//! Improving a solution.

use std::sync::Mutex;

use sokoban_engine::{Direction, Game, Level, Lurd, ReplayError, Tile};
use sokoban_solver::{
    Cancel, Limit, Measure, Options, Outcome, Strategy, shorten, shorten_reporting, shortest, solve,
};

use crate::brute_force::{fewest_pushes, least_length};
use crate::limits::crowded;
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

#[test]
fn each_measure_gets_its_own_shortest_solution() {
    let differs = |level: &Level| {
        let by_moves = least_length(level, Measure::Moves).map(|(moves, pushes)| (pushes, moves));
        by_moves != least_length(level, Measure::Pushes)
    };
    for level in (0..).step_by(2).map(random_level).filter(differs).take(5) {
        for (from, to) in [
            (Measure::Pushes, Measure::Moves),
            (Measure::Moves, Measure::Pushes),
        ] {
            let given = shortest(&level, &Options::default().by(from));
            let given = given.solution().unwrap().lurd();
            let short = shorten(&level, given, &Options::default().by(to)).unwrap();
            assert!(short.is_optimal());
            assert_eq!(Some(to.length(short.lurd())), least_length(&level, to));
        }
    }
}

fn crowded_with_solution() -> (Level, Lurd) {
    let outcome = solve(&crowded(), &Options::default());
    (crowded(), outcome.solution().unwrap().lurd().clone())
}

#[test]
fn a_long_solution_gets_shorter_by_either_measure_and_alike_each_time() {
    let (level, given) = crowded_with_solution();
    for measure in [Measure::Pushes, Measure::Moves] {
        let options = Options::default().by(measure).work_limit(200_000);
        let short = shorten(&level, &given, &options).unwrap();
        assert!(measure.length(short.lurd()) < measure.length(&given));
        assert_eq!(shorten(&level, &given, &options).unwrap(), short);
    }
}

#[test]
fn a_cancel_leaves_the_last_solution_reported() {
    let (level, given) = crowded_with_solution();
    for threads in [1, 2] {
        let (signal, last) = (Cancel::default(), Mutex::new(None));
        let options = Options::default().by(Measure::Moves).threads(threads);
        let short = shorten_reporting(
            &level,
            &given,
            &options.cancel_on(&signal),
            |pushes, moves| {
                *last.lock().unwrap() = Some((pushes, moves));
                signal.cancel();
            },
        );
        let short = short.unwrap().lurd().clone();
        assert_eq!(Some((short.pushes(), short.moves())), *last.lock().unwrap());
        assert!(short.moves() < given.moves());
    }
}

#[test]
fn with_little_memory_and_no_other_limit_shortening_ends() {
    let (level, given) = crowded_with_solution();
    let options = Options::default().by(Measure::Moves).memory_limit(1 << 20);
    let short = shorten(&level, &given, &options).unwrap();
    assert!(!short.is_optimal() && short.lurd().moves() <= given.moves());
    assert_eq!(shortest(&level, &options), Outcome::Unknown(Limit::Memory));
}

#[test]
fn a_lone_box_in_a_large_room_goes_straight() {
    let level = drawn(120, 120, |x, y| match (x, y) {
        (0, 0) => Tile::Player,
        (2, 1) => Tile::Box,
        (62, 81) => Tile::Storage,
        _ => Tile::Floor,
    });
    let wandering = "dr100Rur80Drd40L".parse().unwrap();
    for measure in [Measure::Pushes, Measure::Moves] {
        let short = shorten(&level, &wandering, &Options::default().by(measure)).unwrap();
        assert_eq!((short.lurd().pushes(), short.lurd().moves()), (140, 144));
        assert!(short.is_optimal());
    }
}

#[test]
fn seeds_vary_the_search() {
    // Delivery solves this level without a random choice, so only the other strategies run.
    let (level, options) = (crowded(), Options::default().strategy(Strategy::Pull));
    let seeded = |seed| solve(&level, &options.clone().seed(seed));
    assert_eq!(seeded(0), solve(&level, &options));
    assert!(
        [1, 2, u64::MAX]
            .map(seeded)
            .iter()
            .any(|other| *other != seeded(0))
    );
}
