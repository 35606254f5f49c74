//! Uploading a level, or publishing the set as a collection.

use std::sync::Arc;

use sokoban_client::NewMap;
use sokoban_formats::{Format, write};
use sokoban_solver::Outcome;

use super::{Editor, Effect, Mode, Purpose};
use crate::form::{Field, Form};
use crate::published::Publication;
use crate::set::Contents;
use crate::survey::Verdict;
use crate::upload::Details;
use crate::wins::best_win;
use crate::words::sentence;

/// A title made from a file name is cut to this, so that the service never refuses it.
const MAX_DEFAULT_TITLE: usize = 80;

const OTHER_DESIGNER: &str = "who made it, if not you";
const BUSY: &str = "The last upload is still under way.";

impl Editor {
    /// A set of several levels is a collection, and so is one that has been a collection before.
    pub(super) fn ask_for_details(&mut self) {
        let collection = match self.set.contents.is_plain {
            true => Ok(None),
            false => self.published.collection(self.file.path()),
        };
        match collection {
            Ok(None) if !self.set.has_several() => self.ask_to_upload(),
            _ if self.uploading => self.show_notice(BUSY),
            collection => self.ask_to_publish(collection),
        }
    }

    pub(super) fn ask_to_upload(&mut self) {
        if self.uploading {
            return self.show_notice(BUSY);
        }
        if self.level_for("upload").is_some() {
            let details = &self.set.page().details;
            let designer = match &*self.set.contents.about.designer {
                "" => OTHER_DESIGNER,
                inherited => inherited,
            };
            let tags = Field::new("Tags", &details.tags, "optional, like: small, tricky");
            let mut form = self.details_form(details, designer, tags);
            // It comes first, so that Enter does not pass through it.
            let revises = Field::new(
                "Revises",
                "",
                "the id of your map that this corrects, if any",
            );
            form.fields.insert(0, revises);
            form.focus += 1;
            if let Some(Outcome::Unsolvable(_)) = self.feedback.verdict {
                form.error = Some("Nobody can win this map.".to_owned());
            }
            self.mode = Mode::Filling(Purpose::Upload, form);
        }
    }

    fn ask_to_publish(&mut self, collection: Result<Option<u64>, String>) {
        // An invalid level would be skipped, and so drop out of a collection that is updated.
        let entries = self.set.to_collection(false).entries;
        let mut levels = entries.iter().enumerate();
        if let Some((index, fault)) = levels.find_map(|(i, it)| Some((i, it.level().err()?))) {
            self.go_to(index);
            let (number, fault) = (index + 1, sentence(fault.message));
            return self.show_error(format!("Mend or delete level {number} first. {fault}"));
        }
        let id = collection.clone().ok().flatten();
        let id = id.map(|id| id.to_string()).unwrap_or_default();
        if !id.is_empty() {
            self.show_notice(format!(
                "This updates collection {id}. Empty the last line to make a new one."
            ));
        }
        let update = Field::new("Collection", &id, "a new one; or the id of one to update");
        let mut form = self.details_form(&self.set.contents.about, OTHER_DESIGNER, update);
        let mut verdicts = self.set.pages().iter().map(|page| self.verdicts.of(page));
        let unsolvable = verdicts.position(|verdict| verdict == Some(Verdict::Unsolvable));
        let unsolvable = unsolvable.map(|index| format!("Nobody can win level {}.", index + 1));
        form.error = collection.err().or(unsolvable);
        self.mode = Mode::Filling(Purpose::Publish, form);
    }

    fn details_form(&self, details: &Details, designer_hint: &str, last: Field) -> Form {
        let mut form = Form::new(vec![
            Field::new("Designer", &details.designer, designer_hint),
            Field::new("Title", &details.title, &self.default_title()),
            Field::of_lines("Description", &details.description, "optional"),
            last,
        ]);
        // Most authors upload their own work, so Enter does not pass through the designer.
        form.focus = 1;
        form
    }

    pub(super) fn keep_details(&mut self, purpose: Purpose, form: &Form) {
        let fill_in = |contents: &mut Contents, current: usize| {
            let details = Arc::make_mut(match purpose {
                Purpose::Publish => &mut contents.about,
                _ => &mut contents.pages[current].details,
            });
            [details.designer, details.title, details.description] =
                ["Designer", "Title", "Description"].map(|label| form.text_of(label));
            if matches!(purpose, Purpose::Upload) {
                details.tags = form.text_of("Tags");
            }
            current
        };
        if self.set.contents.is_plain {
            fill_in(&mut self.set.contents, 0);
            self.back_up();
        } else {
            self.arrange("the change of title, author or notes", fill_in);
        }
    }

    pub(super) fn upload(&mut self, form: &mut Form) -> Result<(), String> {
        let revises = id_in(form, "Revises")?;
        if let Some(mut map) = self.new_map() {
            // A revision inherits the title.
            if revises.is_none() {
                map.title.get_or_insert_with(|| self.default_title());
            }
            self.start_upload(Effect::Upload(map, revises));
        }
        Ok(())
    }

    pub(super) fn publish(&mut self, form: &mut Form) -> Result<(), String> {
        let collection = id_in(form, "Collection")?;
        let mut set = self.set.to_collection(true);
        if collection.is_none() {
            set.title.get_or_insert_with(|| self.default_title());
        }
        self.start_upload(Effect::Publish(Publication {
            opening: self.opening,
            text: write(&set, Format::Sok).text,
            collection,
            file: self.file.path().map(Into::into),
        }));
        Ok(())
    }

    fn start_upload(&mut self, upload: Effect) {
        self.effects.push(upload);
        self.uploading = true;
        self.lasting_notice = Some(Ok("Uploading…".to_owned()));
    }

    /// The drawing as an upload. An invalid one gives a notice instead.
    fn new_map(&mut self) -> Option<NewMap> {
        let level = self.level_for("upload")?;
        let page = self.set.page();
        let mut map = NewMap::from_level(&level);
        let given = |text: &str| Some(text.to_owned()).filter(|text| !text.is_empty());
        map.title = given(&page.details.title);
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

/// The id in a field, if it is not empty. A field that holds something else gets the focus.
fn id_in(form: &mut Form, label: &str) -> Result<Option<u64>, String> {
    let text = form.text_of(label);
    let id = (!text.is_empty()).then(|| text.parse()).transpose();
    id.map_err(|_| {
        form.focus = form.index_of(label);
        "An id is a whole number, like 3.".to_owned()
    })
}
