//! Going from level to level of the set, and what the author says about each.

use std::sync::Arc;

use sokoban_engine::{Draft, Point};
use sokoban_formats::Format;
use sokoban_solver::Outcome;

use super::{Editor, Effect, Mode, Purpose};
use crate::drawing::Canvas;
use crate::form::{Field, Form};
use crate::set::Set;
use crate::survey::{Survey, Verdict};
use crate::upload::Details;
use crate::words::sentence;

impl Editor {
    pub(crate) fn is_modified(&self) -> bool {
        let Some((saved, wins)) = &self.saved else {
            return true;
        };
        let contents = &self.set.contents;
        if saved.is_plain && contents.is_plain {
            return saved.pages[0].drawn != contents.pages[0].drawn;
        }
        saved != contents || (self.file.format() == Format::Sok && *wins != self.set.win_count())
    }

    /// The file's name, and in a set of several the level's number.
    pub(crate) fn level_name(&self) -> String {
        match self.set.has_several() {
            true => format!("{}, level {}", self.file.name(), self.set.current + 1),
            false => self.file.name().to_owned(),
        }
    }

    pub(super) fn go_to(&mut self, index: usize) {
        if index != self.set.current {
            self.turn_page(|set| set.current = index);
        }
    }

    pub(super) fn go_by(&mut self, levels: isize) {
        let index = self.set.current.checked_add_signed(levels);
        match index.filter(|&index| index < self.set.pages().len()) {
            Some(index) => self.go_to(index),
            None if levels < 0 => self.show_notice("This is the first level."),
            None => self.show_notice("This is the last level. Ctrl-E, then A, adds another."),
        }
    }

    /// Lets `change` make any page the current one, and puts that on the canvas.
    pub(super) fn turn_page(&mut self, change: impl FnOnce(&mut Set)) {
        self.canvas.finish();
        self.record_strokes();
        let (left, proofs) = (self.set.page().id, self.proofs());
        change(&mut self.set);
        if self.set.page().id != left {
            self.earlier_proofs = proofs;
            let canvas = self.open_page();
            self.parked.insert(left, canvas);
        }
        self.survey();
    }

    /// Puts the current page on the canvas, and gives the canvas that was there.
    pub(super) fn open_page(&mut self) -> Canvas {
        let page = self.set.page().clone();
        let entry = self.set.entry(page.id);
        self.original = entry.map(|entry| Arc::new(entry.draft().unwrap_or_default()));
        let draft = self.set.draft(&page).unwrap_or_else(|fault| {
            self.show_error(format!(
                "This level cannot be shown. {}",
                sentence(fault.message)
            ));
            Arc::default()
        });
        let parked = self.parked.remove(&page.id);
        let mut canvas = parked.unwrap_or_else(|| Canvas::new(Draft::clone(&draft)));
        canvas.clipboard = std::mem::take(&mut self.canvas.clipboard);
        (canvas.brush, canvas.tool) = (self.canvas.brush, self.canvas.tool);
        (self.scroll, self.reported) = (Point::default(), None);
        self.feedback.findings = Default::default();
        std::mem::replace(&mut self.canvas, canvas)
    }

    /// Asks for the verdicts that the list lacks, starting around the current level.
    pub(super) fn survey(&mut self) {
        let is_wanted = self.set.has_several() || self.is_listing;
        let survey = is_wanted.then(|| Survey::of(&self.set, &self.verdicts, self.opening));
        self.effects.push(Effect::Survey(survey.flatten()));
    }

    /// Gives the list what the panel knows, which may have taken a longer search or a win.
    pub(super) fn list_the_verdict(&mut self) {
        let verdict = match (self.feedback.difficulty, &self.feedback.verdict) {
            (Some(difficulty), _) => Verdict::Solvable(difficulty),
            (_, Some(Outcome::Unsolvable(_))) => Verdict::Unsolvable,
            _ => return,
        };
        self.verdicts.insert(self.set.page(), verdict);
    }

    /// Asks for the title, author and notes of the level or the set, as `purpose` says.
    pub(super) fn ask_for_description(&mut self, purpose: Purpose) {
        let about = &self.set.contents.about;
        let (details, inherited) = match purpose {
            Purpose::DescribeSet => (about, ""),
            _ => (&self.set.page().details, &*about.designer),
        };
        let form = Form::new(vec![
            Field::new("Title", &details.title, ""),
            Field::new("Author", &details.designer, inherited),
            Field::of_lines("Notes", &details.description, ""),
        ]);
        self.mode = Mode::Filling(purpose, form);
    }

    pub(super) fn describe(&mut self, purpose: Purpose, form: &Form) {
        self.arrange(
            "the change of title, author or notes",
            |contents, current| {
                let details: &mut Details = Arc::make_mut(match purpose {
                    Purpose::DescribeSet => &mut contents.about,
                    _ => &mut contents.pages[current].details,
                });
                [details.title, details.designer, details.description] =
                    [0, 1, 2].map(|field| form.text(field));
                current
            },
        );
    }
}
