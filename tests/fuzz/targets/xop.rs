//! One map through the validator, and any number through the collection reader.

use sokoban_engine::{Level, Symmetry, check_xop, decode_xop, normalize_xop};
use sokoban_formats::{Format, read};

use crate::{assert_printable, collection};

pub(crate) fn check(file: &[u8]) -> bool {
    let report = check_xop(file);
    assert_eq!(report.level().is_some(), report.errors().is_empty());
    assert!(report.errors().len() <= 20);
    for finding in report.errors().iter().chain(report.warnings()) {
        assert_printable(&finding.message);
    }
    if let Some(level) = report.level() {
        let key = level.puzzle_key();
        let stored = normalize_xop(&decode_xop(file));
        assert_eq!(normalize_xop(&stored), stored);
        assert_eq!(&Level::from_xop(&stored).unwrap(), level);
        assert_eq!(level.draft().to_xop(), Some(stored));

        let symmetry = Symmetry::all().nth(file.len() % 8).unwrap();
        assert_eq!(level.transformed(symmetry).puzzle_key(), key);

        let entries = read(file).expect("a map is a collection of one").entries;
        assert_eq!(entries.len(), 1);
        assert_eq!(entries[0].level().unwrap().puzzle_key(), key);
    }
    collection::check(file, Format::Xop)
}
