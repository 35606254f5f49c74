//! A dialog that asks for one line of text.

use sokoban_console::Key;

use super::{BACK, Canvas, Field};
use crate::app::{Context, Go, Input, Screen};

type Submit = Box<dyn Fn(&str, &mut Context) -> anyhow::Result<Go>>;

pub(crate) struct Prompt {
    title: &'static str,
    label: &'static str,
    field: Field,
    submit: Submit,
}

impl Prompt {
    /// `submit` gets the text, trimmed and never empty, of at most `limit` characters.
    pub(crate) fn new(
        title: &'static str,
        label: &'static str,
        limit: usize,
        submit: impl Fn(&str, &mut Context) -> anyhow::Result<Go> + 'static,
    ) -> Self {
        Self {
            title,
            label,
            field: Field::new(limit),
            submit: Box::new(submit),
        }
    }
}

impl Screen for Prompt {
    fn update(&mut self, input: Input, cx: &mut Context) -> anyhow::Result<Go> {
        if self.field.update(&input) {
            return Ok(Go::Stay);
        }
        match self.field.text().trim() {
            text if input == Input::Key(Key::ENTER) && !text.is_empty() => (self.submit)(text, cx),
            _ => Ok(Go::Pass),
        }
    }

    fn draw(&self, canvas: &mut Canvas, _: &Context) {
        let inside = canvas.dialog(self.title, 44, 1);
        self.field.draw(canvas, inside, self.label);
        canvas.buttons(&[(Key::ENTER, "done"), BACK]);
    }

    fn is_dialog(&self) -> bool {
        true
    }
}
