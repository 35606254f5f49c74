//! The ways to push one box somewhere while the others stay.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use crate::{CellSet, Direction, Game, Point, Walks};

/// Bounds the work of [`Game::box_routes`], so that a huge maze cannot stall a screen.
const INTERACTIVE_WORK: usize = 6_000_000;

/// The work of taking one push from the queue, where walking over a cell is 1.
const QUEUE_WORK: usize = 12;

/// Which of two routes is the better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RouteCost {
    /// The fewest pushes, then the fewest moves.
    PushesThenMoves,
    /// The fewest pushes, where each change of direction counts as this many more.
    Turns(u32),
}

/// One push: the cell that the box leaves, and the way that it goes.
type Push = (Point, Direction);

/// The best routes of one box, by Dijkstra's search over its pushes.
#[derive(Clone, Debug, Default)]
pub struct BoxRoutes {
    /// Each push that can be made, with the direction of the push before it.
    pushes: HashMap<Push, Option<Direction>>,
    /// The last push of the best route to each cell.
    arrivals: HashMap<Point, Push>,
    walks: Walks,
}

/// What a search for routes starts from.
#[derive(Debug)]
pub struct RouteSearch<'a> {
    /// The cells that hold no wall and no box. The search leaves it as it found it.
    pub free: &'a mut CellSet,
    /// The cells on which the box may stand, if not all.
    pub allowed: Option<&'a CellSet>,
    /// Where the box stands.
    pub start: Point,
    /// Where the player stands.
    pub player: Point,
    /// What the routes minimise.
    pub cost: RouteCost,
    /// The search counts this down, by about one for each cell looked at, and stops at zero.
    pub work_left: &'a mut usize,
}

/// A push in the queue. Its cost leaves out the walk until the walk has been measured.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    cost: (u32, usize),
    push: Push,
    before: Option<Direction>,
    is_measured: bool,
}

impl BoxRoutes {
    /// Searches again in the same memory, until the box arrives on a cell that `is_goal` accepts.
    /// The earlier routes are forgotten.
    pub fn search(
        &mut self,
        mut search: RouteSearch,
        is_goal: impl Fn(Point) -> bool,
    ) -> Option<Point> {
        self.pushes.clear();
        self.arrivals.clear();
        let was_lifted = search.free.insert(search.start);
        let goal = self.expand(&mut search, is_goal);
        if was_lifted {
            search.free.remove(search.start);
        }
        goal
    }

    /// The cells to which the search found a route, in no order.
    pub fn destinations(&self) -> impl Iterator<Item = Point> + '_ {
        self.arrivals.keys().copied()
    }

    /// The pushes that take the box to a cell: each the cell that it leaves, and its direction.
    pub fn pushes_to(&self, at: Point) -> Option<Vec<(Point, Direction)>> {
        let earlier = |push: &Push| {
            let direction = (*self.pushes.get(push)?)?;
            Some((push.0.step(direction.opposite())?, direction))
        };
        let last = *self.arrivals.get(&at)?;
        let mut pushes: Vec<_> = std::iter::successors(Some(last), earlier).collect();
        pushes.reverse();
        Some(pushes)
    }

    fn expand(
        &mut self,
        search: &mut RouteSearch,
        is_goal: impl Fn(Point) -> bool,
    ) -> Option<Point> {
        let (turn_cost, counts_moves) = match search.cost {
            RouteCost::PushesThenMoves => (0, true),
            RouteCost::Turns(cost) => (cost, false),
        };
        let pushes_from = |at, (pushes, moves): (u32, usize), before: Option<Direction>| {
            Direction::ALL.map(|direction| {
                let turns = before.is_some_and(|before| before != direction);
                let added = if turns { turn_cost } else { 0 }.saturating_add(1);
                Reverse(Candidate {
                    cost: (pushes.saturating_add(added), moves),
                    push: (at, direction),
                    before,
                    is_measured: false,
                })
            })
        };
        let mut queue = BinaryHeap::from(pushes_from(search.start, (0, 0), None));
        while let Some(Reverse(mut next)) = queue.pop() {
            *search.work_left = search.work_left.saturating_sub(QUEUE_WORK);
            if *search.work_left == 0 {
                break;
            }
            let (from, direction) = next.push;
            let is_allowed = |&to: &Point| search.allowed.is_none_or(|cells| cells.contains(to));
            let to = search.free.neighbour(from, direction).filter(is_allowed);
            let Some(to) = to.filter(|_| !self.pushes.contains_key(&next.push)) else {
                continue;
            };
            // The walk is the costly question, so it is asked only when a push leaves the queue.
            if !next.is_measured {
                let Some(steps) = self.walk_behind(search, &next) else {
                    continue;
                };
                if counts_moves && steps > 0 {
                    next.cost.1 += steps;
                    next.is_measured = true;
                    queue.push(Reverse(next));
                    continue;
                }
            }
            self.pushes.insert(next.push, next.before);
            self.arrivals.entry(to).or_insert(next.push);
            if is_goal(to) {
                return Some(to);
            }
            queue.extend(pushes_from(to, next.cost, Some(direction)));
        }
        None
    }

    /// The length of the player's walk to where a push is made from.
    fn walk_behind(&mut self, search: &mut RouteSearch, next: &Candidate) -> Option<usize> {
        let (from, direction) = next.push;
        let behind = search.free.neighbour(from, direction.opposite())?;
        let player = match next.before {
            Some(before) => from.step(before.opposite())?,
            None => search.player,
        };
        search.free.remove(from);
        self.walks.search(search.free, player, |at| at == behind);
        search.free.insert(from);
        *search.work_left = search.work_left.saturating_sub(self.walks.cells().len());
        self.walks.length_to(behind)
    }
}

impl Game {
    /// Everywhere else that the box on `at` can be pushed, by the fewest pushes and then moves.
    /// On a huge map the farthest cells may be missing.
    pub fn box_routes(&self, at: Point) -> BoxRoutes {
        let mut routes = BoxRoutes::default();
        if self.has_box(at) {
            let search = RouteSearch {
                free: &mut self.free_cells().clone(),
                allowed: None,
                start: at,
                player: self.player(),
                cost: RouteCost::PushesThenMoves,
                work_left: &mut { INTERACTIVE_WORK },
            };
            routes.search(search, |_| false);
            routes.arrivals.remove(&at);
        }
        routes
    }

    /// The moves that make these pushes in turn, each after a shortest walk, if all are legal.
    pub fn moves_for(&self, pushes: &[(Point, Direction)]) -> Option<Vec<Direction>> {
        let (mut game, mut moves) = (self.clone(), Vec::new());
        for &(at, direction) in pushes {
            let behind = at.step(direction.opposite()).filter(|_| game.has_box(at))?;
            for direction in game.path_to(behind)?.into_iter().chain([direction]) {
                moves.push(game.step(direction).ok()?.direction);
            }
        }
        Some(moves)
    }
}
