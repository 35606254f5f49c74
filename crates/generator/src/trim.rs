//! Cuts a map down to what its solution needs.

use std::collections::BTreeSet;

use sokoban_engine::{Direction, Draft, Level, Lurd, Point, Tile};

/// `level` with wall in place of idle floor, and with only the walls that outline it.
///
/// Floor beside the solution's path stays unless it is a dead end. Without it the map would
/// show the way.
pub(crate) fn trimmed(level: &Level, solution: &Lurd) -> Option<Level> {
    let used = used_cells(level, solution);
    let around = |at: Point| {
        Direction::ALL
            .into_iter()
            .filter_map(move |way| level.neighbour(at, way))
    };
    let mut floor: BTreeSet<Point> = used.iter().flat_map(|&at| around(at).chain([at])).collect();
    loop {
        let is_dead_end = |at: &&Point| {
            !used.contains(at) && around(**at).filter(|next| floor.contains(next)).count() < 2
        };
        match floor.iter().find(is_dead_end).copied() {
            Some(at) => floor.remove(&at),
            None => break,
        };
    }
    let mut rows = vec![vec![Tile::Wall; level.width()]; level.height()];
    for &at in &floor {
        rows[at.y][at.x] = level.tile(at)?;
    }
    clear_outside(&mut rows, &floor);
    Draft::from_rows(rows).to_level().ok()
}

/// The cells that the player or a box ever stands on.
fn used_cells(level: &Level, solution: &Lurd) -> BTreeSet<Point> {
    let mut player = level.player();
    let mut used: BTreeSet<_> = level.storages().iter().copied().chain([player]).collect();
    for step in solution.steps() {
        player = player.step(step.direction).unwrap_or(player);
        used.insert(player);
        used.extend(player.step(step.direction).filter(|_| step.push));
    }
    used
}

/// Removes the walls that touch no floor, working in from the edge so that no hole is left.
fn clear_outside(rows: &mut [Vec<Tile>], floor: &BTreeSet<Point>) {
    let (width, height) = (rows[0].len(), rows.len());
    let mut removable = vec![vec![true; width]; height];
    for at in floor {
        for row in &mut removable[at.y - 1..=at.y + 1] {
            row[at.x - 1..=at.x + 1].fill(false);
        }
    }
    let sides = (0..height).flat_map(|y| [Point::new(0, y), Point::new(width - 1, y)]);
    let ends = (0..width).flat_map(|x| [Point::new(x, 0), Point::new(x, height - 1)]);
    let mut pending: Vec<_> = sides.chain(ends).collect();
    while let Some(at) = pending.pop() {
        if at.x < width && at.y < height && std::mem::take(&mut removable[at.y][at.x]) {
            rows[at.y][at.x] = Tile::Floor;
            pending.extend(Direction::ALL.into_iter().filter_map(|way| at.step(way)));
        }
    }
    for row in rows {
        while row.pop_if(|tile| *tile == Tile::Floor).is_some() {}
    }
}
