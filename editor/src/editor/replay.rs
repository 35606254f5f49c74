//! Watching the solution on the canvas, which leaves the drawing as it is.

use std::time::Duration;

use sokoban_engine::{Game, Lurd};
use sokoban_terminal::{Key, KeyCode};

use super::{Editor, Mode};

#[derive(Debug)]
pub(crate) struct Replay {
    pub(crate) game: Game,
    pub(crate) solution: Lurd,
    paused: bool,
    pace: Duration,
}

impl Replay {
    const FASTEST: Duration = Duration::from_millis(10);
    const SLOWEST: Duration = Duration::from_millis(640);

    pub(super) fn tick_period(&self) -> Option<Duration> {
        (!self.paused && self.game.moves() < self.solution.moves()).then_some(self.pace)
    }

    pub(super) fn tick(&mut self) {
        if !self.paused {
            self.advance();
        }
    }

    fn advance(&mut self) {
        if let Some(step) = self.solution.steps().get(self.game.moves()) {
            // The solution has been replayed on this level.
            let _ = self.game.step(step.direction);
        }
    }
}

impl Editor {
    pub(super) fn start_watching(&mut self) {
        let Some(level) = self.level_for("show a solution") else {
            return;
        };
        let Some(solved) = self.feedback.solution() else {
            return self.complain("There is no solution to show.");
        };
        self.mode = Mode::Watching(Replay {
            game: Game::new(&level),
            solution: solved.lurd.clone(),
            paused: false,
            pace: Replay::SLOWEST / 4,
        });
    }

    pub(super) fn watch(&mut self, mut replay: Replay, key: Key) {
        match key.unmodified() {
            Some(KeyCode::Char(' ')) => replay.paused ^= true,
            Some(KeyCode::Right) => {
                replay.paused = true;
                replay.advance();
            }
            Some(KeyCode::Left) => {
                replay.paused = true;
                replay.game.undo();
            }
            Some(KeyCode::Home) => replay.game.reset(),
            Some(KeyCode::Up) => replay.pace = (replay.pace / 2).max(Replay::FASTEST),
            Some(KeyCode::Down) => replay.pace = (replay.pace * 2).min(Replay::SLOWEST),
            _ => return self.pass_on(key),
        }
        self.mode = Mode::Watching(replay);
    }
}
