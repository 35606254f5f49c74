//! Facts about the empty board that plans and their advisors rely on.

use crate::Limit;
use crate::board::{ALL_SIDES, Bits, Obstacles, Square, Trips, Way};
use crate::problem::Problem;

/// Hotspots are worked out for this many groups of goals at most.
const MAX_GOAL_GROUPS: usize = 12;

pub(crate) struct Terrain<const N: usize> {
    /// For each square, where a lone box can be pushed to from it.
    onward: Vec<Bits<N>>,
    /// For each square, the squares that a box on it cuts off from some goal.
    pub(super) blocks: Vec<Bits<N>>,
    /// The converse of `blocks`.
    pub(super) blocked_by: Vec<Bits<N>>,
}

/// Everywhere that a box from any of `origins` can be taken.
pub(super) fn destinations<const N: usize>(
    problem: &Problem<N>,
    trips: &mut Trips,
    (way, obstacles): (Way, &Obstacles),
    origins: &Bits<N>,
) -> Bits<N> {
    let origins = origins.iter().map(|square| (square, ALL_SIDES));
    let stops = trips.start(origins).all(way, obstacles, |_, _| true);
    problem.budget.spend(4 + stops.len());
    stops.iter().map(|stop| stop.square()).collect()
}

/// For each square, the steps that the player needs from the nearest of `origins` on an empty board.
pub(super) fn walking_distances<const N: usize>(
    problem: &Problem<N>,
    origins: &Bits<N>,
) -> Vec<u16> {
    let board = problem.board;
    let mut distances = vec![u16::MAX; board.layout.size()];
    let (mut front, mut unseen) = (*origins, board.floor);
    for distance in 0.. {
        if front.is_empty() {
            break;
        }
        problem.budget.spend(2 + N);
        front.iter().for_each(|square| distances[square] = distance);
        unseen -= front;
        front = board.around(&front) & unseen;
    }
    distances
}

impl<const N: usize> Terrain<N> {
    pub(crate) fn new(problem: &Problem<N>) -> Result<Self, Limit> {
        let layout = problem.board.layout;
        let mut trips = Trips::new(layout);
        let none = vec![Bits::EMPTY; layout.size()];
        let mut terrain = Self {
            onward: none.clone(),
            blocks: none.clone(),
            blocked_by: none,
        };
        for square in problem.live.iter() {
            problem.budget.check()?;
            terrain.onward[square] = destinations(
                problem,
                &mut trips,
                (problem.way, problem.walls),
                &Bits::single(square),
            );
        }
        terrain.find_hotspots(problem, &mut trips)?;
        Ok(terrain)
    }

    /// Whether a lone box pushed from `from` to `to` could be pushed back.
    #[inline]
    pub(super) fn is_reversible(&self, from: Square, to: Square) -> bool {
        self.onward[to].has(from) && self.onward[from].has(to)
    }

    /// Each of `targets`, with the squares from which the planner can take a lone box to it.
    pub(super) fn sources_of(&self, targets: &Bits<N>) -> impl Iterator<Item = (Square, Bits<N>)> {
        targets.iter().map(|target| (target, self.onward[target]))
    }

    fn find_hotspots(&mut self, problem: &Problem<N>, trips: &mut Trips) -> Result<(), Limit> {
        // Goals that the same squares lead to are one group.
        let mut groups: Vec<(Bits<N>, Bits<N>)> = Vec::new();
        for goal in problem.targets.iter() {
            let sources: Bits<N> = problem
                .live
                .iter()
                .filter(|&from| self.onward[from].has(goal))
                .collect();
            let sources = sources - problem.targets;
            match groups.iter_mut().find(|group| group.1 == sources) {
                Some(group) => group.0.insert(goal),
                None => groups.push((Bits::single(goal), sources)),
            }
        }
        groups.truncate(MAX_GOAL_GROUPS);
        let mut obstacles = problem.walls.clone();
        for blocker in (problem.live - problem.targets).iter() {
            problem.budget.check()?;
            obstacles.load([blocker].into_iter());
            for (goals, sources) in &groups {
                let still =
                    destinations(problem, trips, (problem.way.reversed(), &obstacles), goals);
                self.blocks[blocker] |= sources.without(blocker) - still;
            }
            for blocked in self.blocks[blocker].iter() {
                self.blocked_by[blocked].insert(blocker);
            }
        }
        Ok(())
    }

    pub(crate) fn bytes(&self) -> usize {
        3 * self.onward.len() * size_of::<Bits<N>>()
    }
}
