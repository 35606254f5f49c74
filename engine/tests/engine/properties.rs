use std::collections::HashSet;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use sokoban_engine::{
    Code, Direction, Draft, Game, Level, Lurd, Status, Step, Symmetry, Tile, check_xop, printable,
};

/// Small, ragged and open, with boxes and the player on storage locations too.
fn levels() -> impl Strategy<Value = Level> {
    let ground =
        prop_oneof![5 => Just(Tile::Floor), 1 => Just(Tile::Wall), 2 => Just(Tile::Storage)];
    (vec(vec(ground, 2..6), 1..5), vec(any::<Index>(), 2..5)).prop_filter_map(
        "invalid",
        |(mut rows, places)| {
            for (piece, place) in places.iter().enumerate().rev() {
                let mut cells: Vec<_> = rows.iter_mut().flatten().collect();
                let cell = place.get_mut(&mut cells);
                **cell = if piece == 0 {
                    cell.with_player()
                } else {
                    cell.with_box()
                };
            }
            Draft::from_rows(rows).to_level().ok()
        },
    )
}

fn walks() -> impl Strategy<Value = Vec<Direction>> {
    vec(select(&Direction::ALL[..]), 0..40)
}

/// Every position that single steps lead to, or with `push` off, that walking does.
fn explore(start: &Game, push: bool) -> Vec<Game> {
    let mut seen = HashSet::new();
    let (mut found, mut pending) = (Vec::new(), vec![start.clone()]);
    while let Some(game) = pending.pop() {
        if seen.insert((game.player(), game.boxes())) {
            for direction in Direction::ALL {
                let mut next = game.clone();
                if next.step(direction).is_ok_and(|step| push || !step.push) {
                    pending.push(next);
                }
            }
            found.push(game);
        }
    }
    found
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_bytes_give_a_level_or_printable_errors(
        mark in select(vec![&b""[..], b"\xFF\xFE", b"\xFE\xFF", b"\xEF\xBB\xBF"]),
        bytes in vec(prop_oneof![9 => select(&b" #XOP\r\n"[..]), 1 => any::<u8>()], 0..60),
    ) {
        let report = check_xop(&[mark, &bytes].concat());
        prop_assert_eq!(report.level().is_some(), report.errors().is_empty());
        prop_assert!(report.errors().len() <= 20);
        for error in report.errors() {
            prop_assert_eq!(&printable(&error.message), &error.message);
        }
    }

    #[test]
    fn any_text_is_refused_or_survives_a_round_trip(text in "([lurdLURD() ]|[0-9][rU(]){0,6}.?") {
        match text.parse::<Lurd>() {
            Ok(moves) => prop_assert_eq!(moves.to_string().parse(), Ok(moves)),
            Err(error) => prop_assert_eq!(printable(&error.to_string()), error.to_string()),
        }
    }

    #[test]
    fn undo_retraces_every_position(level in levels(), walk in walks()) {
        let mut game = Game::new(&level);
        let state = |game: &Game| (game.position(), game.pushes(), game.loose_boxes());
        let mut trail = Vec::new();
        for direction in walk {
            let before = state(&game);
            if game.step(direction).is_ok() {
                trail.push(before);
            }
        }
        while game.undo().is_some() {
            prop_assert_eq!(Some(state(&game)), trail.pop());
        }
        prop_assert!(trail.is_empty());
    }

    #[test]
    fn lost_means_that_no_walk_ends_in_a_push(level in levels()) {
        let game = Game::new(&level);
        let can_push = explore(&game, false).iter().any(|game| {
            Direction::ALL.iter().any(|&way| game.clone().step(way).is_ok_and(|step| step.push))
        });
        prop_assert_eq!(game.status() == Status::Lost, !game.is_won() && !can_push);
    }

    #[test]
    fn a_map_with_a_hopeless_box_cannot_be_won(level in levels()) {
        let report = level.draft().validate();
        let hopeless = [Code::StuckBox, Code::UnreachableBox];
        if report.warnings().iter().any(|warning| hopeless.contains(&warning.code)) {
            prop_assert!(!explore(&Game::new(&level), true).iter().any(Game::is_won));
        }
    }

    #[test]
    fn no_play_moves_a_frozen_box(level in levels()) {
        let frozen = level.frozen_boxes();
        for game in explore(&Game::new(&level), true) {
            prop_assert!(frozen.iter().all(|&at| game.has_box(at)));
        }
    }

    #[test]
    fn a_turned_level_plays_the_turned_moves(level in levels(), walk in walks()) {
        for symmetry in Symmetry::all() {
            let mut game = Game::new(&level);
            let mut turned = Game::new(&level.transformed(symmetry));
            for &direction in &walk {
                let step = Lurd::from_iter([Step { direction, push: false }]).transformed(symmetry);
                let pushed = turned.step(step.steps()[0].direction).map(|step| step.push);
                prop_assert_eq!(game.step(direction).map(|step| step.push), pushed);
            }
            prop_assert_eq!(turned.position(), game.position().transformed(symmetry));
            prop_assert_eq!(turned.lurd().transformed(symmetry.inverse()), game.lurd());
        }
    }

    #[test]
    fn the_key_survives_turning_and_walking(level in levels()) {
        let key = level.puzzle_key();
        let turned = Symmetry::all().map(|symmetry| level.transformed(symmetry));
        let walked = explore(&Game::new(&level), false).into_iter().map(|game| game.position());
        for copy in turned.chain(walked).chain([level.canonical().0]) {
            prop_assert_eq!(&copy.puzzle_key(), &key);
        }
    }
}
