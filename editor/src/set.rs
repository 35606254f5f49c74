//! The levels of the open file. A single map is a set of one.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use sokoban_engine::Draft;
use sokoban_formats::{BadLevel, Collection, Entry, ReadError};
use sokoban_solver::Measure;

use crate::upload::Details;
use crate::wins::{Win, fitted_wins};

/// Stays with a level however it is moved. The levels of the source have their index in it.
pub(crate) type PageId = usize;

/// The file as it was opened. It keeps what the editor does not show, such as saved games.
#[derive(Debug)]
pub(crate) struct Source {
    pub(crate) bytes: Vec<u8>,
    pub(crate) collection: Collection,
    /// Each level's best saved solutions, once they have been replayed.
    solutions: Vec<OnceLock<Vec<Win>>>,
}

impl Source {
    /// `collection` is what `bytes` read as.
    pub(crate) fn new(bytes: Vec<u8>, collection: Collection) -> Self {
        let solutions = vec![OnceLock::new(); collection.entries.len()];
        Self {
            bytes,
            collection,
            solutions,
        }
    }

    pub(crate) fn read(bytes: Vec<u8>) -> Result<Self, ReadError> {
        let collection = sokoban_formats::read(&bytes)?;
        Ok(Self::new(bytes, collection))
    }

    fn solutions(&self, id: PageId) -> Option<&[Win]> {
        let replay = || Win::saved_in(&self.collection.entries[id]);
        Some(self.solutions.get(id)?.get_or_init(replay))
    }
}

/// One level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Page {
    pub(crate) id: PageId,
    /// `None` while the board is as the source has it.
    pub(crate) drawn: Option<Arc<Draft>>,
    /// Its designer is empty if it is the set's.
    pub(crate) details: Arc<Details>,
}

/// What undo restores, and what a save is compared with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Contents {
    /// The set's own title, author and notes.
    pub(crate) about: Arc<Details>,
    /// Never empty.
    pub(crate) pages: Vec<Page>,
    /// Whether this is a bare map, whose details serve only its upload.
    pub(crate) is_plain: bool,
}

/// Cheap to clone, so that background threads get a copy.
#[derive(Clone, Debug)]
pub(crate) struct Set {
    pub(crate) contents: Contents,
    /// The index of the page on the screen.
    pub(crate) current: usize,
    /// The wins in test play. Undo leaves them alone.
    pub(crate) wins: BTreeMap<PageId, Arc<Vec<Win>>>,
    pub(crate) source: Option<Arc<Source>>,
    /// No page has had this id, or a higher one.
    pub(crate) next_id: PageId,
}

impl Default for Set {
    fn default() -> Self {
        Self::plain(Draft::default())
    }
}

impl Set {
    pub(crate) fn plain(draft: Draft) -> Self {
        let page = Page {
            id: 0,
            drawn: Some(Arc::new(draft)),
            details: Arc::default(),
        };
        Self {
            contents: Contents {
                about: Arc::default(),
                pages: vec![page],
                is_plain: true,
            },
            current: 0,
            wins: BTreeMap::new(),
            source: None,
            next_id: 1,
        }
    }

    pub(crate) fn of(source: Source) -> Self {
        let collection = &source.collection;
        let about = Details {
            title: collection.title.clone().unwrap_or_default(),
            designer: collection.author.clone().unwrap_or_default(),
            description: collection.notes.clone(),
            tags: String::new(),
        };
        let page = |(id, entry)| Page {
            id,
            drawn: None,
            details: Arc::new(Details::of(entry, &about)),
        };
        let pages: Vec<_> = collection.entries.iter().enumerate().map(page).collect();
        Self {
            next_id: pages.len(),
            contents: Contents {
                about: Arc::new(about),
                pages,
                is_plain: false,
            },
            current: 0,
            wins: BTreeMap::new(),
            source: Some(Arc::new(source)),
        }
    }

    pub(crate) fn pages(&self) -> &[Page] {
        &self.contents.pages
    }

    pub(crate) fn has_several(&self) -> bool {
        self.pages().len() > 1
    }

    pub(crate) fn page(&self) -> &Page {
        &self.pages()[self.current]
    }

    pub(crate) fn page_mut(&mut self) -> &mut Page {
        &mut self.contents.pages[self.current]
    }

    pub(crate) fn details_mut(&mut self) -> &mut Details {
        Arc::make_mut(&mut self.page_mut().details)
    }

    pub(crate) fn index_of(&self, id: PageId) -> Option<usize> {
        self.pages().iter().position(|page| page.id == id)
    }

    /// The level's own designer, or else the set's.
    pub(crate) fn designer<'a>(&'a self, page: &'a Page) -> &'a str {
        match &*page.details.designer {
            "" => &self.contents.about.designer,
            own => own,
        }
    }

    /// A page that is not yet among the contents.
    pub(crate) fn new_page(&mut self, draft: Draft, details: Details, wins: Vec<Win>) -> Page {
        let id = self.next_id;
        self.next_id += 1;
        self.wins.insert(id, Arc::new(wins));
        Page {
            id,
            drawn: Some(Arc::new(draft)),
            details: Arc::new(details),
        }
    }

    pub(crate) fn entry(&self, id: PageId) -> Option<&Entry> {
        self.source.as_ref()?.collection.entries.get(id)
    }

    /// Fails for a board that is too large, or made for another game.
    pub(crate) fn draft(&self, page: &Page) -> Result<Arc<Draft>, BadLevel> {
        match (&page.drawn, self.entry(page.id)) {
            (None, Some(entry)) => entry.draft().map(Arc::new),
            (drawn, _) => Ok(drawn.clone().unwrap_or_default()),
        }
    }

    pub(crate) fn test_wins(&self, id: PageId) -> &[Win] {
        self.wins.get(&id).map_or(&[], |wins| wins)
    }

    /// The author's solutions, on this drawing or an earlier one: test play's and the file's.
    pub(crate) fn own_wins(&self, id: PageId) -> Vec<Win> {
        let saved = self.source.as_ref().and_then(|source| source.solutions(id));
        [self.test_wins(id), saved.unwrap_or_default()].concat()
    }

    pub(crate) fn win_count(&self) -> usize {
        let pages = self.pages().iter();
        pages.map(|page| self.test_wins(page.id).len()).sum()
    }

    /// The set as its file should hold it. `with_wins` adds each of the author's solutions that
    /// beats those saved with its level, by pushes or by moves.
    pub(crate) fn to_collection(&self, with_wins: bool) -> Collection {
        let source = self.source.as_ref();
        let mut collection = source.map_or_else(Collection::default, |s| s.collection.clone());
        let about = &self.contents.about;
        let given = |text: &String| Some(text.clone()).filter(|text| !text.is_empty());
        (collection.title, collection.author) = (given(&about.title), given(&about.designer));
        collection.notes = about.description.clone();
        let entries = self
            .pages()
            .iter()
            .map(|page| self.to_entry(page, with_wins));
        collection.entries = entries.collect();
        collection
    }

    fn to_entry(&self, page: &Page, with_wins: bool) -> Entry {
        let entry = match (self.entry(page.id).cloned(), page.drawn.as_deref()) {
            (Some(entry), None) => entry,
            (Some(entry), Some(draft)) => entry.with_draft(draft),
            (None, draft) => Entry::from_draft(draft.unwrap_or(&Draft::default())),
        };
        let mut entry = entry
            .with_title(&page.details.title)
            .with_author(self.designer(page))
            .with_notes(&page.details.description);
        let Some(level) = with_wins.then(|| entry.level().ok()).flatten() else {
            return entry;
        };
        let wins: Vec<_> = fitted_wins(&level, &self.own_wins(page.id)).collect();
        for measure in [Measure::Pushes, Measure::Moves] {
            let saved = entry.solutions().map(|old| measure.length(&old)).min();
            if let Some(win) = wins.iter().min_by_key(|win| measure.length(win))
                && saved.is_none_or(|saved| measure.length(win) < saved)
            {
                entry = entry.with_solution(win);
            }
        }
        entry
    }
}
