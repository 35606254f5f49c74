//! Reading what the user names, within a limit. The path `-` is stdin.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use sokoban_engine::{InvalidMap, Level, MAX_FILE_BYTES, printable};
use sokoban_formats::{MAX_COLLECTION_BYTES, OneLevel, check_map, read_one};

/// Why a file gave nothing usable. `name` is its [`file_name`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ReadError {
    #[error("cannot read {name}: no such file. Check the name and the current folder")]
    Missing { name: String },
    #[error("cannot read {name}: it is a directory. Name a file inside it")]
    Directory { name: String },
    #[error("cannot read {name}: permission denied. Check its owner and mode")]
    Denied { name: String },
    #[error("cannot read {name}: it is over the limit of {}. Check that it is the right file", size(*.limit))]
    TooLarge { name: String, limit: usize },
    #[error("cannot read {name}")]
    Failed { name: String, source: io::Error },
    #[error("{name} is not a valid map")]
    InvalidMap { name: String, source: InvalidMap },
    #[error("cannot read {name}")]
    Unreadable {
        name: String,
        source: sokoban_formats::ReadError,
    },
}

fn size(bytes: usize) -> String {
    match bytes.trailing_zeros() {
        20.. => format!("{} MiB", bytes >> 20),
        10.. => format!("{} KiB", bytes >> 10),
        _ => format!("{bytes} bytes"),
    }
}

/// A path as messages show it: safe to print, and `standard input` for `-`.
pub fn file_name(path: &Path) -> String {
    match path.to_string_lossy().as_ref() {
        "-" => "standard input".to_owned(),
        "" => "\"\"".to_owned(),
        name => printable(name),
    }
}

/// A whole file of at most `limit` bytes. An endless one is refused as soon as it passes that.
pub fn read_file(path: &Path, limit: usize) -> Result<Vec<u8>, ReadError> {
    let bytes = read_head(path, limit.saturating_add(1))?;
    if bytes.len() > limit {
        let name = file_name(path);
        return Err(ReadError::TooLarge { name, limit });
    }
    Ok(bytes)
}

/// As much of a file as [`check_map`] needs: all of a map, or enough to see that it is too large.
pub fn read_map_file(path: &Path) -> Result<Vec<u8>, ReadError> {
    read_head(path, MAX_FILE_BYTES + 1)
}

/// Reads and validates a strict XOP map.
pub fn load_map(path: &Path) -> Result<Level, ReadError> {
    let report = check_map(&read_map_file(path)?);
    report.into_level().map_err(|source| ReadError::InvalidMap {
        name: file_name(path),
        source,
    })
}

/// Reads a file that holds one valid level, in any format.
pub fn load_level(path: &Path) -> Result<OneLevel, ReadError> {
    let name = file_name(path);
    match read_one(&read_file(path, MAX_COLLECTION_BYTES)?) {
        Ok(level) => match level.report.clone().into_level() {
            Ok(_) => Ok(level),
            Err(source) => Err(ReadError::InvalidMap { name, source }),
        },
        Err(source) => Err(ReadError::Unreadable { name, source }),
    }
}

fn read_head(path: &Path, length: usize) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    let mut read = |input: &mut dyn Read| input.take(length as u64).read_to_end(&mut bytes);
    let result = if path.as_os_str() == "-" {
        read(&mut io::stdin())
    } else {
        File::open(path).and_then(|mut file| read(&mut file))
    };
    let Err(source) = result else {
        return Ok(bytes);
    };
    let name = file_name(path);
    Err(match source.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => ReadError::Missing { name },
        ErrorKind::IsADirectory => ReadError::Directory { name },
        ErrorKind::PermissionDenied => ReadError::Denied { name },
        _ => ReadError::Failed { name, source },
    })
}
