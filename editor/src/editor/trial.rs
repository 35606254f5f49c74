//! Test play, and watching the solution. Neither touches the drawing.

use std::sync::Arc;
use std::time::Duration;

use sokoban_engine::{Game, Lurd};
use sokoban_terminal::{Action, Key, KeyCode, Outcome, Play};

use super::{Editor, Feedback, Mode};
use crate::keymap::Command;
use crate::words::length;

#[derive(Debug)]
pub(crate) struct Trial {
    pub(crate) play: Play,
    since_win: Duration,
}

impl Trial {
    pub(super) const TICK: Duration = Duration::from_millis(100);
    /// How long the won position stays before the drawing is back.
    const APPLAUSE: Duration = Duration::from_secs(1);
}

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

    fn advance(&mut self) {
        if let Some(step) = self.solution.steps().get(self.game.moves()) {
            // The solution has been replayed on this level.
            let _ = self.game.step(step.direction);
        }
    }
}

impl Editor {
    pub(super) fn start_playing(&mut self) {
        if let Some(level) = self.level_for("play") {
            let (play, since_win) = (Play::new(&level), Duration::ZERO);
            self.mode = Mode::Playing(Trial { play, since_win });
        }
    }

    pub(super) fn play(&mut self, mut trial: Trial, key: Key) {
        let action = Action::from_key(key);
        let leaves = action == Some(Action::Quit)
            || key.unmodified() == Some(KeyCode::Esc)
            || matches!(
                Command::of(key),
                Some(Command::TestPlay | Command::Quit | Command::Save)
            );
        if leaves || trial.play.outcome() == Some(Outcome::Won) {
            self.end_trial(&trial);
            return self.pass_on(key);
        }
        if let Some(action) = action.filter(|_| self.is_shown()) {
            trial.play.apply(action);
        }
        if trial.play.outcome() == Some(Outcome::Won) {
            Arc::make_mut(&mut self.wins).push(trial.play.game().lurd());
            self.analyse(Feedback::FIRST_PATIENCE);
            self.back_up();
        }
        self.mode = Mode::Playing(trial);
    }

    fn end_trial(&mut self, trial: &Trial) {
        if trial.play.outcome() == Some(Outcome::Won) {
            let length = length(&trial.play.game().lurd());
            self.say(format!(
                "You won: {length}. Your solution goes up with the map."
            ));
        }
    }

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

    pub(super) fn tick(&mut self) {
        match &mut self.mode {
            Mode::Playing(trial) if trial.play.outcome() == Some(Outcome::Won) => {
                trial.since_win += Trial::TICK;
                if trial.since_win >= Trial::APPLAUSE
                    && let Mode::Playing(trial) = std::mem::take(&mut self.mode)
                {
                    self.end_trial(&trial);
                }
            }
            Mode::Playing(trial) => trial.play.pass_time(Trial::TICK),
            Mode::Watching(replay) if !replay.paused => replay.advance(),
            _ => {}
        }
    }
}
