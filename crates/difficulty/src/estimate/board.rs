//! A position to try trips on, with a meter of the work spent.
//!
//! Scores depend on the meter, and on the order in which the engine's searches visit cells.

use sokoban_engine::{BoxRoutes, CellSet, Point, RouteCost, RouteSearch, Walks};

use super::floor::{Floor, next};
use super::trip::{Push, Trip};
use crate::Limits;

/// A route takes two more pushes to save a turn, as people's routes do.
const ROUTE_COST: RouteCost = RouteCost::Turns(2);

/// The most work that the search for one route may take.
const ROUTE_WORK: usize = 150_000;

const WORK_BETWEEN_CHECKS: usize = 10_000;

pub(super) struct Board<'a> {
    pub(super) floor: &'a Floor,
    /// The cells that hold no wall and no box.
    pub(super) free: CellSet,
    pub(super) player: Point,
    /// Whether the latest search for a route ran out of work.
    pub(super) was_cut_off: bool,
    work_left: usize,
    limits: &'a Limits,
    /// The limits are next checked when this much work is left.
    next_check: usize,
    walks: Walks,
    routes: BoxRoutes,
}

impl<'a> Board<'a> {
    /// The start of the level, with leave to look at about `work` cells. The work ends early
    /// at one of the `limits`, so the caller must check them before it uses a result.
    pub(super) fn new(floor: &'a Floor, work: usize, limits: &'a Limits) -> Self {
        let mut board = Self {
            floor,
            free: floor.open.clone(),
            player: floor.player,
            was_cut_off: false,
            work_left: work,
            limits,
            next_check: work,
            walks: Walks::default(),
            routes: BoxRoutes::default(),
        };
        board.set_after(&[]);
        board
    }

    pub(super) fn is_spent(&self) -> bool {
        self.work_left == 0
    }

    pub(super) fn spend(&mut self, work: usize) {
        self.work_left = self.work_left.saturating_sub(work);
        if self.work_left <= self.next_check {
            self.next_check = self.work_left.saturating_sub(WORK_BETWEEN_CHECKS);
            if self.limits.check(0).is_err() {
                self.work_left = 0;
            }
        }
    }

    pub(super) fn has_box(&self, at: Point) -> bool {
        self.floor.open.contains(at) && !self.free.contains(at)
    }

    /// Sets up the position that `trips` lead to from the start.
    pub(super) fn set_after(&mut self, trips: &[Trip]) {
        self.spend(self.floor.area / 32 + self.floor.boxes.len() + trips.len());
        self.free.clone_from(&self.floor.open);
        for &at in &self.floor.boxes {
            self.free.remove(at);
        }
        self.player = self.floor.player;
        trips.iter().for_each(|trip| self.apply(trip));
    }

    /// Makes a trip that is known to be legal.
    pub(super) fn apply(&mut self, trip: &Trip) {
        self.free.insert(trip.first().from);
        self.free.remove(trip.last().to);
        self.player = trip.last().from;
    }

    /// Makes a trip, or stops part of the way and says that it is not legal.
    pub(super) fn play(&mut self, trip: &Trip) -> bool {
        trip.pushes.iter().all(|push| {
            let legal = self.free.contains(push.to) && self.can_get_behind(push);
            if legal {
                self.free.insert(push.from);
                self.free.remove(push.to);
                self.player = push.from;
            }
            legal
        })
    }

    /// Whether the player can walk to where `push` is made from.
    pub(super) fn can_get_behind(&mut self, push: &Push) -> bool {
        let behind = next(push.from, push.direction.opposite());
        self.free.contains(behind) && self.walk(|_, at| at == behind)
    }

    /// Visits the cells that the player can walk to, nearest first, until `stop` accepts one.
    pub(super) fn walk(&mut self, mut stop: impl FnMut(&Self, Point) -> bool) -> bool {
        let mut walks = std::mem::take(&mut self.walks);
        let stopped = walks.search(&self.free, self.player, |at| stop(self, at));
        self.spend(walks.cells().len());
        self.walks = walks;
        stopped.is_some()
    }

    /// The plainest pushes that take the box on `start` to a cell that `is_goal` accepts, with
    /// every other box left alone. The position stays as it is.
    pub(super) fn route(
        &mut self,
        start: Point,
        is_goal: impl Fn(Point) -> bool,
    ) -> Option<Vec<Push>> {
        let granted = self.work_left.min(ROUTE_WORK);
        let mut work_left = granted;
        let search = RouteSearch {
            free: &mut self.free,
            allowed: Some(&self.floor.live),
            start,
            player: self.player,
            cost: ROUTE_COST,
            work_left: &mut work_left,
        };
        let goal = self.routes.search(search, is_goal);
        self.spend(granted - work_left);
        self.was_cut_off = work_left == 0;
        let pushes = self.routes.pushes_to(goal?)?.into_iter();
        Some(pushes.map(|(from, way)| Push::new(from, way)).collect())
    }
}
