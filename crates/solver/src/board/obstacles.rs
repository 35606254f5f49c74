//! Tells in constant time how a box on any square would cut the floor.
//!
//! Walls and boxes that touch, corners included, form clumps. On a plane, a box cuts the floor in
//! two exactly when it touches the same clump on two separate sides, so no walk has to be searched
//! for.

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
    /// For each piece, the lowest piece of its clump: a wall, if the clump has any.
    clump: Vec<u32>,
    blocked_loops: usize,
    /// Whether `clump` was computed without some box.
    partial: bool,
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
        Self {
            neighbours,
            blocked,
            piece,
            walls,
            boxes: Vec::new(),
            contacts: Vec::new(),
            clump: (0..=walls).collect(),
            blocked_loops: 0,
            partial: false,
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
        self.find_clumps(FREE);
    }

    /// Takes the box on `square` away for good.
    pub(crate) fn remove(&mut self, square: Square) {
        let piece = self.piece[square];
        self.set(square, FREE);
        self.contacts.retain(|&(a, b)| a != piece && b != piece);
        self.find_clumps(FREE);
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
        if RINGS[usize::from(self.blocked[square])].runs > 1 {
            self.find_clumps(piece);
        } else if self.partial {
            self.find_clumps(FREE);
        }
        let result = action(self);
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

    fn find_clumps(&mut self, ignored: u32) {
        let clump = &mut self.clump;
        clump.clear();
        clump.extend(0..self.walls + self.boxes.len() as u32 + 1);
        self.work += 2 + (clump.len() + self.contacts.len()) / 3;
        self.blocked_loops = 0;
        self.partial = ignored != FREE;
        let root = |clump: &mut [u32], mut piece: u32| {
            while clump[piece as usize] != piece {
                clump[piece as usize] = clump[clump[piece as usize] as usize];
                piece = clump[piece as usize];
            }
            piece
        };
        for &(a, b) in &self.contacts {
            if a != ignored && b != ignored {
                let (a, b) = (root(clump, a), root(clump, b));
                clump[a.max(b) as usize] = a.min(b);
                self.blocked_loops += usize::from(a != b && a.max(b) <= self.walls);
            }
        }
        for piece in 0..clump.len() {
            clump[piece] = clump[clump[piece] as usize];
        }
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
            let clump = self.clump[self.neighbour(square, ring.obstacle_after_run[run]) as usize];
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
