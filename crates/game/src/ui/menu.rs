//! A dialog or page with some text and a few things to choose from.

use ratatui::layout::Rect;
use ratatui::text::Span;
use sokoban_console::{Key, KeyCode, wrap};
use sokoban_engine::Game;

use super::{BACK, Canvas, List, Row, centred, row};
use crate::app::{Context, Go, Input, Screen};

const NARROW: u16 = 44;
const WIDE: u16 = 68;
const PICTURE_HEIGHT: u16 = 14;
const MAX_LINES: usize = 100;

type Act = Box<dyn Fn(&mut Context) -> anyhow::Result<Go>>;
type Build = Box<dyn Fn(&Context) -> Menu>;

#[derive(Default)]
pub(crate) struct Menu {
    title: String,
    text: String,
    /// The first line shown of a text that does not fit.
    scroll: usize,
    /// Each with its label and detail.
    items: Vec<(String, String, Act)>,
    list: List,
    /// Shown above the items of a page.
    picture: Option<Game>,
    /// Besides Esc.
    closing_keys: Vec<Key>,
    /// Builds a page again whenever the player comes back to it.
    rebuild: Option<Build>,
}

impl Menu {
    pub(crate) fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            ..Self::default()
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

    pub(crate) fn picture(self, game: Game) -> Self {
        let picture = Some(game);
        Self { picture, ..self }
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
        let items = self.items.iter();
        let items = items.map(|(label, detail, _)| format!("  {label} {detail} "));
        let mut lines = text.lines().map(str::to_owned).chain(items);
        let is_long = lines.any(|line| line.chars().count() > NARROW.into());
        let width = canvas.dialog_width(if is_long { WIDE } else { NARROW });
        let mut lines = wrap(text, width);
        lines.truncate(MAX_LINES);
        let gap = u16::from(!lines.is_empty());
        let inside = canvas.dialog(&self.title, width, lines.len() as u16 + gap + self.len());
        let items = self.len().min(inside.height.saturating_sub(2 * gap));
        let above = inside.height - items;
        let shown = usize::from(above - gap);
        let last_scroll = lines.len().saturating_sub(shown);
        let scroll = self.scroll.min(last_scroll);
        canvas.geometry().first_line = scroll;
        for (index, line) in (0..above - gap).zip(&lines[scroll..]) {
            canvas.line(row(inside, index), line.as_str());
        }
        if last_scroll > 0 {
            let (label, key) = match scroll < last_scroll {
                true => ("↓ PgDn", KeyCode::PageDown),
                false => ("↑ PgUp", KeyCode::PageUp),
            };
            let spot = row(inside, above - 1);
            canvas.line(
                spot,
                Span::styled(label, canvas.theme.accent).into_right_aligned_line(),
            );
            canvas.control(spot, Input::Key(key.into()));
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
            let fresh = build(cx);
            self.picture = fresh.picture;
            let old = std::mem::replace(&mut self.items, fresh.items);
            let label = old.get(self.list.focus).map(|item| &item.0);
            let same = self.items.iter().position(|item| Some(&item.0) == label);
            self.list.focus = same.unwrap_or(0);
        }
        let by = match input {
            Input::Scroll(by) => by,
            Input::Key(key) if matches!(key.code, KeyCode::PageUp | KeyCode::Up) => -1,
            Input::Key(key) if matches!(key.code, KeyCode::PageDown | KeyCode::Down) => 1,
            _ => 0,
        };
        self.scroll = match &input {
            Input::Drawn(geometry) => geometry.first_line,
            _ => self.scroll.saturating_add_signed(by),
        };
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
        let room = body
            .height
            .saturating_sub(self.len() + 2)
            .min(PICTURE_HEIGHT);
        let picture = self.picture.as_ref().filter(|_| room >= PICTURE_HEIGHT / 2);
        let above = picture.map_or(0, |_| room + 1);
        let area = centred(body, 60, above + self.len());
        if let Some(game) = picture {
            canvas.preview(
                Rect {
                    height: room,
                    ..area
                },
                game,
            );
        }
        self.draw_items(
            canvas,
            Rect::new(area.x, area.y + above, area.width, area.height - above),
        );
    }

    fn is_dialog(&self) -> bool {
        self.rebuild.is_none()
    }
}
