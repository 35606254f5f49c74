//! Improves one solution, sweep after sweep, and looks wider whenever that stops helping.

use super::neighbours;
use super::path::Path;
use super::search::Counted;
use super::stretch::{Idle, Reader, Stretch};
use super::vicinity::{self, Scope};
use crate::board::{Layout, Way, scramble};
use crate::budget::Budget;
use crate::measure::{Measure, measured};
use crate::{Limit, Strategy};

const FIRST_WIDTH: u32 = 2;

/// The pushes in a window, sweep by sweep. A short window has a sharper estimate of what is left,
/// and a long one can move a trip a long way.
const WINDOWS: [usize; 3] = [64, 1024, 192];

/// Sweeps differ in window, direction and noise, so one that fails says little about the next.
const SWEEPS_BEFORE_WIDENING: usize = 4;

/// The window that A* solves again has this many pushes for each unit of width.
const EXACT_PUSHES_PER_WIDTH: usize = 16;
const EXACT_TICKS_PER_SQUARED_PUSH: u64 = 150;

/// A single box is tried on this many squares for each unit of width. Beyond the most, that costs far
/// more than it finds.
const SQUARES_PER_WIDTH: usize = 4;
const MOST_SQUARES: usize = 256;

pub(super) struct Descent {
    pub(super) path: Path,
    measure: Measure,
    counted: Counted,
    /// How many positions of each class the next sweep takes.
    width: u32,
    /// Sweeps in a row that saved nothing in the measured count.
    pub(super) fruitless: usize,
    pub(super) sweeps: usize,
    seed: u64,
}

impl Descent {
    pub(super) fn new(path: Path, measure: Measure, counted: Counted, seed: u64) -> Self {
        Self {
            path,
            measure,
            counted,
            width: FIRST_WIDTH,
            fruitless: 0,
            sweeps: 0,
            seed,
        }
    }

    /// One sweep along the solution. What it has gained is kept even if a limit cuts it short.
    pub(super) fn advance<const N: usize>(
        &mut self,
        layout: &Layout,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let scope = Scope {
            measure: self.measure,
            counted: self.counted,
            way: [Way::Push, Way::Pull][self.sweeps % 2],
            width: self.width,
            seed: scramble(self.seed ^ scramble(self.sweeps as u64)),
        };
        let before = measured(self.path.cost);
        let length = WINDOWS[self.sweeps % WINDOWS.len()];
        self.sweeps += 1;
        if self.counted == Counted::Pushes {
            self.solve_windows::<N>(layout, scope.seed, budget)?;
            if scope.way == Way::Push {
                self.displace_single_boxes::<N>(layout, budget)?;
            }
        }
        let search = |window: &Stretch, found: &mut Path| {
            vicinity::improve::<N>(&window.layout, found, scope, budget)
        };
        self.sweep(layout, (length, scope.seed), Idle::Free, budget, search)?;
        self.fruitless += 1;
        if measured(self.path.cost) < before {
            self.fruitless = 0;
        } else if self.fruitless.is_multiple_of(SWEEPS_BEFORE_WIDENING) {
            self.width = self.width.saturating_mul(2);
        }
        Ok(())
    }

    /// Finds each window's fewest pushes, however far they stray from the solution. Most windows
    /// need no search, since they already meet the lower bound.
    fn solve_windows<const N: usize>(
        &mut self,
        layout: &Layout,
        seed: u64,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let length = (EXACT_PUSHES_PER_WIDTH * self.width as usize).min(1 << 16);
        let ticks = (length as u64).pow(2) * EXACT_TICKS_PER_SQUARED_PUSH;
        let search = |window: &Stretch, found: &mut Path| {
            let fewest = window.solve::<N>(Strategy::Optimal, 0, ticks, budget);
            if let Some((path, _)) = fewest.filter(|(path, _)| path.cost < found.cost) {
                *found = path;
            }
            budget.check()
        };
        self.sweep(layout, (length, seed), Idle::Walled, budget, search)
    }

    /// Each gain gives the solution new neighbours, so this repeats until there is none.
    fn displace_single_boxes<const N: usize>(
        &mut self,
        layout: &Layout,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let squares = (SQUARES_PER_WIDTH * self.width as usize).min(MOST_SQUARES);
        while let Some(pushes) =
            neighbours::fewer_pushes::<N>(layout, &self.path.pushes, squares, budget)?
        {
            self.path = Path::new(layout, pushes, self.measure, budget)?;
        }
        Ok(())
    }

    /// Lets `search` improve each window of `length` pushes in turn. Windows overlap by a quarter.
    fn sweep(
        &mut self,
        layout: &Layout,
        (length, seed): (usize, u64),
        idle: Idle,
        budget: &Budget,
        search: impl Fn(&Stretch, &mut Path) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        let (path, mut reader) = (&mut self.path, Reader::new(layout, self.measure));
        // A first window of random length puts the seams elsewhere in each sweep.
        let mut range = match path.pushes.len() > length {
            true => 0..length - seed as usize % (length / 2),
            false => 0..path.pushes.len(),
        };
        loop {
            let window = reader.stretch(path, range.clone(), idle, budget)?;
            let mut found = window.path.clone();
            let searched = search(&window, &mut found);
            let (is_last, pushes) = (range.end == path.pushes.len(), found.pushes.len());
            window.replace(path, range.start, found);
            if searched.is_err() || is_last {
                return searched;
            }
            range.start += pushes.saturating_sub(length / 4);
            range.end = path.pushes.len().min(range.start + length);
        }
    }
}
