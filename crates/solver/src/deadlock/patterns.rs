//! Sets of boxes proved dead, whatever else is on the board.

use crate::arena::{Arena, growing_bytes};
use crate::board::{Bits, Square};
use crate::budget::Budget;

/// Dead whenever `boxes` all hold a box, `empty` holds none, and the player is in `region`.
#[derive(Clone, Copy)]
pub(crate) struct Pattern<const N: usize> {
    pub(crate) boxes: Bits<N>,
    pub(crate) empty: Bits<N>,
    pub(crate) region: Bits<N>,
}

/// Patterns by number, each with the [fold](Bits::folded) of its boxes, so that one comparison of
/// words rules most of them out.
#[derive(Clone, Default)]
struct FoldedPatterns {
    folds: Vec<u64>,
    ids: Vec<u32>,
}

pub(crate) struct Patterns<const N: usize> {
    all: Arena<Pattern<N>>,
    folds: Vec<u64>,
    /// Indexed by square, and grown on demand.
    by_box: Vec<FoldedPatterns>,
    by_empty: Vec<FoldedPatterns>,
    listed: usize,
}

impl<const N: usize> Patterns<N> {
    pub(crate) fn new() -> Self {
        Self {
            all: Arena::default(),
            folds: Vec::new(),
            by_box: Vec::new(),
            by_empty: Vec::new(),
            listed: 0,
        }
    }

    pub(crate) fn len(&self) -> u32 {
        self.all.len()
    }

    pub(crate) fn add(&mut self, pattern: Pattern<N>) {
        let (id, fold) = (self.all.push(pattern), pattern.boxes.folded());
        self.folds.push(fold);
        for (index, squares) in [
            (&mut self.by_box, pattern.boxes),
            (&mut self.by_empty, pattern.empty),
        ] {
            for square in squares.iter() {
                if index.len() <= square {
                    index.resize_with(square + 1, FoldedPatterns::default);
                }
                index[square].folds.push(fold);
                index[square].ids.push(id);
                self.listed += 1;
            }
        }
    }

    /// Whether a pattern that involves the move from `from` to `to` matches.
    #[inline]
    pub(crate) fn match_move(
        &self,
        query: &Query<N>,
        from: Square,
        to: Square,
        budget: &Budget,
    ) -> bool {
        let lists = [self.by_box.get(to), self.by_empty.get(from)];
        lists
            .into_iter()
            .flatten()
            .any(|list| self.scan(query, &list.folds, |slot| list.ids[slot], budget))
    }

    /// Whether a pattern numbered `first` or later matches.
    pub(crate) fn match_since(&self, query: &Query<N>, first: u32, budget: &Budget) -> bool {
        self.scan(
            query,
            &self.folds[first as usize..],
            |slot| first + slot as u32,
            budget,
        )
    }

    #[inline]
    fn scan(
        &self,
        query: &Query<N>,
        folds: &[u64],
        id: impl Fn(usize) -> u32,
        budget: &Budget,
    ) -> bool {
        budget.spend(1 + folds.len() / 20);
        let absent = !query.boxes.folded();
        let likely = folds
            .iter()
            .enumerate()
            .filter(|(_, fold)| *fold & absent == 0);
        likely.map(|(slot, _)| &self.all[id(slot)]).any(|pattern| {
            pattern.boxes.is_within(query.boxes)
                && pattern.region.has(query.player)
                && pattern.empty.is_within(query.unfilled)
        })
    }

    pub(crate) fn bytes(&self) -> usize {
        let lists =
            (self.by_box.capacity() + self.by_empty.capacity()) * size_of::<FoldedPatterns>();
        self.all.bytes() + growing_bytes::<u64>(self.folds.capacity()) + lists + 24 * self.listed
    }
}

/// A position to match against the patterns.
pub(crate) struct Query<'a, const N: usize> {
    pub(crate) boxes: &'a Bits<N>,
    /// Empty squares that must still get a box.
    pub(crate) unfilled: &'a Bits<N>,
    pub(crate) player: Square,
}
