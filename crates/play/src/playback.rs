//! Watching a solution, forwards as pushes or backwards as pulls.

use std::time::Duration;

use sokoban_console::{Key, KeyCode};
use sokoban_engine::{Game, Level, Lurd, ReplayError, Step};

/// In moves a second.
const SPEEDS: [u32; 8] = [1, 2, 4, 8, 16, 32, 64, 256];

/// Moves that are shown one after the other. A *place* counts moves in the order of showing, which
/// is from the last move when it runs backwards.
#[derive(Clone, Debug)]
pub struct Playback {
    game: Game,
    end: Game,
    is_backwards: bool,
    is_playing: bool,
    /// An index into [`SPEEDS`].
    speed: usize,
    /// Time that has passed since the last move.
    waited: Duration,
}

impl Playback {
    /// Starts to play at about `speed` moves a second. The moves must be legal, and need not win.
    pub fn new(level: &Level, moves: &Lurd, speed: u32) -> Result<Self, ReplayError> {
        let mut end = Game::new(level);
        end.play(moves)?;
        Ok(Self {
            game: Game::new(level),
            end,
            is_backwards: false,
            is_playing: true,
            speed: SPEEDS
                .iter()
                .rposition(|&other| other <= speed)
                .unwrap_or(0),
            waited: Duration::ZERO,
        })
    }

    /// The position that is shown.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The position after the last move.
    pub fn end(&self) -> &Game {
        &self.end
    }

    /// Whether it pulls the boxes back.
    pub fn is_backwards(&self) -> bool {
        self.is_backwards
    }

    /// In moves a second.
    pub fn speed(&self) -> u32 {
        SPEEDS[self.speed]
    }

    /// The time between two moves, or `None` while it stands still.
    pub fn period(&self) -> Option<Duration> {
        self.is_playing
            .then(|| Duration::from_secs(1) / self.speed())
    }

    /// How many moves have been shown.
    pub fn place(&self) -> usize {
        self.mirrored(self.game.moves())
    }

    /// The move that follows a place: its index in the solution, and how it looks when shown.
    pub fn move_at(&self, place: usize) -> Option<(usize, Step)> {
        let last = self
            .end
            .moves()
            .checked_sub(1)
            .filter(|&last| place <= last)?;
        let index = if self.is_backwards {
            last - place
        } else {
            place
        };
        let mut step = self.end.history()[index];
        if self.is_backwards {
            step.direction = step.direction.opposite();
        }
        Some((index, step))
    }

    /// Plays on from a place.
    pub fn play_from(&mut self, place: usize) {
        self.stop_at(place);
        (self.is_playing, self.waited) = (true, Duration::ZERO);
    }

    /// Goes to a place, and stands still there.
    pub fn stop_at(&mut self, place: usize) {
        let moves = self.mirrored(place.min(self.end.moves()));
        while self.game.moves() > moves {
            self.game.undo();
        }
        for step in &self.end.history()[self.game.moves()..moves] {
            // `new` has found every move legal.
            let _ = self.game.step(step.direction);
        }
        self.is_playing = false;
    }

    /// Plays on from this position in the other direction.
    pub fn reverse(&mut self) {
        self.is_backwards ^= true;
        self.resume();
    }

    /// Shows the moves that are due.
    pub fn pass_time(&mut self, time: Duration) {
        let Some(period) = self.period() else { return };
        let mut place = self.place();
        self.waited += time;
        while self.waited >= period {
            self.waited -= period;
            place += 1;
        }
        self.stop_at(place);
        self.is_playing = place < self.end.moves();
    }

    /// Pauses, steps, jumps or changes the speed. False if the key does none of these.
    pub fn press(&mut self, key: Key) -> bool {
        let (place, end) = (self.place(), self.end.moves());
        let follows_push = |&at: &usize| self.move_at(at - 1).is_some_and(|(_, step)| step.push);
        match key.code {
            KeyCode::Char(' ') if self.is_playing => self.stop_at(place),
            KeyCode::Char(' ') => self.resume(),
            KeyCode::Left => self.stop_at(place.saturating_sub(1)),
            KeyCode::Right => self.stop_at(place + 1),
            KeyCode::Home => self.stop_at(0),
            KeyCode::End => self.stop_at(end),
            KeyCode::Char('[') | KeyCode::PageUp => {
                self.stop_at((1..place).rfind(follows_push).unwrap_or(0));
            }
            KeyCode::Char(']') | KeyCode::PageDown => {
                self.stop_at((place + 1..=end).find(follows_push).unwrap_or(end));
            }
            KeyCode::Char('+' | '=') | KeyCode::Up => {
                self.speed = (self.speed + 1).min(SPEEDS.len() - 1);
            }
            KeyCode::Char('-') | KeyCode::Down => self.speed = self.speed.saturating_sub(1),
            _ => return false,
        }
        true
    }

    /// Plays on, or from the start if every move has been shown.
    fn resume(&mut self) {
        let place = Some(self.place()).filter(|&place| place < self.end.moves());
        self.play_from(place.unwrap_or(0));
    }

    /// Turns a number of moves made into a place, and a place into a number of moves made.
    fn mirrored(&self, count: usize) -> usize {
        match self.is_backwards {
            true => self.end.moves() - count,
            false => count,
        }
    }
}
