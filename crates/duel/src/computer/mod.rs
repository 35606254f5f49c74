//! Computer players.

mod race;
mod search;

use std::fmt;
use std::time::Duration;

use fastrand::Rng;
use sokoban_engine::Direction;

use crate::{DuelMap, Mode, Move, Position, Referee, Seat, Square, State};
use search::{Choice, Search};

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Strength {
    Easy,
    Medium,
    Hard,
}

impl Strength {
    /// The weakest first.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    /// How many turns of Walls it looks ahead at most, and the share of turns on which it
    /// overlooks its walls and makes any push that is not fatal.
    fn depth_and_lapses(self) -> (u8, f32) {
        match self {
            Self::Easy => (1, 0.4),
            Self::Medium => (2, 0.12),
            Self::Hard => (6, 0.0),
        }
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["easy", "medium", "hard"][*self as usize])
    }
}

/// A player of duels on one map. The same seed and the same states give the same moves.
#[derive(Clone, Debug)]
pub struct Computer {
    strength: Strength,
    referee: Referee,
    rng: Rng,
}

impl Computer {
    /// A player of this strength.
    pub fn new(map: &DuelMap, strength: Strength, seed: u64) -> Self {
        Self {
            strength,
            referee: Referee::new(map),
            rng: Rng::with_seed(seed),
        }
    }

    /// The moves of one turn of Walls, or of the rest of a race, each after its pause. The search
    /// is bounded in work; it also gives its best so far as soon as `must_answer` returns true.
    pub fn plan(
        &mut self,
        state: &State,
        seat: Seat,
        must_answer: &dyn Fn() -> bool,
    ) -> Vec<(Duration, Move)> {
        if state.may_move(seat).is_err() {
            return Vec::new();
        }
        let position = &state.sides[seat].position;
        if state.mode == Mode::Race {
            return race::plan(&mut self.referee, position, self.strength, &mut self.rng);
        }
        let (depth, lapses) = self.strength.depth_and_lapses();
        let lapse = self.rng.f32() < lapses;
        let mut search = Search::new(&mut self.referee, &mut self.rng, must_answer);
        let choice = if lapse {
            search.any_safe_push(position)
        } else {
            search.best(state, seat, depth)
        };
        let moves = match choice {
            Some(Choice::Push(from, way)) => push(self.referee.map(), position, from, way),
            Some(Choice::Wall(at)) => Some(wall(self.referee.map(), state, seat, at)),
            None => None,
        };
        let moves = moves.unwrap_or_else(|| vec![Move::Undo]).into_iter();
        moves.map(|action| (Duration::ZERO, action)).collect()
    }
}

/// The walk to a box, and its push.
fn push(map: &DuelMap, position: &Position, from: Square, way: Direction) -> Option<Vec<Move>> {
    let behind = from.next(way.opposite());
    let walk = map.game(position)?.path_to(behind.point())?;
    Some(walk.into_iter().chain([way]).map(Move::step).collect())
}

/// An opponent who copies every move would draw. While the boards are alike, standing on the
/// wall's square keeps the same wall off one's own board.
fn wall(map: &DuelMap, state: &State, seat: Seat, at: Square) -> Vec<Move> {
    let [mine, theirs] = [seat, seat.other()].map(|seat| &state.sides[seat].position);
    let are_alike = mine.boxes == theirs.boxes && mine.walls == theirs.walls;
    let game = map.game(mine).filter(|_| are_alike);
    let walk = game.and_then(|game| game.path_to(at.point()));
    let steps = walk.into_iter().flatten().map(Move::step);
    steps.chain([Move::Wall(at)]).collect()
}
