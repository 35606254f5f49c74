//! Whatever is read is safe to print, and is the same once written in a format and read again.

use sokoban_engine::Level;
use sokoban_formats::{Collection, Entry, Format, read, to_xop, write};

use crate::assert_printable;

pub(crate) fn check(file: &[u8], format: Format) -> bool {
    let collection = match read(file) {
        Ok(collection) => collection,
        Err(error) => {
            assert_printable(&error.to_string());
            return false;
        }
    };
    assert!(!collection.entries.is_empty());
    let names = [collection.title.as_deref(), collection.author.as_deref()];
    check_words(names, &collection.notes);
    let entries = collection.entries.iter();
    let kept = entries.filter_map(|entry| Some((entry, fitting_level(entry, format)?)));
    check_round_trip(&collection, &kept.collect::<Vec<_>>(), format);
    true
}

fn check_words(names: [Option<&str>; 2], notes: &str) {
    for name in names.into_iter().flatten() {
        assert_printable(name);
        assert!((1..=500).contains(&name.chars().count()), "{name:?}");
    }
    notes.split('\n').for_each(assert_printable);
}

/// The entry's level as the format holds it.
fn fitting_level(entry: &Entry, format: Format) -> Option<Level> {
    check_words([entry.title(), entry.author()], entry.notes());
    let level = entry.level();
    let level = level
        .inspect_err(|bad| assert_printable(&bad.message))
        .ok()?;
    let solution = entry.best_solution();
    if let Some(solution) = &solution {
        assert_eq!(level.verify(solution).as_ref(), Ok(solution));
    }
    if format != Format::Xop {
        return Some(level);
    }
    let xop = to_xop(&level).ok()?;
    assert_eq!(Level::from_xop(&xop.text).unwrap(), xop.level);
    if let Some(solution) = &solution {
        xop.level.verify(&xop.solution(solution)).unwrap();
    }
    Some(xop.level)
}

fn check_round_trip(collection: &Collection, kept: &[(&Entry, Level)], format: Format) {
    let written = write(collection, format);
    let skipped = written.changes.iter().filter(|change| change.skipped);
    assert_eq!(written.levels, kept.len());
    assert_eq!(skipped.count(), collection.entries.len() - kept.len());
    if kept.is_empty() {
        return;
    }
    let text = written.text;
    let back = read(text.as_bytes()).unwrap_or_else(|error| panic!("{error}:\n{text}"));
    assert_eq!(back.entries.len(), kept.len(), "\n{text}");
    for ((entry, level), again) in kept.iter().zip(&back.entries) {
        let level_again = again.level().unwrap_or_else(|bad| panic!("{bad}:\n{text}"));
        assert_eq!(puzzle(&level_again), puzzle(level), "\n{text}");
        if format != Format::Xop {
            assert_eq!(again.title(), entry.title(), "\n{text}");
            let author = entry.author().or(collection.author.as_deref());
            assert_eq!(again.author(), author, "\n{text}");
        }
        if format == Format::Sok {
            assert_eq!(again.best_solution(), entry.best_solution(), "\n{text}");
            assert_eq!(words(again.notes()), words(entry.notes()), "\n{text}");
        }
    }
    if format != Format::Xop {
        assert_eq!(back.title, collection.title, "\n{text}");
        assert_eq!(back.author, collection.author, "\n{text}");
    }
}

/// What play depends on. A writer may spell out a wall that was only implied.
fn puzzle(level: &Level) -> impl PartialEq + std::fmt::Debug {
    let pieces = (level.player(), level.boxes(), level.storages());
    (pieces, level.interior())
}

fn words(text: &str) -> Vec<&str> {
    text.split_whitespace().collect()
}
