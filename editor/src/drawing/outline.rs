//! Changes to the whole map that leave the puzzle as it is.

use sokoban_engine::{Direction, Draft, Point, Symmetry, Tile};

use super::grid::{Grid, Region};
use super::{Area, Refusal};

const NO_INSIDE: Refusal =
    "Place the player first: the wall goes around where the player can walk.";

impl Grid {
    /// The cells that walls leave open to a player, a box or a storage location.
    fn inside(&self) -> Region {
        let is_piece = |tile: Tile| !matches!(tile, Tile::Floor | Tile::Wall);
        let pieces = self.rows.iter().enumerate().flat_map(|(y, row)| {
            let columns = (0..row.len()).filter(move |&x| is_piece(row[x]));
            columns.map(move |x| Point::new(x, y))
        });
        self.flood(pieces.collect(), |tile| tile != Tile::Wall)
    }

    fn drop_trailing_floor(&mut self, inside: &Region) {
        for (y, row) in self.rows.iter_mut().enumerate() {
            let matters = |x: usize| row[x] != Tile::Floor || inside.contains(Point::new(x, y));
            row.truncate((0..row.len()).rfind(|&x| matters(x)).map_or(0, |x| x + 1));
        }
    }

    /// Takes away the floor around the map. Gives the old place of the new top left cell.
    pub(super) fn trim(&mut self) -> Point {
        let inside = self.inside();
        self.drop_trailing_floor(&inside);
        let indents = self.rows.iter().enumerate().filter_map(|(y, row)| {
            (0..row.len()).find(|&x| row[x] != Tile::Floor || inside.contains(Point::new(x, y)))
        });
        let left = indents.min().unwrap_or(0);
        let top = self.rows.iter().take_while(|row| row.is_empty()).count();
        self.rows.drain(..top);
        for row in &mut self.rows {
            row.drain(..left.min(row.len()));
        }
        Point::new(left, top)
    }

    /// Makes floor of the outer walls that touch no cell inside, even by a corner. Solid blocks
    /// within the map stay.
    pub(super) fn peel(&mut self) -> Result<(), Refusal> {
        let inside: Vec<_> = self.inside().cells().collect();
        if inside.is_empty() {
            return Err(NO_INSIDE);
        }
        let around = |&Point { x, y }: &Point| {
            let first = Point::new(x.saturating_sub(1), y.saturating_sub(1));
            Area::between(first, Point::new(x + 1, y + 1)).cells()
        };
        // In this copy, with a margin all round, the cells that must stay are walls.
        let rows = vec![vec![Tile::Floor; self.width() + 2]; self.rows.len() + 2];
        let mut needed = Self { rows };
        for at in inside.iter().flat_map(around) {
            if self.tile(at).is_some() {
                needed.rows[at.y + 1][at.x + 1] = Tile::Wall;
            }
        }
        let outside = needed.flood(vec![Point::default()], |tile| tile == Tile::Floor);
        for (y, row) in self.rows.iter_mut().enumerate() {
            for (x, tile) in row.iter_mut().enumerate() {
                if outside.contains(Point::new(x + 1, y + 1)) {
                    *tile = Tile::Floor;
                }
            }
        }
        Ok(())
    }

    /// Draws the wall that the edge of the map stood for. Gives the new place of the old top left
    /// cell.
    pub(super) fn enclose(&mut self) -> Result<Point, Refusal> {
        let inside: Vec<_> = self.inside().cells().collect();
        if inside.is_empty() {
            return Err(NO_INSIDE);
        }
        let shift = Point::new(
            inside.iter().any(|at| at.x == 0).into(),
            inside.iter().any(|at| at.y == 0).into(),
        );
        let last = |side: fn(&Point) -> usize| inside.iter().map(side).max().unwrap_or(0);
        let overhang = Point::new(
            (last(|at| at.x) + 1 == self.width()).into(),
            (last(|at| at.y) + 1 == self.rows.len()).into(),
        );
        self.room_for(shift.x + overhang.x, shift.y + overhang.y)?;

        let is_open = |x: usize, y: usize| {
            let old = x.checked_sub(shift.x).zip(y.checked_sub(shift.y));
            old.is_none_or(|(x, y)| self.tile(Point::new(x, y)).is_none())
        };
        let around = |at: &Point| {
            let (x, y) = (at.x + shift.x, at.y + shift.y);
            Area::between(Point::new(x - 1, y - 1), Point::new(x + 1, y + 1)).cells()
        };
        let walls = inside.iter().flat_map(around);
        let walls: Vec<_> = walls.filter(|at| is_open(at.x, at.y)).collect();

        for row in self.rows.iter_mut().filter(|row| !row.is_empty()) {
            row.splice(..0, vec![Tile::Floor; shift.x]);
        }
        self.rows.splice(..0, vec![Vec::new(); shift.y]);
        walls.into_iter().for_each(|at| self.set(at, Tile::Wall));
        Ok(shift)
    }

    /// Turns or mirrors the map. What lay beyond a short row becomes wall only where the player
    /// could otherwise walk onto it, so an enclosed map gains no wall.
    pub(super) fn transform(&mut self, symmetry: Symmetry) -> Result<(), Refusal> {
        self.room_for(0, 0)?;
        let (inside, width) = (self.inside(), self.width());
        let touches_inside = |at: Point| {
            let mut neighbours = Direction::ALL.into_iter().filter_map(|way| at.step(way));
            neighbours.any(|next| inside.contains(next))
        };
        for (y, row) in self.rows.iter_mut().enumerate() {
            row.extend((row.len()..width).map(|x| {
                if touches_inside(Point::new(x, y)) {
                    Tile::Wall
                } else {
                    Tile::Floor
                }
            }));
        }
        let full = Draft::from_rows(std::mem::take(&mut self.rows));
        self.rows = full.transformed(symmetry).into_rows();
        self.drop_trailing_floor(&self.inside());
        Ok(())
    }
}
