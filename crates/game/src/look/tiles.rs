//! The picture of each tile, two columns wide for every row so that it is square.

use ratatui::style::Style;
use sokoban_engine::{Direction, Tile};

use super::Theme;

pub(crate) const LARGEST_SCALE: u16 = 3;

/// The rows of a picture at scales 1, 2 and 3.
type Picture = [&'static [&'static str]; LARGEST_SCALE as usize];

const FLOOR: Picture = [&["  "], &["    "; 2], &["      "; 3]];
/// Two courses of bricks, which alternate down the screen.
const WALL: Picture = [&["▁▁"; 2], &["─┬─┴", "─┴─┬"], &["─┬──┴─", "─┴──┬─"]];
const STORAGE: Picture = [&["()"], &[" ▄▄ ", " ▀▀ "], &["      ", "  ██  ", "      "]];
const BOX: Picture = [&["[]"], &["┌──┐", "└──┘"], &["┌────┐", "│ ╳╳ │", "└────┘"]];
const STORED: Picture = [&["()"], &["╔══╗", "╚══╝"], &["╔════╗", "║ () ║", "╚════╝"]];
const PLAYER: Picture = [&["••"], &[" •• ", " ╰╯ "], &["      ", " •  • ", " ╰──╯ "]];

/// The part of a tile's picture on this row of the board.
pub(super) fn picture(tile: Tile, theme: &Theme, scale: u16, row: u16) -> &'static str {
    let (picture, plain) = match tile {
        Tile::Floor | Tile::Invalid(_) => (FLOOR, "  "),
        Tile::Wall => (WALL, "##"),
        Tile::Storage => (STORAGE, ".."),
        Tile::Box => (BOX, "[]"),
        Tile::BoxOnStorage => (STORED, "**"),
        Tile::Player => (PLAYER, "@@"),
        Tile::PlayerOnStorage => (PLAYER, "@."),
    };
    match theme.is_plain {
        true => plain,
        false => row_of(picture, scale, row),
    }
}

/// One row of a box that is to be pushed that way.
pub(super) fn arrow(direction: Direction, scale: u16, row: u16) -> &'static str {
    let picture: Picture = match direction {
        Direction::Left => [&["←←"], &[" ←← "; 2], &[" ←←←← "; 3]],
        Direction::Up => [&["↑↑"], &[" ↑↑ "; 2], &[" ↑↑↑↑ "; 3]],
        Direction::Right => [&["→→"], &[" →→ "; 2], &[" →→→→ "; 3]],
        Direction::Down => [&["↓↓"], &[" ↓↓ "; 2], &[" ↓↓↓↓ "; 3]],
    };
    row_of(picture, scale, row)
}

pub(super) fn style(tile: Tile, theme: &Theme) -> Style {
    match tile {
        Tile::Floor | Tile::Invalid(_) => theme.floor,
        Tile::Wall => theme.wall,
        Tile::Storage => theme.storage,
        Tile::Box => theme.loose_box,
        Tile::BoxOnStorage => theme.stored_box,
        Tile::Player => theme.player,
        Tile::PlayerOnStorage => theme.player_on_storage,
    }
}

fn row_of(picture: Picture, scale: u16, row: u16) -> &'static str {
    let rows = picture[usize::from(scale - 1)];
    rows[usize::from(row) % rows.len()]
}
