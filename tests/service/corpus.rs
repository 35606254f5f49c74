//! Published collections, which are not part of the project.

use std::path::Path;
use std::{env, fs};

use crate::support::*;

#[test]
#[ignore = "needs the public level sets, in the folder named by SOKOBAN_CORPUS"]
fn corpus_levels_are_imported_and_exported_cell_for_cell() {
    let corpus = env::var_os("SOKOBAN_CORPUS").expect("SOKOBAN_CORPUS is set");
    for folder in ["collections", "large-suite"] {
        let mut total = Counts::default();
        for file in fs::read_dir(Path::new(&corpus).join(folder)).unwrap() {
            let path = file.unwrap().path();
            if path.extension().is_some_and(|ending| ending != "tsv") {
                round_trip(&path, &mut total);
            }
        }
        println!("{folder}: {total:?}");
        assert!(total.covered > 0);
    }
}

#[derive(Debug, Default)]
struct Counts {
    exact: usize,
    /// Of the exact ones.
    covered: usize,
    duplicate: usize,
    invalid: usize,
}

/// On a service of its own, so that a level is a duplicate only within its file.
fn round_trip(path: &Path, total: &mut Counts) {
    let (name, bytes) = (path.display(), fs::read(path).unwrap());
    let file = sokoban_formats::read(&bytes).unwrap();
    let level = |number: &serde_json::Value| {
        let entry = file.entry(number.as_u64().unwrap() as usize).unwrap();
        entry.level()
    };
    let server = without_workers();
    let import = register(&server, "author")
        .post("/imports?exact=true", &bytes)
        .json(201);
    let skipped = import["skipped"].as_array().unwrap();
    for skip in skipped {
        if skip["code"] == "duplicate_map" {
            total.duplicate += 1;
        } else {
            assert!(level(&skip["level"]).is_err(), "{name}: {skip}");
            total.invalid += 1;
        }
    }
    let collection = server.get("/collections/1").json(200);
    assert_eq!(
        column(&collection["missing"], "level"),
        column(&import["skipped"], "level")
    );
    let numbers = collection["numbers"].as_array().unwrap();
    assert_eq!(numbers.len() + skipped.len(), file.entries.len(), "{name}");
    let originals: Vec<_> = numbers
        .iter()
        .map(|number| level(number).unwrap())
        .collect();
    for format in ["sok", "xsb", "slc"] {
        let export = server.get(&format!("/collections/1/export?format={format}"));
        let export = sokoban_formats::read(export.text.as_bytes()).unwrap();
        assert_eq!(export.entries.len(), originals.len(), "{name} as {format}");
        for ((copy, original), number) in export.entries.iter().zip(&originals).zip(numbers) {
            let boards = (copy.draft().unwrap().to_text(), original.draft().to_text());
            assert_eq!(boards.0, boards.1, "{name}, level {number}, as {format}");
        }
    }
    total.exact += originals.len();
    let covered = originals
        .iter()
        .filter(|level| level.draft().to_xop().is_none());
    total.covered += covered.count();
}
