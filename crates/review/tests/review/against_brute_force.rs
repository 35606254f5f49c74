//! The review against plain breadth-first search with a wall on each cell in turn. A failure names
//! its seed.

use std::collections::{BTreeSet, HashSet};

use fastrand::Rng;
use sokoban_engine::{Direction, Draft, Level, Point, Tile};
use sokoban_review::{Limits, review};

const LEVELS: usize = 300;

/// The fewest pushes once `wall` is a wall.
fn fewest_pushes(level: &Level, wall: Option<Point>) -> Option<usize> {
    let step = |at, way| level.neighbour(at, way).filter(|&to| Some(to) != wall);
    let boxes = level.boxes().iter().copied().filter(|&at| Some(at) != wall);
    let mut layer = vec![(level.player(), boxes.collect::<BTreeSet<_>>())];
    let (mut seen, mut pushes) = (HashSet::new(), 0);
    while !layer.is_empty() {
        let mut next_layer = Vec::new();
        while let Some((player, boxes)) = layer.pop() {
            if boxes.iter().all(|&at| level.is_storage(at)) {
                return Some(pushes);
            }
            if !seen.insert((player, boxes.clone())) {
                continue;
            }
            for way in Direction::ALL {
                let Some(to) = step(player, way) else {
                    continue;
                };
                let mut moved = boxes.clone();
                if !moved.remove(&to) {
                    layer.push((to, moved));
                } else if step(to, way).is_some_and(|beyond| moved.insert(beyond)) {
                    next_layer.push((to, moved));
                }
            }
        }
        (layer, pushes) = (next_layer, pushes + 1);
    }
    None
}

/// An open room, perhaps with stored boxes, a spare storage location or cut-off floor.
fn random_level(seed: u64) -> Option<Level> {
    let rng = &mut Rng::with_seed(seed);
    let (width, height) = (rng.usize(4..7), rng.usize(3..5));
    let mut tiles = vec![[Tile::Player, Tile::PlayerOnStorage][rng.usize(..4) / 3]];
    tiles.extend([Tile::Box, Tile::Storage].repeat(rng.usize(1..3)));
    tiles.extend([Tile::BoxOnStorage].repeat(rng.usize(..4)));
    tiles.extend([Tile::Storage].repeat(rng.usize(..3) / 2));
    tiles.extend([Tile::Wall].repeat(rng.usize(..5)));
    tiles.resize(width * height, Tile::Floor);
    rng.shuffle(&mut tiles);
    let rows = tiles.chunks(width).map(<[Tile]>::to_vec).collect();
    Draft::from_rows(rows).to_level().ok()
}

fn solvable_levels() -> impl Iterator<Item = (u64, Level, usize)> {
    let levels = (0..).filter_map(|seed| {
        let level = random_level(seed).filter(|level| {
            let report = level.draft().validate();
            let mut codes = report.warnings().iter().map(|fault| fault.code.as_str());
            codes.all(|code| code != "stuck_box")
        })?;
        let pushes = fewest_pushes(&level, None)?;
        Some((seed, level, pushes))
    });
    levels.take(LEVELS)
}

fn spare(level: &Level, cells: &[Point], tile: Tile, pushes: usize) -> Vec<Point> {
    let cells = cells.iter().filter(|&&at| level.tile(at) == Some(tile));
    let spare = cells.filter(|&&at| fewest_pushes(level, Some(at)) == Some(pushes));
    spare.copied().collect()
}

#[test]
fn the_lists_are_those_of_breadth_first_search() {
    let (mut idle_boxes, mut busy_boxes, mut cut_short) = (0, 0, 0);
    for (seed, level, pushes) in solvable_levels() {
        let floor = spare(&level, &level.interior(), Tile::Floor, pushes);
        let idle = spare(&level, level.boxes(), Tile::BoxOnStorage, pushes);
        let found = review(&level, &Limits::default());
        assert!(found.is_complete, "seed {seed}");
        assert_eq!(found.pushes(), Some(pushes), "seed {seed}");
        assert_eq!(found.spare_floor, floor, "seed {seed}");
        assert_eq!(found.idle_boxes, idle, "seed {seed}");

        let hasty = review(&level, &Limits::default().work_limit(seed % 30));
        let mut listed = hasty.spare_floor.iter().chain(&hasty.idle_boxes);
        assert!(
            listed.all(|at| floor.contains(at) || idle.contains(at)),
            "seed {seed}"
        );
        let is_all = (&hasty.spare_floor, &hasty.idle_boxes) == (&floor, &idle);
        assert!(is_all || !hasty.is_complete, "seed {seed}");

        let stored = level.boxes().iter().filter(|&&at| level.is_storage(at));
        busy_boxes += stored.count() - idle.len();
        idle_boxes += idle.len();
        cut_short += usize::from(!hasty.is_complete);
    }
    let cases = [idle_boxes, busy_boxes, cut_short];
    assert!(cases.iter().all(|&count| count >= 3), "{cases:?}");
}

#[test]
fn walling_in_keeps_the_fewest_pushes_and_leaves_nothing_spare() {
    let limits = Limits::default();
    for (seed, level, pushes) in solvable_levels() {
        let tight = review(&level, &limits).walled_in(|_| true, &limits);
        assert_eq!(fewest_pushes(&tight, None), Some(pushes), "seed {seed}");
        let floor = spare(&tight, &tight.interior(), Tile::Floor, pushes);
        let idle = spare(&tight, tight.boxes(), Tile::BoxOnStorage, pushes);
        assert_eq!((floor, idle), (vec![], vec![]), "seed {seed}");
    }
}
