//! A level in play: its moves, its clock and its outcome.

use std::time::Duration;

use sokoban_console::clock;
use sokoban_engine::{Direction, Game, Level, Status};

use crate::Action;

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
///
/// Moves come in gestures: the one move of a key, or the many of a click. Undo takes back one
/// gesture.
#[derive(Clone, Debug)]
pub struct Play {
    game: Game,
    /// The numbers of moves and pushes that had been made before each gesture.
    gestures: Vec<(usize, usize)>,
    undone: Vec<Vec<Direction>>,
    elapsed: Duration,
    outcome: Option<Outcome>,
    is_lenient: bool,
}

impl Play {
    /// The level at its start, which may already be won or lost.
    pub fn new(level: &Level) -> Self {
        Self::start(level, false)
    }

    /// Goes on from `game` by the full game's rules: only a win ends the play, the clock starts
    /// with the first move, and a reset keeps the clock and can be redone.
    pub fn lenient(game: &Game, elapsed: Duration) -> Self {
        let mut play = Self::start(game.level(), true);
        for step in game.history() {
            play.perform(&[step.direction]);
        }
        Self { elapsed, ..play }
    }

    fn start(level: &Level, is_lenient: bool) -> Self {
        let mut play = Self {
            game: Game::new(level),
            gestures: Vec::new(),
            undone: Vec::new(),
            elapsed: Duration::ZERO,
            outcome: None,
            is_lenient,
        };
        play.update_outcome();
        play
    }

    /// The position and the moves that led to it.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The time on the clock.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// `None` while the play goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The name and value of each counter: moves, pushes, stored boxes and time.
    pub fn counters(&self) -> [(&'static str, String); 4] {
        let boxes = self.game.level().boxes().len();
        let stored = boxes - self.game.loose_boxes();
        [
            ("moves", self.game.moves().to_string()),
            ("pushes", self.game.pushes().to_string()),
            ("stored", format!("{stored}/{boxes}")),
            ("time", clock(self.elapsed)),
        ]
    }

    /// The counters for a narrow screen: `12m 3p 0:07`.
    pub fn short_counters(&self) -> String {
        let [moves, pushes, _, time] = self.counters().map(|(_, value)| value);
        format!("{moves}m {pushes}p {time}")
    }

    /// Does what the player asks. Undo and reset also reopen a play that has ended.
    pub fn apply(&mut self, action: Action) {
        match action {
            Action::Move(direction) => self.perform(&[direction]),
            Action::Undo => self.undo(1),
            Action::Redo => {
                if let Some(moves) = self.undone.pop_if(|_| self.outcome.is_none()) {
                    self.advance(&moves);
                }
            }
            Action::Reset if self.is_lenient => self.undo(usize::MAX),
            Action::Reset => *self = Self::new(self.game.level()),
            Action::Quit => self.outcome = self.outcome.or(Some(Outcome::Quit)),
        }
    }

    /// Makes one gesture, up to a refused move or the end of the play.
    pub fn perform(&mut self, moves: &[Direction]) {
        if self.advance(moves) {
            self.undone.clear();
        }
    }

    /// Takes back this many gestures, or as many as there are.
    pub fn undo(&mut self, times: usize) {
        let kept = self.gestures.len().saturating_sub(times);
        for (moves, _) in self.gestures.drain(kept..).rev() {
            let steps = self.game.history()[moves..].iter();
            self.undone.push(steps.map(|step| step.direction).collect());
            while self.game.moves() > moves {
                self.game.undo();
            }
            self.outcome = None;
        }
    }

    /// How many undos leave at most `pushes` pushes made.
    pub fn undos_to(&self, pushes: usize) -> usize {
        let later = self
            .gestures
            .iter()
            .rev()
            .take_while(|made| made.1 > pushes);
        later.count() + usize::from(self.game.pushes() > pushes)
    }

    /// Runs the clock, unless the play has ended.
    pub fn pass_time(&mut self, time: Duration) {
        let awaits_first_move = self.is_lenient && self.game.moves() == 0 && self.elapsed.is_zero();
        if self.outcome.is_none() && !awaits_first_move {
            self.elapsed = self.elapsed.saturating_add(time);
        }
    }

    /// Makes a gesture, and says whether anything moved.
    fn advance(&mut self, moves: &[Direction]) -> bool {
        let before = (self.game.moves(), self.game.pushes());
        for &direction in moves {
            match self.outcome.is_none().then(|| self.game.step(direction)) {
                // A walk stays within one area, so only a push can change the outcome.
                Some(Ok(step)) if step.push => self.update_outcome(),
                Some(Ok(_)) => {}
                Some(Err(_)) | None => break,
            }
        }
        let has_moved = self.game.moves() > before.0;
        self.gestures.extend(has_moved.then_some(before));
        has_moved
    }

    fn update_outcome(&mut self) {
        if self.game.is_won() {
            self.outcome = Some(Outcome::Won);
        } else if !self.is_lenient && self.game.status() == Status::Lost {
            self.outcome = Some(Outcome::Lost);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use sokoban_engine::Direction::{Down, Left, Right, Up};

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
    fn undo_and_redo_go_by_gesture_and_a_new_move_ends_the_redos() {
        let mut play = play("     \n PX  \n    O");
        let moves = |play: &Play| play.game().lurd().to_string();
        for gesture in [&[Right][..], &[Up, Right, Right, Down], &[Left]] {
            play.perform(gesture);
        }
        assert_eq!([2, 1, 0].map(|pushes| play.undos_to(pushes)), [0, 1, 3]);
        play.undo(usize::MAX);
        for action in [Action::Redo, Action::Redo] {
            play.apply(action);
        }
        assert_eq!(moves(&play), "Rurrd");
        for action in [Action::Move(Right), Action::Redo] {
            play.apply(action);
        }
        assert_eq!(moves(&play), "RurrdL");
        for action in [Action::Undo, Action::Move(Up), Action::Redo] {
            play.apply(action);
        }
        assert_eq!(moves(&play), "Rurrdu");
    }

    #[test]
    fn a_lenient_play_goes_on_when_no_push_is_left() {
        let mut play = Play::lenient(play("OPX ").game(), Duration::ZERO);
        play.perform(&[Right, Left]);
        play.pass_time(Duration::from_secs(1));
        assert_eq!(
            (play.outcome(), &*play.short_counters()),
            (None, "2m 1p 0:01")
        );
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
