//! What steers a search: features to rank positions by, and advisors that pick moves.

use super::rank::{Field, Rank};
use crate::board::{Square, Stop};
use crate::position::{Move, Position};
use crate::problem::Problem;

/// How badly the boxes cut up the floor.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub(crate) regions: usize,
    /// How many circular walks around a piece of wall the boxes block. Each is a closed link
    /// between two rooms.
    pub(crate) loops: usize,
}

impl Shape {
    /// The shape once a lifted box is put down at `stop`.
    #[inline]
    pub(crate) fn with(self, stop: &Stop) -> Self {
        Self {
            regions: self.regions + usize::from(stop.regions) - 1,
            loops: self.loops + usize::from(stop.loops),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    Advised,
    Ordinary,
    Dead,
}

/// A move, with the rank of the position that it leads to.
#[derive(Clone, Copy)]
pub(crate) struct Child {
    pub(crate) step: Move,
    pub(crate) rank: Rank,
    pub(super) standing: Standing,
}

impl Child {
    #[inline]
    pub(crate) fn new(from: Square, stop: &Stop, rank: Rank) -> Self {
        Self {
            step: Move::new(from, stop.square(), stop.side()),
            rank,
            standing: Standing::Ordinary,
        }
    }
}

pub(crate) trait Guide<const N: usize> {
    /// Makes `position` the one whose moves are ranked next. Returns its rank, or `None` if it is
    /// dead.
    fn enter(&mut self, position: &Position<N>, shape: Shape) -> Option<Rank>;

    /// Ranks the moves of the box on `from`. `lifted` is the shape without that box.
    fn rank(&mut self, from: Square, lifted: Shape, stops: &[Stop], children: &mut Vec<Child>);

    /// Lets each advisor pick a move.
    fn advise(&mut self, advice: &mut Advice<N>);

    /// The memory that its own tables hold, if that is worth counting.
    fn bytes(&self) -> usize {
        0
    }
}

/// A position's moves, for advisors to pick from.
pub(crate) struct Advice<'a, const N: usize> {
    pub(crate) problem: &'a Problem<'a, N>,
    pub(crate) position: &'a Position<N>,
    pub(crate) rank: Rank,
    pub(super) children: &'a mut [Child],
    pub(super) is_viable: &'a mut dyn FnMut(Move) -> bool,
}

impl<const N: usize> Advice<'_, N> {
    /// An advisor gives up after this many of its candidates turn out dead.
    const TRIES: usize = 6;

    /// Picks the viable move with the lowest key, and says whether there was one.
    #[inline]
    pub(crate) fn pick<K: Ord>(&mut self, key: impl Fn(&Child) -> Option<K>) -> bool {
        self.pick_if(key, |_| true)
    }

    /// As [`Advice::pick`], with a costly test that only the best candidates get.
    #[inline]
    pub(crate) fn pick_if<K: Ord>(
        &mut self,
        key: impl Fn(&Child) -> Option<K>,
        accept: impl Fn(Move) -> bool,
    ) -> bool {
        let mut refused = None;
        for _ in 0..Self::TRIES {
            self.problem.budget.spend(1 + self.children.len() / 8);
            let living = self
                .children
                .iter()
                .enumerate()
                .filter(|(_, child)| child.standing != Standing::Dead);
            let keyed = living.filter_map(|(index, child)| Some((key(child)?, index)));
            let Some(best) = keyed
                .filter(|entry| refused.as_ref().is_none_or(|last| entry > last))
                .min()
            else {
                return false;
            };
            let child = &mut self.children[best.1];
            if accept(child.step) {
                if child.standing == Standing::Advised || (self.is_viable)(child.step) {
                    child.standing = Standing::Advised;
                    return true;
                }
                child.standing = Standing::Dead;
            }
            refused = Some(best);
        }
        false
    }

    /// Picks the best move of all, if it leads to a better position.
    pub(crate) fn improve_rank(&mut self) {
        let rank = self.rank;
        self.pick(|child| (child.rank < rank).then_some(child.rank));
    }

    /// Picks the best move that improves `field` and does not worsen `kept`.
    pub(crate) fn improve(&mut self, field: Field, kept: Field) -> bool {
        let rank = self.rank;
        self.pick(|child| {
            (field.of(child.rank) < field.of(rank) && kept.of(child.rank) <= kept.of(rank))
                .then_some(child.rank)
        })
    }

    /// Picks the best `eligible` move that lets the player move another box in a new way.
    pub(crate) fn explore(&mut self, eligible: impl Fn(&Child) -> bool) {
        let (problem, position) = (self.problem, self.position);
        let board = problem.board;
        let options = |position: &Position<N>| {
            board.all_sources(
                problem.way,
                &position.reach,
                &(problem.live - position.boxes),
            )
        };
        // The boxes that have room to move, but only from a side that the player cannot reach.
        let free = board.floor - position.boxes;
        let mut denied = options(&Position {
            boxes: position.boxes,
            reach: free,
        });
        for (denied, allowed) in denied.iter_mut().zip(options(position)) {
            *denied = (*denied - allowed) & position.boxes;
        }
        if denied.iter().all(|boxes| boxes.is_empty()) {
            return;
        }
        let gates = board.around(&(free - position.reach));
        self.pick_if(
            |child| (gates.has(child.step.from()) && eligible(child)).then_some(child.rank),
            |step| {
                let after = options(&problem.after(&position.boxes, step));
                (0..4).any(|heading| after[heading].meets(&denied[heading].without(step.from())))
            },
        );
    }
}
