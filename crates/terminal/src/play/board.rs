//! Drawing a position.

use ratatui::backend::IntoCrossterm;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::widgets::Widget;
use sokoban_engine::{Game, Point, Tile};

/// A position in the map's own characters, one column a cell, from the top left of its area.
#[derive(Clone, Copy, Debug)]
pub(super) struct Board<'a> {
    game: &'a Game,
    colour: bool,
    /// The first cell drawn.
    corner: Point,
}

impl<'a> Board<'a> {
    /// Without `colour`, whatever covers a storage location is in reverse video.
    pub(super) fn new(game: &'a Game, colour: bool) -> Self {
        let corner = Point::default();
        Self {
            game,
            colour,
            corner,
        }
    }

    /// The part that fills `room` with the player as near its middle as can be.
    pub(super) fn around_player(self, room: Size) -> Self {
        let first = |player: usize, whole: u16, shown: u16| {
            let centred = player.saturating_sub(usize::from(shown / 2));
            centred.min(whole.saturating_sub(shown).into())
        };
        let (player, whole) = (self.game.player(), self.size());
        let corner = Point::new(
            first(player.x, whole.width, room.width),
            first(player.y, whole.height, room.height),
        );
        Self { corner, ..self }
    }

    /// The room that the whole board takes.
    pub(super) fn size(&self) -> Size {
        let level = self.game.level();
        // A level has at most 255 rows and columns.
        Size::new(level.width() as u16, level.height() as u16)
    }

    /// Each row's characters and their styles.
    fn rows(self) -> impl Iterator<Item = impl Iterator<Item = (char, Style)>> {
        (self.corner.y..self.game.level().height()).map(move |y| {
            let tiles = (self.corner.x..).map_while(move |x| self.game.tile(Point::new(x, y)));
            tiles.map(move |tile| (tile.to_xop(), self.style(tile)))
        })
    }

    fn style(&self, tile: Tile) -> Style {
        match tile {
            _ if self.colour => tile_style(tile),
            Tile::BoxOnStorage | Tile::PlayerOnStorage => Style::new().reversed(),
            _ => Style::new(),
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
    for row in Board::new(game, colour).rows() {
        for (symbol, style) in row {
            if colour && style != Style::new() {
                text += &style.into_crossterm().apply(symbol).to_string();
            } else {
                text.push(symbol);
            }
        }
        text.push('\n');
    }
    text
}

impl Widget for Board<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let area = area.intersection(buffer.area);
        for (y, row) in (area.top()..area.bottom()).zip(self.rows()) {
            for (x, (symbol, style)) in (area.left()..area.right()).zip(row) {
                buffer[(x, y)].set_char(symbol).set_style(style);
            }
        }
    }
}
