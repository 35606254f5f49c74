//! Sets of a level's cells, as one flag a cell in reading order, and the floods that find them.

use crate::{Direction, Level, Point};

impl Level {
    pub(crate) fn area(&self) -> usize {
        self.width() * self.height()
    }

    pub(crate) fn index(&self, at: Point) -> usize {
        at.y * self.width() + at.x
    }

    pub(crate) fn marks(&self, points: &[Point]) -> Vec<bool> {
        let mut marks = vec![false; self.area()];
        for &at in points {
            marks[self.index(at)] = true;
        }
        marks
    }

    pub(crate) fn points(&self, marks: &[bool]) -> Vec<Point> {
        let marked = (0..marks.len()).filter(|&index| marks[index]);
        marked
            .map(|index| Point::new(index % self.width(), index / self.width()))
            .collect()
    }

    /// Marks the cells that the player reaches from the start over `passable` floor.
    pub(crate) fn flood(&self, passable: impl Fn(Point) -> bool) -> Vec<bool> {
        self.spread(vec![self.player()], |at, direction| {
            self.neighbour(at, direction).filter(|&next| passable(next))
        })
    }

    /// Marks the cells to which a lone box can be pulled from a storage location.
    pub(crate) fn storable(&self) -> Vec<bool> {
        self.spread(self.storages().to_vec(), |at, direction| {
            let next = self.neighbour(at, direction)?;
            self.neighbour(next, direction).map(|_| next)
        })
    }

    /// Marks the boxes that are left after lifting, again and again, each with room on both sides.
    pub(crate) fn frozen(&self) -> Vec<bool> {
        let mut frozen = self.marks(self.boxes());
        let mut pending = self.boxes().to_vec();
        while let Some(at) = pending.pop() {
            let is_free = |direction| {
                let next = self.neighbour(at, direction);
                next.is_some_and(|next| !frozen[self.index(next)])
            };
            let has_room =
                |direction: Direction| is_free(direction) && is_free(direction.opposite());
            if frozen[self.index(at)] && (has_room(Direction::Left) || has_room(Direction::Up)) {
                frozen[self.index(at)] = false;
                let neighbours = Direction::ALL.map(|direction| self.neighbour(at, direction));
                pending.extend(neighbours.into_iter().flatten());
            }
        }
        frozen
    }

    /// Marks `pending` and every cell that `follow` leads to from a marked one.
    pub(crate) fn spread(
        &self,
        mut pending: Vec<Point>,
        follow: impl Fn(Point, Direction) -> Option<Point>,
    ) -> Vec<bool> {
        let mut marks = vec![false; self.area()];
        while let Some(at) = pending.pop() {
            if !std::mem::replace(&mut marks[self.index(at)], true) {
                pending.extend(Direction::ALL.into_iter().filter_map(|way| follow(at, way)));
            }
        }
        marks
    }
}
