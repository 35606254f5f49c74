//! The play screen: the board, and around it whatever there is room for.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Widget;
use sokoban_console::Enlarge;
use sokoban_engine::{Tile, printable};

use crate::action::HINTS;
use crate::{Play, board};

/// A play, centred in its area. As room runs out the title goes, then the keys, then the counters;
/// when the board itself does not fit, only the request to enlarge the terminal is left.
#[derive(Clone, Copy, Debug)]
pub struct PlayScreen<'a> {
    play: &'a Play,
    colour: bool,
    title: &'a str,
    scrolls: bool,
    symbol: fn(Tile) -> char,
}

impl<'a> PlayScreen<'a> {
    /// The screen for a play, with or without `colour`. The title may be any text, or empty.
    pub fn new(play: &'a Play, title: &'a str, colour: bool) -> Self {
        Self {
            play,
            colour,
            title,
            scrolls: false,
            symbol: Tile::to_xop,
        }
    }

    /// Follows the player over a board that does not fit, instead of asking for more room.
    #[must_use]
    pub fn scrolling(self) -> Self {
        Self {
            scrolls: true,
            ..self
        }
    }

    /// Draws the tiles with other characters than XOP's.
    #[must_use]
    pub fn symbols(self, symbol: fn(Tile) -> char) -> Self {
        Self { symbol, ..self }
    }

    /// Whether the board is shown in an area of this size.
    pub fn fits(&self, size: Size) -> bool {
        Enlarge::unless_fits(self.board_size(size), size).is_none()
    }

    /// The room that the board takes in an area of this size.
    fn board_size(&self, area: Size) -> Size {
        let level = self.play.game().level();
        let whole = Size::new(level.width() as u16, level.height() as u16);
        if !self.scrolls || Enlarge::unless_fits(whole, area).is_none() {
            return whole;
        }
        // A row is kept for the counters, since not every box is in sight.
        let rows = area.height.saturating_sub(1);
        Size::new(
            whole.width.min(area.width).max(1),
            whole.height.min(rows).max(1),
        )
    }

    /// The counters, longest wording first.
    fn counters(&self) -> [String; 3] {
        let counters = self.play.counters();
        let [moves, pushes, _, time] = counters.each_ref().map(|(_, value)| value);
        let medium = format!("moves {moves}  pushes {pushes}  {time}");
        let long = counters.map(|(name, value)| format!("{name} {value}"));
        [long.join("   "), medium, self.play.short_counters()]
    }
}

impl Widget for PlayScreen<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let board = self.board_size(area.as_size());
        if let Some(message) = Enlarge::unless_fits(board, area.as_size()) {
            return message.render(area, buffer);
        }
        let fits = |line: &Line| line.width() <= area.width.into();
        let counters = self.counters().into_iter().map(Line::from).find(fits);
        let hints = HINTS.into_iter().map(Line::from).find(fits);
        let mut below: Vec<_> = counters.into_iter().chain(hints.map(Line::dim)).collect();
        let mut above = Vec::new();

        let spare = usize::from(area.height - board.height);
        below.truncate(spare);
        if below.len() < spare {
            below.insert(0, Line::default());
        }
        if below.len() + 2 <= spare && !self.title.is_empty() {
            above = vec![Line::from(printable(self.title)).bold(), Line::default()];
        }

        let top = area.y + (spare - above.len() - below.len()) as u16 / 2;
        let board_top = top + above.len() as u16;
        let left = area.x + (area.width - board.width) / 2;
        let board_area = Rect::new(left, board_top, board.width, board.height);
        board::draw(
            self.play.game(),
            self.symbol,
            self.colour,
            board_area,
            buffer,
        );
        for (y, line) in (top..).zip(above).chain((board_area.bottom()..).zip(below)) {
            // A title that is too long keeps its beginning.
            let line = if fits(&line) { line.centered() } else { line };
            line.render(Rect::new(area.x, y, area.width, 1), buffer);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use sokoban_engine::Level;

    fn drawn(title: &str, width: u16, height: u16) -> Vec<String> {
        let play = Play::new(&Level::from_xop("########\n#PX  O #\n#####").unwrap());
        let mut buffer = Buffer::empty(Rect::new(2, 1, width, height));
        PlayScreen::new(&play, title, true).render(buffer.area, &mut buffer);
        let text =
            |row: Rect| -> String { row.positions().map(|at| buffer[at].symbol()).collect() };
        let rows = buffer.area.rows();
        rows.map(|row| text(row).trim_end().to_owned()).collect()
    }

    #[test]
    fn everything_shows_where_there_is_room() {
        let expected = [
            "                    Dock",
            "",
            "                  ########",
            "                  #PX  O #",
            "                  #####",
            "",
            " moves 0   pushes 0   stored 0/1   time 0:00",
            " arrows move   u undo   space reset   q quit",
        ];
        assert_eq!(drawn("Dock", 45, 8), expected);
    }

    #[test]
    fn the_board_is_the_last_to_give_way() {
        let with_counters = [" ########", " #PX  O #", " #####", "0m 0p 0:00"];
        assert_eq!(drawn("Dock", 10, 4), with_counters);
        assert_eq!(drawn("Dock", 8, 3), ["########", "#PX  O #", "#####"]);
        assert_eq!(drawn("Dock", 7, 3), ["", "enlarge", ""]);
    }

    #[test]
    fn every_size_shows_the_board_exactly_when_it_fits() {
        for width in 0..50 {
            for height in 0..12 {
                let screen = drawn("倉庫番 with a long title", width, height).concat();
                assert_eq!(screen.contains("#PX  O #"), width >= 8 && height >= 3);
            }
        }
    }

    #[test]
    fn a_title_cannot_act_on_the_terminal() {
        assert_eq!(drawn("a\x1b[2J\nb", 45, 8)[0].trim(), "a\u{FFFD}[2J b");
    }
}
