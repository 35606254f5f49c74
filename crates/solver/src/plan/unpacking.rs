//! Steers the planner: pull boxes off the goals to a sink, a square on which a box is deleted,
//! while keeping the floor open.

use std::cmp::Reverse;
use std::rc::Rc;

use super::recipe::Recipe;
use super::terrain::{Terrain, destinations};
use crate::bipartite::each_has_a_target;
use crate::board::{Bits, Obstacles, Square, Stop, Trips, Way};
use crate::fess::{Advice, Child, Field, Guide, Policy, Rank, Shape};
use crate::position::{Move, Position};
use crate::problem::Problem;

const BOXES: Field = Field::first(11);
const REGIONS: Field = BOXES.then(8);
const ON_GOALS: Field = REGIONS.then(11);
const LOOPS: Field = ON_GOALS.then(8);
const DISTANCE: Field = LOOPS.then(18);

pub(super) struct Unpacking<'a, const N: usize> {
    problem: &'a Problem<'a, N>,
    reverse: &'a Problem<'a, N>,
    terrain: Rc<Terrain<N>>,
    recipe: Recipe,
    obstacles: Obstacles,
    trips: Trips,
    position: Position<N>,
    /// The start squares that no deleted box has been pulled to yet. Set before each expansion.
    pub(super) unused: Bits<N>,
    /// Worked out only once some box gets near one.
    sinks: Option<Bits<N>>,
    sources: Vec<(Square, Bits<N>)>,
    distance: usize,
    /// Each box that can get away, and the length of its pull.
    escapes: Vec<(Square, u32)>,
}

impl<'a, const N: usize> Unpacking<'a, N> {
    pub(super) fn new(
        problem: &'a Problem<'a, N>,
        reverse: &'a Problem<'a, N>,
        terrain: Rc<Terrain<N>>,
        recipe: Recipe,
    ) -> Self {
        Self {
            problem,
            reverse,
            terrain,
            recipe,
            obstacles: problem.walls.clone(),
            trips: Trips::new(problem.board.layout),
            position: problem.start(),
            unused: Bits::EMPTY,
            sinks: None,
            sources: Vec::new(),
            distance: 0,
            escapes: Vec::new(),
        }
    }

    pub(super) fn policy(seed: u64) -> Policy {
        Policy {
            cell: BOXES.mask() | REGIONS.mask() | ON_GOALS.mask() | LOOPS.mask(),
            drawbacks: None,
            weighted: true,
            best_on_path: true,
            seed,
        }
    }

    /// Whether only deletions are to be tried from the position last expanded.
    pub(super) fn insists_on_deleting(&self) -> bool {
        self.recipe.eager && !self.escapes.is_empty()
    }

    fn distance_of(&self, square: Square) -> usize {
        self.reverse.distances.nearest(square).min(1000) as usize
    }

    fn find_sinks(&mut self) -> Bits<N> {
        let mut ungrouped = self.unused - self.position.boxes;
        if !self.recipe.largest_group {
            return ungrouped;
        }
        self.obstacles.load(self.position.boxes.iter());
        self.problem.budget.spend(self.obstacles.take_work());
        let (mut sinks, mut largest) = (Bits::EMPTY, 0);
        while let Some(first) = ungrouped.first() {
            let mut group = ungrouped;
            for way in [Way::Push, Way::Pull] {
                if group.len() > 1 {
                    group &= destinations(
                        self.problem,
                        &mut self.trips,
                        (way, &self.obstacles),
                        &Bits::single(first),
                    );
                }
            }
            ungrouped -= group;
            if group.len() > largest {
                (sinks, largest) = (Bits::EMPTY, group.len());
            }
            if group.len() == largest && group.is_within(&self.position.reach) {
                sinks |= group;
            }
        }
        sinks
    }

    /// Whether each of `boxes` can still be pulled to a start square of its own.
    fn fits(&mut self, boxes: Bits<N>, starts: Bits<N>) -> bool {
        self.sources.clear();
        self.sources.extend(self.terrain.sources_of(&starts));
        self.problem.budget.spend(self.sources.len() * N / 2);
        each_has_a_target(boxes, &self.sources)
    }

    fn escape<'s>(&mut self, from: Square, stops: &'s [Stop]) -> Option<&'s Stop> {
        let others = self.position.boxes.without(from);
        let (unused, min_pull) = (self.unused, self.recipe.min_pull);
        let mut candidates: Vec<_> = stops
            .iter()
            .filter(|stop| unused.has(stop.square()) && stop.length >= min_pull)
            .collect();
        if self.recipe.farthest_sink {
            candidates.reverse();
        }
        candidates.into_iter().find(|stop| {
            let sinks = self.sinks.unwrap_or_else(|| self.find_sinks());
            self.sinks = Some(sinks);
            sinks.has(stop.square()) && self.fits(others, unused.without(stop.square()))
        })
    }
}

fn ranked(boxes: usize, shape: Shape, on_goals: usize, distance: usize) -> Rank {
    BOXES.low(boxes)
        | REGIONS.low(shape.regions)
        | ON_GOALS.low(on_goals)
        | LOOPS.low(shape.loops)
        | DISTANCE.high(distance)
}

impl<const N: usize> Guide<N> for Unpacking<'_, N> {
    fn enter(&mut self, position: &Position<N>, shape: Shape) -> Option<Rank> {
        let boxes = position.boxes;
        self.position = *position;
        self.sinks = None;
        self.escapes.clear();
        self.distance = boxes.iter().map(|square| self.distance_of(square)).sum();
        let rank = ranked(
            boxes.len(),
            shape,
            (boxes & self.reverse.targets).len(),
            self.distance,
        );
        self.fits(boxes, self.unused).then_some(rank)
    }

    fn rank(&mut self, from: Square, lifted: Shape, stops: &[Stop], children: &mut Vec<Child>) {
        let (others, goals) = (self.position.boxes.without(from), self.reverse.targets);
        let (count, on_goals) = (others.len(), (others & goals).len());
        let distance = self.distance - self.distance_of(from);
        if let Some(stop) = self.escape(from, stops) {
            self.escapes.push((from, stop.length));
            let mut child = Child::new(from, stop, ranked(count, lifted, on_goals, distance));
            child.step = Move::deletion(from, stop.square());
            children.push(child);
        } else if !self.insists_on_deleting() {
            children.extend(stops.iter().map(|stop| {
                let to = stop.square();
                let on_goals = on_goals + usize::from(goals.has(to));
                Child::new(
                    from,
                    stop,
                    ranked(
                        count + 1,
                        lifted.with(stop),
                        on_goals,
                        distance + self.distance_of(to),
                    ),
                )
            }));
        }
    }

    fn advise(&mut self, advice: &mut Advice<N>) {
        let (board, goals, rank) = (self.problem.board, self.reverse.targets, advice.rank);
        let is_dead_end = |square| board.sides(square, &board.floor).count_ones() == 1;
        if !self.escapes.is_empty() {
            advice.pick(|child| {
                let from = Some(child.step.from()).filter(|_| child.step.is_deletion())?;
                let &(_, length) = self.escapes.iter().find(|escape| escape.0 == from)?;
                let length = if self.recipe.shortest_first {
                    !length
                } else {
                    length
                };
                Some((
                    goals.has(from),
                    is_dead_end(from),
                    REGIONS.of(child.rank),
                    Reverse(length),
                ))
            });
            return;
        }
        advice.improve(REGIONS, BOXES);
        advice.improve(LOOPS, BOXES);
        advice.explore(|child| {
            self.terrain
                .is_reversible(child.step.from(), child.step.to())
        });
        advice.pick(|child| {
            let keeps = |field: Field| field.of(child.rank) <= field.of(rank);
            let leaves =
                ON_GOALS.of(child.rank) < ON_GOALS.of(rank) && keeps(REGIONS) && keeps(LOOPS);
            leaves.then(|| (is_dead_end(child.step.from()), child.rank))
        });
    }
}
