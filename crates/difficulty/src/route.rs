//! The way that a person would take one box somewhere.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use sokoban_engine::Direction;

use crate::board::Board;
use crate::floor::Cell;
use crate::trip::Push;

/// A route takes this many more pushes to save a turn, as people's routes do.
const TURN_COST: u32 = 2;

/// The work of queueing one push of a route, where looking at a cell is 1.
const ROUTE_WORK: usize = 12;

impl Board<'_> {
    /// The plainest pushes that take the box on `start` to a cell that `is_goal` accepts, with
    /// every other box left alone. The position stays as it is.
    pub(crate) fn route(
        &mut self,
        start: Cell,
        is_goal: impl Fn(Cell) -> bool,
    ) -> Option<Vec<Push>> {
        let player = self.player;
        self.has_box[start] = false;
        let route = self.search_route(start, is_goal);
        self.has_box[start] = true;
        self.player = player;
        route
    }

    fn search_route(&mut self, start: Cell, is_goal: impl Fn(Cell) -> bool) -> Option<Vec<Push>> {
        // A state is a push about to be made. Whether the player can get behind the box is the
        // costly question, so it is asked only when the push leaves the queue.
        let player = self.player;
        let mut made: HashMap<(Cell, Direction), Option<Direction>> = HashMap::new();
        let first = Direction::ALL.map(|direction| Reverse((0, start, direction, None)));
        let mut queue = BinaryHeap::from(first);
        while let Some(Reverse((cost, from, direction, before))) = queue.pop() {
            self.spend(ROUTE_WORK);
            if self.is_spent() {
                return None;
            }
            let to = self.floor.next(from, direction);
            if !self.floor.live[to] || self.has_box[to] || made.contains_key(&(from, direction)) {
                continue;
            }
            let push = Push {
                from,
                to,
                direction,
            };
            self.player = before.map_or(player, |way: Direction| {
                self.floor.next(from, way.opposite())
            });
            self.has_box[from] = true;
            let possible = self.can_get_behind(&push);
            self.has_box[from] = false;
            if !possible {
                continue;
            }
            made.insert((from, direction), before);
            if is_goal(to) {
                let earlier = |push: &Push| {
                    let direction = made[&(push.from, push.direction)]?;
                    let from = self.floor.next(push.from, direction.opposite());
                    Some(Push {
                        from,
                        to: push.from,
                        direction,
                    })
                };
                let mut pushes: Vec<_> = std::iter::successors(Some(push), earlier).collect();
                pushes.reverse();
                return Some(pushes);
            }
            queue.extend(Direction::ALL.map(|next| {
                let turn = if next == direction { 0 } else { TURN_COST };
                Reverse((cost + 1 + turn, to, next, Some(direction)))
            }));
        }
        None
    }
}
