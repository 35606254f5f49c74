//! The cells that a shape covers.

use sokoban_engine::{MAX_SIDE, Point};

/// A rectangle of cells, both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub(crate) first: Point,
    pub(crate) last: Point,
}

impl Area {
    pub(crate) fn between(a: Point, b: Point) -> Self {
        Self {
            first: Point::new(a.x.min(b.x), a.y.min(b.y)),
            last: Point::new(a.x.max(b.x), a.y.max(b.y)),
        }
    }

    pub(crate) fn contains(self, at: Point) -> bool {
        (self.first.x..=self.last.x).contains(&at.x) && (self.first.y..=self.last.y).contains(&at.y)
    }

    pub(crate) fn width(self) -> usize {
        self.last.x - self.first.x + 1
    }

    pub(crate) fn height(self) -> usize {
        self.last.y - self.first.y + 1
    }

    /// Its cells within the map limits.
    pub(crate) fn cells(self) -> impl Iterator<Item = Point> {
        let within = |first: usize, last: usize| first..=last.min(MAX_SIDE - 1);
        within(self.first.y, self.last.y)
            .flat_map(move |y| within(self.first.x, self.last.x).map(move |x| Point::new(x, y)))
    }

    pub(super) fn border(self) -> Vec<Point> {
        let Self { first, last } = self;
        let on_border =
            |at: &Point| at.x == first.x || at.x == last.x || at.y == first.y || at.y == last.y;
        self.cells().filter(on_border).collect()
    }
}

/// The cells nearest to the straight line between two cells, both included.
pub(super) fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let steps = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y));
    let along = move |a: usize, b: usize, step: usize| match steps {
        0 => a,
        _ => (a * (steps - step) + b * step + steps / 2) / steps,
    };
    (0..=steps).map(move |step| Point::new(along(from.x, to.x, step), along(from.y, to.y, step)))
}
