//! What keeps a solvable map from being a good one.

use std::collections::HashMap;

use sokoban_engine::{Direction, Draft, Game, Level, Lurd, Point, Tile};
use sokoban_solver::{Options, solve};

/// The solver's work limit for showing that the map can be won once one box is left alone.
const WORK: u64 = 5_000;

/// By how many rows and columns the floor falls short of filling a `width` by `height` map.
pub(crate) fn spare_lines(level: &Level, width: usize, height: usize) -> usize {
    let floor = level.interior();
    let span = |of: fn(&Point) -> usize| {
        let places = floor.iter().map(of);
        places.clone().max().unwrap_or(0) - places.min().unwrap_or(0) + 1
    };
    (width - 2 - span(|at| at.x)) + (height - 2 - span(|at| at.y))
}

/// The boxes that need no thought: `solution` never turns them, or they can be forgotten on a
/// storage location on which they start, or to which they can be shoved straight at the start.
pub(crate) fn thoughtless_boxes(level: &Level, solution: &Lurd) -> Vec<Point> {
    let turned = turned_boxes(level, solution);
    let is_trivially_stored = |at| {
        let mut ways = Direction::ALL.into_iter();
        (level.is_storage(at) && can_win_without(&Game::new(level), at))
            || ways.any(|way| can_store_by_straight_push(level, at, way))
    };
    let boxes = level.boxes().iter();
    boxes
        .filter(|&&at| !turned.contains(&at) || is_trivially_stored(at))
        .copied()
        .collect()
}

/// Where the boxes start that are pushed in more than one direction.
fn turned_boxes(level: &Level, solution: &Lurd) -> Vec<Point> {
    let mut moved: HashMap<Point, (Point, Direction)> = HashMap::new();
    let mut turned = Vec::new();
    let mut player = level.player();
    for step in solution.steps() {
        player = player.step(step.direction).unwrap_or(player);
        if let Some(to) = player.step(step.direction).filter(|_| step.push) {
            let (start, heading) = moved.remove(&player).unwrap_or((player, step.direction));
            if heading != step.direction {
                turned.push(start);
            }
            moved.insert(to, (start, step.direction));
        }
    }
    turned
}

fn can_store_by_straight_push(level: &Level, start: Point, way: Direction) -> bool {
    let mut line = std::iter::successors(Some(start), |&at| level.neighbour(at, way));
    if !line.any(|at| level.is_storage(at)) {
        return false;
    }
    let mut game = Game::new(level);
    let behind = level.neighbour(start, way.opposite());
    let Some(walk) = behind.and_then(|behind| game.path_to(behind)) else {
        return false;
    };
    if walk.into_iter().any(|step| game.step(step).is_err()) {
        return false;
    }
    while game.step(way).is_ok() {
        let home = game.player().step(way).filter(|&at| level.is_storage(at));
        if home.is_some_and(|home| can_win_without(&game, home)) {
            return true;
        }
    }
    false
}

/// Whether the game is seen to be winnable even if the box on `home` never moved again.
fn can_win_without(game: &Game, home: Point) -> bool {
    let mut rows = game.position().draft().rows().to_vec();
    rows[home.y][home.x] = Tile::Wall;
    // It is not valid only if that was the last box.
    let Ok(rest) = Draft::from_rows(rows).to_level() else {
        return true;
    };
    let outcome = solve(&rest, &Options::default().work_limit(WORK));
    outcome.solution().is_some()
}
