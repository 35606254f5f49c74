//! Uploading the drawing.

use sokoban_client::NewMap;
use sokoban_formats::to_xop;

use super::{Editor, Effect, Mode, Notice, Purpose};
use crate::analysis::Verdict;
use crate::form::{Field, Form};
use crate::upload::Details;
use crate::wins::best_win;
use crate::words::sentence;

/// A title made from a file name is cut to this, so that the service never refuses it.
const MAX_DEFAULT_TITLE: usize = 80;

impl Editor {
    pub(super) fn ask_for_details(&mut self) {
        if self.uploading {
            return self.say("The last upload is still under way.");
        }
        if let Some((_, remark)) = self.new_map() {
            let details = &self.details;
            let mut form = Form::new(vec![
                Field::new("Title", &details.title, &self.default_title()),
                Field::new("Description", &details.description, "optional"),
                Field::new("Tags", &details.tags, "optional, like: small, tricky"),
            ]);
            form.error = match self.feedback.verdict {
                Some(Verdict::Unsolvable(_)) => Some("Nobody can win this map.".to_owned()),
                _ => remark,
            };
            self.mode = Mode::Filling(Purpose::Upload, form);
        }
    }

    pub(super) fn keep_details(&mut self, form: &Form) {
        let [title, description, tags] = [0, 1, 2].map(|field| form.text(field));
        self.details = Details {
            title,
            description,
            tags,
            designer: std::mem::take(&mut self.details.designer),
        };
        self.back_up();
    }

    pub(super) fn upload(&mut self) {
        if let Some((map, _)) = self.new_map() {
            self.effects.push(Effect::Upload(map));
            self.uploading = true;
            let (text, is_error) = ("Uploading…".to_owned(), false);
            self.news = Some(Notice { text, is_error });
        }
    }

    pub(super) fn uploaded(&mut self, result: Result<String, String>) {
        let is_error = result.is_err();
        let (Ok(text) | Err(text)) = result;
        self.news = Some(Notice { text, is_error });
        self.uploading = false;
    }

    /// The upload and how it differs from the drawing, or else a notice of why there can be none.
    fn new_map(&mut self) -> Option<(NewMap, Option<String>)> {
        let level = self.level_for("upload")?;
        let xop = match to_xop(&level) {
            Ok(xop) => xop,
            Err(reason) => {
                self.complain(format!("The service stores XOP only. {}", sentence(reason)));
                return None;
            }
        };
        let mut map = NewMap::new(&*xop.text);
        let given = |text: &String| Some(text.clone()).filter(|text| !text.is_empty());
        map.title = given(&self.details.title).or_else(|| Some(self.default_title()));
        map.description = given(&self.details.description);
        let tags = self.details.tags.split(',').map(str::trim);
        map.tags = tags
            .filter(|tag| !tag.is_empty())
            .map(str::to_owned)
            .collect();
        let win = best_win(&level, &self.wins).map(|win| xop.solution(&win));
        map.solution = win.map(|win| win.to_string());
        Some((map, xop.moved.map(sentence)))
    }

    fn default_title(&self) -> String {
        let stem = self.file.path().and_then(|path| path.file_stem());
        let title = stem.map_or("Untitled".into(), |stem| stem.to_string_lossy());
        title.chars().take(MAX_DEFAULT_TITLE).collect()
    }
}
