//! The parts of a level: what walls enclose, where a box can still be stored, and frozen boxes.

use crate::{CellSet, Direction, Level, Point};

impl Level {
    /// These cells, as a set of the level's size.
    pub fn cell_set(&self, cells: impl IntoIterator<Item = Point>) -> CellSet {
        let mut set = CellSet::new(self.width(), self.height());
        set.extend(cells);
        set
    }

    /// The cells that walls leave open to the player, whatever the boxes do.
    pub(crate) fn inside(&self) -> CellSet {
        self.spread(vec![self.player()], |at, way| self.neighbour(at, way))
    }

    /// The cells to which a lone box can be pulled from a storage location.
    pub(crate) fn storable(&self) -> CellSet {
        self.spread(self.storages().to_vec(), |at, direction| {
            let next = self.neighbour(at, direction)?;
            self.neighbour(next, direction).map(|_| next)
        })
    }

    /// The boxes that are left after lifting, again and again, each with room on both sides.
    pub(crate) fn frozen(&self) -> CellSet {
        let mut pending = self.boxes().to_vec();
        let mut frozen = self.cell_set(pending.iter().copied());
        while let Some(at) = pending.pop() {
            let is_free = |direction| {
                let next = self.neighbour(at, direction);
                next.is_some_and(|next| !frozen.contains(next))
            };
            let has_room =
                |direction: Direction| is_free(direction) && is_free(direction.opposite());
            if (has_room(Direction::Left) || has_room(Direction::Up)) && frozen.remove(at) {
                let neighbours = Direction::ALL.map(|direction| self.neighbour(at, direction));
                pending.extend(neighbours.into_iter().flatten());
            }
        }
        frozen
    }

    /// `pending`, and every cell that `follow` leads to from there.
    fn spread(
        &self,
        mut pending: Vec<Point>,
        follow: impl Fn(Point, Direction) -> Option<Point>,
    ) -> CellSet {
        let mut reached = self.cell_set([]);
        while let Some(at) = pending.pop() {
            if reached.insert(at) {
                pending.extend(Direction::ALL.into_iter().filter_map(|way| follow(at, way)));
            }
        }
        reached
    }
}
