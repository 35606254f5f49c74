//! A dialog or page with some text and a few things to choose from.

use ratatui::layout::Rect;

use super::{BACK, Canvas, List, Row, centred, row, wrap};
use crate::app::{Context, Go, Input, Screen};
use crate::settings::Key;

const NARROW: u16 = 44;
const WIDE: u16 = 68;

type Act = Box<dyn Fn(&mut Context) -> anyhow::Result<Go>>;
type Build = Box<dyn Fn(&Context) -> Menu>;

pub(crate) struct Menu {
    title: String,
    text: String,
    /// Each with its label and detail.
    items: Vec<(String, String, Act)>,
    list: List,
    /// Besides Esc.
    closing_keys: Vec<Key>,
    /// Builds a page again whenever the player comes back to it.
    rebuild: Option<Build>,
}

impl Menu {
    pub(crate) fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            text: String::new(),
            items: Vec::new(),
            list: List::default(),
            closing_keys: Vec::new(),
            rebuild: None,
        }
    }

    /// A whole page instead of a dialog.
    pub(crate) fn page(cx: &Context, build: impl Fn(&Context) -> Self + 'static) -> Self {
        let mut menu = build(cx);
        menu.rebuild = Some(Box::new(build));
        menu
    }

    /// An error with its chain of causes.
    pub(crate) fn error(error: &anyhow::Error) -> Self {
        let mut text = String::new();
        for cause in error.chain().map(|cause| cause.to_string()) {
            if text.is_empty() {
                let mut letters = cause.chars();
                text.extend(letters.next().map(|first| first.to_ascii_uppercase()));
                text.extend(letters);
            } else if !text.ends_with(&cause) {
                text += &format!("\n\nCause: {cause}");
            }
        }
        Self::new("Error").text(text).item("OK", |_| Ok(Go::Back))
    }

    pub(crate) fn text(self, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { text, ..self }
    }

    pub(crate) fn item(
        mut self,
        label: impl Into<String>,
        act: impl Fn(&mut Context) -> anyhow::Result<Go> + 'static,
    ) -> Self {
        self.items
            .push((label.into(), String::new(), Box::new(act)));
        self
    }

    /// Adds a detail to the last item.
    pub(crate) fn detail(mut self, detail: impl Into<String>) -> Self {
        if let Some(item) = self.items.last_mut() {
            item.1 = detail.into();
        }
        self
    }

    pub(crate) fn closed_by(mut self, keys: impl Iterator<Item = Key>) -> Self {
        self.closing_keys.extend(keys);
        self
    }

    pub(crate) fn len(&self) -> u16 {
        self.items.len() as u16
    }

    /// The items alone, for a screen that draws its own surroundings.
    pub(crate) fn draw_items(&self, canvas: &mut Canvas, area: Rect) {
        self.list.draw(canvas, area, self.items.len(), |index| {
            let (label, detail, _) = &self.items[index];
            Row::new(label.clone(), detail)
        });
    }

    /// Draws the dialog with other text than its own.
    pub(crate) fn draw_with(&self, canvas: &mut Canvas, text: &str) {
        let is_long = text
            .lines()
            .any(|line| line.chars().count() > NARROW.into());
        let width = canvas.dialog_width(if is_long { WIDE } else { NARROW });
        let mut lines = wrap(text, width);
        lines.truncate(if text.is_empty() { 0 } else { 100 });
        let gap = u16::from(!lines.is_empty());
        let inside = canvas.dialog(&self.title, width, lines.len() as u16 + gap + self.len());
        let items = self.len().min(inside.height.saturating_sub(2 * gap));
        let above = inside.height - items;
        for (index, line) in (0..above).zip(lines) {
            canvas.line(row(inside, index), line);
        }
        self.draw_items(canvas, Rect::new(inside.x, inside.y + above, width, items));
        canvas.buttons(&[(Key::ENTER, "choose"), BACK]);
    }

    pub(crate) fn focus_last(&mut self) {
        self.list.focus = self.items.len().saturating_sub(1);
    }
}

impl Screen for Menu {
    fn update(&mut self, input: Input, cx: &mut Context) -> anyhow::Result<Go> {
        if let (Input::Resumed, Some(build)) = (&input, &self.rebuild) {
            let old = std::mem::replace(&mut self.items, build(cx).items);
            let label = old.get(self.list.focus).map(|item| &item.0);
            let same = self.items.iter().position(|item| Some(&item.0) == label);
            self.list.focus = same.unwrap_or(0);
        }
        match self.list.update(&input, self.items.len(), &cx.keys) {
            true => (self.items[self.list.focus].2)(cx),
            false if matches!(input, Input::Key(key) if self.closing_keys.contains(&key)) => {
                Ok(Go::Back)
            }
            false => Ok(Go::Pass),
        }
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        if self.is_dialog() {
            return self.draw_with(canvas, &self.text);
        }
        let body = canvas.page(&self.title, cx.player(), &[(Key::ENTER, "choose"), BACK]);
        self.draw_items(canvas, centred(body, 60, self.len()));
    }

    fn is_dialog(&self) -> bool {
        self.rebuild.is_none()
    }
}
