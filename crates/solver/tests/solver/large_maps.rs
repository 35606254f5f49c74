//! Large, easy maps are solved within a little work.

use fastrand::Rng;
use sokoban_engine::{Level, Tile};
use sokoban_solver::{Options, Outcome, solve};

use crate::{drawn, level};

fn assert_solved(level: &Level) {
    let outcome = solve(level, &Options::default().work_limit(3_000_000));
    assert!(outcome.solution().is_some(), "{outcome:?}");
}

/// Boxes, storage locations and pillars strewn over the odd cells, so that none touches another.
fn strewn(side: usize, boxes: usize, storages: usize, pillars: usize) -> Level {
    let mut tiles = vec![Tile::Player];
    for (tile, count) in [
        (Tile::Box, boxes),
        (Tile::Storage, storages),
        (Tile::Wall, pillars),
    ] {
        tiles.extend(vec![tile; count]);
    }
    tiles.resize(((side - 1) / 2).pow(2), Tile::Floor);
    Rng::with_seed(side as u64).shuffle(&mut tiles);
    let is_used = |at: usize| at % 2 == 1 && at < side - 1;
    drawn(side, side, |x, y| {
        if is_used(x) && is_used(y) {
            tiles.pop().unwrap()
        } else {
            Tile::Floor
        }
    })
}

#[test]
fn boxes_strewn_in_the_open_are_delivered() {
    assert_solved(&strewn(100, 200, 200, 0));
    assert_solved(&strewn(100, 200, 350, 300));
    assert_solved(&strewn(45, 120, 120, 30));
    assert_solved(&strewn(255, 1000, 1000, 1000));
}

#[test]
fn a_solid_block_of_storages_is_filled_through_a_door() {
    assert_solved(&drawn(100, 100, |x, y| match (x, y) {
        (0, 0) => Tile::Player,
        (60, _) if y != 50 => Tile::Wall,
        (80.., 90..) => Tile::Storage,
        (10..50, 10..30) if x % 2 == 0 && y % 2 == 0 => Tile::Box,
        _ => Tile::Floor,
    }));
}

#[test]
fn boxes_along_a_wall_keep_the_storages_that_only_they_can_reach() {
    assert_solved(&drawn(90, 90, |x, y| match (x, y) {
        (45, 45) => Tile::Player,
        (60..=80, 0) | (2..=22, 3) if x % 2 == 0 => Tile::Box,
        (0..=10, 0) | (60..=70, 80) => Tile::Storage,
        _ => Tile::Floor,
    }));
}

#[test]
fn a_small_deadlock_among_thousands_of_boxes_is_proved_without_shrinking_them_all() {
    // The player is shut in a corridor behind two boxes that can only jam.
    let level = drawn(200, 200, |x, y| match (x, y) {
        (0, 0) => Tile::Player,
        (1 | 3, 0) => Tile::Box,
        (4 | 5, 0) => Tile::Storage,
        (..8, 1) => Tile::Wall,
        (2..198, 4..198) if x % 2 == 0 && y % 2 == 0 => Tile::BoxOnStorage,
        _ => Tile::Floor,
    });
    let outcome = solve(&level, &Options::default());
    assert_eq!(outcome.status(), "unsolvable");
}

#[test]
fn a_fault_in_one_room_is_proved_whatever_the_next_room_can_do() {
    // The boxes on the right have too many positions for a search of the whole level.
    let rows = [
        "########                ",
        " # O#    ##  X X X X X  ",
        "  X  #   ##             ",
        "#  X#    ##  O O O O O  ",
        "##O  X O ##             ",
        " ##    # ##  X X X X X  ",
        "  # #    ##             ",
        "###########  O O O O O P",
    ];
    let outcome = solve(
        &level(&rows.join("/")),
        &Options::default().work_limit(100_000),
    );
    let Outcome::Unsolvable(proof) = outcome else {
        panic!("{outcome:?}");
    };
    let blamed = proof.boxes();
    assert!(
        !blamed.is_empty() && blamed.iter().all(|at| at.x < 9),
        "{proof}"
    );
}
