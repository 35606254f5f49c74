//! Sets of cells as bits, for levels small enough to list their positions.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Not};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Bits<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    pub(super) fn of(cells: impl IntoIterator<Item = usize>) -> Self {
        cells.into_iter().fold(Self([0; WORDS]), Self::toggled)
    }

    pub(super) fn contains(&self, at: usize) -> bool {
        self.0[at / 64] >> (at % 64) & 1 == 1
    }

    pub(super) fn is_empty(self) -> bool {
        self.0 == [0; WORDS]
    }

    pub(super) fn toggled(self, at: usize) -> Self {
        Self(from_fn(|word| {
            self.0[word] ^ u64::from(word == at / 64) << (at % 64)
        }))
    }

    /// Adds `step` to every cell. Its size is from 1 to 63.
    pub(super) fn shifted(self, step: isize) -> Self {
        let word = |at: usize| self.0.get(at).copied().unwrap_or(0);
        let by = step.unsigned_abs();
        if step > 0 {
            Self(from_fn(|at| {
                word(at) << by | word(at.wrapping_sub(1)) >> (64 - by)
            }))
        } else {
            Self(from_fn(|at| word(at) >> by | word(at + 1) << (64 - by)))
        }
    }

    /// Calls `visit` with each cell, the lowest first.
    pub(super) fn for_each(self, mut visit: impl FnMut(usize)) {
        for (at, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                visit(at * 64 + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }
}

impl<const WORDS: usize> BitAnd for Bits<WORDS> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at] & other.0[at]))
    }
}

impl<const WORDS: usize> BitOr for Bits<WORDS> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at] | other.0[at]))
    }
}

impl<const WORDS: usize> Not for Bits<WORDS> {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}
