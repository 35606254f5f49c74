//! A solution as the cells that it uses.

use sokoban_engine::{CellSet, Direction, Game, Level, Lurd, Point, Walks};

use crate::Limits;

/// One push of a solution.
pub(crate) struct Push {
    /// Where the box stands before it.
    pub(crate) from: Point,
    pub(crate) direction: Direction,
    /// The player's cells since the last push, both ends included.
    pub(crate) walk: Vec<Point>,
    /// The moves of the solution up to and including it.
    pub(crate) moves: usize,
}

impl Push {
    fn to(&self) -> Option<Point> {
        self.from.step(self.direction)
    }
}

/// The pushes of `solution`, up to any illegal move.
pub(crate) fn pushes_of(level: &Level, solution: &Lurd) -> Vec<Push> {
    let mut game = Game::new(level);
    let (mut pushes, mut walk) = (Vec::new(), vec![game.player()]);
    for step in solution.steps() {
        let Ok(step) = game.step(step.direction) else {
            break;
        };
        if step.push {
            pushes.push(Push {
                from: game.player(),
                direction: step.direction,
                walk: std::mem::take(&mut walk),
                moves: game.moves(),
            });
        }
        walk.push(game.player());
    }
    pushes
}

/// Every cell that the player or a moving box stands on.
pub(crate) fn visited_cells(level: &Level, solution: &Lurd) -> CellSet {
    let mut cells = level.cell_set([]);
    for push in pushes_of(level, solution) {
        cells.extend(push.to().into_iter().chain([push.from]).chain(push.walk));
    }
    cells
}

/// Those of `cells` that could be a wall, alone, and allow the very pushes of `solution`: no box
/// is pushed over them, and the player can walk round them. After a limit, a cell on a walk is left
/// out untested.
pub(crate) fn avoidable(
    level: &Level,
    solution: &Lurd,
    cells: &[Point],
    limits: &Limits,
) -> CellSet {
    let pushes = pushes_of(level, solution);
    let mut avoidable = level.cell_set(cells.iter().copied());
    for push in &pushes {
        let stance = push.walk.last().copied();
        for at in stance.into_iter().chain([push.from]).chain(push.to()) {
            avoidable.remove(at);
        }
    }
    let mut free = Game::new(level).free_cells().clone();
    let mut walks = Walks::default();
    for push in &pushes {
        if let [start, between @ .., end] = &push.walk[..] {
            for &at in between {
                if avoidable.contains(at) {
                    free.remove(at);
                    if limits.is_reached() || walks.search(&free, *start, |to| to == *end).is_none()
                    {
                        avoidable.remove(at);
                    }
                    free.insert(at);
                }
            }
        }
        free.insert(push.from);
        if let Some(to) = push.to() {
            free.remove(to);
        }
    }
    avoidable
}
