//! A position in a theme's tiles.

use std::collections::HashMap;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use sokoban_engine::{Direction, Game, Point, Tile};
use sokoban_play::Viewport;

use super::{Theme, tiles};

/// A reason for a square to stand out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Lit,
    Push(Direction),
    Reachable,
    Alarm,
    /// Two characters over the middle of the tile, which shows through a space.
    Sign([char; 2], Style),
}

/// A position with its marks.
#[derive(Debug)]
pub(crate) struct BoardView<'a> {
    pub(crate) game: &'a Game,
    interior: Vec<Point>,
    marks: HashMap<Point, Mark>,
}

impl<'a> BoardView<'a> {
    pub(crate) fn new(game: &'a Game) -> Self {
        Self {
            game,
            interior: game.level().interior(),
            marks: HashMap::new(),
        }
    }

    pub(crate) fn mark(&mut self, at: Point, mark: Mark) {
        self.marks.insert(at, mark);
    }

    /// Floor outside the walls is not part of the picture.
    fn tile(&self, at: Point) -> Option<Tile> {
        let is_shown =
            |tile: &Tile| *tile != Tile::Floor || self.interior.binary_search(&at).is_ok();
        self.game.tile(at).filter(is_shown)
    }

    pub(crate) fn draw(&self, buffer: &mut Buffer, viewport: Viewport, theme: &Theme) {
        let scale = viewport.cell.height;
        for (at, Position { x, y: top }) in viewport.cells() {
            let Some(tile) = self.tile(at) else { continue };
            for y in top..top + scale {
                let row = y - viewport.area.y;
                let mut picture = tiles::picture(tile, theme, scale, row);
                let mut style = tiles::style(tile, theme);
                let mut sign = [' '; 2];
                match self.marks.get(&at) {
                    Some(Mark::Lit) => style = theme.marked,
                    Some(Mark::Alarm) => style = theme.alarm,
                    Some(Mark::Reachable) if tile.has_player() => {}
                    Some(Mark::Reachable) => style = style.patch(theme.reachable),
                    Some(&Mark::Push(direction)) => {
                        (picture, style) = (tiles::arrow(direction, scale, row), theme.marked);
                    }
                    Some(&Mark::Sign(text, patch)) => {
                        style = style.patch(patch);
                        let is_middle = row % scale == (scale - 1) / 2;
                        sign = if is_middle { text } else { sign };
                    }
                    None => {}
                }
                for (x, symbol) in (x..).zip(picture.chars()) {
                    buffer[(x, y)].set_char(symbol).set_style(style);
                }
                for (x, symbol) in (x + scale - 1..).zip(sign).filter(|&(_, s)| s != ' ') {
                    buffer[(x, y)].set_char(symbol);
                }
            }
        }
    }

    /// Draws as much as fits of the position at a quarter of the smallest tiles' size.
    pub(crate) fn draw_miniature(&self, buffer: &mut Buffer, area: Rect, theme: &Theme) {
        let level = self.game.level();
        let per_row = if theme.is_plain { 1 } else { 2 };
        let width = area.width.min(level.width() as u16);
        let height = area.height.min((level.height() as u16).div_ceil(per_row));
        let left = area.x + (area.width - width) / 2;
        let top = area.y + (area.height - height) / 2;
        let colour = |tile: Option<Tile>| match tile {
            Some(Tile::Storage) => theme.storage.fg,
            Some(tile) => tiles::style(tile, theme).bg,
            None => theme.page.bg,
        };
        for Position { x, y } in Rect::new(0, 0, width, height).positions() {
            let tile = |down| self.tile(Point::new(x.into(), usize::from(y * per_row + down)));
            let cell = &mut buffer[(left + x, top + y)];
            if theme.is_plain {
                cell.set_char(tile(0).map_or(' ', Tile::symbol));
            } else {
                let mut halves = Style::new();
                (halves.fg, halves.bg) = (colour(tile(0)), colour(tile(1)));
                cell.set_char('▀').set_style(halves);
            }
        }
    }
}
