//! What a screen is given, and what it may ask for.

use std::ops::Range;
use std::time::Duration;

use sokoban_console::Key;
use sokoban_engine::Point;
use sokoban_play::Viewport;

use super::Context;
use crate::library::Puzzle;
use crate::settings::Command;
use crate::ui::{Canvas, Menu};

/// One page or dialog of the game.
pub(crate) trait Screen {
    /// Acts on input while on top of the stack. An error is shown in a dialog over this screen.
    fn update(&mut self, input: Input, cx: &mut Context) -> anyhow::Result<Go>;

    fn draw(&self, canvas: &mut Canvas, cx: &Context);

    /// Whether the page below stays in sight.
    fn is_dialog(&self) -> bool {
        false
    }

    /// Whether ticks should come fast enough for motion.
    fn is_animating(&self) -> bool {
        false
    }

    /// Takes the results of background work. Called on [`Input::Ready`], even under other screens.
    fn receive(&mut self, _cx: &mut Context) {}

    /// Called on [`Input::Tick`], even under other screens.
    fn keep_time(&mut self, _cx: &mut Context) {}

    /// The screen is closing, perhaps with the whole program.
    fn leave(&mut self, _cx: &mut Context) {}
}

/// Something that happened, with the mouse already resolved to what it points at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Key(Key),
    Paste(String),
    /// The mouse moved over the item with this number.
    Hover(usize),
    /// The item with this number was clicked.
    Click(usize),
    /// A square of the board was clicked.
    Square(Point),
    /// The wheel turned: -1 is up.
    Scroll(isize),
    /// This much time has passed.
    Tick(Duration),
    /// Some background work has a result.
    Ready,
    /// The screen above has closed.
    Resumed,
    /// A command chosen in a dialog, to be run as if its key was pressed.
    Command(Command),
    /// A frame has been drawn with this screen on top.
    Drawn(Geometry),
}

/// What the scrolling parts of the top screen showed in a frame. Drawing changes no state, so this
/// is how a screen learns where to scroll on from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Geometry {
    /// `None` if the screen has no board, or no room for it.
    pub(crate) board: Option<Viewport>,
    /// The rows of its list that there was room for.
    pub(crate) rows: Range<usize>,
    /// The first line shown of a dialog's text.
    pub(crate) first_line: usize,
}

/// Where to go after an input.
pub(crate) enum Go {
    Stay,
    /// The input meant nothing here: Esc goes back, and the quit key quits.
    Pass,
    Push(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    Back,
    /// One after the other.
    Both(Box<(Go, Go)>),
    /// Gives an input to the top screen.
    Send(Input),
    /// Lends the terminal to the editor, with a copy of a puzzle or else a blank map.
    Edit(Option<Box<Puzzle>>),
    Quit,
}

impl Go {
    pub(crate) fn push(screen: impl Screen + 'static) -> Self {
        Self::Push(Box::new(screen))
    }

    pub(crate) fn replace(screen: impl Screen + 'static) -> Self {
        Self::Replace(Box::new(screen))
    }

    pub(crate) fn back_then(next: Self) -> Self {
        Self::Back.and(next)
    }

    pub(crate) fn and(self, next: Self) -> Self {
        Self::Both(Box::new((self, next)))
    }

    pub(crate) fn error(error: &anyhow::Error) -> Self {
        Self::push(Menu::error(error))
    }
}
