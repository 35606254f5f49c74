//! Novelty, from Lipovetzky and Geffner's width-based search: a move is new if it puts two boxes on
//! a pair of squares that no position as far from the end has had.

use crate::board::{Bits, Square};

/// Estimates beyond what fits in this many bytes share the table's rows.
const MAX_BYTES: usize = 16 << 20;

pub(super) struct Novelty<const N: usize> {
    squares: usize,
    estimates: usize,
    /// For each estimate and square, the boxes that a box moved there has been seen with.
    seen: Vec<Bits<N>>,
}

impl<const N: usize> Novelty<N> {
    pub(super) fn new(squares: usize, memory: usize) -> Self {
        let bytes = MAX_BYTES.min(memory / 64);
        Self {
            squares,
            estimates: (bytes / (squares * size_of::<Bits<N>>())).max(1),
            seen: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn seen_with(&mut self, estimate: usize, square: Square) -> &mut Bits<N> {
        let row = estimate % self.estimates * self.squares;
        if self.seen.len() <= row {
            self.seen.resize(row + self.squares, Bits::EMPTY);
        }
        &mut self.seen[row + square]
    }

    pub(super) fn bytes(&self) -> usize {
        self.seen.capacity() * size_of::<Bits<N>>()
    }
}
