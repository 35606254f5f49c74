//! Uploading the drawing.

use sokoban_client::NewMap;
use sokoban_solver::Outcome;

use super::{Editor, Effect, Mode, Purpose};
use crate::form::{Field, Form};
use crate::upload::Details;
use crate::wins::best_win;

/// A title made from a file name is cut to this, so that the service never refuses it.
const MAX_DEFAULT_TITLE: usize = 80;

impl Editor {
    pub(super) fn ask_for_details(&mut self) {
        if self.uploading {
            return self.show_notice("The last upload is still under way.");
        }
        if self.level_for("upload").is_some() {
            let details = &self.details;
            let mut form = Form::new(vec![
                Field::new("Designer", &details.designer, "who made it, if not you"),
                Field::new("Title", &details.title, &self.default_title()),
                Field::new("Description", &details.description, "optional"),
                Field::new("Tags", &details.tags, "optional, like: small, tricky"),
            ]);
            // Most authors upload their own work, so Enter does not pass through the designer.
            form.focus = 1;
            if let Some(Outcome::Unsolvable(_)) = self.feedback.verdict {
                form.error = Some("Nobody can win this map.".to_owned());
            }
            self.mode = Mode::Filling(Purpose::Upload, form);
        }
    }

    pub(super) fn keep_details(&mut self, form: &Form) {
        let [designer, title, description, tags] = [0, 1, 2, 3].map(|field| form.text(field));
        self.details = Details {
            title,
            description,
            tags,
            designer,
        };
        self.back_up();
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
        let mut map = NewMap::from_level(&level);
        let given = |text: &String| Some(text.clone()).filter(|text| !text.is_empty());
        map.title = given(&self.details.title).or_else(|| Some(self.default_title()));
        map.designer = given(&self.details.designer);
        map.description = given(&self.details.description);
        let tags = self.details.tags.split(',').map(str::trim);
        map.tags = tags
            .filter(|tag| !tag.is_empty())
            .map(str::to_owned)
            .collect();
        map.solution = best_win(&level, &self.wins).map(|win| win.to_string());
        Some(map)
    }

    fn default_title(&self) -> String {
        let stem = self.file.path().and_then(|path| path.file_stem());
        let title = stem.map_or("Untitled".into(), |stem| stem.to_string_lossy());
        title.chars().take(MAX_DEFAULT_TITLE).collect()
    }
}
