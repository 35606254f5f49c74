//! Copies of unsaved work that outlive a kill or a closed terminal.
//!
//! Each running editor has a slot: a record, replaced after every edit, and a lock beside it. The
//! system frees the lock however the editor ends, so a record with a free lock is abandoned work.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use sokoban_engine::{Draft, Point};
use sokoban_program::write_private_file;

use crate::file::MapFile;
use crate::upload::Details;
use crate::wins::Win;

const VERSION: u32 = 1;

/// An unsaved drawing, with its file, its details and the wins on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Work {
    pub(crate) draft: Arc<Draft>,
    pub(crate) file: MapFile,
    pub(crate) details: Details,
    pub(crate) wins: Arc<Vec<Win>>,
}

#[derive(Serialize, Deserialize)]
struct Record {
    version: u32,
    /// XOP, with any invalid characters.
    rows: Vec<String>,
    /// The column and row of each storage location that a box or the player hides.
    covered: Vec<(usize, usize)>,
    file: MapFile,
    details: Details,
    wins: Vec<String>,
    /// The drawing of each win, as [`Draft::to_text`] writes it.
    #[serde(default)]
    won_drawings: Vec<Option<String>>,
}

impl Record {
    fn of(work: &Work) -> Self {
        let grid = work.draft.to_grid();
        let drawing = |win: &Win| Some(win.level.as_ref()?.draft().to_text());
        Self {
            version: VERSION,
            rows: grid.text.split_terminator('\n').map(String::from).collect(),
            covered: grid
                .covered_storages
                .iter()
                .map(|at| (at.x, at.y))
                .collect(),
            file: work.file.clone(),
            details: work.details.clone(),
            wins: work.wins.iter().map(|win| win.moves.to_string()).collect(),
            won_drawings: work.wins.iter().map(drawing).collect(),
        }
    }

    fn into_work(self) -> Option<Work> {
        let covered: Vec<_> = self
            .covered
            .iter()
            .map(|&(x, y)| Point::new(x, y))
            .collect();
        let draft = Draft::from_grid(&self.rows.join("\n"), &covered).ok()?;
        let mut drawings = self.won_drawings.into_iter();
        let wins = self.wins.iter().filter_map(|moves| {
            let drawing = drawings.next().flatten();
            let level = drawing.and_then(|text| Draft::from_text(&text).to_level().ok());
            let moves = moves.parse().ok()?;
            Some(Win { moves, level })
        });
        (self.version == VERSION).then(|| Work {
            draft: Arc::new(draft),
            file: self.file,
            details: self.details,
            wins: Arc::new(wins.collect()),
        })
    }
}

/// The place for one editor's unsaved work, locked while it is held.
#[derive(Debug)]
pub(crate) struct Slot {
    record: PathBuf,
    _lock: File,
}

impl Slot {
    pub(crate) fn create(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let name = format!("{}-{}.json", now.as_nanos(), std::process::id());
        Self::lock(folder.join(name))
    }

    fn lock(record: PathBuf) -> io::Result<Self> {
        let _lock = File::create(record.with_extension("lock"))?;
        _lock.try_lock()?;
        Ok(Self { record, _lock })
    }

    /// The work that no running editor holds, newest first. A record that this release cannot
    /// read is left as it is.
    pub(crate) fn abandoned(folder: &Path) -> Vec<(Self, Work)> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let records = entries.map(|entry| entry.path());
        let records = records.filter(|path| path.extension().is_some_and(|end| end == "json"));
        let mut found: Vec<_> = records
            .filter_map(|record| {
                let slot = Self::lock(record).ok()?;
                let record: Record = serde_json::from_slice(&fs::read(&slot.record).ok()?).ok()?;
                Some((slot, record.into_work()?))
            })
            .collect();
        found.sort_by_cached_key(|(slot, _)| {
            std::cmp::Reverse(slot.record.metadata().and_then(|file| file.modified()).ok())
        });
        found
    }

    /// Keeps this work, or with `None` forgets what was kept.
    pub(crate) fn keep(&self, work: Option<&Work>) -> anyhow::Result<()> {
        match work {
            Some(work) => write_private_file(&self.record, serde_json::to_vec(&Record::of(work))?)?,
            None => match fs::remove_file(&self.record) {
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                removed => removed?,
            },
        }
        Ok(())
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        let _ = fs::remove_file(self.record.with_extension("lock"));
    }
}

#[cfg(test)]
mod tests {
    use sokoban_engine::Tile;

    use super::*;
    use crate::wins::best_win;

    #[test]
    fn work_comes_back_whole_but_only_once_its_editor_has_gone() {
        let folder = tempfile::tempdir().unwrap();
        let row = vec![
            Tile::BoxOnStorage,
            Tile::Invalid('*'),
            Tile::PlayerOnStorage,
        ];
        let work = Work {
            draft: Arc::new(Draft::from_rows(vec![vec![], row])),
            file: MapFile::default(),
            details: Details::default(),
            wins: Arc::new(vec![Win {
                moves: "rR".parse().unwrap(),
                level: Draft::from_text("+ XO").to_level().ok(),
            }]),
        };
        let slot = Slot::create(folder.path()).unwrap();
        slot.keep(Some(&work)).unwrap();
        assert!(Slot::abandoned(folder.path()).is_empty());
        drop(slot);
        assert_eq!(Slot::abandoned(folder.path())[0].1, work);
    }

    #[test]
    fn version_one_is_read_and_anything_else_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let record = r#"{"version":1,"rows":["PXO"],"covered":[],"wins":["R"],
            "file":{"name":"m","path":{"Unix":[47,109]},"on_disk":"P\n","collection":null},
            "details":{"title":"Dock","description":"","tags":""}}"#;
        let write = |name, text: &str| fs::write(folder.path().join(name), text).unwrap();
        write("1.json", record);
        write("2.json", &record.replace(":1,", ":2,"));
        write("3.json", "{");
        let found: Vec<_> = Slot::abandoned(folder.path())
            .into_iter()
            .map(|f| f.1)
            .collect();
        assert_eq!(found.len(), 1);
        assert_eq!(*found[0].draft, Draft::from_xop("PXO"));
        let mirrored = Draft::from_xop("OXP").to_level().unwrap();
        assert_eq!(best_win(&mirrored, &found[0].wins), "L".parse().ok());
        assert_eq!(found[0].file.path(), Some(Path::new("/m")));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
    }
}
