//! What the mouse can point at.

use ratatui::layout::{Position, Rect};

use crate::app::Input;
use crate::look::Viewport;

/// The controls of one frame. Drawing collects them, so screens keep no geometry.
#[derive(Debug, Default)]
pub(crate) struct Targets {
    pub(super) controls: Vec<(Rect, Input)>,
    pub(super) board: Option<Viewport>,
}

impl Targets {
    /// What a click there means.
    pub(crate) fn at(&self, at: Position) -> Option<Input> {
        let control = self.controls.iter().rfind(|(area, _)| area.contains(at));
        let board = self.board.filter(|board| board.area.contains(at));
        let square = board.map(|board| Input::Square(board.square_at(at)));
        control.map(|(_, input)| input.clone()).or(square)
    }
}
