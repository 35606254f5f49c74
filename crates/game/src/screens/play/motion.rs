//! Animation. Moves take effect at once and this shows them afterwards, so it never delays a key.

use std::time::Duration;

use sokoban_engine::{Game, Point};

const STEP_TIME: Duration = Duration::from_millis(35);
/// Longer gestures are shown faster.
const LONGEST_GESTURE: Duration = Duration::from_millis(700);
const BLINK: Duration = Duration::from_millis(150);
/// In blinks: lit, dark, lit, dark.
const CELEBRATION: u32 = 4;

#[derive(Debug)]
pub(super) struct Motion {
    shown: Game,
    behind: usize,
    step_time: Duration,
    /// Time not yet spent on a step.
    spare: Duration,
    /// Boxes that blink once the moves are shown, and for how long still.
    blinking: Vec<Point>,
    blink_left: Duration,
}

impl Motion {
    pub(super) fn new(game: &Game) -> Self {
        Self {
            shown: game.clone(),
            behind: 0,
            step_time: STEP_TIME,
            spare: Duration::ZERO,
            blinking: Vec::new(),
            blink_left: Duration::ZERO,
        }
    }

    /// The position to draw.
    pub(super) fn shown(&self) -> &Game {
        &self.shown
    }

    pub(super) fn is_moving(&self) -> bool {
        self.behind > 0 || !self.blink_left.is_zero()
    }

    /// The boxes that are lit at this moment.
    pub(super) fn lit(&self) -> &[Point] {
        let blinks_left = self.blink_left.as_millis().div_ceil(BLINK.as_millis());
        let is_lit = self.behind == 0 && blinks_left > 0 && blinks_left.is_multiple_of(2);
        if is_lit { &self.blinking } else { &[] }
    }

    /// Shows the way from `before` to `game`.
    pub(super) fn follow(&mut self, before: Game, game: &Game, animate: bool) {
        *self = Self::new(game);
        let moves = game.moves().saturating_sub(before.moves());
        let Some(last) = game.history().last().filter(|_| animate && moves > 0) else {
            return;
        };
        let pushed = game.player().step(last.direction).filter(|_| last.push);
        if game.is_won() {
            (self.blinking, self.blink_left) = (game.boxes(), CELEBRATION * BLINK);
        } else if let Some(stored) = pushed.filter(|&at| game.level().is_storage(at)) {
            (self.blinking, self.blink_left) = (vec![stored], 2 * BLINK);
        }
        self.step_time = STEP_TIME.min(LONGEST_GESTURE / moves as u32);
        (self.shown, self.behind) = (before, moves);
        self.step(game);
    }

    pub(super) fn pass_time(&mut self, time: Duration, game: &Game) {
        if self.behind == 0 {
            self.blink_left = self.blink_left.saturating_sub(time.min(BLINK / 3));
            return;
        }
        self.spare += time.min(2 * STEP_TIME);
        while self.behind > 0 && self.spare >= self.step_time {
            self.spare -= self.step_time;
            self.step(game);
        }
    }

    fn step(&mut self, game: &Game) {
        let _ = self
            .shown
            .step(game.history()[self.shown.moves()].direction);
        self.behind -= 1;
    }
}
