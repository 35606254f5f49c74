//! Shortest walks between boxes.

use crate::board::{Layout, Square};

pub(crate) struct Walks<'a> {
    layout: &'a Layout,
    occupied: Vec<bool>,
    /// For each square, the number of the search that last entered it, and the square it came from.
    entered: Vec<(u32, u32)>,
    searches: u32,
    squares: Vec<Square>,
    work: usize,
}

impl<'a> Walks<'a> {
    /// The boxes stand on their start squares.
    pub(crate) fn new(layout: &'a Layout) -> Self {
        let mut occupied = vec![false; layout.size()];
        layout
            .boxes
            .iter()
            .for_each(|&square| occupied[square] = true);
        Self {
            layout,
            occupied,
            entered: vec![(0, 0); layout.size()],
            searches: 0,
            squares: Vec::new(),
            work: 0,
        }
    }

    pub(crate) fn move_box(&mut self, from: Square, to: Square) {
        self.occupied[from] = false;
        self.occupied[to] = true;
    }

    fn is_free(&self, square: Square) -> bool {
        self.layout.floor[square] && !self.occupied[square]
    }

    /// The squares stepped on from `from` to `to`, if there is a way.
    pub(crate) fn shortest(&mut self, from: Square, to: Square) -> Option<&[Square]> {
        if !self.is_free(to) {
            return None;
        }
        self.searches += 1;
        self.squares.clear();
        self.squares.push(from);
        for visited in 0.. {
            let at = *self.squares.get(visited)?;
            self.work += 1;
            if at == to {
                break;
            }
            for next in self.layout.offsets().map(|offset| at.wrapping_add(offset)) {
                if self.is_free(next) && self.entered[next].0 != self.searches {
                    self.entered[next] = (self.searches, at as u32);
                    self.squares.push(next);
                }
            }
        }
        self.squares.clear();
        let mut at = to;
        while at != from {
            self.squares.push(at);
            at = self.entered[at].1 as Square;
        }
        self.squares.reverse();
        Some(&self.squares)
    }

    /// The ticks spent since the last call.
    pub(crate) fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.work)
    }
}
