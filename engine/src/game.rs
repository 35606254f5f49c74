//! The rules: a level in play.

use crate::{CellSet, Direction, Level, Lurd, Point, Step, Tile, Walks};

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Neither won nor lost.
    Playing,
    /// Every box is on a storage location.
    Won,
    /// Not won, and the player cannot walk to any legal push.
    Lost,
}

/// Why a move is not allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Blocked {
    #[error("walks into a wall")]
    Wall,
    #[error("pushes a box into a wall")]
    BoxAgainstWall,
    #[error("pushes a box into another box")]
    BoxAgainstBox,
}

/// A position on a level, with the moves that led to it.
#[derive(Clone, Debug)]
pub struct Game {
    level: Level,
    player: Point,
    boxes: CellSet,
    free: CellSet,
    loose_boxes: usize,
    history: Vec<Step>,
    pushes: usize,
}

impl Game {
    /// The level at its start.
    pub fn new(level: &Level) -> Self {
        let loose = level.boxes().iter().filter(|&&at| !level.is_storage(at));
        let cells = level.draft().cells();
        let free = cells.filter(|&(_, tile)| tile != Tile::Wall && !tile.has_box());
        Self {
            level: level.clone(),
            player: level.player(),
            boxes: level.cell_set(level.boxes().iter().copied()),
            free: level.cell_set(free.map(|(at, _)| at)),
            loose_boxes: loose.count(),
            history: Vec::new(),
            pushes: 0,
        }
    }

    /// The level being played.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Where the player stands.
    pub fn player(&self) -> Point {
        self.player
    }

    /// Whether a box stands on a cell.
    pub fn has_box(&self, at: Point) -> bool {
        self.boxes.contains(at)
    }

    /// Where the boxes stand, in reading order.
    pub fn boxes(&self) -> Vec<Point> {
        self.boxes.iter().collect()
    }

    /// The cells that hold no wall and no box.
    pub fn free_cells(&self) -> &CellSet {
        &self.free
    }

    /// How many boxes are not on a storage location.
    pub fn loose_boxes(&self) -> usize {
        self.loose_boxes
    }

    /// What a cell holds now, or `None` beyond the edge or the end of a short row.
    pub fn tile(&self, at: Point) -> Option<Tile> {
        let ground = self.level.tile(at)?.ground();
        Some(if at == self.player {
            ground.with_player()
        } else if self.has_box(at) {
            ground.with_box()
        } else {
            ground
        })
    }

    /// The moves made and not undone.
    pub fn history(&self) -> &[Step] {
        &self.history
    }

    /// The moves made and not undone, as LURD.
    pub fn lurd(&self) -> Lurd {
        self.history.iter().copied().collect()
    }

    /// How many moves were made, pushes included.
    pub fn moves(&self) -> usize {
        self.history.len()
    }

    /// How many of the moves were pushes.
    pub fn pushes(&self) -> usize {
        self.pushes
    }

    /// The current position as a level of its own, for example to solve from here.
    pub fn position(&self) -> Level {
        let mut draft = self.level.draft().clone();
        for &at in self.level.boxes().iter().chain([&self.level.player()]) {
            draft.replace(at, Tile::ground);
        }
        for at in self.boxes() {
            draft.replace(at, Tile::with_box);
        }
        draft.replace(self.player, Tile::with_player);
        Level::from_valid(draft)
    }

    /// Walks or pushes one cell. A refused move changes nothing.
    pub fn step(&mut self, direction: Direction) -> Result<Step, Blocked> {
        let next = self.level.neighbour(self.player, direction);
        let next = next.ok_or(Blocked::Wall)?;
        let push = self.has_box(next);
        if push {
            self.move_box(next, self.push_target(next, direction)?);
            self.pushes += 1;
        }
        self.player = next;
        let step = Step { direction, push };
        self.history.push(step);
        Ok(step)
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<Step> {
        let step = self.history.pop()?;
        if step.push {
            self.move_box(self.player.step(step.direction)?, self.player);
            self.pushes -= 1;
        }
        self.player = self.player.step(step.direction.opposite())?;
        Some(step)
    }

    /// Goes back to the start.
    pub fn reset(&mut self) {
        *self = Self::new(&self.level);
    }

    /// Whether every box is on a storage location. Cheaper than [`Game::status`].
    pub fn is_won(&self) -> bool {
        self.loose_boxes == 0
    }

    /// Won, lost or still playing.
    pub fn status(&self) -> Status {
        if self.is_won() {
            Status::Won
        } else if self.legal_pushes().is_empty() {
            Status::Lost
        } else {
            Status::Playing
        }
    }

    /// Every push that the player can walk to: the box and the way it goes.
    pub fn legal_pushes(&self) -> Vec<(Point, Direction)> {
        let walks = self.walks();
        let boxes = self.boxes().into_iter();
        boxes
            .flat_map(|at| Direction::ALL.map(|direction| (at, direction)))
            .filter(|&(at, direction)| {
                let behind = self.level.neighbour(at, direction.opposite());
                behind.is_some_and(|behind| walks.length_to(behind).is_some())
                    && self.push_target(at, direction).is_ok()
            })
            .collect()
    }

    /// Everywhere that the player can walk without pushing.
    pub fn walks(&self) -> Walks {
        Walks::new(&self.free, self.player)
    }

    /// A shortest walk to `target` that pushes nothing, if there is one.
    pub fn path_to(&self, target: Point) -> Option<Vec<Direction>> {
        let mut walks = Walks::default();
        walks.search(&self.free, self.player, |at| at == target);
        walks.path_to(target)
    }

    fn push_target(&self, from: Point, direction: Direction) -> Result<Point, Blocked> {
        match self.level.neighbour(from, direction) {
            None => Err(Blocked::BoxAgainstWall),
            Some(to) if self.has_box(to) => Err(Blocked::BoxAgainstBox),
            Some(to) => Ok(to),
        }
    }

    fn move_box(&mut self, from: Point, to: Point) {
        self.boxes.remove(from);
        self.boxes.insert(to);
        self.free.insert(from);
        self.free.remove(to);
        self.loose_boxes += usize::from(self.level.is_storage(from));
        self.loose_boxes -= usize::from(self.level.is_storage(to));
    }
}
