//! A position in the map's own characters, one column a cell.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use sokoban_console::styled;
use sokoban_engine::{Game, Point, Tile};

use crate::Viewport;

/// Draws the part of the position that has the player nearest to the middle of `area`. Without
/// `colour`, whatever covers a storage location is in reverse video.
pub(crate) fn draw(
    game: &Game,
    symbol: fn(Tile) -> char,
    colour: bool,
    area: Rect,
    buffer: &mut Buffer,
) {
    let (corner, cell) = (Point::default(), Size::new(1, 1));
    let viewport = Viewport { area, corner, cell }.following(game.player(), usize::MAX);
    for (at, position) in viewport.fitted_to(game.level()).cells() {
        if let (Some(tile), Some(cell)) = (game.tile(at), buffer.cell_mut(position)) {
            cell.set_char(symbol(tile)).set_style(match tile {
                _ if colour => tile_style(tile),
                _ if tile.is_covered_storage() => Style::new().reversed(),
                _ => Style::new(),
            });
        }
    }
}

/// The colour of a tile that is drawn as one character.
pub fn tile_style(tile: Tile) -> Style {
    let plain = Style::new();
    match tile {
        Tile::Box => plain.yellow().bold(),
        Tile::BoxOnStorage => plain.green().bold(),
        Tile::Player => plain.cyan().bold(),
        Tile::PlayerOnStorage => plain.magenta().bold(),
        Tile::Storage => plain.magenta(),
        Tile::Invalid(_) => plain.red().bold().reversed(),
        Tile::Floor | Tile::Wall => plain,
    }
}

/// A position as lines of text for the normal screen, with escape sequences if in `colour`.
pub fn board_text(game: &Game, colour: bool) -> String {
    let mut text = String::new();
    for row in game.position().draft().rows() {
        for &tile in row {
            match tile_style(tile) {
                style if colour && style != Style::new() => text += &styled(tile.to_xop(), style),
                _ => text.push(tile.to_xop()),
            }
        }
        text.push('\n');
    }
    text
}
