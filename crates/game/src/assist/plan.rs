//! Known ways to win, and the search for a hint.

use std::time::Duration;

use sokoban_engine::{Direction, Game, Lurd, Point};
use sokoban_solver::{Cancel, Outcome, solve};

use super::{BoxesHash, search_options};

/// For the position on the screen.
const HINT_TIME: Duration = Duration::from_secs(10);
/// For each earlier position tried.
const LOOK_BACK_TIME: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Advice {
    /// Push the box on this square that way.
    Push(Point, Direction),
    /// The position after this many pushes can be won.
    BackTo(usize),
    /// Every position after more than this many pushes is lost.
    AtLeastBackTo(usize),
    /// The level cannot be won from its start.
    Hopeless,
    /// The solver ran out of time.
    Unknown,
}

/// A push on the way to a win.
#[derive(Clone, Copy, Debug)]
struct Waypoint {
    boxes: BoxesHash,
    at: Point,
    way: Direction,
    pushes_left: usize,
}

/// Every solution found so far. A hint always takes the one with the fewest pushes left, so hints
/// never lead in a circle, although fresh searches might.
#[derive(Clone, Debug, Default)]
pub(super) struct Plans(Vec<Waypoint>);

impl Plans {
    /// The plan of a solution from the position of `game`.
    pub(super) fn of(game: &Game, solution: &Lurd) -> Self {
        let (mut game, mut boxes) = (game.clone(), BoxesHash::of(game));
        let (mut pushes_left, mut waypoints) = (solution.pushes(), Vec::new());
        for way in solution.steps().iter().map(|step| step.direction) {
            if game.step(way).is_ok_and(|step| step.push) {
                let at = game.player();
                waypoints.push(Waypoint {
                    boxes,
                    at,
                    way,
                    pushes_left,
                });
                (boxes, pushes_left) = (boxes.pushed(at, way), pushes_left.saturating_sub(1));
            }
        }
        Self(waypoints)
    }

    pub(super) fn add(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub(super) fn next_push(&self, game: &Game) -> Option<Advice> {
        let boxes = BoxesHash::of(game);
        let here = self.0.iter().filter(|point| point.boxes == boxes);
        let open = here.filter(|point| game.moves_for(&[(point.at, point.way)]).is_some());
        let best = open.min_by_key(|point| point.pushes_left)?;
        Some(Advice::Push(best.at, best.way))
    }

    /// Finds advice for a position that is on no plan, and keeps the solutions found meanwhile.
    pub(super) fn search(&mut self, game: &Game, cancel: &Cancel) -> Advice {
        let is_lost = match self.solve(game, HINT_TIME, cancel) {
            Some(true) => return self.next_push(game).unwrap_or(Advice::Unknown),
            verdict => verdict.is_some(),
        };
        // Whatever follows a lost position is lost, so the first one can be found by halving.
        let (mut low, mut first_lost) = (0, game.pushes());
        while is_lost && low < first_lost {
            let middle = (low + first_lost) / 2;
            let mut earlier = game.clone();
            rewind(&mut earlier, middle);
            match self.solve(&earlier, LOOK_BACK_TIME, cancel) {
                Some(false) => first_lost = middle,
                _ => low = middle + 1,
            }
        }
        let mut earlier = game.clone();
        for pushes in (0..first_lost).rev() {
            rewind(&mut earlier, pushes);
            if self.next_push(&earlier).is_some() {
                return Advice::BackTo(pushes);
            }
        }
        match (is_lost, first_lost) {
            (false, _) => Advice::Unknown,
            (true, 0) => Advice::Hopeless,
            (true, _) => Advice::AtLeastBackTo(first_lost - 1),
        }
    }

    /// Whether the position can be won, if that can be told in time.
    fn solve(&mut self, game: &Game, time: Duration, cancel: &Cancel) -> Option<bool> {
        if self.next_push(game).is_some() {
            return Some(true);
        }
        match solve(&game.position(), &search_options(time, cancel)) {
            Outcome::Solvable(solution) => self.add(Self::of(game, solution.lurd())),
            Outcome::Unsolvable(_) => return Some(false),
            Outcome::Unknown(_) => return None,
        }
        Some(true)
    }
}

fn rewind(game: &mut Game, pushes: usize) {
    while game.pushes() > pushes {
        game.undo();
    }
}
