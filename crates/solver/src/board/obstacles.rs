//! Tells in constant time how a box on any square would cut the floor.
//!
//! Walls and boxes that touch, corners included, form clumps. On a plane, a box cuts the floor in
//! two exactly when it touches the same clump on two separate sides, so no walk has to be searched
//! for.

use super::clumps::Clumps;
use super::ring::RINGS;
use super::{Layout, Sides, Square};

/// What a box on a square does to the floor around it.
#[derive(Clone, Copy)]
pub(crate) struct Cut {
    /// For each free side, the sides that the player can walk to from it.
    pub(crate) groups: [Sides; 4],
    /// How many regions touch the box.
    pub(crate) regions: u8,
    /// How many walks around a piece of wall it blocks without cutting the floor.
    pub(crate) loops: u8,
}

const FREE: u32 = 0;

/// The walls and a set of boxes, as clumps.
#[derive(Clone)]
pub(crate) struct Obstacles {
    neighbours: [usize; 8],
    blocked: Vec<u8>,
    /// For each square: `FREE`, a piece of wall (up to `walls`), or a box.
    piece: Vec<u32>,
    walls: u32,
    boxes: Vec<Square>,
    contacts: Vec<(u32, u32)>,
    /// Walls come first, so a clump's label is a wall if it has any.
    clumps: Clumps,
    blocked_loops: usize,
    was_split: bool,
    work: usize,
}

impl Obstacles {
    /// The board without boxes.
    pub(crate) fn new(layout: &Layout) -> Self {
        let [left, up, right, down] = layout.offsets();
        let sum = usize::wrapping_add;
        let neighbours = [
            left,
            sum(left, up),
            up,
            sum(up, right),
            right,
            sum(right, down),
            down,
            sum(down, left),
        ];
        let mut blocked = vec![0; layout.size()];
        for square in layout.squares() {
            for (bit, offset) in neighbours.into_iter().enumerate() {
                blocked[square] |= u8::from(!layout.floor[sum(square, offset)]) << bit;
            }
        }
        let mut piece = vec![FREE; layout.size()];
        let (mut walls, mut pending) = (0, Vec::new());
        for first in 0..layout.size() {
            if !layout.floor[first] && piece[first] == FREE {
                walls += 1;
                pending.push(first);
            }
            while let Some(square) = pending.pop() {
                if layout.floor.get(square) == Some(&false) && piece[square] == FREE {
                    piece[square] = walls;
                    pending.extend(neighbours.map(|offset| sum(square, offset)));
                }
            }
        }
        let mut clumps = Clumps::default();
        clumps.find(walls, &[]);
        Self {
            neighbours,
            blocked,
            piece,
            walls,
            boxes: Vec::new(),
            contacts: Vec::new(),
            clumps,
            blocked_loops: 0,
            was_split: false,
            work: 0,
        }
    }

    /// Replaces the boxes.
    pub(crate) fn load(&mut self, boxes: impl Iterator<Item = Square>) {
        while let Some(square) = self.boxes.pop() {
            if !self.is_free(square) {
                self.set(square, FREE);
            }
        }
        self.contacts.clear();
        for square in boxes {
            self.add(square);
        }
        self.work += 2 * self.boxes.len();
        self.find_clumps();
    }

    /// Takes the box on `square` away for good.
    pub(crate) fn remove(&mut self, square: Square) {
        let piece = self.piece[square];
        self.set(square, FREE);
        self.contacts.retain(|&(a, b)| a != piece && b != piece);
        self.find_clumps();
    }

    /// The ticks spent since the last call.
    pub(crate) fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.work)
    }

    fn add(&mut self, square: Square) {
        self.boxes.push(square);
        let piece = self.walls + self.boxes.len() as u32;
        let (mut touching, mut last) = (self.blocked[square], FREE);
        while touching != 0 {
            let other = self.neighbour(square, touching.trailing_zeros() as u8);
            touching &= touching - 1;
            if other != last {
                self.contacts.push((other, piece));
                last = other;
            }
        }
        self.set(square, piece);
    }

    /// Runs `action` with the box on `square` taken off the board.
    #[inline]
    pub(crate) fn without<T>(&mut self, square: Square, action: impl FnOnce(&Self) -> T) -> T {
        let piece = self.piece[square];
        self.set(square, FREE);
        let splits = RINGS[usize::from(self.blocked[square])].runs > 1;
        if splits || self.was_split {
            self.charge_for_clumps(splits);
        }
        if splits {
            self.clumps.split_at(piece);
        }
        let result = action(self);
        if splits {
            self.clumps.join_at(piece);
        }
        self.set(square, piece);
        result
    }

    /// Turns a free square into an obstacle, or back.
    #[inline]
    fn set(&mut self, square: Square, piece: u32) {
        self.piece[square] = piece;
        for (bit, offset) in self.neighbours.into_iter().enumerate() {
            self.blocked[square.wrapping_add(offset)] ^= 1 << (bit ^ 4);
        }
    }

    fn find_clumps(&mut self) {
        let last = self.walls + self.boxes.len() as u32;
        self.clumps.find(last, &self.contacts);
        self.charge_for_clumps(false);
        let is_joined = |&wall: &u32| self.clumps.label(wall) != wall;
        self.blocked_loops = (1..=self.walls).filter(is_joined).count();
    }

    /// A split, and the next lift after one, count as much work as finding every clump. That is
    /// more than they take, but duels and difficulty scores rest on the count.
    fn charge_for_clumps(&mut self, is_split: bool) {
        let pieces = self.walls as usize + self.boxes.len() + 1;
        self.work += 2 + (pieces + self.contacts.len()) / 3;
        self.was_split = is_split;
    }

    #[inline]
    fn neighbour(&self, square: Square, index: u8) -> u32 {
        self.piece[square.wrapping_add(self.neighbours[usize::from(index % 8)])]
    }

    #[inline]
    pub(crate) fn is_free(&self, square: Square) -> bool {
        self.piece[square] == FREE
    }

    #[inline]
    pub(crate) fn free_sides(&self, square: Square) -> Sides {
        RINGS[usize::from(self.blocked[square])].free_sides
    }

    /// Whether nothing touches a square, even at a corner.
    pub(crate) fn is_in_the_open(&self, square: Square) -> bool {
        self.blocked[square] == 0
    }

    /// How many walks around a piece of wall the boxes block.
    pub(crate) fn blocked_loops(&self) -> usize {
        self.blocked_loops
    }

    /// What a box on the free `square` would do. Valid after [`Obstacles::load`], and inside
    /// [`Obstacles::without`].
    #[inline]
    pub(crate) fn cut(&self, square: Square) -> Cut {
        let ring = &RINGS[usize::from(self.blocked[square])];
        let mut cut = Cut {
            groups: [ring.free_sides; 4],
            regions: u8::from(ring.free_sides != 0),
            loops: 0,
        };
        if ring.runs < 2 {
            return cut;
        }
        let mut clumps = [FREE; 4];
        let mut walled = 0;
        for run in 0..ring.runs {
            let obstacle = self.neighbour(square, ring.obstacle_after_run[run]);
            let clump = self.clumps.label(obstacle);
            if let Some(earlier) = clumps[..run].iter().rposition(|&other| other == clump) {
                let between = ring.sides_of_run[earlier + 1..=run].iter();
                let inside = between.fold(0, |all, sides| all | sides);
                for (side, group) in cut.groups.iter_mut().enumerate() {
                    *group &= if inside >> side & 1 == 1 {
                        inside
                    } else {
                        !inside
                    };
                }
                cut.regions += 1;
            } else {
                walled += u8::from(clump <= self.walls);
            }
            clumps[run] = clump;
        }
        cut.loops = walled.saturating_sub(1);
        cut
    }
}
