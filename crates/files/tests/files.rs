//! Reading and writing real files.
#![cfg(unix)]

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use sokoban_files::{ReadError, read_file, write_file, write_private_file};
use tempfile::TempDir;

fn mode(path: &Path) -> u32 {
    fs::metadata(path).unwrap().permissions().mode() & 0o777
}

#[test]
fn a_file_is_read_up_to_its_limit_and_no_further() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("new/folder/file");
    write_file(&path, "12345").unwrap();
    assert_eq!(read_file(&path, 5).unwrap(), b"12345");
    assert!(matches!(
        read_file(&path, 4),
        Err(ReadError::TooLarge { .. })
    ));
}

#[test]
fn replacing_keeps_links_and_modes_and_leaves_no_litter() {
    let folder = TempDir::new().unwrap();
    let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
    symlink("file", &link).unwrap();
    write_file(&link, "old").unwrap();
    fs::set_permissions(&file, Permissions::from_mode(0o640)).unwrap();
    write_file(&link, "new").unwrap();
    assert_eq!(fs::read(&file).unwrap(), b"new");
    assert_eq!(mode(&file), 0o640);
    assert!(link.is_symlink());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);

    write_private_file(&file, "secret").unwrap();
    assert_eq!(mode(&file), 0o600);
}

#[test]
fn a_read_only_file_and_a_folder_are_not_replaced() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("file");
    write_file(&file, "old").unwrap();
    fs::set_permissions(&file, Permissions::from_mode(0o444)).unwrap();
    assert!(write_file(&file, "new").is_err());
    assert!(write_file(folder.path(), "new").is_err());
    assert_eq!(fs::read(&file).unwrap(), b"old");
}
