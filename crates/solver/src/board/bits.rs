//! Sets of squares, one bit each.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Sub, SubAssign};

use super::{Square, scramble};

/// A set of squares in `N` words. `-` is set difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bits<const N: usize>(pub(super) [u64; N]);

impl<const N: usize> Bits<N> {
    pub(crate) const EMPTY: Self = Self([0; N]);

    pub(crate) fn single(square: Square) -> Self {
        Self::EMPTY.with(square)
    }

    #[inline]
    pub(crate) fn has(&self, square: Square) -> bool {
        self.0[square / 64] >> (square % 64) & 1 != 0
    }

    #[inline]
    pub(crate) fn insert(&mut self, square: Square) {
        self.0[square / 64] |= 1 << (square % 64);
    }

    #[inline]
    pub(crate) fn remove(&mut self, square: Square) {
        self.0[square / 64] &= !(1 << (square % 64));
    }

    #[inline]
    pub(crate) fn with(mut self, square: Square) -> Self {
        self.insert(square);
        self
    }

    #[inline]
    pub(crate) fn without(mut self, square: Square) -> Self {
        self.remove(square);
        self
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.folded() == 0
    }

    #[inline]
    pub(crate) fn meets(&self, other: &Self) -> bool {
        !(*self & *other).is_empty()
    }

    #[inline]
    pub(crate) fn is_within(&self, other: &Self) -> bool {
        (*self - *other).is_empty()
    }

    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub(crate) fn first(&self) -> Option<Square> {
        self.iter().next()
    }

    #[inline]
    pub(crate) fn iter(&self) -> Squares<'_> {
        Squares {
            words: &self.0,
            index: 0,
            rest: self.0[0],
        }
    }

    /// The OR of all words. A subset's fold is a subset of the set's fold.
    #[inline]
    pub(crate) fn folded(&self) -> u64 {
        self.0.iter().fold(0, |all, word| all | word)
    }

    pub(crate) fn digest(&self) -> u64 {
        let mix = |hash: u64, word: &u64| {
            let wide = u128::from(hash ^ word) * 0x9E37_79B9_7F4A_7C15;
            wide as u64 ^ (wide >> 64) as u64
        };
        scramble(self.0.iter().fold(N as u64, mix))
    }
}

impl<const N: usize> FromIterator<Square> for Bits<N> {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        let mut bits = Self::EMPTY;
        squares.into_iter().for_each(|square| bits.insert(square));
        bits
    }
}

/// The squares of a set, lowest first.
#[derive(Clone)]
pub(crate) struct Squares<'a> {
    words: &'a [u64],
    index: usize,
    rest: u64,
}

impl Iterator for Squares<'_> {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        while self.rest == 0 {
            self.index += 1;
            self.rest = *self.words.get(self.index)?;
        }
        let bit = self.rest.trailing_zeros() as usize;
        self.rest &= self.rest - 1;
        Some(self.index * 64 + bit)
    }
}

macro_rules! operator {
    ($trait:ident $method:ident $(, $assign_trait:ident $assign:ident)?: |$a:ident, $b:ident| $word:expr) => {
        impl<const N: usize> $trait for Bits<N> {
            type Output = Self;

            #[inline]
            fn $method(mut self, other: Self) -> Self {
                for index in 0..N {
                    let ($a, $b) = (self.0[index], other.0[index]);
                    self.0[index] = $word;
                }
                self
            }
        }

        $(impl<const N: usize> $assign_trait for Bits<N> {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = $trait::$method(*self, other);
            }
        })?
    };
}

operator!(BitAnd bitand, BitAndAssign bitand_assign: |a, b| a & b);
operator!(BitOr bitor, BitOrAssign bitor_assign: |a, b| a | b);
operator!(Sub sub, SubAssign sub_assign: |a, b| a & !b);
operator!(BitXor bitxor: |a, b| a ^ b);
