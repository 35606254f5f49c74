//! Macro moves: everywhere that one box can be taken while the others stand still.

use super::{Layout, Obstacles, Side, Sides, Square, Way};

/// A place for the box, with the region that the player is then in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop {
    square: u32,
    previous: u32,
    /// The fewest pushes or pulls that lead here.
    pub(crate) length: u32,
    /// The sides of the box that the player can walk to.
    pub(crate) sides: Sides,
    /// How many regions touch the box.
    pub(crate) regions: u8,
    /// How many loops of floor it blocks.
    pub(crate) loops: u8,
    arrival_side: u8,
}

impl Stop {
    pub(crate) fn square(&self) -> Square {
        self.square as Square
    }

    /// Where the player stands on arrival, as a side of the box.
    pub(crate) fn side(&self) -> Side {
        self.arrival_side.into()
    }
}

/// A breadth-first search over (box square, player side), with its buffers.
pub(crate) struct Trips {
    offsets: [usize; 4],
    seen: Vec<Sides>,
    stops: Vec<Stop>,
}

impl Trips {
    pub(crate) fn new(layout: &Layout) -> Self {
        Self {
            offsets: layout.offsets(),
            seen: vec![0; layout.size()],
            stops: Vec::new(),
        }
    }

    /// Starts a search from boxes on these squares, with the player on the given sides.
    #[inline]
    pub(crate) fn start(
        &mut self,
        origins: impl IntoIterator<Item = (Square, Sides)>,
    ) -> &mut Self {
        for stop in self.stops.drain(..) {
            self.seen[stop.square()] = 0;
        }
        for (square, sides) in origins {
            self.seen[square] = sides;
            self.stops.push(Stop {
                square: square as u32,
                previous: u32::MAX,
                length: 0,
                sides,
                regions: 0,
                loops: 0,
                arrival_side: 0,
            });
        }
        self
    }

    /// Finds every stop that `allowed` admits, nearest first, the origins included.
    #[inline]
    pub(crate) fn all(
        &mut self,
        way: Way,
        obstacles: &Obstacles,
        allowed: impl Fn(Square, Side) -> bool,
    ) -> &[Stop] {
        self.find(way, obstacles, allowed, |_| false);
        &self.stops
    }

    /// Searches up to the nearest stop, other than an origin, that `wanted` accepts.
    #[inline]
    pub(crate) fn find(
        &mut self,
        way: Way,
        obstacles: &Obstacles,
        allowed: impl Fn(Square, Side) -> bool,
        mut wanted: impl FnMut(&Stop) -> bool,
    ) -> Option<Stop> {
        let mut visited = 0;
        while let Some(&stop) = self.stops.get(visited) {
            let free = obstacles.free_sides(stop.square());
            let mut sides = stop.sides & free;
            if way == Way::Push {
                sides &= free << 2 | free >> 2;
            }
            while sides != 0 {
                let side = sides.trailing_zeros() as Side % 4;
                sides &= sides - 1;
                let to = stop.square().wrapping_add(self.offsets[way.heading(side)]);
                if self.seen[to] >> side & 1 == 1
                    || (way == Way::Pull && obstacles.free_sides(to) >> side & 1 == 0)
                    || !allowed(to, side)
                {
                    continue;
                }
                let cut = obstacles.cut(to);
                self.seen[to] |= cut.groups[side];
                let next = Stop {
                    square: to as u32,
                    previous: visited as u32,
                    length: stop.length + 1,
                    sides: cut.groups[side],
                    regions: cut.regions,
                    loops: cut.loops,
                    arrival_side: side as u8,
                };
                self.stops.push(next);
                if wanted(&next) {
                    return Some(next);
                }
            }
            visited += 1;
        }
        None
    }

    pub(crate) fn bytes(&self) -> usize {
        self.seen.len() + self.stops.capacity() * size_of::<Stop>()
    }

    /// The stops found so far.
    pub(crate) fn stops(&self) -> &[Stop] {
        &self.stops
    }

    /// The stops from the origin, which is left out, to `last`.
    pub(crate) fn route(&self, last: Stop) -> Vec<Stop> {
        let back = |stop: &Stop| self.stops.get(stop.previous as usize).copied();
        let mut route: Vec<_> = std::iter::successors(Some(last), back).collect();
        route.pop();
        route.reverse();
        route
    }
}
