//! A won or unfinished game.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use sokoban_engine::{Game, Level};
use sokoban_solver::Measure;

use crate::route::Route;

/// Some moves, and what they cost.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Effort {
    pub(crate) route: Route,
    /// How many of the moves are pushes.
    pub pushes: usize,
    /// How many moves there are, on the board where they were made.
    pub moves: usize,
    seconds: Option<u32>,
    /// How many hints the player asked for.
    pub hints: u32,
    /// Whether the player had seen a solution, or had a hint in an earlier game.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    after_help: bool,
}

impl Effort {
    /// The moves made in `game`.
    pub fn new(game: &Game, time: Duration, hints: u32) -> Self {
        Self {
            seconds: Some(time.as_secs().try_into().unwrap_or(u32::MAX)),
            hints,
            ..Self::untimed(game)
        }
    }

    pub(crate) fn untimed(game: &Game) -> Self {
        Self {
            route: Route::of(game),
            pushes: game.pushes(),
            moves: game.moves(),
            seconds: None,
            hints: 0,
            after_help: false,
        }
    }

    /// The same, made after help with the puzzle if `was_helped`.
    #[must_use]
    pub fn after_help(mut self, was_helped: bool) -> Self {
        self.after_help |= was_helped;
        self
    }

    /// Whether it was made with a hint, or after other help with the puzzle.
    pub fn is_assisted(&self) -> bool {
        self.hints > 0 || self.after_help
    }

    /// The game after these moves on any copy of their puzzle.
    pub fn played_on(&self, level: &Level) -> Option<Game> {
        self.route.played_on(level)
    }

    /// `None` for an imported solution.
    pub fn time(&self) -> Option<Duration> {
        Some(Duration::from_secs(self.seconds?.into()))
    }

    /// Less is better. Help, hints, then time, break a tie in both counts.
    pub(crate) fn cost(&self, measure: Measure) -> (usize, usize, (bool, u32), u32) {
        let seconds = self.seconds.unwrap_or(u32::MAX);
        let help = (self.is_assisted(), self.hints);
        match measure {
            Measure::Pushes => (self.pushes, self.moves, help, seconds),
            Measure::Moves => (self.moves, self.pushes, help, seconds),
        }
    }
}
