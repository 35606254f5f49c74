//! The list of levels, where the set is arranged. Its chosen row is the current level.

use sokoban_console::{Key, KeyCode, Mouse, MouseAction};
use sokoban_engine::{Draft, count};

use super::{Editor, Mode, Purpose};
use crate::drawing::Edit;
use crate::form::{Field, Form};
use crate::keymap::Command;
use crate::set::Page;
use crate::survey::Verdict;
use crate::upload::Details;
use crate::wins::Win;

/// The list's own keys, as the screen names them, in two lines.
pub(crate) const LIST_KEYS: [&[(&str, &str)]; 2] = [
    &[
        ("A", "add"),
        ("D", "duplicate"),
        ("Del", "delete"),
        ("[ ]", "move"),
        ("M", "move to"),
        ("S", "sort"),
    ],
    &[
        ("T", "title"),
        ("I", "set's title"),
        ("G", "go to"),
        ("U", "upload it alone"),
    ],
];

impl Editor {
    pub(super) fn show_list(&mut self) {
        self.is_listing = true;
        self.survey();
    }

    /// The index of the first level in sight. The current one is kept near the middle.
    pub(crate) fn first_listed(&self) -> usize {
        let rows = usize::from(self.layout().list.height);
        let last_start = self.set.pages().len().saturating_sub(rows);
        self.set.current.saturating_sub(rows / 2).min(last_start)
    }

    pub(super) fn press_in_list(&mut self, key: Key) {
        let page = self.layout().list.height.max(1) as isize;
        let letter = key.character().map(|letter| letter.to_ascii_uppercase());
        match (key.code, letter) {
            (KeyCode::Up, _) if key.shift => self.move_level_by(-1),
            (KeyCode::Down, _) if key.shift => self.move_level_by(1),
            (_, Some('[')) => self.move_level_by(-1),
            (_, Some(']')) => self.move_level_by(1),
            (KeyCode::Up, _) | (_, Some('B')) => self.choose_by(-1),
            (KeyCode::Down, _) | (_, Some('N')) => self.choose_by(1),
            (KeyCode::PageUp, _) => self.choose_by(-page),
            (KeyCode::PageDown, _) => self.choose_by(page),
            (KeyCode::Home, _) => self.choose_by(isize::MIN),
            (KeyCode::End, _) => self.choose_by(isize::MAX),
            (KeyCode::Enter | KeyCode::Esc, _) => self.is_listing = false,
            (KeyCode::Delete | KeyCode::Backspace, _) => self.delete_level(),
            (_, Some('A')) => self.add_level(),
            (_, Some('D')) => self.duplicate_level(),
            (_, Some('M')) => self.ask_for_place(),
            (_, Some('G')) => self.ask_to_find(),
            (_, Some('U')) => self.ask_to_upload(),
            (_, Some('S')) => self.sort_levels(),
            (_, Some('T')) => self.ask_for_description(Purpose::DescribeLevel),
            (_, Some('I')) => self.ask_for_description(Purpose::DescribeSet),
            _ => match Command::of(key) {
                Some(Command::ListLevels) => self.is_listing = false,
                Some(Command::Edit(Edit::Copy)) => self.run(Command::Quit),
                Some(
                    command @ (Command::Edit(Edit::Undo | Edit::Redo)
                    | Command::Save
                    | Command::SaveAs
                    | Command::Open
                    | Command::Upload
                    | Command::Quit
                    | Command::TestPlay
                    | Command::DescribeLevel
                    | Command::Help),
                ) => self.run(command),
                _ => self.show_notice(format!("{key} does nothing here. Enter edits the level.")),
            },
        }
    }

    pub(super) fn handle_mouse_in_list(&mut self, mouse: Mouse) {
        let list = self.layout().list;
        match mouse.action {
            MouseAction::ScrollUp => self.choose_by(-1),
            MouseAction::ScrollDown => self.choose_by(1),
            MouseAction::Down(_) if list.contains(mouse.at) => {
                let index = self.first_listed() + usize::from(mouse.at.y - list.y);
                self.is_listing = index != self.set.current;
                self.go_to(index.min(self.set.pages().len() - 1));
            }
            _ => {}
        }
    }

    /// The index so many levels from the current one, or else the nearer end.
    fn index_by(&self, levels: isize) -> usize {
        let index = self.set.current.saturating_add_signed(levels);
        index.min(self.set.pages().len() - 1)
    }

    fn choose_by(&mut self, levels: isize) {
        self.go_to(self.index_by(levels));
    }

    fn move_level_by(&mut self, levels: isize) {
        self.move_level_to(self.index_by(levels));
    }

    fn move_level_to(&mut self, index: usize) {
        self.arrange("moving the level", |contents, current| {
            let page = contents.pages.remove(current);
            contents.pages.insert(index, page);
            index
        });
    }

    fn ask_for_place(&mut self) {
        let range = format!("from 1 to {}", self.set.pages().len());
        let form = Form::new(vec![Field::new("Place", "", &range)]);
        self.mode = Mode::Filling(Purpose::MoveLevel, form);
    }

    fn ask_to_find(&mut self) {
        let field = Field::new("Level", "", "its number, or part of its title");
        self.mode = Mode::Filling(Purpose::FindLevel, Form::new(vec![field]));
    }

    /// Goes to the level with this number, or else to the next one with these words in its title.
    pub(super) fn find_level(&mut self, wanted: &str) -> Result<(), String> {
        let (pages, words) = (self.set.pages(), wanted.to_lowercase());
        let number = wanted
            .parse()
            .ok()
            .filter(|n| (1..=pages.len()).contains(n));
        let mut onward = (1..=pages.len()).map(|by| (self.set.current + by) % pages.len());
        let has_words = |&index: &usize| pages[index].details.title.to_lowercase().contains(&words);
        let index = number
            .map(|n: usize| n - 1)
            .or_else(|| onward.find(has_words));
        self.go_to(index.ok_or("No level has that number or title.")?);
        Ok(())
    }

    pub(super) fn move_level_to_place(&mut self, place: &str) -> Result<(), String> {
        let levels = self.set.pages().len();
        let place = place
            .parse()
            .ok()
            .filter(|place| (1..=levels).contains(place));
        self.move_level_to(place.ok_or(format!("Type a number from 1 to {levels}."))? - 1);
        Ok(())
    }

    /// Puts `pages` after the current level, or in its place if nothing is drawn or said there.
    fn insert_levels(&mut self, what: &'static str, pages: Vec<Page>) {
        let page = self.set.page();
        let is_blank = page.drawn.as_ref().is_some_and(|draft| draft.height() == 0)
            && *page.details == Details::default();
        self.arrange(what, |contents, current| {
            let start = current + usize::from(!is_blank);
            contents.pages.splice(start..current + 1, pages);
            start
        });
    }

    fn add_level(&mut self) {
        let page = self
            .set
            .new_page(Draft::default(), Details::default(), Vec::new());
        self.insert_levels("adding a level", vec![page]);
        self.is_listing = false;
    }

    fn duplicate_level(&mut self) {
        let mut details = Details::clone(&self.set.page().details);
        details.title = format!("{} (variant)", details.title).trim().to_owned();
        let wins = self.set.own_wins(self.set.page().id);
        let page = self
            .set
            .new_page(self.canvas.draft().clone(), details, wins);
        self.insert_levels("duplicating the level", vec![page]);
    }

    /// Adds every level of pasted text, with its title, author, notes and best solutions.
    pub(super) fn paste_levels(&mut self, text: &str) {
        let entries = match sokoban_formats::read(text.as_bytes()) {
            Ok(collection) => collection.entries,
            Err(error) => return self.show_error(format!("Nothing was pasted: {error}.")),
        };
        let mut pages = Vec::new();
        for (entry, number) in entries.iter().zip(1..) {
            let draft = match entry.draft() {
                Ok(draft) => draft,
                Err(fault) => {
                    return self
                        .show_error(format!("Nothing was pasted: level {number}, {fault}."));
                }
            };
            let details = Details::of(entry, &self.set.contents.about);
            let wins = Win::saved_in(entry);
            pages.push(self.set.new_page(draft, details, wins));
        }
        self.show_notice(format!("Added {}.", count(pages.len(), "level", "levels")));
        self.insert_levels("pasting levels", pages);
    }

    fn delete_level(&mut self) {
        if !self.set.has_several() {
            return self.show_error("A set keeps at least one level.");
        }
        let number = self.set.current + 1;
        self.arrange("deleting the level", |contents, current| {
            contents.pages.remove(current);
            current.min(contents.pages.len() - 1)
        });
        self.show_notice(format!("Deleted level {number}. Ctrl-Z brings it back."));
    }

    fn sort_levels(&mut self) {
        let score = |page: &Page| match self.verdicts.of(page) {
            Some(Verdict::Solvable(difficulty)) => difficulty.score,
            _ => f64::INFINITY,
        };
        let mut pages = self.set.pages().to_vec();
        pages.sort_by(|a, b| score(a).total_cmp(&score(b)));
        let unrated = pages
            .iter()
            .filter(|page| score(page).is_infinite())
            .count();
        let id = self.set.page().id;
        self.arrange("sorting", |contents, _| {
            contents.pages = pages;
            let index = contents.pages.iter().position(|page| page.id == id);
            index.unwrap_or(0)
        });
        self.show_notice(match unrated {
            0 => "Sorted, the easiest first.".to_owned(),
            _ => format!(
                "Sorted, the easiest first. Last, with no difficulty yet: {}.",
                count(unrated, "level", "levels")
            ),
        });
    }
}
