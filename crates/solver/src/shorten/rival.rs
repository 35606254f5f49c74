//! Sweeps cannot change a solution's plan, such as the door that it packs through. So a stretch is
//! solved afresh, and improved for as long as it might overtake the one that it would replace.

use super::descent::Descent;
use super::path::Path;
use super::search::Counted;
use super::stretch::{Idle, Reader};
use crate::board::Layout;
use crate::budget::Budget;
use crate::measure::{Measure, measured};
use crate::{Limit, Strategy};

/// A stretch's share of the solution, in per cent. Gains in short ones add up, and only a long one
/// can change everything.
const SHARES: [usize; 6] = [100, 70, 50, 35, 25, 15];

/// A rival is dropped at its first fruitless sweep if it is longer by more than one part in this
/// many, and otherwise at the second.
const HOPELESS_PARTS: i64 = 10;

pub(super) struct Rival<'a> {
    pub(super) layout: &'a Layout,
    pub(super) measure: Measure,
    pub(super) counted: Counted,
    pub(super) seed: u64,
    /// The most work for finding it.
    pub(super) ticks: u64,
}

impl Rival<'_> {
    /// Leaves `leader` as it is or shorter. Counting pushes alone, it may also take another way that
    /// is as long, since the next sweep then looks somewhere new.
    pub(super) fn challenge<const N: usize>(
        &self,
        leader: &mut Path,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let (all, dice) = (leader.pushes.len(), (self.seed >> 32) as usize);
        let length = (all * SHARES[dice % SHARES.len()]).div_ceil(100);
        // The two ends come up more often, or their pushes would seldom be in a stretch.
        let start = (dice / SHARES.len() % (all - length / 2)).saturating_sub(length / 4);
        let start = start.min(all - length);
        let mut reader = Reader::new(self.layout, self.measure);
        let stretch = reader.stretch(leader, start..start + length, Idle::Free, budget)?;
        let found = stretch.solve::<N>(Strategy::Auto, self.seed as u32, self.ticks, budget);
        let Some((path, at_least)) = found else {
            return Ok(());
        };
        let leading = measured(stretch.path.cost);
        let mut rival = Descent::new(path, self.measure, self.counted, self.seed);
        let mut swept = Ok(());
        while swept.is_ok() && leading.min(measured(rival.path.cost)) > at_least as i64 {
            let gap = measured(rival.path.cost) - leading;
            let is_close = (0..=leading / HOPELESS_PARTS).contains(&gap);
            if rival.fruitless > usize::from(is_close) {
                break;
            }
            swept = rival.advance::<N>(&stretch.layout, budget);
        }
        let is_no_longer = match self.counted {
            Counted::Pushes => rival.path.pushes.len() <= length,
            Counted::Steps => rival.path.cost <= stretch.path.cost,
        };
        if is_no_longer {
            stretch.replace(leader, start, rival.path);
        }
        swept
    }
}
