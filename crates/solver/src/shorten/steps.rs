//! How many steps the player needs to each square, found only as far out as is asked.

use crate::board::{Layout, Square};
use crate::measure::Cost;

const BLOCKED: u32 = 0;
const UNSEEN: u32 = u32::MAX;

/// A breadth-first search that can be resumed. It is the inner loop of shortening, so it keeps no
/// paths and has no branch for each neighbour.
pub(super) struct StepCounts {
    counts: Vec<u32>,
    offsets: [usize; 4],
    /// The boxes, then the squares in the order that the search reached them.
    marked: Vec<u32>,
    expanded: usize,
    reached: usize,
    work: usize,
}

impl StepCounts {
    pub(super) fn new(layout: &Layout) -> Self {
        let mark = |&is_floor: &bool| if is_floor { UNSEEN } else { BLOCKED };
        Self {
            counts: layout.floor.iter().map(mark).collect(),
            offsets: layout.offsets(),
            marked: vec![0; layout.size()],
            expanded: 0,
            reached: 0,
            work: 0,
        }
    }

    pub(super) fn start(&mut self, boxes: impl Iterator<Item = Square>, player: Square) {
        for &square in &self.marked[..self.reached] {
            self.counts[square as usize] = UNSEEN;
        }
        self.work += self.reached;
        self.reached = 0;
        for square in boxes.chain([player]) {
            self.counts[square] = 0;
            self.marked[self.reached] = square as u32;
            self.reached += 1;
        }
        self.expanded = self.reached - 1;
    }

    /// The steps to a square, which the player must be able to reach.
    #[inline]
    pub(super) fn to(&mut self, square: Square) -> Cost {
        let (counts, marked) = (&mut self.counts[..], &mut self.marked[..]);
        let (mut expanded, mut reached) = (self.expanded, self.reached);
        while counts[square] == UNSEEN && expanded < reached {
            let at = marked[expanded] as usize;
            expanded += 1;
            let farther = counts[at] + 1;
            for offset in self.offsets {
                let next = at.wrapping_add(offset);
                let known = counts[next];
                marked[reached] = next as u32;
                reached += usize::from(known == UNSEEN);
                counts[next] = known.min(farther);
            }
        }
        (self.expanded, self.reached) = (expanded, reached);
        counts[square].into()
    }

    /// The squares visited since the last call.
    pub(super) fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.work)
    }
}
