//! Takes out of a solution the changes of box that the level does not force.
//!
//! A solver flits between boxes for no reason. What is left after tidying tells about the level.

use super::board::Board;
use super::floor::Floor;
use super::trip::{Trip, finishing_order, join_neighbours};
use crate::Limits;

const WORK: usize = 1_500_000;

/// The same solution in as few trips as local changes can reach, one box finished after another.
pub(super) fn tidied(floor: &Floor, trips: Vec<Trip>, limits: &Limits) -> Vec<Trip> {
    let board = Board::new(floor, WORK, limits);
    let mut plan = Plan { board, trips };
    loop {
        let before = plan.trips.len();
        plan.sort();
        plan.merge();
        if plan.trips.len() == before || plan.board.is_spent() {
            plan.straighten();
            return plan.trips;
        }
    }
}

struct Plan<'a> {
    board: Board<'a>,
    trips: Vec<Trip>,
}

impl Plan<'_> {
    /// Moves each trip ahead of those whose boxes finish later, as far as the rules allow.
    fn sort(&mut self) {
        let order = finishing_order(&self.trips);
        for start in 1..self.trips.len() {
            for at in (1..=start).rev() {
                let (earlier, later) = (&self.trips[at - 1], &self.trips[at]);
                if order[&later.name] >= order[&earlier.name] || self.board.is_spent() {
                    break;
                }
                self.board.set_after(&self.trips[..at - 1]);
                if !(self.board.play(later) && self.board.play(earlier) && self.leads_to(at + 1)) {
                    break;
                }
                self.trips.swap(at - 1, at);
            }
        }
        join_neighbours(&mut self.trips);
    }

    /// Replaces two trips of one box by a single one, at the time of either.
    fn merge(&mut self) {
        let mut first = 0;
        while first < self.trips.len() && !self.board.is_spent() {
            let name = self.trips[first].name;
            let second = (first + 1..self.trips.len()).find(|&at| self.trips[at].name == name);
            let merged = second.is_some_and(|second| {
                self.reroute(first, second, first + 1) || self.reroute(first, second, second)
            });
            first += usize::from(!merged);
        }
        join_neighbours(&mut self.trips);
    }

    /// Takes needless bends out of each trip.
    fn straighten(&mut self) {
        for at in 0..self.trips.len() {
            self.board.set_after(&self.trips[..at]);
            let (from, to) = (self.trips[at].first().from, self.trips[at].last().to);
            if let Some(pushes) = self.board.route(from, |cell| cell == to) {
                let trip = Trip {
                    name: self.trips[at].name,
                    pushes,
                };
                self.board.apply(&trip);
                if self.leads_to(at + 1) {
                    self.trips[at] = trip;
                }
            }
        }
    }

    /// Tries to do the work of trips `first` and `second` in one, made just before trip `when`.
    fn reroute(&mut self, first: usize, second: usize, when: usize) -> bool {
        let name = self.trips[first].name;
        let (from, to) = (self.trips[first].first().from, self.trips[second].last().to);
        let (before, after) = (&self.trips[first + 1..when], &self.trips[when..second]);
        self.board.set_after(&self.trips[..first]);
        if !before.iter().all(|trip| self.board.play(trip)) {
            return false;
        }
        let mut merged = None;
        if from != to {
            let blocked = self.board.has_box(to);
            let route = (!blocked).then(|| self.board.route(from, |cell| cell == to));
            let Some(pushes) = route.flatten() else {
                return false;
            };
            self.board.apply(merged.insert(Trip { name, pushes }));
        }
        if !(after.iter().all(|trip| self.board.play(trip)) && self.leads_to(second + 1)) {
            return false;
        }
        self.trips.remove(second);
        self.trips.splice(when..when, merged);
        self.trips.remove(first);
        true
    }

    /// Whether the player can go on with trip `next`, the boxes being where it expects them.
    fn leads_to(&mut self, next: usize) -> bool {
        let next = self.trips.get(next);
        next.is_none_or(|trip| self.board.can_get_behind(&trip.first()))
    }
}
