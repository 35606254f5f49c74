//! Undo and redo over the whole set, in the order of the author's work.

use super::Editor;
use crate::drawing::Edit;
use crate::set::{Contents, PageId};

#[derive(Debug)]
enum Step {
    /// One step of this page's canvas, which holds what changed.
    Stroke(PageId),
    /// Any other change. Taking the step swaps the contents and the current index with the set's,
    /// so that taking it again is the redo.
    Arrangement {
        what: &'static str,
        contents: Contents,
        current: usize,
    },
}

#[derive(Debug, Default)]
pub(super) struct History {
    undo: Vec<Step>,
    redo: Vec<Step>,
}

impl History {
    fn add(&mut self, step: Step) {
        self.undo.push(step);
        self.redo.clear();
    }
}

impl Editor {
    /// Brings the set and its history up to date with the canvas.
    pub(super) fn record_strokes(&mut self) {
        for _ in 0..self.canvas.document.take_new_steps() {
            self.history.add(Step::Stroke(self.set.page().id));
        }
        let draft = Some(self.canvas.document.draft());
        self.set.page_mut().drawn = draft.filter(|_| draft != self.original.as_ref()).cloned();
    }

    /// Changes the pages or their details as one undo step, if anything changes. `change` gets the
    /// current index, and gives the next. `what` completes "Undone: ".
    pub(super) fn arrange(
        &mut self,
        what: &'static str,
        change: impl FnOnce(&mut Contents, usize) -> usize,
    ) {
        let mut contents = self.set.contents.clone();
        let current = change(&mut contents, self.set.current);
        if contents != self.set.contents {
            contents.is_plain = false;
            let mut step = Step::Arrangement {
                what,
                contents,
                current,
            };
            self.take_step(&mut step, Edit::Redo);
            self.history.add(step);
        }
    }

    pub(super) fn undo(&mut self) {
        let Some(mut step) = self.history.undo.pop() else {
            return self.show_error("There is nothing to undo.");
        };
        if let Some(what) = self.take_step(&mut step, Edit::Undo) {
            self.show_notice(format!("Undone: {what}."));
        }
        self.history.redo.push(step);
    }

    pub(super) fn redo(&mut self) {
        self.canvas.finish();
        self.record_strokes();
        let Some(mut step) = self.history.redo.pop() else {
            return self.show_error("There is nothing to redo.");
        };
        if let Some(what) = self.take_step(&mut step, Edit::Redo) {
            self.show_notice(format!("Redone: {what}."));
        }
        self.history.undo.push(step);
    }

    /// Says what it was about, unless the author can see that on the canvas.
    fn take_step(&mut self, step: &mut Step, way: Edit) -> Option<String> {
        match step {
            Step::Stroke(id) => {
                let index = self.set.index_of(*id)?;
                let is_in_sight = index == self.set.current && !self.is_listing;
                self.go_to(index);
                let result = self.canvas.apply(way);
                self.show_refusal(result);
                self.record_strokes();
                if self.is_listing {
                    self.survey();
                }
                (!is_in_sight).then(|| format!("a change to level {}", index + 1))
            }
            Step::Arrangement {
                what,
                contents,
                current,
            } => {
                self.turn_page(|set| {
                    std::mem::swap(&mut set.contents, contents);
                    std::mem::swap(&mut set.current, current);
                });
                self.back_up();
                Some((*what).to_owned())
            }
        }
    }
}
