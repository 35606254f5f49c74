//! Copies of unsaved work that outlive a kill or a closed terminal.
//!
//! Each running editor has a slot: a record, replaced after every edit, and a lock beside it. The
//! system frees the lock however the editor ends, so a record with a free lock is abandoned work.

mod record;

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use sokoban_files::write_private_file;

use crate::file::MapFile;
use crate::set::Set;

/// An unsaved set and its file.
#[derive(Clone, Debug)]
pub(crate) struct Work {
    pub(crate) set: Set,
    pub(crate) file: Arc<MapFile>,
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
                let work = record::read(&fs::read(&slot.record).ok()?)?;
                Some((slot, work))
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
            Some(work) => write_private_file(&self.record, record::write(work)?)?,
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
    use sokoban_engine::{Draft, Tile};

    use super::*;
    use crate::wins::{Win, best_win};

    #[test]
    fn work_comes_back_whole_but_only_once_its_editor_has_gone() {
        let folder = tempfile::tempdir().unwrap();
        let row = vec![
            Tile::BoxOnStorage,
            Tile::Invalid('*'),
            Tile::PlayerOnStorage,
        ];
        let mut set = Set::plain(Draft::from_rows(vec![vec![], row]));
        let win = Win {
            moves: "rR".parse().unwrap(),
            level: Draft::from_text("+ XO").to_level().ok(),
        };
        set.wins.insert(0, Arc::new(vec![win]));
        let file = Arc::default();
        let work = Work { set, file };
        let slot = Slot::create(folder.path()).unwrap();
        slot.keep(Some(&work)).unwrap();
        assert!(Slot::abandoned(folder.path()).is_empty());
        drop(slot);
        let found = &Slot::abandoned(folder.path())[0].1.set;
        assert_eq!(
            (&found.contents, &found.wins),
            (&work.set.contents, &work.set.wins)
        );
    }

    #[test]
    fn version_one_is_read_and_anything_else_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let record = r#"{"version":1,"rows":["PXO"],"covered":[],"wins":["R"],
            "file":{"name":"m","path":{"Unix":[47,109]},"on_disk":"P\n","collection":null},
            "details":{"title":"Dock","description":"","tags":""}}"#;
        let write = |name, text: &str| fs::write(folder.path().join(name), text).unwrap();
        write("1.json", record);
        write("2.json", &record.replace(":1,", ":3,"));
        write("3.json", "{");
        let found: Vec<_> = Slot::abandoned(folder.path())
            .into_iter()
            .map(|f| f.1)
            .collect();
        assert_eq!(found.len(), 1);
        let set = &found[0].set;
        assert_eq!(*set.draft(set.page()).unwrap(), Draft::from_xop("PXO"));
        let mirrored = Draft::from_xop("OXP").to_level().unwrap();
        assert_eq!(best_win(&mirrored, &set.own_wins(0)), "L".parse().ok());
        assert_eq!(found[0].file.path(), Some(Path::new("/m")));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
    }

    #[test]
    fn version_two_is_read() {
        let record = r#"{"version":2,"current":1,"source":"Caf\u00c3\u00a9\n#@$.#\nSolution\nR\n",
            "file":{"name":"m","path":null,"on_disk":null,"collection":null,"format":"SOK"},
            "about":{"title":"Yard","description":"","tags":"","designer":""},
            "pages":[{"id":4,"rows":["PX O"],"covered":[],"wins":["RR"],"won_drawings":[null],
                      "details":{"title":"New","description":"","tags":"","designer":""}},
                     {"id":0,"rows":null,"covered":[],"wins":[],"won_drawings":[],
                      "details":{"title":"Old","description":"","tags":"","designer":""}}]}"#;
        let set = record::read(record.as_bytes()).unwrap().set;
        assert_eq!((set.current, set.next_id), (1, 5));
        assert_eq!(set.entry(0).unwrap().title(), Some("Café"));
        let entries = set.to_collection(true).entries;
        let solutions = entries
            .iter()
            .map(|entry| entry.best_solution().unwrap().to_string());
        assert_eq!(solutions.collect::<Vec<_>>(), ["RR", "R"]);
    }
}
