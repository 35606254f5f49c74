//! Questions and forms, in a box over the drawing.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};
use ratatui::widgets::{Block, Clear, Padding};
use sokoban_console::wrap;

use crate::editor::{Purpose, Question};
use crate::form::Form;

const WIDEST: u16 = 70;

/// The columns inside the box.
fn inner_width(screen: Rect) -> u16 {
    screen.width.min(WIDEST) - 4
}

/// Draws the box, and gives the area of its lines.
fn boxed(title: &str, lines: Vec<Line>, frame: &mut Frame, screen: Rect) -> Rect {
    let width = screen.width.min(WIDEST);
    let height = (lines.len() + 2).min(screen.height.into()) as u16;
    let (x, y) = ((screen.width - width) / 2, (screen.height - height) / 2);
    let area = Rect::new(x, y, width, height);
    let block = Block::bordered().padding(Padding::horizontal(1));
    let inner = block.inner(area);
    frame.render_widget(Clear, area);
    frame.render_widget(block.title(format!(" {title} ").bold()), area);
    frame.render_widget(Text::from(lines), inner);
    inner
}

pub(super) fn question(question: &Question, frame: &mut Frame, screen: Rect) {
    let (title, text, answers) = question.wording();
    let text = wrap(&text, inner_width(screen)).into_iter().map(Line::from);
    let answers = ["Y", "N", "Esc"].into_iter().zip(answers);
    let answers = answers.map(|(key, effect)| format!("{key:<5}").bold() + effect.into());
    let lines = text.chain([Line::default()]).chain(answers);
    boxed(title, lines.collect(), frame, screen);
}

pub(super) fn form(purpose: Purpose, form: &Form, frame: &mut Frame, screen: Rect) {
    let title = match purpose {
        Purpose::SaveAs(_) => "Save as",
        Purpose::Open => "Open",
        Purpose::Upload => "Upload",
        Purpose::Publish => "Publish the set",
        Purpose::DescribeLevel => "This level",
        Purpose::DescribeSet => "The set",
        Purpose::FindLevel => "Go to",
        Purpose::MoveLevel => "Move the level",
    };
    let labels = form.fields.iter().map(|field| field.label.len() + 2);
    let indent = labels.max().unwrap_or(0);
    let room = usize::from(inner_width(screen)) - indent - 1;
    let mut lines = Vec::new();
    for field in &form.fields {
        let text = match field.input.text() {
            "" => field.placeholder.as_str().dim(),
            _ => field.input.scrolled(room).0.into(),
        };
        lines.push(format!("{:<indent$}", field.label).bold() + text);
    }
    if let Some(error) = &form.error {
        lines.push(Line::default());
        let error = wrap(error, inner_width(screen)).into_iter();
        lines.extend(error.map(|line| Line::from(line).red().bold()));
    }
    let inner = boxed(title, lines, frame, screen);
    let column = indent + form.fields[form.focus].input.scrolled(room).1;
    frame.set_cursor_position((inner.x + column as u16, inner.y + form.focus as u16));
}
