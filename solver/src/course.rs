//! The problem as one direction of search sees it.

use std::rc::Rc;

use crate::Limit;
use crate::board::{Bits, Board, Obstacles, Side, Square, Way};
use crate::budget::Budget;
use crate::distances::{Distances, UNREACHABLE};

/// Boxes, and where the player can walk among them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Position<const N: usize> {
    pub(crate) boxes: Bits<N>,
    pub(crate) reach: Bits<N>,
}

impl<const N: usize> Position<N> {
    /// The square that stands for the player's whole region.
    pub(crate) fn player(&self) -> Square {
        self.reach.first().expect("the player stands somewhere")
    }
}

/// One box taken from one square to another, with the side of it that the player ends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    from: u32,
    to_and_side: u32,
}

impl Move {
    const DELETED: u32 = 1 << 31;

    pub(crate) fn new(from: Square, to: Square, side: Side) -> Self {
        Self {
            from: from as u32,
            to_and_side: (to << 2 | side) as u32,
        }
    }

    /// A move after which the box is taken off the board. Only plans have these.
    pub(crate) fn deletion(from: Square, to: Square) -> Self {
        Self::new(from | Self::DELETED as Square, to, 0)
    }

    pub(crate) fn is_deletion(self) -> bool {
        self.from & Self::DELETED != 0
    }

    /// A number that differs between moves.
    pub(crate) fn code(self) -> u64 {
        u64::from(self.from) << 32 | u64::from(self.to_and_side)
    }

    pub(crate) fn from(self) -> Square {
        (self.from & !Self::DELETED) as Square
    }

    pub(crate) fn to(self) -> Square {
        self.to_and_side as Square >> 2
    }

    pub(crate) fn side(self) -> Side {
        self.to_and_side as Side & 3
    }
}

/// Pushing, the targets are the goals. Pulling, they are the squares that the boxes start on.
pub(crate) struct Course<'a, const N: usize> {
    pub(crate) board: &'a Board<'a, N>,
    pub(crate) walls: &'a Obstacles,
    pub(crate) budget: &'a Budget,
    pub(crate) way: Way,
    pub(crate) targets: Bits<N>,
    /// The targets that must end up covered: all, or none if some are spare.
    pub(crate) required: Bits<N>,
    /// The squares from which a lone box can reach a target.
    pub(crate) live: Bits<N>,
    pub(crate) distances: Rc<Distances>,
    /// A square that the player must be able to reach at the end.
    pub(crate) finish: Option<Square>,
}

impl<'a, const N: usize> Course<'a, N> {
    pub(crate) fn new(
        board: &'a Board<'a, N>,
        walls: &'a Obstacles,
        way: Way,
        budget: &'a Budget,
    ) -> Result<Self, Limit> {
        let layout = board.layout;
        let (squares, finish) = match way {
            Way::Push => (&layout.goals, layout.finish),
            Way::Pull => (&layout.boxes, Some(layout.player)),
        };
        let distances = Distances::new(layout, walls, way, squares, budget)?;
        let targets = squares.iter().copied().collect();
        let is_live = |&square: &Square| distances.nearest(square) < UNREACHABLE;
        Ok(Self {
            board,
            walls,
            budget,
            way,
            targets,
            required: if squares.len() == layout.boxes.len() {
                targets
            } else {
                Bits::EMPTY
            },
            live: layout.squares().filter(is_live).collect(),
            distances: Rc::new(distances),
            finish,
        })
    }

    pub(crate) fn position(&self, boxes: Bits<N>, player: Square) -> Position<N> {
        self.budget.spend(2 + 2 * N);
        let reach = self.board.reach(&boxes, player);
        Position { boxes, reach }
    }

    /// The level's own first position.
    pub(crate) fn start(&self) -> Position<N> {
        let layout = self.board.layout;
        self.position(layout.boxes.iter().copied().collect(), layout.player)
    }

    pub(crate) fn after(&self, boxes: &Bits<N>, step: Move) -> Position<N> {
        let player = self.board.next(step.to(), step.side());
        self.position(boxes.without(step.from()).with(step.to()), player)
    }

    /// The empty targets that must still get a box.
    #[inline]
    pub(crate) fn unfilled(&self, boxes: &Bits<N>) -> Bits<N> {
        self.required - *boxes
    }

    /// The same course for positions from which boxes have been deleted.
    pub(crate) fn for_subsets(&self) -> Self {
        Self {
            required: Bits::EMPTY,
            distances: self.distances.clone(),
            ..*self
        }
    }

    pub(crate) fn is_finished(&self, position: &Position<N>) -> bool {
        position.boxes.is_within(&self.targets)
            && self.finish.is_none_or(|square| position.reach.has(square))
    }

    /// The boxes that can be moved one step onto a live square.
    pub(crate) fn movable(&self, position: &Position<N>) -> Bits<N> {
        let landings = self.live - position.boxes;
        self.board.any_sources(self.way, &position.reach, &landings) & position.boxes
    }

    /// Lists the single steps of the boxes `among` onto live squares, box by box.
    pub(crate) fn steps(&self, position: &Position<N>, among: &Bits<N>, steps: &mut Vec<Move>) {
        steps.clear();
        let landings = self.live - position.boxes;
        let sources = self.board.all_sources(self.way, &position.reach, &landings);
        for from in ((sources[0] | sources[1] | sources[2] | sources[3]) & *among).iter() {
            for heading in (0..4).filter(|&heading| sources[heading].has(from)) {
                let (to, side) = (self.board.next(from, heading), self.way.heading(heading));
                if self.distances.is_live(to, side) {
                    steps.push(Move::new(from, to, side));
                }
            }
        }
        self.budget.spend(N + steps.len());
    }
}
