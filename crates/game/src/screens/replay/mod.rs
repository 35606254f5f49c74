//! The screen that shows a solution, with its wasted moves marked.

pub(super) mod choices;
mod view;

use anyhow::Context as _;
use sokoban_console::{Key, KeyCode};
use sokoban_engine::{Game, Lurd, Step};
use sokoban_play::Playback;

use crate::app::{Context, Go, Input, Screen};
use crate::assist::{Waste, find_waste};
use crate::library::{Credit, Puzzle};
use crate::look::Camera;
use crate::settings::Command;
use crate::ui::Canvas;

/// In moves a second.
const FIRST_SPEED: u32 = 4;

pub(crate) struct Replay {
    title: String,
    credit: Credit,
    playback: Playback,
    /// For each move of the solution.
    waste: Vec<Option<Waste>>,
    wasted: usize,
    camera: Camera,
}

impl Replay {
    /// The moves must be legal, and need not win.
    pub(crate) fn new(puzzle: &Puzzle, whose: &str, moves: &Lurd) -> anyhow::Result<Self> {
        let playback = Playback::new(&puzzle.level, moves, FIRST_SPEED)
            .context("the solution does not fit the map")?;
        let (waste, wasted) = find_waste(&puzzle.level, playback.end().history());
        Ok(Self {
            title: format!("{}: {whose}", puzzle.title),
            credit: puzzle.credit.clone(),
            playback,
            waste,
            wasted,
            camera: Camera::default(),
        })
    }

    /// Starts from the last position and pulls the boxes back.
    pub(crate) fn backwards(mut self) -> Self {
        self.playback.reverse();
        self
    }

    /// The last position, and how many of the moves could be saved.
    pub(crate) fn result(&self) -> (Game, usize) {
        (self.playback.end().clone(), self.wasted)
    }

    fn move_at(&self, place: usize) -> Option<(Step, Option<Waste>)> {
        let (index, step) = self.playback.move_at(place)?;
        Some((step, self.waste[index]))
    }

    fn press(&mut self, key: Key, command: Option<Command>) -> Go {
        // The keys that the player has chosen for play stand for the playback's own.
        let stands_for = match (key.code, command) {
            (KeyCode::Enter, _) | (_, Some(Command::Pause)) => KeyCode::Char(' '),
            (_, Some(Command::Left)) => KeyCode::Left,
            (_, Some(Command::Up)) => KeyCode::Up,
            (_, Some(Command::Right)) => KeyCode::Right,
            (_, Some(Command::Down)) => KeyCode::Down,
            (code, _) => code,
        };
        if key.code == KeyCode::Char('b') {
            self.playback.reverse();
        } else if !self.playback.press(stands_for.into()) {
            return Go::Pass;
        }
        Go::Stay
    }
}

impl Screen for Replay {
    fn update(&mut self, input: Input, cx: &mut Context) -> anyhow::Result<Go> {
        let playback = &mut self.playback;
        match input {
            Input::Key(key) => return Ok(self.press(key, cx.keys.command(key))),
            Input::Tick(time) => playback.pass_time(time),
            Input::Click(place) => playback.stop_at(place),
            Input::Scroll(by) => playback.stop_at(playback.place().saturating_add_signed(by)),
            Input::Drawn(geometry) => self.camera.remember(&geometry, playback.game()),
            _ => {}
        }
        Ok(Go::Stay)
    }

    fn draw(&self, canvas: &mut Canvas, _: &Context) {
        view::draw(self, canvas);
    }

    fn is_animating(&self) -> bool {
        self.playback.period().is_some()
    }
}
