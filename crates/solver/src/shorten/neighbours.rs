//! Finds the fewest pushes among all positions that differ from the solution's by one box, moved to
//! a square nearby. Unlike `vicinity` it leaves none of them out, however unpromising.

use std::collections::VecDeque;

use super::path::Push;
use crate::Limit;
use crate::board::{Bits, Board, Layout, Obstacles, Square, Way, scramble};
use crate::budget::Budget;
use crate::problem::Problem;
use crate::tree::Tree;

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

/// Fewer pushes than `pushes`, if there are any with a box on one of its `squares` nearest squares
/// and the search fits in memory.
pub(super) fn fewer_pushes<const N: usize>(
    layout: &Layout,
    pushes: &[Push],
    squares: usize,
    budget: &Budget,
) -> Result<Option<Vec<Push>>, Limit> {
    let words = ((pushes.len() + 1) * layout.boxes.len()).saturating_mul(squares);
    if words > budget.memory() / 64 {
        return Ok(None);
    }
    let (board, walls) = (Board::<N>::new(layout), Obstacles::new(layout));
    let problem = Problem::new(&board, &walls, Way::Push, budget)?;
    let mut filter = Filter(vec![0; words.next_power_of_two()]);
    fill(&mut filter, &problem, pushes, squares)?;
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
                    let moves = tree.pushes(id, &problem);
                    return Ok(Some(moves.into_iter().map(Push::of).collect()));
                }
                pending.push_back((id, length + 1));
            }
        }
    }
    Ok(None)
}

fn fill<const N: usize>(
    filter: &mut Filter,
    problem: &Problem<N>,
    pushes: &[Push],
    squares: usize,
) -> Result<(), Limit> {
    let mut boxes = problem.start().boxes;
    let mut nearby = vec![Vec::new(); problem.board.layout.size()];
    for push in pushes.iter().map(Some).chain([None]) {
        let all = hash(&boxes);
        for square in boxes.iter() {
            problem.budget.spend(squares);
            problem.budget.check()?;
            if nearby[square].is_empty() {
                nearby[square] = nearest_keys(problem, square, squares);
            }
            for other in &nearby[square] {
                filter.insert(all ^ key(square) ^ other);
            }
        }
        if let Some(push) = push {
            boxes = boxes.without(push.from).with(push.to);
        }
    }
    Ok(())
}

/// The keys of `square` and of at least `count` live squares nearest to it.
fn nearest_keys<const N: usize>(problem: &Problem<N>, square: Square, count: usize) -> Vec<u64> {
    let mut area = Bits::single(square);
    while area.len() <= count {
        problem.budget.spend(N);
        let wider = area | problem.board.around(&area) & problem.live;
        if wider == area {
            break;
        }
        area = wider;
    }
    area.iter().map(key).collect()
}
