//! What a written file lacks, besides whole levels.

use sokoban_engine::count;

use crate::text::keeps_game_title;
use crate::{Collection, Entry, Format};

/// A tally of what a format has no place for.
pub(crate) struct Loss {
    format: Format,
    /// Whether titles, authors and notes are written even where the format usually has none.
    keeps_words: bool,
    titles: usize,
    authors: usize,
    notes: usize,
    games: usize,
    game_titles: usize,
}

impl Loss {
    pub(crate) fn new(format: Format) -> Self {
        Self {
            format,
            keeps_words: false,
            titles: 0,
            authors: 0,
            notes: 0,
            games: 0,
            game_titles: 0,
        }
    }

    pub(crate) fn keeping_words(self, keeps_words: bool) -> Self {
        Self {
            keeps_words,
            ..self
        }
    }

    /// Counts a level that is written.
    pub(crate) fn add(&mut self, entry: &Entry) {
        if self.format == Format::Sok {
            let titles = entry.games.iter().filter_map(|game| game.title.as_deref());
            self.game_titles += titles.filter(|title| !keeps_game_title(title)).count();
            return;
        }
        self.games += entry.games.len();
        if self.keeps_words {
            return;
        }
        self.notes += usize::from(!entry.notes.is_empty());
        if self.format == Format::Xop {
            self.titles += usize::from(entry.title.is_some());
            self.authors += usize::from(entry.author.is_some());
        }
    }

    pub(crate) fn phrases(&self, collection: &Collection) -> Vec<String> {
        let counts = [
            ("", self.games, "saved game"),
            ("the title of ", self.game_titles, "saved game"),
            ("the notes of ", self.notes, "level"),
            ("the title of ", self.titles, "level"),
            ("the author of ", self.authors, "level"),
            ("", collection.unread_comments, "comment"),
        ];
        let counts = counts.into_iter().filter(|&(_, number, _)| number > 0);
        let counts = counts.map(|(part, number, noun)| {
            part.to_owned() + &count(number, noun, &format!("{noun}s"))
        });
        let is_bare = self.format == Format::Xop;
        let lacks_notes = is_bare || self.format == Format::Xsb;
        let header = [
            ("title", is_bare && collection.title.is_some()),
            ("author", is_bare && collection.author.is_some()),
            ("notes", lacks_notes && !collection.notes.is_empty()),
        ];
        let header = header
            .into_iter()
            .filter(|&(_, is_lost)| is_lost && !self.keeps_words);
        counts
            .chain(header.map(|(part, _)| format!("the collection's {part}")))
            .collect()
    }
}
