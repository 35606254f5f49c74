//! Uploading the current level.

use std::sync::Arc;

use sokoban_client::NewMap;
use sokoban_solver::Outcome;

use super::{Editor, Effect, Mode, Purpose};
use crate::form::{Field, Form};
use crate::set::Contents;
use crate::wins::best_win;

/// A title made from a file name is cut to this, so that the service never refuses it.
const MAX_DEFAULT_TITLE: usize = 80;

impl Editor {
    pub(super) fn ask_for_details(&mut self) {
        if self.uploading {
            return self.show_notice("The last upload is still under way.");
        }
        if self.level_for("upload").is_some() {
            let details = &self.set.page().details;
            let designer = match &*self.set.contents.about.designer {
                "" => "who made it, if not you",
                inherited => inherited,
            };
            let mut form = Form::new(vec![
                Field::new("Designer", &details.designer, designer),
                Field::new("Title", &details.title, &self.default_title()),
                Field::of_lines("Description", &details.description, "optional"),
                Field::new("Tags", &details.tags, "optional, like: small, tricky"),
            ]);
            // Most authors upload their own work, so Enter does not pass through the designer.
            form.focus = 1;
            if let Some(Outcome::Unsolvable(_)) = self.feedback.verdict {
                form.error = Some("Nobody can win this map.".to_owned());
            }
            if self.set.has_several() {
                self.show_notice(
                    "This uploads one level. `sokoban upload --collection` takes a set.",
                );
            }
            self.mode = Mode::Filling(Purpose::Upload, form);
        }
    }

    pub(super) fn keep_details(&mut self, form: &Form) {
        let fill_in = |contents: &mut Contents, current: usize| {
            let details = Arc::make_mut(&mut contents.pages[current].details);
            [
                details.designer,
                details.title,
                details.description,
                details.tags,
            ] = [0, 1, 2, 3].map(|field| form.text(field));
            current
        };
        if self.set.contents.is_plain {
            fill_in(&mut self.set.contents, 0);
            self.back_up();
        } else {
            self.arrange("the change of title, author or notes", fill_in);
        }
    }

    pub(super) fn upload(&mut self) {
        if let Some(map) = self.new_map() {
            self.effects.push(Effect::Upload(map));
            self.uploading = true;
            self.lasting_notice = Some(Ok("Uploading…".to_owned()));
        }
    }

    /// The drawing as an upload. An invalid one gives a notice instead.
    fn new_map(&mut self) -> Option<NewMap> {
        let level = self.level_for("upload")?;
        let page = self.set.page();
        let mut map = NewMap::from_level(&level);
        let given = |text: &str| Some(text.to_owned()).filter(|text| !text.is_empty());
        map.title = given(&page.details.title).or_else(|| Some(self.default_title()));
        map.designer = given(self.set.designer(page));
        map.description = given(&page.details.description);
        let tags = page.details.tags.split(',').map(str::trim);
        map.tags = tags
            .filter(|tag| !tag.is_empty())
            .map(str::to_owned)
            .collect();
        map.solution = best_win(&level, &self.set.own_wins(page.id)).map(|win| win.to_string());
        Some(map)
    }

    /// The set's title, or else its file's name.
    fn default_title(&self) -> String {
        let stem = self.file.path().and_then(|path| path.file_stem());
        let title = match &*self.set.contents.about.title {
            "" => stem.map_or("Untitled".into(), |stem| stem.to_string_lossy()),
            title => title.into(),
        };
        title.chars().take(MAX_DEFAULT_TITLE).collect()
    }
}
