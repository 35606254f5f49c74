//! Unsaved work as JSON. A plain map is written in version 1, which release 0.1.0 reads too, and
//! any other set in version 2.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sokoban_engine::{Draft, Point};

use super::Work;
use crate::file::MapFile;
use crate::set::{Contents, Page, PageId, Set, Source};
use crate::upload::Details;
use crate::wins::Win;

#[derive(Deserialize)]
struct Version {
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct MapRecord {
    version: u32,
    file: MapFile,
    #[serde(flatten)]
    page: PageRecord,
}

#[derive(Serialize, Deserialize)]
struct SetRecord {
    version: u32,
    file: MapFile,
    /// The file as it was opened, a character for each byte.
    source: Option<String>,
    about: Details,
    pages: Vec<PageRecord>,
    current: usize,
}

#[derive(Serialize, Deserialize)]
struct PageRecord {
    #[serde(default)]
    id: PageId,
    /// XOP, with any invalid characters. Null for a board that is as the source has it.
    rows: Option<Vec<String>>,
    /// The column and row of each storage location that a box or the player hides.
    covered: Vec<(usize, usize)>,
    details: Details,
    wins: Vec<String>,
    /// The drawing of each win, as [`Draft::to_text`] writes it.
    #[serde(default)]
    won_drawings: Vec<Option<String>>,
}

pub(super) fn write(Work { set, file }: &Work) -> serde_json::Result<Vec<u8>> {
    let file = MapFile::clone(file);
    let record = |page| PageRecord::of(page, set);
    if set.contents.is_plain {
        let page = record(set.page());
        return serde_json::to_vec(&MapRecord {
            version: 1,
            file,
            page,
        });
    }
    let source = set.source.as_ref();
    serde_json::to_vec(&SetRecord {
        version: 2,
        file,
        source: source.map(|source| source.bytes.iter().copied().map(char::from).collect()),
        about: Details::clone(&set.contents.about),
        pages: set.pages().iter().map(record).collect(),
        current: set.current,
    })
}

/// `None` for a record that is damaged, or of a later version.
pub(super) fn read(json: &[u8]) -> Option<Work> {
    let Version { version } = serde_json::from_slice(json).ok()?;
    let record = match version {
        1 => {
            let MapRecord { file, page, .. } = serde_json::from_slice(json).ok()?;
            SetRecord {
                version,
                file,
                source: None,
                about: Details::default(),
                pages: vec![page],
                current: 0,
            }
        }
        2 => serde_json::from_slice(json).ok()?,
        _ => return None,
    };
    let mut set = match record.source {
        Some(text) => Set::of(Source::read(text.chars().map(|c| c as u8).collect()).ok()?),
        None => Set::default(),
    };
    let pages = record
        .pages
        .into_iter()
        .map(|page| page.into_page(&mut set));
    set.contents = Contents {
        pages: pages.collect::<Option<_>>()?,
        about: Arc::new(record.about),
        is_plain: version == 1,
    };
    set.current = record.current.min(set.pages().len().checked_sub(1)?);
    let file = Arc::new(record.file);
    Some(Work { set, file })
}

impl PageRecord {
    fn of(page: &Page, set: &Set) -> Self {
        let grid = page.drawn.as_deref().map(Draft::to_grid);
        let covered = grid.iter().flat_map(|grid| &grid.covered_storages);
        let wins = set.test_wins(page.id);
        let drawing = |win: &Win| Some(win.level.as_ref()?.draft().to_text());
        Self {
            id: page.id,
            covered: covered.map(|at| (at.x, at.y)).collect(),
            rows: grid.map(|grid| grid.text.split_terminator('\n').map(String::from).collect()),
            details: Details::clone(&page.details),
            wins: wins.iter().map(|win| win.moves.to_string()).collect(),
            won_drawings: wins.iter().map(drawing).collect(),
        }
    }

    /// Also gives its wins to `set`.
    fn into_page(self, set: &mut Set) -> Option<Page> {
        let covered = self.covered.iter().map(|&(x, y)| Point::new(x, y));
        let covered: Vec<_> = covered.collect();
        let drawn = self
            .rows
            .map(|rows| Draft::from_grid(&rows.join("\n"), &covered));
        let mut drawings = self.won_drawings.into_iter();
        let wins = self.wins.iter().filter_map(|moves| {
            let drawing = drawings.next().flatten();
            let level = drawing.and_then(|text| Draft::from_text(&text).to_level().ok());
            let moves = moves.parse().ok()?;
            Some(Win { moves, level })
        });
        if !self.wins.is_empty() {
            set.wins.insert(self.id, Arc::new(wins.collect()));
        }
        set.next_id = set.next_id.max(self.id.checked_add(1)?);
        Some(Page {
            id: self.id,
            drawn: drawn.transpose().ok()?.map(Arc::new),
            details: Arc::new(self.details),
        })
    }
}
