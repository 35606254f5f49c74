//! How far a screen's board is scrolled.

use ratatui::layout::{Rect, Size};
use sokoban_engine::{Game, Point};
use sokoban_play::Viewport;

use crate::app::Geometry;

/// How many squares stay in sight ahead of the player.
const MARGIN: usize = 4;

/// Follows the player over a map that does not fit, and stands still until an edge comes near.
#[derive(Debug, Default)]
pub(crate) struct Camera {
    corner: Point,
    /// Where the player stood when the view was scrolled by hand. It follows again once they move.
    panned_at: Option<Point>,
}

impl Camera {
    pub(crate) fn pan(&mut self, game: &Game, right: isize, down: isize) {
        self.corner.x = self.corner.x.saturating_add_signed(right);
        self.corner.y = self.corner.y.saturating_add_signed(down);
        self.panned_at = Some(game.player());
    }

    /// Makes the next frame scroll on from the one that showed `game`.
    pub(crate) fn remember(&mut self, geometry: &Geometry, game: &Game) {
        self.corner = geometry.board.map_or(self.corner, |board| board.corner);
        self.panned_at.take_if(|at| *at != game.player());
    }

    /// Centres the map in `area`, at the largest scale up to `largest` at which all of it fits.
    pub(crate) fn viewport(&self, game: &Game, area: Rect, largest: u16) -> Viewport {
        let (width, height) = (game.level().width() as u16, game.level().height() as u16);
        let scale = (area.width / 2 / width)
            .min(area.height / height)
            .clamp(1, largest);
        let (corner, cell) = (self.corner, Size::new(2 * scale, scale));
        let mut viewport = Viewport { area, corner, cell };
        if self.panned_at != Some(game.player()) {
            viewport = viewport.following(game.player(), MARGIN);
        }
        viewport.fitted_to(game.level())
    }
}
