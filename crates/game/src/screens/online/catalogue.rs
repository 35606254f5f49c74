//! What the list holds, and fetching it a page at a time.

use sokoban_client::{Client, Collection, Error, Map, Search};
use sokoban_engine::count;

use super::hardness;
use crate::library::Puzzle;

/// How many collections stand above the maps.
const FEW_COLLECTIONS: usize = 4;
const PAGE: usize = 40;

pub(super) enum Item {
    Collection(Box<Collection>),
    /// Leads to the list of every collection that matches.
    MoreCollections,
    Map {
        puzzle: Box<Puzzle>,
        /// Its difficulty and stars, in a few columns.
        summary: String,
        /// Its difficulty in words.
        hardness: String,
    },
}

impl Item {
    /// `None` for a map that is not a valid level.
    pub(super) fn of_map(map: &Map, server: &str) -> Option<Self> {
        let label = map.difficulty.as_ref().map(|rated| rated.label.clone());
        let label = label.unwrap_or_else(|| map.verification.status.to_string());
        let stars = map.rating.average.map(|average| format!("★{average:.1}"));
        Some(Self::Map {
            puzzle: Box::new(Puzzle::online(map, server)?),
            summary: format!("{label} {:>4}", stars.unwrap_or_default()),
            hardness: hardness::describe(map),
        })
    }

    pub(super) fn puzzle(&self) -> Option<&Puzzle> {
        match self {
            Self::Map { puzzle, .. } => Some(puzzle),
            _ => None,
        }
    }
}

pub(super) fn size(collection: &Collection) -> String {
    count(collection.count as usize, "level", "levels")
}

/// Which of the things that match a search are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scope {
    /// A few collections, then the maps.
    Both,
    Maps,
    Collections,
}

pub(super) struct Batch {
    pub(super) is_first: bool,
    pub(super) items: Vec<Item>,
    pub(super) next_cursor: Option<String>,
}

pub(super) fn fetch(client: &Client, mut search: Search, scope: Scope) -> anyhow::Result<Batch> {
    let (words, is_first) = (search.q.as_deref().unwrap_or(""), search.cursor.is_none());
    let listed = |collection| Item::Collection(Box::new(collection));
    let mut items = Vec::new();
    let next_cursor = if scope == Scope::Collections {
        let page = client.collections(words, PAGE, search.cursor.as_deref())?;
        items.extend(page.items.into_iter().map(listed));
        page.next_cursor
    } else {
        if scope == Scope::Both && is_first {
            match client.collections(words, FEW_COLLECTIONS, None) {
                Ok(page) => {
                    items.extend(page.items.into_iter().map(listed));
                    items.extend(page.next_cursor.map(|_| Item::MoreCollections));
                }
                // Its maps can still be searched.
                Err(Error::TooOld { .. }) => {}
                Err(error) => return Err(error.into()),
            }
        }
        search.limit = Some(PAGE);
        let page = client.search(&search)?;
        let maps = page.items.iter();
        items.extend(maps.filter_map(|map| Item::of_map(map, client.server())));
        page.next_cursor
    };
    Ok(Batch {
        is_first,
        items,
        next_cursor,
    })
}
