//! Boards that are only looked at: a level in the list, and the two ways of a short cut.

use ratatui::Frame;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use sokoban_engine::{Draft, Point, Tile, count};
use sokoban_play::{Viewport, tile_style};

use super::board::symbols;
use crate::editor::{Comparison, Editor};

/// Draws a whole level at the top left of `area`, and gives the rows that it took. One that does
/// not fit is shown as a plan of its walls, two rows to a line.
pub(super) fn level(editor: &Editor, draft: &Draft, frame: &mut Frame, area: Rect) -> u16 {
    let (columns, rows) = (
        usize::from(area.width.max(1)),
        usize::from(area.height.max(1)),
    );
    let fits = draft.width() <= columns && draft.height() <= rows;
    let scale = draft
        .width()
        .div_ceil(columns)
        .max(draft.height().div_ceil(2 * rows));
    let symbol = symbols(editor);
    let is_wall = |x, y| draft.tile(Point::new(x * scale, y * scale)) == Some(Tile::Wall);
    for position in area.positions() {
        let (x, y) = (
            usize::from(position.x - area.x),
            usize::from(position.y - area.y),
        );
        let (character, style) = match draft.tile(Point::new(x, y)) {
            Some(tile) if fits => (symbol(tile), tile_style(tile)),
            None if fits => continue,
            _ => {
                let halves =
                    usize::from(is_wall(x, 2 * y)) + 2 * usize::from(is_wall(x, 2 * y + 1));
                ([' ', '▀', '▄', '█'][halves], Style::new())
            }
        };
        frame.buffer_mut()[position]
            .set_char(character)
            .set_style(style);
    }
    let height = if fits {
        draft.height()
    } else {
        draft.height().div_ceil(2 * scale)
    };
    height.min(area.height.into()) as u16
}

pub(super) fn comparison(editor: &Editor, comparison: &Comparison, frame: &mut Frame, area: Rect) {
    let cut = &comparison.cut;
    let heading = format!(
        " The short cut saves {}. The two ways part at push {}.",
        count(cut.saved_pushes(), "push", "pushes"),
        cut.shared_pushes + 1
    );
    frame.render_widget(Line::from(heading), area);
    let (symbol, half) = (symbols(editor), area.width / 2);
    for ((way, name), side) in comparison.ways.iter().zip(["yours", "shorter"]).zip(0..) {
        let game = way.game();
        let column = |top| {
            Rect::new(1 + side * half, area.y + top, half - 1, area.height).intersection(area)
        };
        let [made, all] = [game, way.end()].map(|game| cut.shared_pushes + game.pushes());
        frame.render_widget(format!("{name}: push {made} of {all}").bold(), column(2));
        let viewport = Viewport {
            area: column(3),
            corner: Point::default(),
            cell: Size::new(1, 1),
        };
        let viewport = viewport.following(game.player(), usize::MAX);
        for (at, Position { x, y }) in viewport.fitted_to(game.level()).cells() {
            if let Some(tile) = game.tile(at) {
                let cell = &mut frame.buffer_mut()[(x, y)];
                cell.set_char(symbol(tile)).set_style(tile_style(tile));
            }
        }
    }
}
