//! A position to try trips on, with a meter of the work spent.
//!
//! Scores depend on the meter, and on the order in which the engine's searches visit cells.

use sokoban_engine::{BoxRoutes, CellSet, Point, RouteCost, RouteSearch, Walks};

use crate::floor::{Floor, next};
use crate::trip::{Push, Trip};

/// A route takes two more pushes to save a turn, as people's routes do.
const ROUTE_COST: RouteCost = RouteCost::Turns(2);

pub(crate) struct Board<'a> {
    pub(crate) floor: &'a Floor,
    /// The cells that hold no wall and no box.
    pub(crate) free: CellSet,
    pub(crate) player: Point,
    work_left: usize,
    walks: Walks,
    routes: BoxRoutes,
}

impl<'a> Board<'a> {
    /// The start of the level, with leave to look at about `work` cells.
    pub(crate) fn new(floor: &'a Floor, work: usize) -> Self {
        let mut board = Self {
            floor,
            free: floor.open.clone(),
            player: floor.player,
            work_left: work,
            walks: Walks::default(),
            routes: BoxRoutes::default(),
        };
        board.set_after(&[]);
        board
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.work_left == 0
    }

    pub(crate) fn spend(&mut self, work: usize) {
        self.work_left = self.work_left.saturating_sub(work);
    }

    pub(crate) fn has_box(&self, at: Point) -> bool {
        self.floor.open.contains(at) && !self.free.contains(at)
    }

    /// Sets up the position that `trips` lead to from the start.
    pub(crate) fn set_after(&mut self, trips: &[Trip]) {
        self.spend(self.floor.area / 32 + self.floor.boxes.len() + trips.len());
        self.free.clone_from(&self.floor.open);
        for &at in &self.floor.boxes {
            self.free.remove(at);
        }
        self.player = self.floor.player;
        trips.iter().for_each(|trip| self.apply(trip));
    }

    /// Makes a trip that is known to be legal.
    pub(crate) fn apply(&mut self, trip: &Trip) {
        self.free.insert(trip.first().from);
        self.free.remove(trip.last().to);
        self.player = trip.last().from;
    }

    /// Makes a trip, or stops part of the way and says that it is not legal.
    pub(crate) fn play(&mut self, trip: &Trip) -> bool {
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
    pub(crate) fn can_get_behind(&mut self, push: &Push) -> bool {
        let behind = next(push.from, push.direction.opposite());
        self.free.contains(behind) && self.walk(|_, at| at == behind)
    }

    /// Visits the cells that the player can walk to, nearest first, until `stop` accepts one.
    pub(crate) fn walk(&mut self, mut stop: impl FnMut(&Self, Point) -> bool) -> bool {
        let mut walks = std::mem::take(&mut self.walks);
        let stopped = walks.search(&self.free, self.player, |at| stop(self, at));
        self.spend(walks.cells().len());
        self.walks = walks;
        stopped.is_some()
    }

    /// The plainest pushes that take the box on `start` to a cell that `is_goal` accepts, with
    /// every other box left alone. The position stays as it is.
    pub(crate) fn route(
        &mut self,
        start: Point,
        is_goal: impl Fn(Point) -> bool,
    ) -> Option<Vec<Push>> {
        let search = RouteSearch {
            free: &mut self.free,
            allowed: Some(&self.floor.live),
            start,
            player: self.player,
            cost: ROUTE_COST,
            work_left: &mut self.work_left,
        };
        let goal = self.routes.search(search, is_goal)?;
        let pushes = self.routes.pushes_to(goal)?.into_iter();
        Some(pushes.map(|(from, way)| Push::new(from, way)).collect())
    }
}
