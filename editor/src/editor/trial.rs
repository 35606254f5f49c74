//! Test play, which leaves the drawing as it is.

use std::sync::Arc;
use std::time::Duration;

use sokoban_console::{Key, KeyCode};
use sokoban_play::{Action, Play};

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
    const WIN_SHOWN_FOR: Duration = Duration::from_secs(1);

    /// Runs the clock. Gives the result once the won position has been shown for long enough.
    pub(super) fn tick(&mut self) -> Option<String> {
        self.play.pass_time(Self::TICK);
        let result = self.result()?;
        self.since_win += Self::TICK;
        (self.since_win >= Self::WIN_SHOWN_FOR).then_some(result)
    }

    /// What the author is told after a win.
    fn result(&self) -> Option<String> {
        let game = Some(self.play.game()).filter(|game| game.is_won())?;
        let length = length(&game.lurd());
        Some(format!(
            "You won: {length}. Your solution goes up with the map."
        ))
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
        if leaves || trial.play.game().is_won() {
            self.notice = trial.result().map(Ok);
            return self.run_if_global(key);
        }
        if let Some(action) = action.filter(|_| self.is_shown()) {
            trial.play.apply(action);
        }
        if trial.play.game().is_won() {
            let game = trial.play.game();
            let (moves, level) = (game.lurd(), Some(game.level().clone()));
            let wins = self.set.wins.entry(self.set.page().id).or_default();
            Arc::make_mut(wins).push(Win { moves, level });
            self.analyse(Feedback::FIRST_TIME_LIMIT);
            self.back_up();
        }
        self.mode = Mode::Playing(trial);
    }
}
