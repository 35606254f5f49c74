//! Finds the point of a solution that a position is most like.

use crate::board::{Bits, Square};

/// Counts of displaced boxes take this many bits, and stop at the largest that fits.
const PLANES: usize = 4;

/// The places of the boxes after each push of a solution: its anchors, numbered from 0. Sets of
/// anchors are bits, so a position is compared with 64 of them at once.
pub(super) struct Anchors {
    words: usize,
    /// For each square, the anchors that have no box on it.
    empty: Vec<u64>,
    all: Vec<u64>,
    /// For the entered position, the fewest of its boxes that any anchor lacks.
    displaced: u32,
    /// The anchors that lack that many, and those that lack one more.
    nearest: Vec<(u64, u64)>,
    counts: Vec<[u64; PLANES]>,
}

impl Anchors {
    /// `moves` are the squares that a box leaves and enters, in turn, starting from `boxes`.
    pub(super) fn new(squares: usize, boxes: &[Square], moves: &[(Square, Square)]) -> Self {
        let count = moves.len() + 1;
        let words = count.div_ceil(64);
        let all: Vec<_> = (0..words).map(|word| !from_bit(count, word)).collect();
        let mut empty = all.repeat(squares);
        let mut toggle = |square: Square, first: usize| {
            for word in first / 64..words {
                empty[square * words + word] ^= from_bit(first, word) & all[word];
            }
        };
        boxes.iter().for_each(|&square| toggle(square, 0));
        for (anchor, &(from, to)) in (1..).zip(moves) {
            toggle(from, anchor);
            toggle(to, anchor);
        }
        Self {
            words,
            empty,
            all,
            displaced: 0,
            nearest: vec![(0, 0); words],
            counts: vec![[0; PLANES]; words],
        }
    }

    /// Compares a position with every anchor.
    pub(super) fn enter<const N: usize>(&mut self, boxes: &Bits<N>) {
        self.counts.fill([0; PLANES]);
        for square in boxes.iter() {
            let row = &self.empty[square * self.words..][..self.words];
            for (count, &lacking) in self.counts.iter_mut().zip(row) {
                let mut carry = lacking & !count.iter().fold(!0, |full, plane| full & plane);
                for plane in count {
                    (*plane, carry) = (*plane ^ carry, *plane & carry);
                }
            }
        }
        let equal = |count: &[u64; PLANES], number: u32| {
            let planes = count.iter().enumerate();
            planes.fold(!0, |same, (bit, &plane)| {
                same & if number >> bit & 1 == 1 {
                    plane
                } else {
                    !plane
                }
            })
        };
        let words = || self.counts.iter().zip(&self.all);
        let occurs = |&number: &u32| words().any(|(count, all)| equal(count, number) & all != 0);
        self.displaced = (0..1 << PLANES).find(occurs).unwrap_or(0);
        for (nearest, (count, all)) in self.nearest.iter_mut().zip(words()) {
            let with = |number| equal(count, number) & all;
            *nearest = (with(self.displaced), with(self.displaced + 1));
        }
    }

    /// After a move from the entered position: how many boxes are displaced from the nearest
    /// anchors, and the last of those anchors.
    #[inline]
    pub(super) fn after(&self, from: Square, to: Square) -> (u32, usize) {
        let row = |square: Square| &self.empty[square * self.words..][..self.words];
        let mut last = [None; 3];
        let words = self.nearest.iter().zip(row(from)).zip(row(to));
        for (word, ((&(nearest, next), &left), &entered)) in words.enumerate() {
            if nearest | next != 0 {
                let (closer, farther) = (left & !entered, entered & !left);
                let sets = [
                    nearest & closer,
                    nearest & !farther | next & closer,
                    nearest,
                ];
                for (last, set) in last.iter_mut().zip(sets) {
                    if set != 0 {
                        *last = Some(64 * word + set.ilog2() as usize);
                    }
                }
            }
        }
        match last {
            [Some(anchor), ..] => (self.displaced - 1, anchor),
            [_, Some(anchor), _] => (self.displaced, anchor),
            [.., anchor] => (self.displaced + 1, anchor.unwrap_or(0)),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.empty[..])
    }

    /// The work of one [`Anchors::enter`], in ticks.
    pub(super) fn work(&self, boxes: usize) -> usize {
        boxes * (1 + self.words) / 5
    }
}

/// The bits of `word` that stand for `first` and later anchors.
fn from_bit(first: usize, word: usize) -> u64 {
    let skipped = first.saturating_sub(64 * word);
    u64::MAX.checked_shl(skipped as u32).unwrap_or(0)
}
