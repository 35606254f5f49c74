//! The cheapest way to give each box its own target: a lower bound on the pushes left.

use std::rc::Rc;

use itertools::Itertools;

use crate::board::{Bits, Square};
use crate::budget::Budget;
use crate::distances::{Distances, UNREACHABLE};

/// With more targets, [`Matching::lift`] gives only a lower bound, since exact costs take time in
/// the square of that number.
const MAX_EXACT_TARGETS: usize = 48;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    Box(Square),
    /// Takes a spare target at no cost, which keeps the problem square.
    Dummy,
    Nobody,
}

/// A Hungarian assignment that is repaired, box by box, from one position to the next. Without a
/// distance table, each box counts its nearest target instead.
pub(crate) struct Matching<const N: usize> {
    boxes: Bits<N>,
    assignment: Assignment,
}

impl<const N: usize> Matching<N> {
    pub(crate) fn new(distances: Rc<Distances>) -> Self {
        let targets = distances.columns().unwrap_or(0);
        Self {
            boxes: Bits::EMPTY,
            assignment: Assignment {
                distances,
                owners: vec![Owner::Nobody; targets],
                potentials: vec![0; targets],
                zeros: vec![0; targets],
                prices: vec![0; targets],
                via: vec![0; targets],
                open: Vec::new(),
                total: 0,
                others: 0,
            },
        }
    }

    /// Assigns `boxes` and returns the cost, or `None` if some box is left without a target.
    pub(crate) fn solve(&mut self, boxes: &Bits<N>, budget: &Budget) -> Option<u32> {
        let assignment = &mut self.assignment;
        if assignment.owners.is_empty() {
            let nearest = boxes
                .iter()
                .map(|square| assignment.distances.nearest(square));
            budget.spend(boxes.len());
            assignment.total = nearest.clone().map(i64::from).sum();
            let all_live = nearest.max() < Some(UNREACHABLE);
            return all_live.then_some(assignment.total as u32);
        }
        let resized = boxes.len() != self.boxes.len();
        for owner in &mut assignment.owners {
            match *owner {
                Owner::Box(square) if !boxes.has(square) => *owner = Owner::Nobody,
                Owner::Dummy if resized => *owner = Owner::Nobody,
                _ => {}
            }
        }
        for square in (*boxes - self.boxes).iter() {
            assignment.insert(Owner::Box(square), budget);
        }
        self.boxes = *boxes;
        assignment.finish(budget)
    }

    /// A box's share of the solved assignment's cost, were it on `square`. Summed over any boxes,
    /// with [`Matching::least_target_worths`] added, it is a lower bound on their pushes.
    pub(crate) fn worth(&self, square: Square) -> i32 {
        let Assignment {
            distances,
            potentials,
            ..
        } = &self.assignment;
        let reduced = |(distance, potential): (&i32, &i32)| distance - potential;
        let row = distances
            .columns()
            .map(|_| distances.row(square))
            .unwrap_or_default();
        let least = row.iter().zip(potentials).map(reduced).min();
        least.unwrap_or(distances.nearest(square))
    }

    /// The least share that any `count` targets have in the cost.
    pub(crate) fn least_target_worths(&self, count: usize) -> i32 {
        self.assignment.potentials.iter().sorted().take(count).sum()
    }

    /// Prepares [`Matching::cost_at`] for the box on `square` of the solved position.
    pub(crate) fn lift(&mut self, square: Square, budget: &Budget) {
        self.assignment.lift(square, budget);
    }

    /// A lower bound, usually exact, on the cost with the lifted box on `square`.
    #[inline]
    pub(crate) fn cost_at(&self, square: Square) -> Option<u32> {
        self.assignment.cost_at(square)
    }
}

struct Assignment {
    distances: Rc<Distances>,
    owners: Vec<Owner>,
    potentials: Vec<i32>,
    zeros: Vec<i32>,
    /// After `lift`, what the other boxes cost if the lifted one takes each target.
    prices: Vec<i32>,
    via: Vec<usize>,
    open: Vec<usize>,
    total: i64,
    others: i64,
}

impl Assignment {
    fn cost(&self, owner: Owner, target: usize) -> i32 {
        match owner {
            Owner::Box(square) => self.distances.row(square)[target],
            _ => 0,
        }
    }

    /// Adds a row along the cheapest chain of reassignments.
    fn insert(&mut self, newcomer: Owner, budget: &Budget) {
        const DIRECT: usize = usize::MAX;
        let targets = self.owners.len();
        self.open.clear();
        self.open.extend(0..targets);
        self.prices.fill(i32::MAX);
        let (mut unsettled, mut source, mut owner, mut base) = (targets, DIRECT, newcomer, 0);
        while owner != Owner::Nobody {
            let row = match owner {
                Owner::Box(square) => self.distances.row(square),
                _ => &self.zeros,
            };
            let mut best = (i64::MAX, 0);
            for (slot, &target) in self.open[..unsettled].iter().enumerate() {
                let price = base + row[target] - self.potentials[target];
                if price < self.prices[target] {
                    self.prices[target] = price;
                    self.via[target] = source;
                }
                // Among equals a free target wins, which ends the chain early.
                let taken = self.owners[target] != Owner::Nobody;
                best = best.min((2 * i64::from(self.prices[target]) + i64::from(taken), slot));
            }
            budget.spend(1 + unsettled / 5);
            unsettled -= 1;
            self.open.swap(best.1, unsettled);
            source = self.open[unsettled];
            owner = self.owners[source];
            base = self.prices[source] - self.cost(owner, source) + self.potentials[source];
        }
        for &target in &self.open[unsettled..] {
            self.potentials[target] += self.prices[target] - self.prices[source];
        }
        while self.via[source] != DIRECT {
            self.owners[source] = self.owners[self.via[source]];
            source = self.via[source];
        }
        self.owners[source] = newcomer;
    }

    fn finish(&mut self, budget: &Budget) -> Option<u32> {
        while self.owners.contains(&Owner::Nobody) {
            self.insert(Owner::Dummy, budget);
        }
        // Only differences between potentials matter; without this they would drift and overflow.
        let highest = self.potentials.iter().copied().max().unwrap_or(0);
        self.potentials
            .iter_mut()
            .for_each(|value| *value -= highest);
        let costs = self.owners.iter().enumerate();
        self.total = costs
            .map(|(target, &owner)| i64::from(self.cost(owner, target)))
            .sum();
        (self.total < UNREACHABLE.into()).then_some(self.total as u32)
    }

    fn lift(&mut self, square: Square, budget: &Budget) {
        let lifted = Owner::Box(square);
        let Some(freed) = self.owners.iter().position(|&owner| owner == lifted) else {
            self.others = self.total - i64::from(self.distances.nearest(square));
            return;
        };
        if self.owners.len() <= MAX_EXACT_TARGETS {
            self.price_chains_to(freed);
            budget.spend(self.owners.len().pow(2) / 10);
        } else {
            self.prices.fill(0);
        }
        let base = self.total as i32 - self.cost(lifted, freed) + self.potentials[freed];
        for (price, potential) in self.prices.iter_mut().zip(&self.potentials) {
            *price += base - potential;
        }
    }

    /// For each target, the cheapest chain of reassignments that frees it by filling `freed`.
    fn price_chains_to(&mut self, freed: usize) {
        let mut open = [(0, &self.zeros[..], 0, i32::MAX); MAX_EXACT_TARGETS];
        let mut unsettled = 0;
        for (target, &owner) in self.owners.iter().enumerate() {
            if target != freed {
                let row = match owner {
                    Owner::Box(square) => self.distances.row(square),
                    _ => &self.zeros,
                };
                open[unsettled] = (target, row, row[target] - self.potentials[target], i32::MAX);
                unsettled += 1;
            }
        }
        let mut settled = freed;
        self.prices[freed] = 0;
        while unsettled > 0 {
            let base = self.prices[settled] - self.potentials[settled];
            let mut best = i64::MAX;
            for (slot, (_, row, own, price)) in open[..unsettled].iter_mut().enumerate() {
                *price = (*price).min(base + row[settled] - *own);
                best = best.min(i64::from(*price) << 8 | slot as i64);
            }
            let slot = best as usize & 0xFF;
            settled = open[slot].0;
            self.prices[settled] = open[slot].3;
            unsettled -= 1;
            open[slot] = open[unsettled];
        }
    }

    #[inline]
    fn cost_at(&self, square: Square) -> Option<u32> {
        if self.owners.is_empty() {
            let nearest = self.distances.nearest(square);
            return (nearest < UNREACHABLE).then_some((self.others + i64::from(nearest)) as u32);
        }
        let options = self.distances.row(square).iter().zip(&self.prices);
        let cost = options.fold(i32::MAX, |best, (distance, price)| {
            best.min(distance + price)
        });
        (cost < UNREACHABLE).then_some(cost.max(0) as u32)
    }
}
