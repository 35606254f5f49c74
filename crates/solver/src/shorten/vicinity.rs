//! Finds the fewest pushes among positions that differ from the solution's by one displaced box.
//! That cuts loops, reroutes a box across the whole solution, and lets moves change places.

use std::collections::VecDeque;

use super::{Push, Shortener};
use crate::Limit;
use crate::board::{Bits, Board, SizedJob, Square, Way, scramble};
use crate::problem::Problem;
use crate::tree::Tree;

/// The most squares that a box may be displaced to. The search grows much faster than its savings
/// beyond that.
const MAX_NEIGHBOURS: usize = 256;

pub(super) struct Vicinity<'a> {
    pub(super) shortener: &'a Shortener<'a>,
    /// How many of the nearest squares a box may be displaced to.
    pub(super) neighbours: usize,
}

/// A Bloom filter of box layouts, with a word for each. A false hit only lets the search look at
/// one more position, but hits must be far rarer than one in a position's moves.
struct Filter(Vec<u64>);

impl Filter {
    fn slot(&self, hash: u64) -> (usize, u64) {
        let bits = (0..6).fold(0, |bits, part| bits | 1 << (hash >> (6 * part) & 63));
        ((hash >> 36) as usize & (self.0.len() - 1), bits)
    }

    fn insert(&mut self, hash: u64) {
        let (word, bits) = self.slot(hash);
        self.0[word] |= bits;
    }

    fn has(&self, hash: u64) -> bool {
        let (word, bits) = self.slot(hash);
        self.0[word] & bits == bits
    }
}

fn key(square: Square) -> u64 {
    scramble(square as u64)
}

fn hash<const N: usize>(boxes: &Bits<N>) -> u64 {
    boxes.iter().fold(0, |hash, square| hash ^ key(square))
}

impl SizedJob for Vicinity<'_> {
    /// A shorter solution, if there is one and the search fits in memory.
    type Output = Result<Option<Vec<Push>>, Limit>;

    fn run<const N: usize>(self) -> Self::Output {
        let Shortener {
            layout,
            walls,
            budget,
            ref pushes,
            ..
        } = *self.shortener;
        let board = Board::<N>::new(layout);
        let problem = Problem::new(&board, walls, Way::Push, budget)?;
        let Some(filter) = self.filter(&problem)? else {
            return Ok(None);
        };
        let mut tree = Tree::new();
        let mut pending = VecDeque::from([(tree.add(&problem.start(), None), 0)]);
        let mut steps = Vec::new();
        while let Some((node, length)) = pending.pop_front() {
            budget.check()?;
            if length + 1 >= pushes.len() || tree.bytes() > budget.memory() / 2 {
                break;
            }
            let position = problem.position(*tree.boxes(node), tree.player(node));
            let parent_hash = hash(&position.boxes);
            problem.steps(&position, &position.boxes, &mut steps);
            budget.spend(10 + layout.boxes.len() / 4);
            for &step in &steps {
                if !filter.has(parent_hash ^ key(step.from()) ^ key(step.to())) {
                    continue;
                }
                let child = problem.after(&position.boxes, step);
                if tree.find(&child).is_none() {
                    let id = tree.add(&child, Some((node, step)));
                    if problem.is_finished(&child) {
                        return Ok(Some(
                            tree.pushes(id, &problem)
                                .into_iter()
                                .map(Push::of)
                                .collect(),
                        ));
                    }
                    pending.push_back((id, length + 1));
                }
            }
        }
        Ok(None)
    }
}

impl Vicinity<'_> {
    fn filter<const N: usize>(&self, problem: &Problem<N>) -> Result<Option<Filter>, Limit> {
        let (pushes, budget) = (&self.shortener.pushes, problem.budget);
        let mut boxes = problem.start().boxes;
        let words = (pushes.len() + 1)
            .saturating_mul(boxes.len())
            .saturating_mul(self.neighbours);
        if self.neighbours > MAX_NEIGHBOURS || words > budget.memory() / 64 {
            return Ok(None);
        }
        let mut filter = Filter(vec![0; words.next_power_of_two()]);
        let mut nearby = vec![Vec::new(); problem.board.layout.size()];
        for push in pushes.iter().map(Some).chain([None]) {
            let all = hash(&boxes);
            for square in boxes.iter() {
                budget.spend(self.neighbours);
                budget.check()?;
                if nearby[square].is_empty() {
                    nearby[square] = self.nearest_keys(problem, square);
                }
                nearby[square]
                    .iter()
                    .for_each(|other| filter.insert(all ^ key(square) ^ other));
            }
            if let Some(push) = push {
                boxes = boxes.without(push.from).with(push.to);
            }
        }
        Ok(Some(filter))
    }

    /// The keys of `square` and of the live squares nearest to it.
    fn nearest_keys<const N: usize>(&self, problem: &Problem<N>, square: Square) -> Vec<u64> {
        let mut area = Bits::single(square);
        while area.len() <= self.neighbours {
            problem.budget.spend(N);
            let wider = area | problem.board.around(&area) & problem.live;
            if wider == area {
                break;
            }
            area = wider;
        }
        area.iter().map(key).collect()
    }
}
