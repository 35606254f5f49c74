//! One level of a collection, and what is said about it.

use std::sync::Arc;

use sokoban_engine::{Draft, Game, Level, Lurd};

use crate::board::Board;
use crate::saved_game::{ASSISTED, SavedGame};
use crate::variant::Variant;
use crate::words::{clean_name, clean_notes};
use crate::xsb::Packed;
use crate::{BadLevel, NoWin};

/// One level of a collection. Its board may be bad.
#[derive(Clone, Debug)]
pub struct Entry {
    source: Source,
    pub(crate) title: Option<String>,
    /// Shared, since most levels inherit it.
    pub(crate) author: Option<Arc<str>>,
    pub(crate) notes: String,
    pub(crate) games: Vec<SavedGame>,
}

#[derive(Clone, Debug)]
enum Source {
    Text(Board),
    Level(Packed),
    /// A drawing that is not a valid level.
    Unfinished(Draft, BadLevel),
}

impl Entry {
    /// An entry with no title, author, notes or solution.
    pub fn new(level: &Level) -> Self {
        Self::bare(Source::Level(Packed::new(level)))
    }

    /// As [`Entry::new`], for a drawing that need not be valid.
    pub fn from_draft(draft: &Draft) -> Self {
        Self::bare(match draft.to_level() {
            Ok(level) => Source::Level(Packed::new(&level)),
            Err(invalid) => {
                let error = &invalid.errors()[0];
                let fault = BadLevel {
                    line: 0,
                    code: error.code,
                    message: error.message.clone(),
                };
                Source::Unfinished(draft.clone(), fault)
            }
        })
    }

    /// Replaces the board. The saved games stay, whether or not they fit it.
    pub fn with_draft(self, draft: &Draft) -> Self {
        let source = Self::from_draft(draft).source;
        Self { source, ..self }
    }

    pub(crate) fn from_board(board: Board) -> Self {
        Self::bare(Source::Text(board))
    }

    fn bare(source: Source) -> Self {
        Self {
            source,
            title: None,
            author: None,
            notes: String::new(),
            games: Vec::new(),
        }
    }

    /// Sets the title. A blank one is none.
    pub fn with_title(mut self, title: &str) -> Self {
        self.title = clean_name(title);
        self
    }

    /// Sets the author. A blank one is none.
    pub fn with_author(mut self, author: &str) -> Self {
        self.author = clean_name(author).map(Arc::from);
        self
    }

    /// Sets the notes.
    pub fn with_notes(mut self, notes: &str) -> Self {
        self.notes = clean_notes(notes);
        self
    }

    /// Adds a solution to the saved games, unless it is among them.
    pub fn with_solution(self, solution: &Lurd) -> Self {
        self.with_win(solution, false)
    }

    /// As [`Entry::with_solution`]. The title of an `assisted` one says so, for [`is_assisted`].
    ///
    /// [`is_assisted`]: crate::is_assisted
    pub fn with_win(mut self, solution: &Lurd, assisted: bool) -> Self {
        let moves = solution.to_string();
        if !moves.is_empty() && self.games.iter().all(|game| game.moves != moves) {
            let mut title = format!("Solution {}/{}", solution.moves(), solution.pushes());
            if assisted {
                title += ASSISTED;
            }
            self.games.push(SavedGame {
                title: Some(title),
                moves,
                notes: String::new(),
            });
        }
        self
    }

    /// The level, or its first fault. Each call unfolds and validates the board.
    pub fn level(&self) -> Result<Level, BadLevel> {
        match &self.source {
            Source::Text(board) => board.level(),
            Source::Level(packed) => Ok(packed.level()),
            Source::Unfinished(_, fault) => Err(fault.clone()),
        }
    }

    /// The board, valid or not, unless it is too large to unfold or is made for another game.
    pub fn draft(&self) -> Result<Draft, BadLevel> {
        match &self.source {
            Source::Text(board) => board.draft(),
            Source::Level(packed) => Ok(packed.draft()),
            Source::Unfinished(draft, _) => Ok(draft.clone()),
        }
    }

    /// As [`Entry::draft`], unless the file ends inside the board.
    pub(crate) fn whole_draft(&self) -> Result<Draft, BadLevel> {
        if let Source::Text(board) = &self.source {
            board.check_whole()?;
        }
        self.draft()
    }

    /// The board's lines as its file has them, if all of them were kept.
    pub(crate) fn lines_as_read(&self) -> Option<&str> {
        match &self.source {
            Source::Text(board) if !board.is_too_large() => Some(board.text()),
            _ => None,
        }
    }

    pub(crate) fn is_declared_variant(&self) -> bool {
        matches!(&self.source, Source::Text(board) if board.variant != Variant::Sokoban)
    }

    /// The line of the file on which the board starts, from 1. It is 0 if there is no file.
    pub fn line(&self) -> usize {
        match &self.source {
            Source::Text(board) => board.line(),
            Source::Level(_) | Source::Unfinished(..) => 0,
        }
    }

    /// The title: one line that is safe to print.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The level's author, or else its file's: one line that is safe to print.
    pub fn author(&self) -> Option<&str> {
        self.author.as_deref()
    }

    /// The notes, in lines that are each safe to print.
    pub fn notes(&self) -> &str {
        &self.notes
    }

    /// Whether any moves are saved with the level, right or wrong.
    pub fn has_saved_games(&self) -> bool {
        !self.games.is_empty()
    }

    /// How many games are saved with the level.
    pub fn saved_game_count(&self) -> usize {
        self.games.len()
    }

    /// The most moves that [`Entry::best_solution`] replays, found without unfolding them.
    pub fn saved_moves(&self) -> usize {
        self.games.iter().filter_map(SavedGame::length).sum()
    }

    /// Of the saved games that win when replayed, the one with the fewest pushes, then moves.
    pub fn best_solution(&self) -> Option<Lurd> {
        self.solutions()
            .min_by_key(|win| (win.pushes(), win.moves()))
    }

    /// The [best solution](Entry::best_solution), then the one with the fewest moves if that is
    /// another.
    pub fn best_solutions(&self) -> Vec<Lurd> {
        let wins: Vec<_> = self.solutions().collect();
        let by_pushes = wins.iter().min_by_key(|win| (win.pushes(), win.moves()));
        let by_moves = wins.iter().min_by_key(|win| (win.moves(), win.pushes()));
        let mut bests: Vec<_> = by_pushes.into_iter().chain(by_moves).cloned().collect();
        bests.dedup();
        bests
    }

    /// The saved games that win when replayed, in the file's order.
    pub fn solutions(&self) -> impl Iterator<Item = Lurd> + '_ {
        self.saved_games().filter_map(|(_, win)| win.ok())
    }

    /// Replays each saved game, and gives its title with its winning moves or why it has none.
    pub fn saved_games(&self) -> impl Iterator<Item = (Option<&str>, Result<Lurd, NoWin>)> {
        let mut game = None;
        self.games.iter().map(move |saved| {
            let start = || self.level().map(|level| Game::new(&level));
            let win = match game.get_or_insert_with(start) {
                Ok(game) => {
                    while game.undo().is_some() {}
                    saved.replay(game)
                }
                Err(fault) => Err(NoWin::BadLevel(fault.clone())),
            };
            (saved.title.as_deref(), win)
        })
    }
}
