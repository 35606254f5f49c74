//! One map in its own characters, as `my_sokoban MAP` and the editor's test play have it. The state
//! here knows no terminal and reads no clock.

mod action;
mod board;
mod screen;

use std::time::Duration;

use sokoban_engine::{Game, Level, Status};

pub use action::Action;
pub use board::{board_text, tile_style};
pub use screen::PlayScreen;

/// How a play ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// Every box is stored.
    Won,
    /// No push is left.
    Lost,
    /// The player gave up.
    Quit,
}

/// A game with its clock and its outcome.
#[derive(Clone, Debug)]
pub struct Play {
    game: Game,
    elapsed: Duration,
    outcome: Option<Outcome>,
}

impl Play {
    /// The level at its start, which may already be won or lost.
    pub fn new(level: &Level) -> Self {
        let game = Game::new(level);
        Self {
            outcome: judge(&game),
            game,
            elapsed: Duration::ZERO,
        }
    }

    /// The position and the moves that led to it.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The time played since the start or the last reset.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// `None` while the play goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Does what the player asks. Undo and reset also reopen a play that has ended.
    pub fn apply(&mut self, action: Action) {
        match action {
            Action::Move(_) | Action::Quit if self.outcome.is_some() => {}
            Action::Move(direction) => {
                // A walk stays within one area, so only a push can change the outcome.
                if self.game.step(direction).is_ok_and(|step| step.push) {
                    self.outcome = judge(&self.game);
                }
            }
            Action::Undo => {
                if self.game.undo().is_some() {
                    self.outcome = None;
                }
            }
            Action::Reset => *self = Self::new(self.game.level()),
            Action::Quit => self.outcome = Some(Outcome::Quit),
        }
    }

    /// Runs the clock, unless the play has ended.
    pub fn pass_time(&mut self, time: Duration) {
        if self.outcome.is_none() {
            self.elapsed = self.elapsed.saturating_add(time);
        }
    }
}

fn judge(game: &Game) -> Option<Outcome> {
    match game.status() {
        Status::Playing => None,
        Status::Won => Some(Outcome::Won),
        Status::Lost => Some(Outcome::Lost),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use sokoban_engine::Direction::{Left, Right};

    fn play(map: &str) -> Play {
        Play::new(&Level::from_xop(map).unwrap())
    }

    #[test]
    fn an_ended_play_keeps_its_position_time_and_outcome() {
        let mut play = play("PXO ");
        play.apply(Action::Move(Right));
        play.apply(Action::Move(Left));
        play.apply(Action::Quit);
        play.pass_time(Duration::from_secs(1));
        assert_eq!(play.outcome(), Some(Outcome::Won));
        assert_eq!((play.game().moves(), play.elapsed()), (1, Duration::ZERO));
    }

    #[test]
    fn undo_reopens_a_loss_unless_the_map_starts_lost() {
        let mut lost_later = play("OPX ");
        lost_later.apply(Action::Move(Right));
        assert_eq!(lost_later.outcome(), Some(Outcome::Lost));
        lost_later.apply(Action::Undo);
        assert_eq!(lost_later.outcome(), None);

        let mut lost_at_once = play("OPX");
        lost_at_once.apply(Action::Undo);
        assert_eq!(lost_at_once.outcome(), Some(Outcome::Lost));
    }

    #[test]
    fn reset_restarts_the_clock() {
        let mut play = play("PX O");
        play.pass_time(Duration::from_secs(3));
        assert_eq!(play.elapsed().as_secs(), 3);
        play.apply(Action::Reset);
        assert_eq!(play.elapsed(), Duration::ZERO);
    }
}
