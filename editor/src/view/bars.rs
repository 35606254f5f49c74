//! The lines above and below the canvas.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};
use sokoban_client::credit;
use sokoban_engine::printable;
use sokoban_play::{Outcome, tile_style};

use super::board::symbols;
use crate::drawing::Tool;
use crate::editor::{self, Editor, Mode, PaletteItem};
use crate::keymap::BAR;

pub(super) fn title(editor: &Editor, frame: &mut Frame, area: Rect) {
    let canvas = &editor.canvas;
    let (draft, cursor) = (canvas.draft(), canvas.cursor());
    let size = format!("{}×{}", draft.width(), draft.height());
    let place = match canvas.selection() {
        Some(area) => format!("{}×{} selected", area.width(), area.height()),
        None => cursor.to_string(),
    };
    let place = Line::from(match area.width {
        60.. => format!("{size}   {place} "),
        _ => format!("{}:{} ", cursor.y + 1, cursor.x + 1),
    });
    let state = match editor.is_modified() {
        true => " (modified)",
        false => "",
    };
    let room = usize::from(area.width).saturating_sub(place.width() + state.len() + 2);
    let (set, mut name) = (&editor.set, editor.level_name());
    if set.has_several() {
        name += &format!(" of {}", set.pages().len());
    }
    if !set.contents.is_plain && !set.page().details.title.is_empty() {
        name += &format!(": {}", set.page().details.title);
    }
    let name = printable(&name);
    let buffer = frame.buffer_mut();
    buffer.set_style(area, Style::new().reversed());
    let (end, _) = buffer.set_stringn(area.x + 1, area.y, name, room, Style::new().bold());
    let designer = Some(set.designer(set.page())).filter(|name| !name.is_empty());
    let credit = credit(designer, None).map_or_else(String::new, |text| format!(" {text}"));
    let room = room - usize::from(end - area.x - 1);
    let (end, _) = buffer.set_stringn(end, area.y, printable(&credit), room, Style::new());
    buffer.set_string(end, area.y, state, Style::new());
    frame.render_widget(place.right_aligned(), area);
}

pub(super) fn palette(editor: &Editor, frame: &mut Frame, area: Rect) {
    for (item, label, place) in editor::palette(area, symbols(editor)) {
        let (is_chosen, style) = match item {
            PaletteItem::Brush(tile) => (tile == editor.canvas.brush, tile_style(tile)),
            PaletteItem::Tool(tool) => (tool == editor.canvas.tool, Style::new()),
        };
        let button = match is_chosen {
            true => Span::styled(format!("[{label}]"), style.bold()),
            false => Span::styled(format!(" {label} "), style.not_bold()),
        };
        frame.render_widget(button, place);
    }
}

pub(super) fn notices(editor: &Editor, frame: &mut Frame, area: Rect) {
    let lines = editor.notice_lines().into_iter().map(|(text, is_error)| {
        let line = Line::from(format!(" {text}"));
        if is_error { line.red().bold() } else { line }
    });
    frame.render_widget(lines.collect::<Text>(), area);
}

/// The keys that matter now, as many as fit.
pub(super) fn keys(editor: &Editor, frame: &mut Frame, area: Rect) {
    let canvas = &editor.canvas;
    let main = BAR.map(|(command, label)| (command.key(), label));
    let main = main.each_ref().map(|(key, label)| (key.as_str(), *label));
    let keys: &[(&str, &str)] = match &editor.mode {
        Mode::Help(_) => &[("Esc", "back"), ("↑ ↓", "scroll")],
        Mode::Asking(_) => &[],
        Mode::Filling(_, form) if form.fields[form.focus].takes_lines() => &[
            ("Enter", "next, or done"),
            ("Esc", "cancel"),
            ("Ctrl-N", "new line"),
            ("Ctrl-U", "clear"),
        ],
        Mode::Filling(..) => &[
            ("Enter", "next, or done"),
            ("Esc", "cancel"),
            ("Ctrl-U", "clear"),
            ("↑ ↓", "another line"),
        ],
        Mode::Playing(trial) => match trial.play.outcome() {
            Some(Outcome::Won) => &[("You won!", "Your solution is kept.")],
            Some(Outcome::Lost) => &[("You lost.", ""), ("U", "undo"), ("Esc", "back to editing")],
            _ => &[("Esc", "back to editing")],
        },
        Mode::Suggesting(_) => &[("Enter", "take it"), ("↑ ↓", "another"), ("Esc", "back")],
        Mode::Watching(_) | Mode::Comparing(_) => &[
            ("Esc", "back"),
            ("Space", "pause"),
            ("← →", "step"),
            ("↑ ↓", "speed"),
            ("Home", "again"),
        ],
        Mode::Drawing if editor.is_listing => &[
            ("Enter", "edit"),
            ("Ctrl-Q", "quit"),
            ("Ctrl-S", "save"),
            ("Ctrl-Z", "undo"),
            ("Ctrl-T", "play"),
            ("Ctrl-U", "publish"),
        ],
        Mode::Drawing => match canvas.stroke() {
            Some(Tool::Line | Tool::Rectangle | Tool::Fill) => &[
                ("Enter", "draw"),
                ("Esc", "cancel"),
                ("arrows", "shape it"),
                ("# X O Space", "draw with that tile"),
            ],
            _ if canvas.is_carrying() => &[
                ("Enter", "put down"),
                ("Esc", "cancel"),
                ("arrows", "move it"),
            ],
            _ if canvas.selection().is_some() => &[
                ("Ctrl-X", "cut"),
                ("Ctrl-C", "copy"),
                ("M", "move"),
                ("Del", "erase"),
                ("# X O", "fill"),
                ("[ ] |", "turn"),
                ("Esc", "cancel"),
            ],
            _ => &main,
        },
    };
    frame.render_widget(hints(keys, area.width).reversed(), area);
}

/// Keys with what they do, as many as fit.
pub(super) fn hints(keys: &[(&str, &str)], width: u16) -> Line<'static> {
    let mut line = Line::default();
    for &(key, label) in keys {
        let hint = [format!(" {key}").bold(), format!(" {label} ").into()];
        if line.width() + hint[0].width() + hint[1].width() <= usize::from(width) + 1 {
            line.extend(hint);
        }
    }
    line
}
