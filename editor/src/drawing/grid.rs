//! Changes to cells, rows and columns.

use sokoban_engine::{Direction, Draft, MAX_SIDE, Point, Tile};

use super::{Area, Refusal, TOO_LARGE};

/// A draft being changed. Its rows are ragged, and grow with floor as cells are painted.
#[derive(Debug)]
pub(super) struct Grid {
    pub(super) rows: Vec<Vec<Tile>>,
}

/// A set of cells that exist, in the shape of their grid.
pub(super) struct Region(Vec<Vec<bool>>);

impl Region {
    pub(super) fn contains(&self, at: Point) -> bool {
        self.0.get(at.y).and_then(|row| row.get(at.x)) == Some(&true)
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Point> {
        self.0.iter().enumerate().flat_map(|(y, row)| {
            let marked = (0..row.len()).filter(|&x| row[x]);
            marked.map(move |x| Point::new(x, y))
        })
    }
}

impl Grid {
    pub(super) fn of(draft: &Draft) -> Self {
        let rows = draft.rows().to_vec();
        Self { rows }
    }

    /// Without empty rows at the end, which no file keeps.
    pub(super) fn into_draft(mut self) -> Draft {
        while self.rows.pop_if(|row| row.is_empty()).is_some() {}
        Draft::from_rows(self.rows)
    }

    pub(super) fn width(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    pub(super) fn tile(&self, at: Point) -> Option<Tile> {
        self.rows.get(at.y)?.get(at.x).copied()
    }

    /// Refuses unless the grid could grow by this much and be within the map limits.
    pub(super) fn room_for(&self, columns: usize, rows: usize) -> Result<(), Refusal> {
        let fits = self.width() + columns <= MAX_SIDE && self.rows.len() + rows <= MAX_SIDE;
        fits.then_some(()).ok_or(TOO_LARGE)
    }

    /// Writes one cell, unless that would grow the grid beyond the map limits.
    pub(super) fn set(&mut self, at: Point, tile: Tile) {
        if at.x.max(at.y) >= MAX_SIDE && self.tile(at).is_none() {
            return;
        }
        if self.rows.len() <= at.y {
            self.rows.resize(at.y + 1, Vec::new());
        }
        let row = &mut self.rows[at.y];
        if row.len() <= at.x {
            row.resize(at.x + 1, Tile::Floor);
        }
        row[at.x] = tile;
    }

    /// Paints `cells`. There is one player, so painting one moves it to `cursor` instead.
    pub(super) fn paint(
        &mut self,
        cells: impl IntoIterator<Item = Point>,
        tile: Tile,
        cursor: Point,
    ) {
        if tile.has_player() {
            self.lift_players();
            self.set(cursor, tile);
        } else {
            cells.into_iter().for_each(|at| self.set(at, tile));
        }
    }

    fn lift_players(&mut self) {
        for tile in self.rows.iter_mut().flatten() {
            if tile.has_player() {
                *tile = tile.ground();
            }
        }
    }

    /// Turns cells into floor, or takes them away where they end their row.
    pub(super) fn erase(&mut self, mut cells: Vec<Point>) {
        cells.sort_unstable();
        for at in cells.into_iter().rev() {
            self.erase_area(Area::between(at, at));
        }
    }

    pub(super) fn erase_area(&mut self, Area { first, last }: Area) {
        for row in self.rows.iter_mut().take(last.y + 1).skip(first.y) {
            if last.x + 1 >= row.len() {
                row.truncate(first.x);
            } else {
                row[first.x..=last.x].fill(Tile::Floor);
            }
        }
    }

    /// Writes `piece` with its top left at `corner`. A player in it takes the old one's place.
    pub(super) fn stamp(&mut self, piece: &Draft, corner: Point) {
        if piece.cells().any(|(_, tile)| tile.has_player()) {
            self.lift_players();
        }
        for (at, tile) in piece.cells() {
            self.set(Point::new(corner.x + at.x, corner.y + at.y), tile);
        }
    }

    /// The `passable` cells that are joined to one of `pending`.
    pub(super) fn flood(&self, mut pending: Vec<Point>, passable: impl Fn(Tile) -> bool) -> Region {
        let mut marks: Vec<_> = self.rows.iter().map(|row| vec![false; row.len()]).collect();
        while let Some(at) = pending.pop() {
            if self.tile(at).is_some_and(&passable) && !marks[at.y][at.x] {
                marks[at.y][at.x] = true;
                pending.extend(Direction::ALL.into_iter().filter_map(|way| at.step(way)));
            }
        }
        Region(marks)
    }

    /// The cells like the one at `start` that are joined to it.
    pub(super) fn patch(&self, start: Point) -> Vec<Point> {
        let like = self.tile(start);
        let region = self.flood(vec![start], |tile| Some(tile) == like);
        region.cells().collect()
    }

    /// Adds a row above row `y`. It is floor, but a wall that it cuts through is joined up.
    pub(super) fn insert_row(&mut self, y: usize) -> Result<(), Refusal> {
        if y >= self.rows.len() {
            return Err("The cursor is below the map: just draw there.");
        }
        if self.rows.len() >= MAX_SIDE {
            return Err(TOO_LARGE);
        }
        let above = self.rows[..y].last().map_or(&[][..], Vec::as_slice);
        let pairs = above.iter().zip(&self.rows[y]);
        let row = pairs.map(|(&a, &b)| filler(Some(a), b)).collect();
        self.rows.insert(y, row);
        Ok(())
    }

    /// As [`Grid::insert_row`], to the left of column `x`.
    pub(super) fn insert_column(&mut self, x: usize) -> Result<(), Refusal> {
        if x >= self.width() {
            return Err("The cursor is to the right of the map: just draw there.");
        }
        if self.width() >= MAX_SIDE {
            return Err(TOO_LARGE);
        }
        for row in self.rows.iter_mut().filter(|row| x < row.len()) {
            row.insert(x, filler(row[..x].last().copied(), row[x]));
        }
        Ok(())
    }

    pub(super) fn delete_row(&mut self, y: usize) {
        if y < self.rows.len() {
            self.rows.remove(y);
        }
    }

    pub(super) fn delete_column(&mut self, x: usize) {
        for row in self.rows.iter_mut().filter(|row| x < row.len()) {
            row.remove(x);
        }
    }
}

fn filler(before: Option<Tile>, after: Tile) -> Tile {
    match (before, after) {
        (Some(Tile::Wall), Tile::Wall) => Tile::Wall,
        _ => Tile::Floor,
    }
}

/// The cells of `draft` that lie in `area`.
pub(super) fn piece(draft: &Draft, area: Area) -> Draft {
    let rows = draft.rows().iter().skip(area.first.y).take(area.height());
    let part = |row: &Vec<Tile>| {
        let tiles = row.iter().skip(area.first.x).take(area.width());
        tiles.copied().collect()
    };
    Draft::from_rows(rows.map(part).collect())
}
