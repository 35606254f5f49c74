//! Known ways to win, and the search for a hint.

use sokoban_engine::{Direction, Game, Lurd, Point};
use sokoban_solver::{Options, Outcome, solve};

use crate::BoxesHash;

/// How many earlier positions are compared with the known solutions, which bounds the time.
const MAX_LOOK_BACK: usize = 1000;

/// What a search found out about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// What to do.
    pub advice: Advice,
    /// Whether it is proved that the position cannot be won. [`Advice::BackTo`] is also given for
    /// one that is undecided.
    pub is_lost: bool,
}

/// What a player should do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advice {
    /// Push the box on this square that way.
    Push(Point, Direction),
    /// The position after this many pushes can be won.
    BackTo(usize),
    /// Every position after more than this many pushes is lost.
    AtLeastBackTo(usize),
    /// The level cannot be won from its start.
    Hopeless,
    /// The solver reached its limit.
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
pub struct Plans(Vec<Waypoint>);

impl Plans {
    /// The plan of a solution from the position of `game`.
    pub fn of(game: &Game, solution: &Lurd) -> Self {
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

    /// Takes in the solutions of `other`, which must be of the same level.
    pub fn add(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// The memory that it holds.
    pub fn heap_bytes(&self) -> usize {
        self.0.capacity() * size_of::<Waypoint>()
    }

    /// The advice for a position that is on the way of a known solution.
    pub fn next_push(&self, game: &Game) -> Option<Advice> {
        let boxes = BoxesHash::of(game);
        let here = self.0.iter().filter(|point| point.boxes == boxes);
        let open = here.filter(|point| game.moves_for(&[(point.at, point.way)]).is_some());
        let best = open.min_by_key(|point| point.pushes_left)?;
        Some(Advice::Push(best.at, best.way))
    }

    /// Finds advice for a position that is on no plan, and keeps the solutions found meanwhile.
    /// `here` limits the search of that position, and `look_back` that of each earlier one.
    pub fn search(&mut self, game: &Game, here: &Options, look_back: &Options) -> Hint {
        let verdict = self.solve(game, here);
        let is_lost = verdict == Some(false);
        let advice = match verdict {
            Some(true) => self.next_push(game).unwrap_or(Advice::Unknown),
            _ => self.way_back(game, is_lost, look_back),
        };
        Hint { advice, is_lost }
    }

    fn way_back(&mut self, game: &Game, is_lost: bool, options: &Options) -> Advice {
        // Whatever follows a lost position is lost, so the first one can be found by halving.
        let (mut low, mut first_lost) = (0, game.pushes());
        while is_lost && low < first_lost {
            let middle = (low + first_lost) / 2;
            let mut earlier = game.clone();
            rewind(&mut earlier, middle);
            match self.solve(&earlier, options) {
                Some(false) => first_lost = middle,
                _ => low = middle + 1,
            }
        }
        let mut earlier = game.clone();
        for pushes in (0..first_lost).rev().take(MAX_LOOK_BACK) {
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

    /// Whether the position can be won, if that can be told within the limits.
    fn solve(&mut self, game: &Game, options: &Options) -> Option<bool> {
        if self.next_push(game).is_some() {
            return Some(true);
        }
        match solve(&game.position(), options) {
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
