//! Rates how hard a level is, from one of its solutions.

use std::collections::HashMap;
use std::fmt;

use sokoban_engine::{Direction, Game, Level, Lurd, Point};

/// The version of the formula. Store it beside a score, to know when to rate again.
pub const VERSION: u32 = 1;

/// The effort that scores 50.
const MIDDLING_EFFORT: f64 = 60.0;

/// How hard a level is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difficulty {
    /// From 0 to 100, to one decimal place.
    pub score: f64,
    /// The band that the score lies in.
    pub label: Label,
}

/// A band of scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Label {
    Trivial,
    Easy,
    Medium,
    Hard,
    Expert,
}

impl Label {
    fn of(score: f64) -> Self {
        match score {
            ..10.0 => Self::Trivial,
            ..30.0 => Self::Easy,
            ..55.0 => Self::Medium,
            ..80.0 => Self::Hard,
            _ => Self::Expert,
        }
    }

    /// The label in lower case.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Trivial => "trivial",
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
        }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// Rates `level` by `solution`, which should be the shortest one known.
///
/// Coming back to a box after pushing another counts most, then turning a box; length alone
/// counts little.
pub fn rate(level: &Level, solution: &Lurd) -> Difficulty {
    let shape = Shape::of(level, solution);
    let length = f64::from(shape.pushes).ln_1p();
    let effort = 3.0 * f64::from(shape.returns) + f64::from(shape.turns) + length;
    let score = (1000.0 * effort / (effort + MIDDLING_EFFORT)).round() / 10.0;
    Difficulty {
        score,
        label: Label::of(score),
    }
}

#[derive(Default)]
struct Shape {
    pushes: u32,
    /// Changes to a box that was pushed before.
    returns: u32,
    /// Pushes in another direction than that box's last.
    turns: u32,
}

impl Shape {
    fn of(level: &Level, solution: &Lurd) -> Self {
        let mut shape = Self::default();
        let mut game = Game::new(level);
        let mut last_push: HashMap<Point, Direction> = HashMap::new();
        let mut latest_box = None;
        for step in solution.steps() {
            let Ok(step) = game.step(step.direction) else {
                break;
            };
            let from = game.player();
            let Some(to) = from.step(step.direction).filter(|_| step.push) else {
                continue;
            };
            shape.pushes += 1;
            if let Some(direction) = last_push.remove(&from) {
                shape.returns += u32::from(latest_box != Some(from));
                shape.turns += u32::from(direction != step.direction);
            }
            last_push.insert(to, step.direction);
            latest_box = Some(to);
        }
        shape
    }
}

#[cfg(test)]
mod tests {
    use sokoban_engine::Symmetry;

    use super::*;

    const TWO_LANES: &str = "PX O\n X O\n";

    fn solved(map: &str, moves: &str) -> (Level, Lurd) {
        let level = Level::from_xop(map).unwrap();
        let solution = level.verify(&moves.parse().unwrap()).unwrap();
        (level, solution)
    }

    fn rated(map: &str, moves: &str) -> Difficulty {
        let (level, solution) = solved(map, moves);
        rate(&level, &solution)
    }

    #[test]
    fn a_long_corridor_is_trivial() {
        let map = format!("PX{}O", " ".repeat(199));
        assert_eq!(rated(&map, "200r").label, Label::Trivial);
    }

    #[test]
    fn twenty_separate_pushes_are_trivial() {
        let map = format!("P\n{}", " XO\n".repeat(20));
        assert_eq!(rated(&map, "20(drl)").label, Label::Trivial);
    }

    #[test]
    fn coming_back_to_a_box_raises_the_score() {
        let in_turn = rated(TWO_LANES, "rrlldrr");
        let interleaved = rated(TWO_LANES, "rldrurldr");
        assert!(interleaved.score > in_turn.score);
    }

    #[test]
    fn turns_and_mirrors_score_alike() {
        let (level, solution) = solved(TWO_LANES, "rldrurldr");
        for symmetry in Symmetry::all() {
            let turned = rate(
                &level.transformed(symmetry),
                &solution.transformed(symmetry),
            );
            assert_eq!(turned, rate(&level, &solution));
        }
    }
}
