//! Facts about the empty board that plans and their advisors rely on.

use crate::Limit;
use crate::board::{ALL_SIDES, Bits, Obstacles, Square, Trips, Way};
use crate::course::Course;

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
    course: &Course<N>,
    trips: &mut Trips,
    (way, obstacles): (Way, &Obstacles),
    origins: &Bits<N>,
) -> Bits<N> {
    let origins = origins.iter().map(|square| (square, ALL_SIDES));
    let stops = trips.start(origins).all(way, obstacles, |_, _| true);
    course.budget.spend(4 + stops.len());
    stops.iter().map(|stop| stop.square()).collect()
}

/// For each square, the steps that the player needs from the nearest of `origins` on an empty board.
pub(super) fn walking_distances<const N: usize>(course: &Course<N>, origins: &Bits<N>) -> Vec<u16> {
    let board = course.board;
    let mut distances = vec![u16::MAX; board.layout.size()];
    let (mut front, mut unseen) = (*origins, board.floor);
    for distance in 0.. {
        if front.is_empty() {
            break;
        }
        course.budget.spend(2 + N);
        front.iter().for_each(|square| distances[square] = distance);
        unseen -= front;
        front = board.around(&front) & unseen;
    }
    distances
}

impl<const N: usize> Terrain<N> {
    pub(crate) fn new(course: &Course<N>) -> Result<Self, Limit> {
        let layout = course.board.layout;
        let mut trips = Trips::new(layout);
        let none = vec![Bits::EMPTY; layout.size()];
        let mut terrain = Self {
            onward: none.clone(),
            blocks: none.clone(),
            blocked_by: none,
        };
        for square in course.live.iter() {
            course.budget.check()?;
            terrain.onward[square] = destinations(
                course,
                &mut trips,
                (course.way, course.walls),
                &Bits::single(square),
            );
        }
        terrain.find_hotspots(course, &mut trips)?;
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

    fn find_hotspots(&mut self, course: &Course<N>, trips: &mut Trips) -> Result<(), Limit> {
        // Goals that the same squares lead to are one group.
        let mut groups: Vec<(Bits<N>, Bits<N>)> = Vec::new();
        for goal in course.targets.iter() {
            let sources: Bits<N> = course
                .live
                .iter()
                .filter(|&from| self.onward[from].has(goal))
                .collect();
            let sources = sources - course.targets;
            match groups.iter_mut().find(|group| group.1 == sources) {
                Some(group) => group.0.insert(goal),
                None => groups.push((Bits::single(goal), sources)),
            }
        }
        groups.truncate(MAX_GOAL_GROUPS);
        let mut obstacles = course.walls.clone();
        for blocker in (course.live - course.targets).iter() {
            course.budget.check()?;
            obstacles.load([blocker].into_iter());
            for (goals, sources) in &groups {
                let still = destinations(course, trips, (course.way.reversed(), &obstacles), goals);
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
