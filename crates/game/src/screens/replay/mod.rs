//! Watching moves, forwards as pushes or backwards as pulls.

mod view;

use std::time::Duration;

use anyhow::Context as _;
use sokoban_engine::{Game, Lurd, Step};
use sokoban_terminal::{Key, KeyCode};

use crate::app::{Context, Go, Input, Screen};
use crate::assist::{Waste, find_waste};
use crate::library::{Credit, Puzzle};
use crate::look::Camera;
use crate::settings::Command;
use crate::ui::Canvas;

/// In moves a second.
const SPEEDS: [u32; 8] = [1, 2, 4, 8, 16, 32, 64, 256];
const FIRST_SPEED: usize = 2;

pub(crate) struct Replay {
    title: String,
    credit: Credit,
    game: Game,
    steps: Vec<Step>,
    pushes: usize,
    waste: Vec<Option<Waste>>,
    wasted: usize,
    wins: bool,
    is_backwards: bool,
    is_playing: bool,
    speed: usize,
    /// Time not yet spent on a move.
    spare: Duration,
    camera: Camera,
}

impl Replay {
    /// The moves must be legal, and need not win.
    pub(crate) fn new(puzzle: &Puzzle, whose: &str, moves: &Lurd) -> anyhow::Result<Self> {
        let mut end = Game::new(&puzzle.level);
        end.play(moves)
            .context("the solution does not fit the map")?;
        let (waste, wasted) = find_waste(&puzzle.level, end.history());
        Ok(Self {
            title: format!("{}: {whose}", puzzle.title),
            credit: puzzle.credit.clone(),
            game: Game::new(&puzzle.level),
            steps: end.history().to_vec(),
            pushes: end.pushes(),
            waste,
            wasted,
            wins: end.is_won(),
            is_backwards: false,
            is_playing: true,
            speed: FIRST_SPEED,
            spare: Duration::ZERO,
            camera: Camera::default(),
        })
    }

    /// Starts from the last position and pulls the boxes back.
    pub(crate) fn backwards(mut self) -> Self {
        self.is_backwards = true;
        self.seek(0);
        self
    }

    /// How many of the moves could be saved.
    pub(crate) fn wasted(&self) -> usize {
        self.wasted
    }

    /// How many moves have been shown, in the direction of play.
    fn shown(&self) -> usize {
        self.mirrored(self.game.moves())
    }

    fn mirrored(&self, moves: usize) -> usize {
        if self.is_backwards {
            self.steps.len() - moves
        } else {
            moves
        }
    }

    /// The move shown at a place in time from 0, as it looks in the direction of play.
    fn move_at(&self, place: usize) -> Option<(Step, Option<Waste>)> {
        let last = self
            .steps
            .len()
            .checked_sub(1)
            .filter(|&last| place <= last)?;
        let index = if self.is_backwards {
            last - place
        } else {
            place
        };
        let mut step = self.steps[index];
        if self.is_backwards {
            step.direction = step.direction.opposite();
        }
        Some((step, self.waste[index]))
    }

    fn seek(&mut self, shown: usize) {
        let moves = self.mirrored(shown.min(self.steps.len()));
        while self.game.moves() > moves {
            self.game.undo();
        }
        for step in &self.steps[self.game.moves()..moves] {
            let _ = self.game.step(step.direction);
        }
    }

    fn tick(&mut self, time: Duration) {
        let (period, mut shown) = (Duration::from_secs(1) / SPEEDS[self.speed], self.shown());
        self.spare += time;
        while self.spare >= period {
            self.spare -= period;
            shown += 1;
        }
        self.seek(shown);
        self.is_playing = self.shown() < self.steps.len();
    }

    fn toggle(&mut self, play: bool) {
        (self.is_playing, self.spare) = (play, Duration::ZERO);
        if play && self.shown() == self.steps.len() {
            self.seek(0);
        }
    }

    /// Where a key goes to, if it is one that goes somewhere.
    fn destination(&self, key: Key, command: Option<Command>) -> Option<usize> {
        let (shown, end) = (self.shown(), self.steps.len());
        let follows_push =
            |&place: &usize| self.move_at(place - 1).is_some_and(|(step, _)| step.push);
        Some(match (key.code, command) {
            (KeyCode::Char('[') | KeyCode::PageUp, _) => {
                (1..shown).rfind(follows_push).unwrap_or(0)
            }
            (KeyCode::Char(']') | KeyCode::PageDown, _) => {
                (shown + 1..=end).find(follows_push).unwrap_or(end)
            }
            (KeyCode::Home, _) => 0,
            (KeyCode::End, _) => end,
            (KeyCode::Left, _) | (_, Some(Command::Left)) => shown.saturating_sub(1),
            (KeyCode::Right, _) | (_, Some(Command::Right)) => shown + 1,
            _ => return None,
        })
    }

    fn press(&mut self, key: Key, command: Option<Command>) -> Go {
        match (key.code, command) {
            (KeyCode::Char(' ') | KeyCode::Enter, _) | (_, Some(Command::Pause)) => {
                self.toggle(!self.is_playing)
            }
            (KeyCode::Char('b'), _) => {
                self.is_backwards ^= true;
                self.toggle(true);
            }
            (KeyCode::Char('+' | '='), _) | (_, Some(Command::Up)) => {
                self.speed = (self.speed + 1).min(SPEEDS.len() - 1);
            }
            (KeyCode::Char('-'), _) | (_, Some(Command::Down)) => {
                self.speed = self.speed.saturating_sub(1)
            }
            _ => match self.destination(key, command) {
                Some(shown) => self.stop_at(shown),
                None => return Go::Pass,
            },
        }
        Go::Stay
    }

    fn stop_at(&mut self, shown: usize) {
        self.seek(shown);
        self.is_playing = false;
    }
}

impl Screen for Replay {
    fn update(&mut self, input: Input, cx: &mut Context) -> anyhow::Result<Go> {
        match input {
            Input::Key(key) => return Ok(self.press(key, cx.keys.command(key))),
            Input::Tick(time) if self.is_playing => self.tick(time),
            Input::Click(shown) => self.stop_at(shown),
            Input::Scroll(by) => self.stop_at(self.shown().saturating_add_signed(by)),
            _ => {}
        }
        Ok(Go::Stay)
    }

    fn draw(&self, canvas: &mut Canvas, _: &Context) {
        view::draw(self, canvas);
    }

    fn is_animating(&self) -> bool {
        self.is_playing
    }
}
