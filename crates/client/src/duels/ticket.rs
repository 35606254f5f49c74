//! A seat's key on disk, so that a game which was killed can take its seat again.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use sokoban_duel::Seat;

use crate::storage::JsonFolder;

/// Older tickets are removed: the service closes every room sooner than this.
const LIFETIME: Duration = Duration::from_secs(24 * 60 * 60);

/// The file is locked while a game uses it, so a second game under the same home joins as the
/// opponent instead of taking the first one's seat.
pub(super) struct Ticket {
    path: PathBuf,
    _lock: File,
}

impl Ticket {
    /// `None` if it cannot be written. Play goes on, but a restarted game cannot rejoin.
    pub(super) fn save(folder: &JsonFolder, code: &str, seat: Seat, key: &str) -> Option<Self> {
        let item = item(code, seat)?;
        folder.save(&item, key).ok()?;
        let ticket = Self::lock(folder.path(&item)?)?;
        remove_expired(ticket.path.parent()?);
        Some(ticket)
    }

    /// A ticket to this room that no running game holds, and its key.
    pub(super) fn find(folder: &JsonFolder, code: &str) -> Option<(Self, String)> {
        Seat::BOTH.into_iter().find_map(|seat| {
            let item = item(code, seat)?;
            let key = folder.load(&item).ok()??;
            Some((Self::lock(folder.path(&item)?)?, key))
        })
    }

    fn lock(path: PathBuf) -> Option<Self> {
        let file = File::open(&path).ok()?;
        file.try_lock().ok()?;
        Some(Self { path, _lock: file })
    }

    pub(super) fn discard(self) {
        let _ = fs::remove_file(self.path);
    }
}

fn item(code: &str, seat: Seat) -> Option<String> {
    let code = code.trim().to_ascii_uppercase();
    let is_plain = code.bytes().all(|byte| byte.is_ascii_alphanumeric());
    is_plain.then(|| format!("duels/{code}-{}", seat as u8))
}

fn remove_expired(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let modified = entry.metadata().and_then(|metadata| metadata.modified());
        if modified.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > LIFETIME)) {
            let _ = fs::remove_file(entry.path());
        }
    }
}
