//! Watching a solution on the canvas, which leaves the drawing as it is.

use sokoban_console::{Key, KeyCode};
use sokoban_play::Playback;
use sokoban_solver::Measure;

use super::{Editor, Mode};
use crate::keymap::Command;

/// In moves a second.
const FIRST_SPEED: u32 = 8;

impl Editor {
    pub(super) fn start_watching(&mut self, measure: Measure) {
        let Some(level) = self.level_for("show a solution") else {
            return;
        };
        let solution = self.feedback.solution(measure);
        match solution.and_then(|moves| Playback::new(&level, moves, FIRST_SPEED).ok()) {
            Some(playback) => self.mode = Mode::Watching(playback),
            None => self.show_error("There is no solution to show."),
        }
    }

    pub(super) fn watch(&mut self, mut playback: Playback, key: Key) {
        if Command::of(key) == Some(Command::WatchSolution) {
            let other = self.feedback.alternative_to(&playback.end().lurd());
            return self.start_watching(other.unwrap_or_default());
        }
        match key.unmodified() {
            Some(KeyCode::Home) => playback.play_from(0),
            Some(_) if playback.press(key) => {}
            _ => return self.run_if_global(key),
        }
        self.mode = Mode::Watching(playback);
    }
}
