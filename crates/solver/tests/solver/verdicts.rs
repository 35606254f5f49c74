//! Particular levels with known answers.

use sokoban_engine::{Level, Point, Symmetry, Tile};
use sokoban_solver::{Options, Outcome, Proof, Strategy, solve};

use crate::{drawn, level};

fn fewest_pushes(level: &Level) -> usize {
    let outcome = solve(level, &Options::default().strategy(Strategy::Optimal));
    let solution = outcome.solution().unwrap_or_else(|| panic!("{outcome:?}"));
    assert!(solution.is_optimal());
    level.verify(solution.lurd()).unwrap().pushes()
}

fn proof(level: &Level) -> Proof {
    match solve(level, &Options::default()) {
        Outcome::Unsolvable(proof) => proof,
        other => panic!("{other:?}"),
    }
}

#[test]
fn unusual_levels_are_solved_in_the_fewest_pushes() {
    for (rows, pushes) in [
        ("PXO", 1),
        ("#P*#", 0),
        ("######/#    #/#+X  #/######", 1),
        ("P X  O O", 3),
        ("PX O#*#O", 2),
        ("P/X/ /O//OO", 2),
        ("**  /**  /PX O", 2),
    ] {
        assert_eq!(fewest_pushes(&level(rows)), pushes, "{rows}");
    }
}

#[test]
fn a_proof_says_why_and_names_the_boxes() {
    for (rows, words, blamed) in [
        (
            "XP O",
            "the box at line 1, column 1 can never be moved",
            vec![(0, 0)],
        ),
        (
            "PXXOO",
            "column 2 and line 1, column 3 can never be moved",
            vec![(1, 0), (2, 0)],
        ),
        ("P O# X ", "cannot be reached by the player", vec![(5, 0)]),
        ("PX #O", "the boxes need 1 more", vec![]),
        (
            " X  /P  O/    ",
            "cannot be pushed to any storage location",
            vec![(1, 0)],
        ),
        (
            " X X O/P    O/      ",
            "a storage location of their own",
            vec![],
        ),
        (
            "OX X PO",
            "in any way that lets every box be stored",
            vec![(1, 0), (3, 0)],
        ),
    ] {
        let proof = proof(&level(rows));
        assert!(proof.to_string().contains(words), "{rows}: {proof}");
        let blamed: Vec<_> = blamed.into_iter().map(|(x, y)| Point::new(x, y)).collect();
        assert_eq!(proof.boxes(), blamed, "{rows}");
    }
}

#[test]
fn turned_and_mirrored_levels_get_the_same_pushes() {
    let level = level("  #    O/ X X # O/ #X    O/P    #  ");
    let pushes = |symmetry| {
        let outcome = solve(&level.transformed(symmetry), &Options::default());
        outcome.solution().unwrap().lurd().pushes()
    };
    let all: Vec<_> = Symmetry::all().map(pushes).collect();
    assert_eq!(all, [all[0]; 8]);
}

#[test]
fn one_thread_always_gives_the_same_answer() {
    let level = crate::limits::crowded();
    let first = solve(&level, &Options::default());
    assert!(first.solution().is_some());
    assert_eq!(solve(&level, &Options::default()), first);
}

#[test]
fn every_board_size_is_crossed_in_the_fewest_pushes() {
    for (width, height) in [
        (9, 9),
        (16, 16),
        (23, 23),
        (30, 30),
        (48, 48),
        (63, 70),
        (64, 64),
        (255, 3),
        (255, 255),
    ] {
        let level = drawn(width, height, |x, y| match (x, y) {
            (0, 0) => Tile::Player,
            (1, 1) => Tile::Box,
            _ if (x, y) == (width - 1, height - 1) => Tile::Storage,
            _ => Tile::Floor,
        });
        assert_eq!(
            fewest_pushes(&level),
            width + height - 4,
            "{width} by {height}"
        );
    }
}

#[test]
fn the_largest_map_is_proved_unsolvable() {
    // Both boxes slide along the top wall, where there is one storage location.
    let level = drawn(255, 255, |x, y| match (x, y) {
        (9, 9) => Tile::Player,
        (100 | 200, 0) => Tile::Box,
        (0, 0) | (128, 128) => Tile::Storage,
        _ => Tile::Floor,
    });
    assert!(proof(&level).to_string().contains("of their own"));
}
