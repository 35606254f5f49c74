//! A dialog that waits for background work.

use std::time::Duration;

use ratatui::text::Line;
use sokoban_console::Key;
use sokoban_solver::Cancel;

use super::Canvas;
use crate::app::{Context, Go, Input, Screen};
use crate::background::Task;

/// Work that ends sooner than this shows no dialog.
const SILENT_WAIT: Duration = Duration::from_millis(150);

type Then<T> = Box<dyn Fn(T, &mut Context) -> Go>;

/// Closes when its work ends, and goes on with the result or shows the error. Esc cancels.
pub(crate) struct Busy<T> {
    label: String,
    task: Task<T>,
    then: Then<T>,
    waited: Duration,
}

impl<T: Send + 'static> Busy<T> {
    pub(crate) fn new(
        label: impl Into<String>,
        work: impl FnOnce(&Cancel) -> anyhow::Result<T> + Send + 'static,
        then: impl Fn(T, &mut Context) -> Go + 'static,
    ) -> Self {
        Self {
            label: label.into(),
            task: Task::spawn(work),
            then: Box::new(then),
            waited: Duration::ZERO,
        }
    }
}

impl<T: Send + 'static> Screen for Busy<T> {
    fn update(&mut self, input: Input, cx: &mut Context) -> anyhow::Result<Go> {
        if let Input::Tick(time) = input {
            self.waited += time;
        }
        if !matches!(input, Input::Ready | Input::Resumed) {
            return Ok(Go::Pass);
        }
        Ok(match self.task.take() {
            Some(Ok(result)) => Go::back_then((self.then)(result, cx)),
            Some(Err(error)) => Go::back_then(Go::error(&error)),
            None => Go::Stay,
        })
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        if self.waited < SILENT_WAIT {
            return canvas.forget_controls();
        }
        let inside = canvas.dialog("Please wait", 44, 1);
        let line = format!("{} {}", cx.spinner(), self.label);
        canvas.line(inside, Line::from(line).centered());
        canvas.buttons(&[(Key::ESC, "cancel")]);
    }

    fn is_dialog(&self) -> bool {
        true
    }

    fn is_animating(&self) -> bool {
        self.waited < SILENT_WAIT
    }
}
