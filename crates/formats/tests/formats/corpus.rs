//! Real collections, against counts and names taken from the files.

use std::path::PathBuf;
use std::{env, fs};

use encoding_rs::{SHIFT_JIS, UTF_8, WINDOWS_1252};
use sokoban_engine::{Level, check_xop};
use sokoban_formats::{Collection, Format, read, write};

use crate::encodings::resavings;
use crate::{boards, contents, titles};

/// File, levels, and the last level's title and author.
const FILES: [(&str, usize, &str, &str); 16] = [
    (
        "collections/100boxes.slc",
        10,
        "The crucifix",
        "François Marques",
    ),
    (
        "collections/chrysalis-01.sok",
        50,
        "Vomit",
        "David Buchweitz",
    ),
    (
        "collections/cosmonotes.sok",
        20,
        "Cosmonotes 20",
        "Aymeric du Peloux",
    ),
    (
        "collections/escapology.slc",
        15,
        "Houdini V",
        "niwa, Aymeric du Peloux",
    ),
    ("collections/fly.slc", 3, "The Fly_3", "Tim LeFevre"),
    (
        "collections/jsoko-empty-rows.sok",
        8,
        "RLE rows and normal board rows",
        "",
    ),
    (
        "collections/jsoko-parsing.sok",
        12,
        "Steaming Hot",
        "David Buchweitz",
    ),
    (
        "collections/kokoban.txt",
        41,
        "The staircase",
        "François Marques",
    ),
    ("collections/microban.xsb", 155, "155", "David W Skinner"),
    ("collections/murase-handmade.txt", 54, "ルンバ", "村瀬 芳生"),
    ("collections/sokogen-990602.txt", 78, "22 mp IQ 22", ""),
    ("collections/yasgen.sok", 28, "Hera", "Brian Damgaard"),
    ("levels/microban01.xsb", 155, "155", "David W. Skinner"),
    ("levels/microban02.xsb", 135, "135", "David W. Skinner"),
    ("levels/sasquatch01.xsb", 50, "50", "David W. Skinner"),
    ("levels/xsokoban.xsb", 90, "90", ""),
];

fn path(name: &str) -> PathBuf {
    PathBuf::from(env::var_os("SOKOBAN_CORPUS").expect("SOKOBAN_CORPUS is set")).join(name)
}

#[test]
#[ignore = "needs the folder named by SOKOBAN_CORPUS"]
fn real_files_give_their_counts_and_names_however_they_are_saved() {
    for (name, levels, title, author) in FILES {
        let bytes = fs::read(path(name)).unwrap();
        let collection = read(&bytes).unwrap();
        assert_eq!(collection.entries.len(), levels, "{name}");
        let last = &collection.entries[levels - 1];
        assert_eq!(
            (last.title(), last.author().unwrap_or("")),
            (Some(title), author)
        );
        let bad = collection
            .entries
            .iter()
            .filter(|entry| entry.level().is_err());
        assert_eq!(
            bad.count(),
            usize::from(name.contains("jsoko-parsing")),
            "{name}"
        );

        let encoding = match name {
            "collections/murase-handmade.txt" => SHIFT_JIS,
            "collections/100boxes.slc" | "collections/cosmonotes.sok" => WINDOWS_1252,
            _ => UTF_8,
        };
        let text = encoding.decode(&bytes).0.replace("\r\n", "\n");
        for (way, bytes) in resavings(&text) {
            assert_eq!(
                contents(&read(&bytes).unwrap()),
                contents(&collection),
                "{name}, {way}"
            );
        }
    }
}

#[test]
#[ignore = "needs the folder named by SOKOBAN_CORPUS"]
fn real_files_survive_every_conversion() {
    let named_boards = |collection: &Collection| (titles(collection), boards(collection));
    for (name, ..) in FILES {
        let mut collection = read(&fs::read(path(name)).unwrap()).unwrap();
        collection.entries.retain(|entry| entry.level().is_ok());
        for format in [Format::Xsb, Format::Sok, Format::Slc] {
            let back = read(write(&collection, format).text.as_bytes()).unwrap();
            assert_eq!(
                named_boards(&back),
                named_boards(&collection),
                "{name} as {format}"
            );
        }
    }
}

#[test]
#[ignore = "needs the folder named by SOKOBAN_CORPUS"]
fn every_published_level_survives_cell_for_cell() {
    let mut levels = 0;
    let folders = ["collections", "large-suite"].map(|name| fs::read_dir(path(name)).unwrap());
    for file in folders
        .into_iter()
        .flatten()
        .map(|file| file.unwrap().path())
    {
        if file.extension().is_none_or(|extension| extension == "tsv") {
            continue;
        }
        let mut collection = read(&fs::read(&file).unwrap()).unwrap();
        let in_file = collection.entries.len();
        collection.entries.retain(|entry| entry.level().is_ok());
        let bad = usize::from(file.ends_with("jsoko-parsing.sok"));
        assert_eq!(collection.entries.len() + bad, in_file, "{file:?}");
        let drafts = |collection: &Collection| -> Vec<_> {
            collection
                .entries
                .iter()
                .map(|entry| entry.draft().unwrap())
                .collect()
        };
        for format in [Format::Xsb, Format::Sok, Format::Slc] {
            let back = read(write(&collection, format).text.as_bytes()).unwrap();
            assert!(drafts(&back) == drafts(&collection), "{file:?} as {format}");
        }
        levels += collection.entries.len();
    }
    assert_eq!(levels, 473 + 3272);
}

#[test]
#[ignore = "needs the folder named by SOKOBAN_CORPUS"]
fn a_valid_xop_map_is_the_same_puzzle_to_this_reader() {
    let mut compared = 0;
    for file in fs::read_dir(path("maps/wild")).unwrap() {
        let file = file.unwrap().path();
        let bytes = fs::read(&file).unwrap();
        if let Some(level) = check_xop(&bytes).level() {
            let entries = read(&bytes).unwrap().entries;
            let keys = entries
                .iter()
                .map(|entry| entry.level().as_ref().map(Level::puzzle_key).ok());
            assert_eq!(
                keys.collect::<Vec<_>>(),
                [Some(level.puzzle_key())],
                "{}",
                file.display()
            );
            compared += 1;
        }
    }
    assert!(compared > 100, "only {compared} maps were compared");
}
