//! Test play, which leaves the drawing as it is.

use std::sync::Arc;
use std::time::Duration;

use sokoban_console::{Key, KeyCode};
use sokoban_play::{Action, Outcome, Play};

use super::{Editor, Feedback, Mode};
use crate::keymap::Command;
use crate::wins::Win;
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
            let game = trial.play.game();
            let (moves, level) = (game.lurd(), Some(game.level().clone()));
            Arc::make_mut(&mut self.wins).push(Win { moves, level });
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

    pub(super) fn pass_trial_time(&mut self, mut trial: Trial) {
        trial.play.pass_time(Trial::TICK);
        if trial.play.outcome() == Some(Outcome::Won) {
            trial.since_win += Trial::TICK;
        }
        if trial.since_win < Trial::APPLAUSE {
            self.mode = Mode::Playing(trial);
        } else {
            self.end_trial(&trial);
        }
    }
}
