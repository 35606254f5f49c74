//! One try at delivering every box.

use std::collections::{BTreeMap, VecDeque};

use crate::Limit;
use crate::board::{ALL_SIDES, Bits, Obstacles, Square, Stop, Trips, Way};
use crate::position::{Move, Position};
use crate::problem::Problem;

/// A goal is put off when this many of the nearest boxes cannot come.
const MAX_CANDIDATES: usize = 6;

pub(super) struct Round<'a, const N: usize> {
    problem: &'a Problem<'a, N>,
    obstacles: Obstacles,
    pulls: Trips,
    pushes: Trips,
    position: Position<N>,
    moves: Vec<Move>,
    /// Where each undelivered box stands, and where it started.
    loose: BTreeMap<Square, Square>,
    /// The loose boxes that any goal may take.
    unreserved: Bits<N>,
    /// For some goals, the box that is kept for it.
    reserved: BTreeMap<Square, Square>,
    goals: VecDeque<Square>,
    failures_in_a_row: usize,
    has_loosened: bool,
}

impl<'a, const N: usize> Round<'a, N> {
    /// `reservations` pair a box with a goal.
    pub(super) fn new(
        problem: &'a Problem<'a, N>,
        order: &[Square],
        reservations: &[(Square, Square)],
    ) -> Self {
        let (layout, position) = (problem.board.layout, problem.start());
        let mut obstacles = problem.walls.clone();
        obstacles.load(position.boxes.iter());
        Self {
            problem,
            obstacles,
            pulls: Trips::new(layout),
            pushes: Trips::new(layout),
            position,
            moves: Vec::new(),
            loose: position
                .boxes
                .iter()
                .map(|square| (square, square))
                .collect(),
            unreserved: position.boxes - reservations.iter().map(|pair| pair.0).collect(),
            reserved: reservations
                .iter()
                .map(|&(square, goal)| (goal, square))
                .collect(),
            goals: order.iter().copied().collect(),
            failures_in_a_row: 0,
            has_loosened: false,
        }
    }

    /// Tries the next goal, and says whether the round goes on.
    pub(super) fn advance(&mut self) -> Result<bool, Limit> {
        if self.failures_in_a_row >= self.goals.len() {
            return Ok(!self.goals.is_empty() && self.loosen()?);
        }
        if let Some(goal) = self.goals.pop_front() {
            if let Some(square) = self.fill(goal) {
                self.loose.remove(&square);
                self.unreserved.remove(square);
                self.failures_in_a_row = 0;
            } else {
                self.goals.push_back(goal);
                self.failures_in_a_row += 1;
            }
        }
        Ok(true)
    }

    /// Brings a box to `goal`, and returns where it came from.
    fn fill(&mut self, goal: Square) -> Option<Square> {
        if self.position.boxes.has(goal) {
            return Some(goal);
        }
        let arrives = |stop: &Stop, _: &Obstacles| stop.square() == goal;
        if let Some(&square) = self
            .reserved
            .get(&goal)
            .filter(|square| self.loose.contains_key(square))
        {
            return self.push(square, arrives).map(|_| square);
        }
        let board = self.problem.board;
        let mut untried = self.unreserved;
        for _ in 0..MAX_CANDIDATES {
            let candidate = |square| {
                (0..4).find_map(|side| {
                    let next = board.next(square, side);
                    (untried.has(next) && self.position.reach.has(board.next(next, side)))
                        .then_some(next)
                })
            };
            let square = candidate(goal).or_else(|| {
                let search = self.pulls.start([(goal, ALL_SIDES)]);
                let found = search.find(
                    Way::Pull,
                    &self.obstacles,
                    |_, _| true,
                    |stop| candidate(stop.square()).is_some(),
                );
                self.problem.budget.spend(2 * self.pulls.stops().len());
                candidate(found?.square())
            })?;
            if self.push(square, arrives).is_some() {
                return Some(square);
            }
            untried.remove(square);
        }
        None
    }

    /// Pushes a box to the nearest `wanted` stop, unless that shuts the player away from the rest.
    fn push(&mut self, from: Square, wanted: impl Fn(&Stop, &Obstacles) -> bool) -> Option<Square> {
        let problem = self.problem;
        let search = self
            .pushes
            .start([(from, problem.board.sides(from, &self.position.reach))]);
        let found = self.obstacles.without(from, |obstacles| {
            let is_live = |to, side| problem.distances.is_live(to, side);
            search.find(Way::Push, obstacles, is_live, |stop| {
                wanted(stop, obstacles)
            })
        });
        problem
            .budget
            .spend(self.pushes.stops().len() + self.obstacles.take_work());
        let step = Move::new(from, found?.square(), found?.side());
        let after = problem.after(&self.position.boxes, step);
        let mut others = self
            .loose
            .keys()
            .filter(|&&square| square != from && !problem.targets.has(square))
            .peekable();
        if others.peek().is_some()
            && !others.any(|&square| problem.board.sides(square, &after.reach) != 0)
        {
            return None;
        }
        self.position = after;
        self.moves.push(step);
        self.obstacles.load(after.boxes.iter());
        Some(step.to())
    }

    /// Once in a round, frees jammed boxes by pushing each one that can go into the open.
    fn loosen(&mut self) -> Result<bool, Limit> {
        if std::mem::replace(&mut self.has_loosened, true) {
            return Ok(false);
        }
        self.reserved.clear();
        for (from, start) in self.loose.clone() {
            self.problem.budget.check()?;
            let is_open =
                |stop: &Stop, obstacles: &Obstacles| obstacles.is_in_the_open(stop.square());
            if !self.obstacles.is_in_the_open(from)
                && let Some(to) = self.push(from, is_open)
            {
                self.loose.remove(&from);
                self.loose.insert(to, start);
            }
        }
        self.unreserved = self.loose.keys().copied().collect();
        self.failures_in_a_row = 0;
        Ok(true)
    }

    pub(super) fn solution(&self) -> Option<Vec<Move>> {
        self.problem
            .is_finished(&self.position)
            .then(|| self.moves.clone())
    }

    /// Where the boxes that are left started.
    pub(super) fn undelivered(&self) -> impl Iterator<Item = Square> {
        self.loose.values().copied()
    }

    pub(super) fn unfilled(&self) -> impl Iterator<Item = Square> {
        self.goals.iter().copied()
    }
}
