//! Moving one box to a chosen square.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, VecDeque};

use sokoban_engine::{Direction, Game, Point};

use super::walk_and_push;

/// Bounds the squares that all walks visit together, so that a huge maze cannot stall the screen.
const MAX_VISITS: usize = 2_000_000;

/// Where the box is, and where the player is.
type State = (Point, Point);

/// Everywhere that one box can be pushed while the others stay, by the fewest pushes and then the
/// fewest moves.
#[derive(Debug)]
pub(crate) struct Haul {
    pub(crate) from: Point,
    /// The state before each state, and the push between them.
    came_by: HashMap<State, (State, Direction)>,
    /// The cheapest state with the box on each square.
    arrivals: HashMap<Point, State>,
}

impl Haul {
    pub(crate) fn new(game: &Game, from: Point) -> Self {
        let level = game.level();
        let mut floor = Floor {
            game,
            lifted: from,
            seen_in: vec![0; level.width() * level.height()],
            visits: 0,
        };
        let (mut came_by, mut arrivals) = (HashMap::new(), HashMap::new());
        let mut pending = BinaryHeap::from([Reverse((0, 0, (from, game.player()), None))]);
        while let Some(Reverse((pushes, moves, state, last))) = pending.pop() {
            if came_by.contains_key(&state) || (pushes > 0 && state == (from, game.player())) {
                continue;
            }
            came_by.extend(last.map(|last| (state, last)));
            arrivals.entry(state.0).or_insert(state);
            if floor.visits < MAX_VISITS {
                for (way, to, walk) in floor.pushes(state) {
                    let last = Some((state, way));
                    pending.push(Reverse((pushes + 1, moves + walk + 1, (to, state.0), last)));
                }
            }
        }
        arrivals.remove(&from);
        Self {
            from,
            came_by,
            arrivals,
        }
    }

    pub(crate) fn destinations(&self) -> impl Iterator<Item = Point> {
        self.arrivals.keys().copied()
    }

    /// The moves that bring the box to `to`, from the position that the haul was made for.
    pub(crate) fn moves(&self, game: &Game, to: Point) -> Option<Vec<Direction>> {
        let (mut state, mut pushes) = (*self.arrivals.get(&to)?, Vec::new());
        while let Some(&(before, way)) = self.came_by.get(&state) {
            pushes.push((before.0, way));
            state = before;
        }
        let (mut game, mut moves) = (game.clone(), Vec::new());
        for (at, way) in pushes.into_iter().rev() {
            for direction in walk_and_push(&game, at, way)? {
                moves.push(game.step(direction).ok()?.direction);
            }
        }
        Some(moves)
    }
}

/// The position with the hauled box lifted off.
struct Floor<'a> {
    game: &'a Game,
    lifted: Point,
    /// For each square, the last walk that saw it.
    seen_in: Vec<usize>,
    visits: usize,
}

impl Floor<'_> {
    fn free(&self, at: Point, way: Direction) -> Option<Point> {
        let next = self.game.level().neighbour(at, way);
        next.filter(|&next| next == self.lifted || !self.game.has_box(next))
    }

    /// Each possible push: its direction, where the box lands, and the length of the walk to it.
    fn pushes(&mut self, (at, player): State) -> Vec<(Direction, Point, usize)> {
        let side =
            |way: Direction| Some((way, self.free(at, way)?, self.free(at, way.opposite())?));
        let sides: Vec<_> = Direction::ALL.into_iter().filter_map(side).collect();
        let (walk, width) = (self.visits + 1, self.game.level().width());
        let (mut found, mut pending) = (Vec::new(), VecDeque::from([(player, 0)]));
        while let Some((square, distance)) =
            pending.pop_front().filter(|_| found.len() < sides.len())
        {
            let seen = std::mem::replace(&mut self.seen_in[square.y * width + square.x], walk);
            if seen == walk || square == at {
                continue;
            }
            self.visits += 1;
            let here = sides.iter().filter(|&&(_, _, behind)| behind == square);
            found.extend(here.map(|&(way, to, _)| (way, to, distance)));
            let around = Direction::ALL
                .into_iter()
                .filter_map(|way| self.free(square, way));
            pending.extend(around.map(|next| (next, distance + 1)));
        }
        found
    }
}
