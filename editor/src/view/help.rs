//! The list of every key.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};

use crate::editor::Layout;

const MOUSE: &str =
    " Mouse: left draws, right erases, middle places the cursor, the wheel scrolls.";

pub(super) fn draw(frame: &mut Frame, area: Rect, scroll: usize) {
    let height = area.height - 1;
    for (lines, index) in Layout::help(area.width).into_iter().zip(0..) {
        let lines = lines.into_iter().skip(scroll).map(|line| match line {
            (heading, "") => Line::from(vec![" ".into(), heading.bold().underlined()]),
            (keys, effect) => Line::from(vec![format!(" {keys:<14}").cyan(), effect.into()]),
        });
        let column = Rect::new(index * Layout::HELP_COLUMN, 0, Layout::HELP_COLUMN, height);
        frame.render_widget(lines.collect::<Text>(), column.intersection(area));
    }
    frame.render_widget(MOUSE, Rect::new(0, height, area.width, 1));
}
