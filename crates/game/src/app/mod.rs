//! The full game: a stack of screens over one shared [`Context`].

mod context;
mod run;
mod screen;

use ratatui::buffer::Buffer;
use ratatui::layout::Size;
use ratatui::widgets::Widget;
use sokoban_console::{Enlarge, Key, KeyCode, Mouse, MouseAction, MouseButton};

pub(crate) use context::Context;
pub(crate) use run::run;
pub(crate) use screen::{Geometry, Go, Input, Screen};

use crate::library::Puzzle;
use crate::settings::Command;
use crate::ui::{Canvas, Menu, Targets};

const SMALLEST: Size = Size::new(20, 8);

/// The screens and their state. It touches no terminal.
pub(crate) struct App {
    pub(crate) cx: Context,
    stack: Vec<Box<dyn Screen>>,
    /// Those of the last frame, or `None` if the terminal was too small for any screen.
    targets: Option<Targets>,
    edit_request: Option<Option<Box<Puzzle>>>,
}

impl App {
    /// The last of `stack` is on top.
    pub(crate) fn new(cx: Context, stack: Vec<Box<dyn Screen>>) -> Self {
        let mut app = Self {
            cx,
            stack,
            targets: Some(Targets::default()),
            edit_request: None,
        };
        app.go(Go::Stay);
        app
    }

    pub(crate) fn is_over(&self) -> bool {
        self.stack.is_empty()
    }

    fn is_animating(&self) -> bool {
        self.stack.last().is_some_and(|top| top.is_animating())
    }

    pub(crate) fn handle(&mut self, input: Input) {
        if let Input::Tick(time) = input {
            self.cx.pass_time(time);
        }
        for screen in &mut self.stack {
            match input {
                Input::Tick(_) => screen.keep_time(&mut self.cx),
                Input::Ready => screen.receive(&mut self.cx),
                _ => {}
            }
        }
        let go = match input {
            Input::Key(key) if key == Key::control('c') => Go::Quit,
            // A screen that cannot be seen gets no moves, and no ticks to run its clock by.
            _ if self.targets.is_none() && input != Input::Ready => self.by_default(&input),
            _ => self.offer(input),
        };
        self.go(go);
    }

    pub(crate) fn handle_mouse(&mut self, mouse: Mouse) {
        let under = self.targets.as_ref().and_then(|all| all.at(mouse.at));
        let input = match (mouse.action, under) {
            (MouseAction::Down(MouseButton::Left), Some(input)) => input,
            (MouseAction::Down(MouseButton::Right), _) => Input::Key(KeyCode::Esc.into()),
            (MouseAction::Moved, Some(Input::Click(item))) => Input::Hover(item),
            (MouseAction::ScrollUp, _) => Input::Scroll(-1),
            (MouseAction::ScrollDown, _) => Input::Scroll(1),
            _ => return,
        };
        self.handle(input);
    }

    fn offer(&mut self, input: Input) -> Go {
        let Some(top) = self.stack.last_mut() else {
            return Go::Stay;
        };
        match top.update(input.clone(), &mut self.cx) {
            Ok(Go::Pass) => self.by_default(&input),
            Ok(go) => go,
            Err(error) => Go::error(&error),
        }
    }

    fn by_default(&self, input: &Input) -> Go {
        match *input {
            Input::Key(key) if key.code == KeyCode::Esc => Go::Back,
            Input::Key(key) if self.cx.keys.command(key) == Some(Command::Quit) => Go::Quit,
            _ => Go::Stay,
        }
    }

    fn go(&mut self, go: Go) {
        self.navigate(go);
        // Problems left when the game ends are printed on the normal screen.
        if !self.is_over() {
            for problem in self.cx.take_problems() {
                self.stack.push(Box::new(Menu::error(&problem)));
            }
        }
    }

    fn navigate(&mut self, go: Go) {
        match go {
            Go::Stay | Go::Pass => {}
            Go::Push(mut screen) => {
                // Its work may have ended before it was on the stack to be told.
                screen.receive(&mut self.cx);
                self.stack.push(screen);
            }
            Go::Replace(screen) => {
                self.pop();
                self.navigate(Go::Push(screen));
            }
            Go::Back => {
                self.pop();
                self.navigate(Go::Send(Input::Resumed));
            }
            Go::Both(both) => {
                self.navigate(both.0);
                self.navigate(both.1);
            }
            Go::Send(input) => {
                let next = self.offer(input);
                self.navigate(next);
            }
            Go::Edit(puzzle) => self.edit_request = Some(puzzle),
            Go::Quit => self.quit(),
        }
    }

    fn pop(&mut self) {
        if let Some(mut screen) = self.stack.pop() {
            screen.leave(&mut self.cx);
        }
    }

    /// Closes every screen, and saves the progress.
    pub(crate) fn quit(&mut self) {
        while !self.is_over() {
            self.pop();
        }
        self.cx.flush_progress();
    }

    pub(crate) fn draw(&self, buffer: &mut Buffer) -> Option<Targets> {
        if let Some(message) = Enlarge::unless_fits(SMALLEST, buffer.area.as_size()) {
            message.render(buffer.area, buffer);
            return None;
        }
        let mut canvas = Canvas::new(buffer, &self.cx.settings, self.cx.theme());
        let page = self.stack.iter().rposition(|screen| !screen.is_dialog());
        if let Some(page) = page {
            self.stack[page].draw(&mut canvas, &self.cx);
        }
        if let Some(dialog) = self.stack.last().filter(|top| top.is_dialog()) {
            dialog.draw(&mut canvas, &self.cx);
        }
        if let Some(notice) = self.cx.notice() {
            canvas.notice(notice);
        }
        Some(canvas.finish())
    }

    /// Takes note of what [`App::draw`] has put where, for the mouse and for scrolling.
    pub(crate) fn drawn(&mut self, targets: Option<Targets>) {
        let geometry = targets.as_ref().map(|targets| targets.geometry.clone());
        self.targets = targets;
        self.handle(Input::Drawn(geometry.unwrap_or_default()));
    }
}
