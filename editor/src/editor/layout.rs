//! Where things are on the screen. The view draws by it, and the mouse and scrolling read it.

use ratatui::layout::{Rect, Size};
use sokoban_console::{Enlarge, wrap};
use sokoban_engine::{Point, Tile};
use sokoban_play::Viewport;

use super::{Editor, Mode, Notice};
use crate::drawing::{BRUSHES, Tool};
use crate::keymap::{GROUPS, Row};

/// Narrower than this, the panel goes below the canvas.
const SIDE_BY_SIDE: u16 = 60;
/// The cells kept in sight around the cursor.
const MARGIN: usize = 2;

#[derive(Debug)]
pub(crate) struct Layout {
    pub(crate) title: Rect,
    pub(crate) palette: Rect,
    pub(crate) canvas: Rect,
    pub(crate) panel: Rect,
    /// The rows of the list of levels, which has the canvas's place and its heading on the palette's.
    pub(crate) list: Rect,
    /// The lines of the list's own keys.
    pub(crate) list_keys: Rect,
    pub(crate) notices: Rect,
    pub(crate) bar: Rect,
    /// All but the bar.
    pub(crate) play: Rect,
}

impl Layout {
    pub(crate) const SMALLEST: Size = Size::new(24, 8);
    pub(crate) const HELP_COLUMN: u16 = 40;

    /// The help as columns of headings and rows.
    pub(crate) fn help(width: u16) -> Vec<Vec<HelpLine>> {
        let columns = if width < 2 * Self::HELP_COLUMN { 1 } else { 2 };
        let lines = |&(heading, rows): &(&'static str, &'static [Row])| {
            let rows = rows.iter().map(|row| (row.keys(), row.0));
            std::iter::once((heading.to_owned(), "")).chain(rows)
        };
        let parts = GROUPS.chunks(GROUPS.len() / columns);
        parts
            .map(|part| part.iter().flat_map(lines).collect())
            .collect()
    }
}

/// Keys and what they do, or a heading and nothing.
type HelpLine = (String, &'static str);

/// The lines of the help that do not fit above its two-line foot.
pub(super) fn help_overflow(size: Size) -> usize {
    let length = Layout::help(size.width).iter().map(Vec::len).max();
    (length.unwrap_or(0) + 2).saturating_sub(size.height.into())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PaletteItem {
    Brush(Tile),
    Tool(Tool),
}

/// The palette's buttons that fit in `area`, each with its label and place.
pub(crate) fn palette(
    area: Rect,
    symbol: impl Fn(Tile) -> char,
) -> Vec<(PaletteItem, String, Rect)> {
    let is_roomy = area.width >= 78;
    let brushes = BRUSHES.map(|(tile, name)| {
        let label = match (tile, is_roomy) {
            (Tile::Floor, _) => name.to_owned(),
            (_, true) => format!("{} {name}", symbol(tile)),
            (_, false) => symbol(tile).to_string(),
        };
        (PaletteItem::Brush(tile), label)
    });
    let tools = Tool::ALL.map(|tool| (PaletteItem::Tool(tool), tool.name().to_owned()));
    let mut x = area.x;
    let placed = brushes.into_iter().chain(tools).map(|(item, label)| {
        x += 3 * u16::from(item == PaletteItem::Tool(Tool::Pen));
        let place = Rect::new(x, area.y, label.len() as u16 + 2, 1);
        x = place.right();
        (item, label, place)
    });
    placed
        .filter(|item| item.2.right() <= area.right())
        .collect()
}

impl Editor {
    pub(crate) fn layout(&self) -> Layout {
        let Size { width, height } = self.size;
        let row = |y| Rect::new(0, y, width, 1);
        let above_bar = height.saturating_sub(1);
        let notices = self
            .notice_lines()
            .len()
            .min(usize::from(height / 3))
            .max(1) as u16;
        let body = above_bar.saturating_sub(2 + notices);
        let (canvas, panel) = if width >= SIDE_BY_SIDE {
            let panel = (width / 3).clamp(32, 44);
            let canvas = Rect::new(1, 2, width - panel - 2, body);
            (canvas, Rect::new(width - panel, 2, panel, body))
        } else {
            let panel = (body / 3).max(1);
            let canvas = Rect::new(1, 2, width.saturating_sub(2), body.saturating_sub(panel));
            (canvas, Rect::new(0, canvas.bottom(), width, panel))
        };
        let list = Rect::new(0, 2, canvas.right(), canvas.height.saturating_sub(2).max(1));
        Layout {
            title: row(0),
            palette: row(1),
            list,
            list_keys: Rect::new(
                0,
                list.bottom(),
                width,
                canvas.height.saturating_sub(list.height),
            ),
            canvas,
            panel,
            notices: Rect::new(0, 2 + body, width, notices),
            bar: row(above_bar),
            play: Rect::new(0, 0, width, above_bar),
        }
    }

    /// False while the terminal is too small, and shows only the request to enlarge it.
    pub(super) fn is_shown(&self) -> bool {
        Enlarge::unless_fits(Layout::SMALLEST, self.size).is_none()
    }

    /// The notices, wrapped, each line with whether it tells of an error.
    pub(crate) fn notice_lines(&self) -> Vec<(String, bool)> {
        let lines = |notice: &Notice| {
            let (Ok(text) | Err(text)) = notice;
            let lines = wrap(text, self.size.width.saturating_sub(1));
            let is_error = notice.is_err();
            lines.into_iter().map(move |line| (line, is_error))
        };
        self.notice
            .iter()
            .chain(&self.lasting_notice)
            .flat_map(lines)
            .collect()
    }

    /// The cell that must stay in sight.
    pub(super) fn focus(&self) -> Point {
        match &self.mode {
            Mode::Watching(playback) => playback.game().player(),
            _ if let Some(suggestion) = self.previewed() => {
                let mut cells = suggestion.level.draft().cells().map(|(at, _)| at);
                cells
                    .find(|&at| suggestion.change.touches(at))
                    .unwrap_or_default()
            }
            _ => self.canvas.cursor(),
        }
    }

    /// The part of the drawing that is in sight.
    pub(crate) fn viewport(&self) -> Viewport {
        Viewport {
            area: self.layout().canvas,
            corner: self.scroll,
            cell: Size::new(self.cell_width, 1),
        }
    }

    pub(super) fn scroll_to_focus(&mut self) {
        // A canvas that moved under a click would turn the click into a line.
        let margin = if self.dragging { 0 } else { MARGIN };
        self.scroll = self.viewport().following(self.focus(), margin).corner;
    }
}
