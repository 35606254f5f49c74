//! Lists and ranks the macro moves of a position.

use super::guide::{Advice, Child, Guide, Shape};
use super::rank::Rank;
use crate::board::{Bits, Obstacles, Square, Stop, Trips};
use crate::position::{Move, Position};
use crate::problem::Problem;

/// On large boards, only the nearest places for each box are listed.
const MAX_CHILDREN: usize = 30_000;

/// The buffers for one expansion at a time.
pub(crate) struct Expander {
    obstacles: Obstacles,
    trips: Trips,
    pub(crate) children: Vec<Child>,
}

impl Expander {
    pub(crate) fn new<const N: usize>(problem: &Problem<N>) -> Self {
        Self {
            obstacles: problem.walls.clone(),
            trips: Trips::new(problem.board.layout),
            children: Vec::new(),
        }
    }

    /// Fills `children` with the moves of the boxes `among`, and returns the position's own rank,
    /// unless the guide rejects it.
    pub(crate) fn expand<const N: usize>(
        &mut self,
        problem: &Problem<N>,
        guide: &mut dyn Guide<N>,
        position: &Position<N>,
        among: &Bits<N>,
    ) -> Option<Rank> {
        let mut children = std::mem::take(&mut self.children);
        children.clear();
        let shape = self.load(problem, position);
        let rank = guide.enter(position, shape).filter(|_| {
            self.for_each_box(problem, position, shape, among, |from, lifted, stops| {
                guide.rank(from, lifted, stops, &mut children);
            })
        });
        self.children = children;
        rank
    }

    /// Makes `position` the one whose moves are listed next.
    pub(crate) fn load<const N: usize>(
        &mut self,
        problem: &Problem<N>,
        position: &Position<N>,
    ) -> Shape {
        let board = problem.board;
        self.obstacles.load(position.boxes.iter());
        let fenced_off = board.floor - position.boxes - position.reach;
        let regions = 1 + board.regions(fenced_off).count();
        problem.budget.spend(10 + 2 * N * regions);
        let loops = self.obstacles.blocked_loops();
        Shape { regions, loops }
    }

    /// Gives `visit` each box `among` those of the loaded position that can move, the shape without
    /// it, and where it can go, nearest first. Says whether the budget lasted.
    #[inline]
    pub(crate) fn for_each_box<const N: usize>(
        &mut self,
        problem: &Problem<N>,
        position: &Position<N>,
        shape: Shape,
        among: &Bits<N>,
        mut visit: impl FnMut(Square, Shape, &[Stop]),
    ) -> bool {
        let (board, budget) = (problem.board, problem.budget);
        let max_stops = (MAX_CHILDREN / position.boxes.len().max(1)).max(4);
        for from in (problem.movable(position) & *among).iter() {
            if budget.check().is_err() {
                return false;
            }
            self.trips
                .start([(from, board.sides(from, &position.reach))]);
            self.obstacles.without(from, |obstacles| {
                let here = obstacles.cut(from);
                let lifted = Shape {
                    regions: shape.regions + 1 - usize::from(here.regions),
                    loops: shape.loops - usize::from(here.loops),
                };
                let is_live = |to, side| problem.distances.is_live(to, side);
                let mut found = 0;
                self.trips.find(problem.way, obstacles, is_live, |_| {
                    found += 1;
                    found == max_stops
                });
                let stops = self.trips.stops();
                budget.spend(4 + 2 * stops.len());
                visit(from, lifted, &stops[1..]);
            });
            budget.spend(self.obstacles.take_work());
        }
        true
    }

    pub(crate) fn bytes(&self) -> usize {
        self.children.capacity() * size_of::<Child>() + self.trips.bytes()
    }

    /// Marks the children that the guide's advisors pick.
    pub(crate) fn advise<const N: usize>(
        &mut self,
        problem: &Problem<N>,
        guide: &mut dyn Guide<N>,
        (position, rank): (&Position<N>, Rank),
        is_viable: &mut dyn FnMut(Move) -> bool,
    ) {
        guide.advise(&mut Advice {
            problem,
            position,
            rank,
            children: &mut self.children,
            is_viable,
        });
    }
}
