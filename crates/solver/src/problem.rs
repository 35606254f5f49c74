//! The problem as one direction of search sees it.

use std::rc::Rc;

use crate::Limit;
use crate::board::{ALL_SIDES, Bits, Board, Obstacles, Square, Stop, Trips, Way};
use crate::budget::Budget;
use crate::distances::{Distances, UNREACHABLE};
use crate::position::{Move, Position};

/// Pushing, the targets are the goals. Pulling, they are the squares that the boxes start on.
pub(crate) struct Problem<'a, const N: usize> {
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

impl<'a, const N: usize> Problem<'a, N> {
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

    /// The distances to other targets than the problem's own.
    pub(crate) fn distances_to(&self, targets: &Bits<N>) -> Result<Distances, Limit> {
        let squares: Vec<_> = targets.iter().collect();
        let layout = self.board.layout;
        Distances::new(layout, self.walls, self.way, &squares, self.budget)
    }

    /// The same problem for positions from which boxes have been deleted.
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

    /// The nearest other square that `is_wanted`, of those that a lone box can be pushed to.
    pub(crate) fn nearest_by_pushes(
        &self,
        trips: &mut Trips,
        from: Square,
        is_wanted: impl Fn(Square) -> bool,
    ) -> Option<Square> {
        let search = trips.start([(from, ALL_SIDES)]);
        let arrives = |stop: &Stop| is_wanted(stop.square());
        let nearest = search.find(Way::Push, self.walls, |_, _| true, arrives);
        self.budget.spend(trips.stops().len());
        nearest.map(|stop| stop.square())
    }

    /// The `count` of `boxes` that are nearest to `centre`, and any that are as near. Fewer if the
    /// budget ends first, since the flood of a large maze takes long.
    pub(crate) fn nearest_boxes(&self, centre: Square, count: usize, boxes: &Bits<N>) -> Bits<N> {
        let board = self.board;
        let mut area = Bits::single(centre);
        while (area & *boxes).len() < count && self.budget.check().is_ok() {
            self.budget.spend(2 + N);
            // Boxes that touch at a corner can block each other, even across a wall's corner.
            let across = area | board.shifted(&area, 0) | board.shifted(&area, 2);
            let around = across | board.shifted(&across, 1) | board.shifted(&across, 3);
            if around & board.floor == area {
                break;
            }
            area = around & board.floor;
        }
        area & *boxes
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
