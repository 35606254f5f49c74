//! Whole-board operations on sets of squares.

use std::array;

use super::{Bits, Layout, MAX_NARROW_WORDS, Side, Sides, Square, Way, opposite};

/// A layout whose squares fit in `N` words.
pub(crate) struct Board<'a, const N: usize> {
    pub(crate) layout: &'a Layout,
    pub(crate) floor: Bits<N>,
    stride: usize,
    offsets: [usize; 4],
}

impl<'a, const N: usize> Board<'a, N> {
    /// Whether rows are whole words.
    pub(crate) const WIDE: bool = N > MAX_NARROW_WORDS;

    pub(crate) fn new(layout: &'a Layout) -> Self {
        Self {
            layout,
            floor: layout.squares().collect(),
            stride: layout.stride,
            offsets: layout.offsets(),
        }
    }

    #[inline]
    pub(crate) fn next(&self, square: Square, side: Side) -> Square {
        square.wrapping_add(self.offsets[side])
    }

    /// Every square moved one step towards `side`.
    #[inline(always)]
    pub(crate) fn shifted(&self, bits: &Bits<N>, side: Side) -> Bits<N> {
        let word = |index: usize| bits.0.get(index).copied().unwrap_or(0);
        let vertical = side % 2 == 1;
        if Self::WIDE && vertical {
            let row = self.stride / 64;
            let source = if side == 1 { row } else { row.wrapping_neg() };
            return Bits(array::from_fn(|index| word(index.wrapping_add(source))));
        }
        let by = if vertical { self.stride % 64 } else { 1 };
        let back = (64 - by) % 64;
        Bits(if side < 2 {
            array::from_fn(|index| word(index) >> by | word(index + 1) << back)
        } else {
            array::from_fn(|index| word(index) << by | word(index.wrapping_sub(1)) >> back)
        })
    }

    /// The squares next to any of `bits`.
    #[inline]
    pub(crate) fn around(&self, bits: &Bits<N>) -> Bits<N> {
        self.shifted(bits, 0)
            | self.shifted(bits, 1)
            | self.shifted(bits, 2)
            | self.shifted(bits, 3)
    }

    /// The squares of `open` connected to `seeds`, which must lie in it.
    pub(crate) fn flood(&self, mut seeds: Bits<N>, open: &Bits<N>) -> Bits<N> {
        if Self::WIDE {
            self.flood_wide(&mut seeds.0, &open.0);
        } else {
            self.flood_narrow(&mut seeds.0, &open.0);
        }
        seeds
    }

    /// Fills one word at a time, and revisits a word only when a neighbour spills into it.
    #[inline]
    fn flood_narrow(&self, filled: &mut [u64; N], open: &[u64; N]) {
        let (by, back) = (self.stride % 64, (64 - self.stride % 64) % 64);
        let mut pending = (0..N).fold(0, |set, index| set | u64::from(filled[index] != 0) << index);
        while pending != 0 {
            let index = pending.trailing_zeros() as usize;
            pending &= pending - 1;
            let (mut word, free) = (filled[index], open[index]);
            loop {
                let before = word;
                for _ in 0..2 {
                    // The carry of an addition runs along a whole row at once.
                    word |= (free.wrapping_add(word) ^ free | word >> 1 | word << by | word >> by)
                        & free;
                }
                if word == before {
                    break;
                }
            }
            filled[index] = word;
            let spills = [
                (index.wrapping_sub(1), word << 63 | word << back),
                (index + 1, word >> 63 | word >> back),
            ];
            for (next, spill) in spills {
                if next < N {
                    let fresh = spill & open[next] & !filled[next];
                    filled[next] |= fresh;
                    pending |= u64::from(fresh != 0) << next;
                }
            }
        }
    }

    fn flood_wide(&self, filled: &mut [u64; N], open: &[u64; N]) {
        let row = self.stride / 64;
        let mut pending: Vec<_> = (0..N).filter(|&index| filled[index] != 0).collect();
        let run_up = |word: u64, free: u64| word | (free.wrapping_add(word) ^ free) & free;
        while let Some(index) = pending.pop() {
            let free = open[index];
            let word = run_up(filled[index], free);
            let word = run_up(word.reverse_bits(), free.reverse_bits()).reverse_bits();
            filled[index] = word;
            let spills = [
                (index.wrapping_sub(1), word << 63),
                (index + 1, word >> 63),
                (index.wrapping_sub(row), word),
                (index + row, word),
            ];
            for (next, spill) in spills {
                if next < N && spill & open[next] & !filled[next] != 0 {
                    filled[next] |= spill & open[next];
                    pending.push(next);
                }
            }
        }
    }

    /// Where the player can walk.
    #[inline]
    pub(crate) fn reach(&self, boxes: &Bits<N>, player: Square) -> Bits<N> {
        self.flood(Bits::single(player), &(self.floor - *boxes))
    }

    /// The connected parts of `open`.
    pub(crate) fn regions(&self, mut open: Bits<N>) -> impl Iterator<Item = Bits<N>> {
        std::iter::from_fn(move || {
            let region = self.flood(Bits::single(open.first()?), &open);
            open -= region;
            Some(region)
        })
    }

    /// The sides of `square` that lie in `reach`.
    #[inline]
    pub(crate) fn sides(&self, square: Square, reach: &Bits<N>) -> Sides {
        (0..4).fold(0, |sides, side| {
            sides | u8::from(reach.has(self.next(square, side))) << side
        })
    }

    /// The squares from which a player in `reach` could move a box towards `heading`, onto one
    /// of the free squares `landings`.
    #[inline(always)]
    pub(crate) fn sources(
        &self,
        way: Way,
        heading: Side,
        reach: &Bits<N>,
        landings: &Bits<N>,
    ) -> Bits<N> {
        let back = opposite(heading);
        match way {
            Way::Push => self.shifted(reach, heading) & self.shifted(landings, back),
            Way::Pull => self.shifted(&(self.shifted(reach, back) & *landings), back),
        }
    }

    /// [`Board::sources`] for each heading.
    #[inline]
    pub(crate) fn all_sources(
        &self,
        way: Way,
        reach: &Bits<N>,
        landings: &Bits<N>,
    ) -> [Bits<N>; 4] {
        [
            self.sources(way, 0, reach, landings),
            self.sources(way, 1, reach, landings),
            self.sources(way, 2, reach, landings),
            self.sources(way, 3, reach, landings),
        ]
    }

    /// The squares from which a box could be moved at all.
    #[inline]
    pub(crate) fn any_sources(&self, way: Way, reach: &Bits<N>, landings: &Bits<N>) -> Bits<N> {
        let [left, up, right, down] = self.all_sources(way, reach, landings);
        left | up | right | down
    }
}
