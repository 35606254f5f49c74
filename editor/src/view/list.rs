//! The list of levels, with the picture and the notes of the current one beside it.

use ratatui::Frame;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};
use sokoban_client::credit;
use sokoban_console::wrap;
use sokoban_engine::{count, printable};

use super::{bars, picture};
use crate::editor::{Editor, LIST_KEYS, Layout};
use crate::survey::Verdict;

/// The columns of a verdict with its difficulty.
const VERDICT_WIDTH: usize = 22;

pub(super) fn draw(editor: &Editor, frame: &mut Frame, layout: &Layout) {
    frame.render_widget(heading(editor), layout.palette);
    let set = &editor.set;
    let digits = set.pages().len().to_string().len();
    let pages = set.pages().iter().enumerate().skip(editor.first_listed());
    for ((index, page), row) in pages.zip(layout.list.rows()) {
        let is_current = index == set.current;
        let pointer = if is_current { '>' } else { ' ' };
        let name = format!(
            "{pointer}{:>digits$} {}",
            index + 1,
            printable(&page.details.title)
        );
        let room = usize::from(row.width)
            .saturating_sub(VERDICT_WIDTH + 1)
            .max(digits + 2);
        let buffer = frame.buffer_mut();
        buffer.set_stringn(row.x, row.y, name, room, Style::new());
        let start = row.x + room as u16 + 1;
        let verdict = verdict(editor.verdicts.of(page));
        buffer.set_span(start, row.y, &verdict, row.right().saturating_sub(start));
        if is_current {
            buffer.set_style(row, Style::new().reversed());
        }
    }
    let mut side = layout.panel.inner(Margin::new(1, 0));
    side.height = side.height.saturating_sub(layout.list_keys.height);
    current_level(editor, frame, side);
    for (keys, row) in LIST_KEYS.into_iter().zip(layout.list_keys.rows()) {
        frame.render_widget(bars::hints(keys, row.width).cyan(), row);
    }
}

fn heading(editor: &Editor) -> Line<'static> {
    let (set, about) = (&editor.set, &editor.set.contents.about);
    let mut text = count(set.pages().len(), "level", "levels");
    if !about.title.is_empty() {
        text = format!("{}: {text}", about.title);
    }
    if !about.designer.is_empty() {
        text += &format!(" by {}", about.designer);
    }
    let pages = set.pages().iter();
    let waiting = match pages
        .filter(|page| !editor.verdicts.is_settled(page))
        .count()
    {
        0 => String::new(),
        waiting => format!("  {waiting} still to solve"),
    };
    format!(" {}", printable(&text)).bold() + waiting.into()
}

fn verdict(verdict: Option<Verdict>) -> Span<'static> {
    match verdict {
        Some(Verdict::Solvable(rated)) => {
            format!("solvable {:>5.1} {}", rated.score, rated.label).green()
        }
        Some(Verdict::Unsolvable) => "unsolvable".red(),
        Some(Verdict::Invalid) => "not playable".red(),
        Some(Verdict::Unknown) => "unknown".yellow(),
        Some(Verdict::Open) | None => "…".into(),
    }
}

fn current_level(editor: &Editor, frame: &mut Frame, area: Rect) {
    let used = picture::level(editor, editor.canvas.draft(), frame, area) + 1;
    let page = editor.set.page();
    let designer = Some(editor.set.designer(page)).filter(|name| !name.is_empty());
    let texts = [
        page.details.title.clone(),
        credit(designer, None).unwrap_or_default(),
        page.details
            .description
            .chars()
            .take(area.area() as usize)
            .collect(),
    ];
    let lines = texts.iter().flat_map(|text| wrap(text, area.width));
    let below = Rect {
        y: area.y + used,
        ..area
    }
    .intersection(area);
    frame.render_widget(lines.collect::<Text>(), below);
}
