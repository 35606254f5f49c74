//! Writing a file so that a crash or a full disk leaves the old one whole.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::file_name;

/// Why a file was not written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {name}")]
pub struct WriteError {
    name: String,
    source: io::Error,
}

/// Creates or replaces a file in one step, with any folders it needs. A symbolic link is followed
/// and the file's permissions are kept.
pub fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), WriteError> {
    replace(path, contents.as_ref(), false).map_err(|source| failure(path, source))
}

/// As [`write_file`], for a file that only its owner may ever read.
pub fn write_private_file(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), WriteError> {
    replace(path, contents.as_ref(), true).map_err(|source| failure(path, source))
}

fn failure(path: &Path, source: io::Error) -> WriteError {
    let name = file_name(path);
    WriteError { name, source }
}

fn replace(path: &Path, contents: &[u8], private: bool) -> io::Result<()> {
    let old = match fs::metadata(path) {
        // A device or a pipe is written to, never replaced.
        Ok(old) if !old.is_file() => return fs::write(path, contents),
        Ok(old) if old.permissions().readonly() => {
            let cause = "the file is read-only. Change its mode or choose another name";
            return Err(io::Error::new(ErrorKind::PermissionDenied, cause));
        }
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
        old => old.ok(),
    };
    let path = link_target(std::path::absolute(path)?);
    let folder = path.parent().ok_or(ErrorKind::IsADirectory)?;
    fs::create_dir_all(folder)?;

    let mut file = tempfile::Builder::new().make_in(folder, |path| create(path, private))?;
    if let Some(old) = old.filter(|_| !private) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file_mut().write_all(contents)?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    // Not every file system can sync a folder, and the file is in place either way.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

fn create(path: &Path, private: bool) -> io::Result<File> {
    let mut options = File::options();
    if private {
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    options.write(true).create_new(true).open(path)
}

/// Unlike `canonicalize`, this follows a link to a file that does not exist yet.
fn link_target(mut path: PathBuf) -> PathBuf {
    const MAX_LINKS: usize = 40;
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else {
            break;
        };
        path.pop();
        path.push(target);
    }
    path
}
