//! Racing at a human pace.

use std::iter;
use std::time::Duration;

use fastrand::Rng;

use super::push;
use crate::{Move, Position, Referee, Square, Strength};

/// Mean pauses, in milliseconds.
struct Pace {
    first_look: u64,
    /// Before walking on from a push.
    thought: u64,
    step: u64,
}

impl Pace {
    fn of(strength: Strength) -> Self {
        let (first_look, thought, step) = match strength {
            Strength::Easy => (8000, 3500, 650),
            Strength::Medium => (4000, 1500, 380),
            Strength::Hard => (1500, 500, 200),
        };
        Self {
            first_look,
            thought,
            step,
        }
    }
}

/// A shortest solution with a person's pauses, after a reset if there is none from here.
pub(super) fn plan(
    referee: &mut Referee,
    position: &Position,
    strength: Strength,
    rng: &mut Rng,
) -> Vec<(Duration, Move)> {
    let pace = Pace::of(strength);
    let mut about = |mean: u64| Duration::from_millis(rng.u64(mean * 2 / 3..=mean * 4 / 3));
    let mut moves = Vec::new();
    let mut position = position.clone();
    if referee.outlook(&position).pushes().is_none() {
        moves.push((about(pace.thought), Move::Reset));
        position = referee.map().start();
    }
    let mut first_look = Some(pace.first_look);
    while let Some((steps, next)) = nearest_best_push(referee, &position) {
        let is_same_push = steps.len() == 1;
        let thought = if is_same_push {
            pace.step
        } else {
            pace.thought
        };
        let pauses = iter::once(first_look.take().unwrap_or(thought));
        moves.extend(
            pauses
                .chain(iter::repeat(pace.step))
                .map(&mut about)
                .zip(steps),
        );
        position = next;
    }
    moves
}

/// The solver's own solutions dart from box to box, as no person would.
fn nearest_best_push(referee: &mut Referee, position: &Position) -> Option<(Vec<Move>, Position)> {
    let left = referee.outlook(position).pushes()?;
    let pushes = referee.map().game(position)?.legal_pushes().into_iter();
    let with_steps = pushes.filter_map(|(from, way)| {
        let from = Square::at(from);
        let steps = push(referee.map(), position, from, way)?;
        Some((steps, position.pushed(from, way)))
    });
    let mut candidates: Vec<_> = with_steps.collect();
    candidates.sort_by_key(|(steps, _)| steps.len());
    let mut candidates = candidates.into_iter();
    candidates.find(|(_, next)| referee.outlook(next).pushes().is_some_and(|n| n < left))
}
