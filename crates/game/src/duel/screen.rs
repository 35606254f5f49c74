//! The screen of a duel: it gives input and time to a [`Series`], and has it drawn.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use sokoban_console::Key;
use sokoban_duel::{Ending, Move, Seat};

use super::series::Series;
use super::table::Table;
use super::{view, wording};
use crate::app::{Context, Go, Input, Screen};
use crate::settings::Command;
use crate::ui::{Canvas, Menu};

/// Keys still held from the last move must not dismiss the result.
const RESULT_PAUSE: Duration = Duration::from_millis(700);

pub(super) struct DuelScreen {
    pub(super) series: Series,
    /// How the last duel ended and that in words, for whoever opened the screen.
    pub(super) report: Report,
    /// Whether the last frame had no room for the boards.
    is_hidden: bool,
}

type Report = Rc<RefCell<Option<anyhow::Result<(Ending, String)>>>>;

impl DuelScreen {
    pub(super) fn new(series: Series) -> Self {
        Self {
            series,
            report: Report::default(),
            is_hidden: false,
        }
    }

    fn report_ending(&mut self) {
        if let Some(ending) = self.series.ending.take() {
            let words = wording::result(&self.series, ending);
            self.report.replace(Some(Ok((ending, words))));
        }
    }

    fn give_up(&mut self) -> Go {
        match (&self.series.table, self.series.own_seat()) {
            (Table::Local(_), None) => Go::Back,
            (_, seat) => {
                self.series.play(seat.unwrap_or(Seat::Left), Move::Resign);
                if self.series.phase.is_none() {
                    Go::Back
                } else {
                    Go::Stay
                }
            }
        }
    }

    fn confirm_leaving(&self) -> Menu {
        let (title, verb) = match self.series.own_seat() {
            Some(_) => ("Resign?", "Resign"),
            None => ("Leave the duel?", "Leave"),
        };
        let clock = match self.series.table {
            Table::Local(_) => "The clock is stopped.",
            Table::Remote(_) => "The clock is running.",
        };
        Menu::new(title)
            .text(clock)
            .item("Play on", |_| Ok(Go::Back))
            .item(verb, |_| {
                Ok(Go::back_then(Go::Send(Input::Command(Command::Quit))))
            })
    }

    fn respond(&mut self, input: Input, cx: &mut Context) -> Go {
        if !matches!(input, Input::Tick(_) | Input::Hover(_) | Input::Ready) {
            self.series.refusal = None;
        }
        match input {
            Input::Tick(time) => {
                self.series.time_in_phase += time;
                if let Table::Local(duel) = &mut self.series.table
                    && !self.is_hidden
                {
                    duel.pass_time(time);
                    self.series.run_computers(time);
                }
            }
            Input::Key(Key::ENTER)
                if self.series.is_over() && self.series.time_in_phase >= RESULT_PAUSE =>
            {
                self.series.rematch()
            }
            _ if self.series.is_over() => return Go::Pass,
            Input::Command(Command::Quit) => return self.give_up(),
            _ if self.series.phase.is_some()
                && !self.is_hidden
                && self.series.steer(&input, cx) => {}
            Input::Key(key) if key == Key::ESC || cx.keys.command(key) == Some(Command::Quit) => {
                return match self.series.phase {
                    Some(_) => Go::push(self.confirm_leaving()),
                    None => self.give_up(),
                };
            }
            _ => {}
        }
        Go::Stay
    }
}

impl Screen for DuelScreen {
    fn update(&mut self, input: Input, cx: &mut Context) -> anyhow::Result<Go> {
        if let Input::Drawn(geometry) = input {
            self.is_hidden = geometry.board.is_none();
            return Ok(Go::Stay);
        }
        if let Some(error) = self.series.failure.take() {
            let dialog = Go::error(&error);
            self.report.replace(Some(Err(error)));
            return Ok(Go::back_then(dialog));
        }
        let go = self.respond(input, cx);
        self.series.follow_phase(cx);
        self.report_ending();
        Ok(go)
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        view::draw(&self.series, canvas, cx);
    }

    fn is_animating(&self) -> bool {
        !self.series.is_over()
    }

    fn receive(&mut self, cx: &mut Context) {
        self.series.receive(cx);
        self.report_ending();
    }

    fn keep_time(&mut self, _: &mut Context) {
        self.series.run_remote_computer();
    }
}
