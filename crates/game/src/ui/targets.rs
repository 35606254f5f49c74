//! What the mouse can point at.

use ratatui::layout::{Position, Rect};

use crate::app::{Geometry, Input};

/// What drawing a frame gives besides the picture: where its controls and scrolling parts are.
#[derive(Debug, Default)]
pub(crate) struct Targets {
    pub(super) controls: Vec<(Rect, Input)>,
    pub(crate) geometry: Geometry,
}

impl Targets {
    /// What a click there means.
    pub(crate) fn at(&self, at: Position) -> Option<Input> {
        let control = self.controls.iter().rfind(|(area, _)| area.contains(at));
        let board = self.geometry.board.filter(|board| board.area.contains(at));
        let square = board.map(|board| Input::Square(board.cell_at(at)));
        control.map(|(_, input)| input.clone()).or(square)
    }
}
