//! Improves one solution, sweep after sweep, and looks wider whenever that stops helping.

use std::collections::BTreeSet;

use super::path::{Path, Push};
use super::vicinity::{self, Scope};
use crate::Limit;
use crate::board::{Layout, Square, Way, scramble};
use crate::budget::Budget;
use crate::measure::{Measure, measured};

pub(super) const FIRST_WIDTH: u32 = 2;

/// The pushes in a window, sweep by sweep. A short window has a sharper estimate of what is left,
/// and a long one can move a trip a long way.
const WINDOWS: [usize; 3] = [64, 1024, 192];

/// Sweeps differ in window, direction and noise, so one that fails says little about the next.
const SWEEPS_BEFORE_WIDENING: usize = 4;

/// With more boxes than this, a window treats those that it does not move as walls.
const MOST_BOXES_TO_FREE: usize = 48;

pub(super) struct Descent {
    pub(super) path: Path,
    /// How many positions of each class the next sweep takes.
    pub(super) width: u32,
    /// Sweeps in a row, at this width, that saved nothing in the measured count.
    fruitless: usize,
    sweeps: usize,
    seed: u64,
}

impl Descent {
    pub(super) fn new(path: Path, seed: u64) -> Self {
        Self {
            path,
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
        measure: Measure,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let scope = Scope {
            measure,
            way: [Way::Push, Way::Pull][self.sweeps % 2],
            width: self.width,
            seed: scramble(self.seed ^ scramble(self.sweeps as u64)),
        };
        let before = measured(self.path.cost);
        let length = WINDOWS[self.sweeps % WINDOWS.len()];
        self.sweeps += 1;
        let swept = sweep::<N>(layout, &mut self.path, length, scope, budget);
        self.fruitless += 1;
        if measured(self.path.cost) < before {
            self.fruitless = 0;
        } else if self.fruitless == SWEEPS_BEFORE_WIDENING {
            (self.width, self.fruitless) = (self.width.saturating_mul(2), 0);
        }
        swept
    }
}

/// Searches around each window of `length` pushes in turn. Windows overlap by a quarter.
fn sweep<const N: usize>(
    layout: &Layout,
    path: &mut Path,
    length: usize,
    scope: Scope,
    budget: &Budget,
) -> Result<(), Limit> {
    let mut ahead = std::mem::take(&mut path.pushes).into_iter();
    let mut boxes: BTreeSet<_> = layout.boxes.iter().copied().collect();
    let mut window = Vec::new();
    // A first window of random length puts the seams elsewhere in each sweep.
    let mut wanted = match ahead.len() > length {
        true => length - scope.seed as usize % (length / 2),
        false => length,
    };
    let swept = loop {
        window.extend(ahead.by_ref().take(wanted));
        let player = path.pushes.last().map_or(layout.player, |push| push.from);
        let next = ahead.as_slice().first();
        let part = part_of(layout, &boxes, player, &window, next);
        let searched = Path::new(&part, window.clone(), scope.measure, budget).and_then(|old| {
            let mut new = old.clone();
            let searched = vicinity::improve::<N>(&part, &mut new, scope, budget);
            path.cost += new.cost - old.cost;
            window = new.pushes;
            searched
        });
        if searched.is_err() || next.is_none() {
            break searched;
        }
        let done = window.drain(..window.len().saturating_sub(length / 4));
        play(&mut boxes, done.as_slice());
        path.pushes.extend(done);
        wanted = length - window.len();
    };
    path.pushes.extend(window.into_iter().chain(ahead));
    swept
}

/// The puzzle of doing what `window` does, and then walking to the `next` push.
fn part_of(
    layout: &Layout,
    boxes: &BTreeSet<Square>,
    player: Square,
    window: &[Push],
    next: Option<&Push>,
) -> Layout {
    let mut part = layout.clone();
    (part.boxes, part.player) = (boxes.iter().copied().collect(), player);
    if let Some(next) = next {
        let mut after = boxes.clone();
        play(&mut after, window);
        (part.goals, part.finish) = (after.into_iter().collect(), Some(next.stand()));
    }
    if boxes.len() > MOST_BOXES_TO_FREE {
        let moved: BTreeSet<_> = window.iter().map(|push| push.from).collect();
        for &square in boxes.difference(&moved) {
            part.floor[square] = false;
        }
        part.boxes.retain(|&square| part.floor[square]);
        part.goals.retain(|&square| part.floor[square]);
    }
    part
}

fn play(boxes: &mut BTreeSet<Square>, pushes: &[Push]) {
    for push in pushes {
        boxes.remove(&push.from);
        boxes.insert(push.to);
    }
}
