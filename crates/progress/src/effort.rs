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
        }
    }

    /// The game after these moves on any copy of their puzzle.
    pub fn played_on(&self, level: &Level) -> Option<Game> {
        self.route.played_on(level)
    }

    /// `None` for an imported solution.
    pub fn time(&self) -> Option<Duration> {
        Some(Duration::from_secs(self.seconds?.into()))
    }

    /// Less is better. Hints, then time, break a tie in both counts.
    pub(crate) fn cost(&self, measure: Measure) -> (usize, usize, u32, u32) {
        let seconds = self.seconds.unwrap_or(u32::MAX);
        match measure {
            Measure::Pushes => (self.pushes, self.moves, self.hints, seconds),
            Measure::Moves => (self.moves, self.pushes, self.hints, seconds),
        }
    }
}
