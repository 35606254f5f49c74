//! Steers a forward search along a plan.

use std::cmp::Reverse;
use std::rc::Rc;

use super::recipe::Recipe;
use super::stages::{Plan, Stage};
use super::terrain::Terrain;
use crate::board::{Bits, Square, Stop};
use crate::fess::{Advice, Child, Field, Guide, Policy, Rank, Shape};
use crate::matching::Matching;
use crate::position::Position;
use crate::problem::Problem;

const PACKED: Field = Field::first(11);
const REGIONS: Field = PACKED.then(8);
const LOOPS: Field = REGIONS.then(7);
const OUT_OF_PLAN: Field = LOOPS.then(7);
const HOTSPOTS: Field = OUT_OF_PLAN.then(7);
const DISTANCE: Field = HOTSPOTS.then(18);

/// Distances are cut to this, so that their sum fits its field.
const FAR: usize = 250;

/// The most credit for packing that is taken away for boxes that the plan will cut off.
const MAX_PENALTY: usize = 200;

pub(crate) struct Follower<'a, const N: usize> {
    problem: &'a Problem<'a, N>,
    recipe: Recipe,
    terrain: Rc<Terrain<N>>,
    stages: Vec<Stage<N>>,
    /// The stages at which more squares are cut off, while deliveries remain.
    deadlines: Vec<usize>,
    /// What a box on each square adds to the distance feature.
    costs: Vec<u16>,
    leftover: Bits<N>,
    settled_leftover: Bits<N>,
    matching: Matching<N>,
    boxes: Bits<N>,
    distance: usize,
    stage: usize,
    /// The stages that lack one box at most, latest first, with the square that lacks it.
    within_reach: Vec<(usize, Option<Square>)>,
}

#[derive(Clone, Copy)]
struct Packing {
    packed: usize,
    stage: usize,
}

impl<'a, const N: usize> Follower<'a, N> {
    pub(crate) fn new(
        problem: &'a Problem<'a, N>,
        terrain: Rc<Terrain<N>>,
        plan: &Plan<N>,
        recipe: Recipe,
    ) -> Self {
        let stages = plan.stages(problem);
        let deadlines = (0..stages.len())
            .filter(|&number| stages[number].is_deadline)
            .collect();
        let cost = |square| {
            let pushes = (problem.distances.nearest(square) as usize).min(FAR);
            (if recipe.draw_near {
                pushes
            } else {
                FAR - pushes
            }) as u16
        };
        Self {
            costs: (0..problem.board.layout.size()).map(cost).collect(),
            deadlines,
            recipe,
            problem,
            terrain,
            stages,
            leftover: plan.leftover,
            settled_leftover: plan.settled_leftover(),
            matching: Matching::new(problem.distances.clone()),
            boxes: Bits::EMPTY,
            distance: 0,
            stage: 0,
            within_reach: Vec::new(),
        }
    }

    pub(crate) fn policy(&self, keeps_to_front: bool, seed: u64) -> Policy {
        let loops = if self.recipe.loop_cells {
            LOOPS.mask()
        } else {
            0
        };
        let drawbacks = REGIONS.mask() | OUT_OF_PLAN.mask() | loops;
        Policy {
            cell: PACKED.mask() | drawbacks,
            drawbacks: keeps_to_front.then_some(drawbacks),
            weighted: self.recipe.weighted,
            best_on_path: true,
            seed,
        }
    }

    /// How far the plan has got, for the current position with one box moved or lifted.
    fn packing(&self, boxes: &Bits<N>) -> Packing {
        let mut stages = self.within_reach.iter().map(|&(stage, _)| stage);
        if let Some(stage) = stages.find(|&stage| self.stages[stage].occupied.is_within(boxes)) {
            return Packing {
                packed: self.leftover.len() + stage,
                stage,
            };
        }
        let counted = if self.settled_leftover.is_within(boxes) {
            self.leftover
        } else {
            self.settled_leftover
        };
        Packing {
            packed: (counted & *boxes).len(),
            stage: 0,
        }
    }

    /// How many boxes the plan will cut off before it can use them, and where one more would be too.
    fn out_of_plan(&self, boxes: &Bits<N>, stage: usize) -> (usize, Bits<N>) {
        let now = &self.stages[stage];
        let loose = *boxes - now.occupied;
        let mut worst = (0, Bits::EMPTY);
        let later = self.deadlines.iter().filter(|&&deadline| deadline > stage);
        for stage in [&stage]
            .into_iter()
            .chain(later)
            .map(|&number| &self.stages[number])
        {
            self.problem.budget.spend(1);
            if let Some(excess) = (loose & stage.cut_off)
                .len()
                .checked_sub(stage.delivered - now.delivered)
                && excess >= worst.0
            {
                worst = (excess, stage.cut_off);
            }
        }
        worst
    }

    /// The boxes that stand in another's way.
    fn hotspots(&self, boxes: &Bits<N>) -> Bits<N> {
        let loose = *boxes - self.problem.targets;
        loose.iter().fold(Bits::EMPTY, |all, square| {
            all | self.terrain.blocked_by[square]
        }) & loose
    }

    #[inline]
    fn ranked(
        &self,
        packed: usize,
        shape: Shape,
        out_of_plan: usize,
        hotspots: usize,
        distance: usize,
    ) -> Rank {
        let penalty = if self.recipe.penalises_cut_off {
            (2 * out_of_plan).min(MAX_PENALTY)
        } else {
            0
        };
        PACKED.high(packed + MAX_PENALTY - penalty)
            | REGIONS.low(shape.regions)
            | LOOPS.low(shape.loops)
            | OUT_OF_PLAN.low(out_of_plan)
            | HOTSPOTS.low(hotspots)
            | DISTANCE.low(distance)
    }

    fn distance_of(&self, square: Square) -> usize {
        self.costs[square].into()
    }
}

impl<const N: usize> Guide<N> for Follower<'_, N> {
    fn enter(&mut self, position: &Position<N>, shape: Shape) -> Option<Rank> {
        let boxes = position.boxes;
        self.matching.solve(&boxes, self.problem.budget)?;
        self.boxes = boxes;
        self.distance = boxes.iter().map(|square| self.distance_of(square)).sum();
        self.within_reach.clear();
        for (number, stage) in self.stages.iter().enumerate().rev() {
            let lacking = stage.occupied - boxes;
            let mut lacking = lacking.iter();
            if let (first, None) = (lacking.next(), lacking.next()) {
                self.within_reach.push((number, first));
            }
        }
        self.problem.budget.spend(10 + self.stages.len() * N / 8);
        let Packing { packed, stage } = self.packing(&boxes);
        self.stage = stage;
        let hotspots = self.hotspots(&boxes).len();
        Some(self.ranked(
            packed,
            shape,
            self.out_of_plan(&boxes, stage).0,
            hotspots,
            self.distance,
        ))
    }

    fn rank(&mut self, from: Square, lifted: Shape, stops: &[Stop], children: &mut Vec<Child>) {
        self.problem.budget.spend(4 * N + stops.len() * (1 + N / 8));
        let others = self.boxes.without(from);
        let base = self.packing(&others);
        let (base_out_of_plan, danger) = self.out_of_plan(&others, base.stage);
        let lacking = self.within_reach.iter().filter_map(|&(_, square)| square);
        let counting = lacking.collect::<Bits<N>>().with(from) | self.leftover;
        let hot = self.hotspots(&others);
        let (hot_count, cold) = (hot.len(), others - hot);
        let distance = self.distance - self.distance_of(from);
        for stop in stops {
            let to = stop.square();
            let (packed, out_of_plan) = if counting.has(to) {
                let boxes = others.with(to);
                let Packing { packed, stage } = self.packing(&boxes);
                (packed, self.out_of_plan(&boxes, stage).0)
            } else {
                (base.packed, base_out_of_plan + usize::from(danger.has(to)))
            };
            let blockers = self.terrain.blocked_by[to] & cold;
            let hotspots = hot_count
                + usize::from(self.terrain.blocks[to].meets(&others))
                + if blockers.is_empty() {
                    0
                } else {
                    blockers.len()
                };
            let rank = self.ranked(
                packed,
                lifted.with(stop),
                out_of_plan,
                hotspots,
                distance + self.distance_of(to),
            );
            children.push(Child::new(from, stop, rank));
        }
    }

    fn bytes(&self) -> usize {
        self.stages.len() * (size_of::<Stage<N>>() + 4 * self.problem.board.layout.size())
    }

    fn advise(&mut self, advice: &mut Advice<N>) {
        let (rank, stage) = (advice.rank, &self.stages[self.stage]);
        advice.improve_rank();
        let packs = advice.improve(PACKED, PACKED);
        for field in [REGIONS, LOOPS, HOTSPOTS, OUT_OF_PLAN] {
            advice.improve(field, PACKED);
        }
        let keeps = |child: &Child, fields: &[Field]| {
            fields
                .iter()
                .all(|field| field.of(child.rank) <= field.of(rank))
        };
        let reversible = |child: &Child| {
            self.terrain
                .is_reversible(child.step.from(), child.step.to())
        };
        // The box nearest to some squares goes as far from them as it can.
        let away_from = |steps: &[u16], child: &Child| {
            let (before, after) = (steps[child.step.from()], steps[child.step.to()]);
            (after > before).then_some((before, Reverse(after), child.rank))
        };
        if OUT_OF_PLAN.of(rank) > 0 {
            advice.pick(|child| {
                away_from(&stage.steps_from_danger, child).filter(|_| {
                    keeps(child, &[PACKED, REGIONS, LOOPS, OUT_OF_PLAN]) && reversible(child)
                })
            });
        }
        if !packs {
            advice.pick(|child| {
                away_from(&stage.steps_from_next, child)
                    .filter(|_| keeps(child, &[PACKED, REGIONS, LOOPS]))
            });
        }
        advice.explore(|child| keeps(child, &[PACKED]) && reversible(child));
    }
}
