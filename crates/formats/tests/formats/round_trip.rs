//! Writing then reading gives the same levels. A failure names its seed.

use fastrand::Rng;
use sokoban_engine::{Draft, Level, Tile};
use sokoban_formats::{Collection, Entry, Format, read, rewrite, to_xop, write};

use crate::{contents, parse};

const SEEDS: u64 = 400;

/// Words that could be taken for something else, parted by commas.
const WORDS: &str = "Dock,7,é,倉,#####,#@$.#,#PXO#,5#|#@$.#|5#,R,Dull,2(r),;,::,--,'x',<L>,&amp;,\",\
                     Title: x,Author: y,Comment:,Comment-End:,Solution: R,Set: z,*,//,#,<?xml,\
                     [code],[/b],[b],<br>,```,>,From: z,11111,Type: Hex,Moves: R,try it now:";

fn words(random: &mut Rng) -> String {
    let all: Vec<_> = WORDS.split(',').collect();
    let words = (0..random.usize(..3)).map(|_| all[random.usize(..all.len())]);
    words.collect::<Vec<_>>().join(" ")
}

/// Ragged, with holes and blank rows. Only its top and bottom rows are sure to hold a wall.
fn level(random: &mut Rng, is_open: bool) -> Level {
    use Tile::{Box, BoxOnStorage, Floor, Storage, Wall};
    loop {
        let stored = if random.bool() { BoxOnStorage } else { Floor };
        let tiles = [
            Floor, Floor, Floor, Wall, Wall, Box, Storage, Storage, stored,
        ];
        let height = random.usize(1..7);
        let mut rows: Vec<Vec<Tile>> = Vec::new();
        for y in 0..height {
            let length = random.usize(usize::from(!is_open)..9);
            let mut row: Vec<_> = (0..length)
                .map(|_| tiles[random.usize(..tiles.len())])
                .collect();
            row.extend((!is_open && (y == 0 || y + 1 == height)).then_some(Wall));
            rows.push(row);
        }
        if let Some(tile) = rows[random.usize(..height)]
            .first_mut()
            .filter(|tile| **tile != Wall)
        {
            *tile = tile.with_player();
        }
        if let Ok(level) = Draft::from_rows(rows).to_level() {
            return level;
        }
    }
}

fn collection(seed: u64, is_open: bool) -> Collection {
    let random = &mut Rng::with_seed(seed);
    let name = |random: &mut Rng| Some(words(random)).filter(|name| !name.is_empty());
    let mut collection = Collection::default();
    (collection.title, collection.author) = (name(random), name(random));
    collection.notes = words(random);
    for _ in 0..random.usize(1..5) {
        let author = name(random)
            .or(collection.author.clone())
            .unwrap_or_default();
        let notes = format!("{}\n{}\n{}", words(random), words(random), words(random));
        let entry = Entry::new(&level(random, is_open)).with_title(&words(random));
        let entry = entry.with_author(&author).with_notes(&notes);
        collection
            .entries
            .push(entry.with_solution(&"r".repeat(random.usize(..2) * 71).parse().unwrap()));
    }
    collection
}

fn again(collection: &Collection, format: Format) -> (Collection, String) {
    let text = write(collection, format).text;
    (
        read(text.as_bytes()).unwrap_or_else(|error| panic!("{error}:\n{text}")),
        text,
    )
}

#[test]
fn levels_titles_and_authors_survive_xsb_sok_and_slc() {
    let names = |collection: &Collection| {
        let entries = collection.entries.iter();
        let entries: Vec<_> = entries
            .map(|entry| (entry.level(), entry.title(), entry.author()))
            .collect();
        format!("{:?} {:?} {entries:?}", collection.title, collection.author)
    };
    for seed in 0..SEEDS {
        let collection = collection(seed, false);
        for format in [Format::Xsb, Format::Sok, Format::Slc] {
            let (back, text) = again(&collection, format);
            assert!(
                names(&back) == names(&collection),
                "seed {seed}:\n{text}\n{}",
                contents(&back)
            );
        }
    }
}

#[test]
fn notes_and_saved_games_survive_sok() {
    for seed in 0..SEEDS {
        let collection = collection(seed, false);
        let (back, text) = again(&collection, Format::Sok);
        assert_eq!(
            contents(&back),
            contents(&collection),
            "seed {seed}:\n{text}"
        );
        assert_eq!(write(&back, Format::Sok).text, text, "seed {seed}");
    }
}

/// Such maps may gain a written wall where they had an unwritten one.
#[test]
fn maps_with_open_edges_stay_the_same_puzzles_in_every_format() {
    for seed in 0..SEEDS {
        let collection = collection(seed, true);
        for format in [Format::Xop, Format::Xsb, Format::Sok, Format::Slc] {
            let levels = collection
                .entries
                .iter()
                .map(|entry| entry.level().unwrap());
            let levels = levels.filter_map(|level| match format {
                Format::Xop => to_xop(&level).ok().map(|xop| xop.level),
                _ => Some(level),
            });
            let expected: Vec<_> = levels.map(puzzle).collect();
            if !expected.is_empty() {
                let (back, text) = again(&collection, format);
                let found: Vec<_> = back
                    .entries
                    .iter()
                    .map(|entry| puzzle(entry.level().unwrap()))
                    .collect();
                assert_eq!(found, expected, "seed {seed}:\n{text}");
            }
        }
    }
}

fn puzzle(level: Level) -> String {
    format!(
        "{:?} {:?} {:?} {:?}",
        level.player(),
        level.boxes(),
        level.storages(),
        level.interior()
    )
}

#[test]
fn sok_is_written_as_other_programs_expect_it() {
    let mut collection = parse("; Set, by Maker//; One/~");
    collection.entries[0] = collection.entries[0]
        .clone()
        .with_solution(&"R".parse().unwrap());
    assert_eq!(
        write(&collection, Format::Sok).text,
        "Collection: Set\nAuthor: Maker\n\nOne\n#####\n#@$.#\n#####\nTitle: One\nAuthor: Maker\n\nSolution 1/1\nR\n"
    );
}

#[test]
fn wrapped_moves_have_a_letter_on_every_line() {
    let (count, marks, walk) = ("2".repeat(72), "*".repeat(150), "r".repeat(70));
    for moves in [
        count + "R",
        format!("R{marks}l"),
        format!("{walk}2*"),
        walk + "2",
    ] {
        let (back, text) = again(&parse(&format!("~/Solution/{moves}/")), Format::Sok);
        assert_eq!(back.entries[0].notes(), "", "{text}");
        assert_eq!(write(&back, Format::Sok).text, text);
        assert!(text.replace('\n', "").ends_with(&moves), "{text}");
    }
}

#[test]
fn characters_that_a_format_would_lose_are_replaced_when_read() {
    let slc = "<Level Id='a&#xFEFF;b\u{FFFE}\u{FFFF}'><L>#@$.#</L></Level>";
    let collection = read(slc.as_bytes()).unwrap();
    for format in [Format::Xsb, Format::Sok, Format::Slc] {
        let title = again(&collection, format).0.entries[0]
            .title()
            .map(str::to_owned);
        assert_eq!(title.unwrap(), "a\u{FFFD}b\u{FFFD}\u{FFFD}");
    }
}

#[test]
fn a_comment_between_wrapped_moves_is_not_part_of_them() {
    let collection = parse("#@$ .#/Solution/R/:: halfway/R/");
    assert_eq!(collection.entries[0].best_solution(), "RR".parse().ok());
}

#[test]
fn a_title_cannot_pass_for_a_row_of_the_other_alphabet() {
    let title = "####-9223372036854775808#P#X";
    let collection = parse(&format!("~/Title: {title}"));
    assert_eq!(
        again(&collection, Format::Sok).0.entries[0].title(),
        Some(title)
    );
}

#[test]
fn a_file_that_is_rewritten_in_its_own_format_loses_nothing() {
    for seed in 0..SEEDS {
        let collection = collection(seed, false);
        for format in [Format::Xsb, Format::Sok, Format::Slc] {
            let mut opened = read(rewrite(&collection, format).text.as_bytes()).unwrap();
            Rng::with_seed(seed).shuffle(&mut opened.entries);
            opened.entries[0] = opened.entries[0].clone().with_notes(&collection.notes);
            let saved = rewrite(&opened, format);
            let (text, back) = (&saved.text, read(saved.text.as_bytes()).unwrap());
            assert_eq!(contents(&back), contents(&opened), "seed {seed}:\n{text}");
            assert_eq!(
                (saved.changes, saved.left_out),
                (vec![], vec![]),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn rewriting_keeps_comments_contacts_and_unfinished_boards_in_place() {
    let slc = "<SokobanLevels><Email>a@b.example</Email><Url>b.example</Url>\
               <Level Id='1'><L>#@$.#</L><Description>Tight</Description></Level>";
    let text = rewrite(&read(slc.as_bytes()).unwrap(), Format::Slc).text;
    for part in [
        "<Email>a@b.example</Email>\n  <Url>b.example</Url>",
        ">Tight</Description>",
    ] {
        assert!(text.contains(part), "{text}");
    }
    for (text, format) in [
        (
            "; Collection: Yard\n; For beginners\n\n; One\n#@$.#\n; Tight\n\n; Two\n####\n#$.#\n####\n",
            Format::Xsb,
        ),
        ("; One\n#PXO#\n\n; Two\n#PX O#\n", Format::Xop),
    ] {
        assert_eq!(rewrite(&read(text.as_bytes()).unwrap(), format).text, text);
    }
}

#[test]
fn rewriting_reports_what_cannot_come_back() {
    let mut collection = parse("~/Solution/R//####/#@$.#/####/Variant: Hexoban");
    collection
        .entries
        .push(Entry::from_draft(&Draft::from_text("###\n# #")));
    let written = rewrite(&collection, Format::Xsb);
    let changes: Vec<_> = written.changes.iter().map(ToString::to_string).collect();
    assert_eq!(changes, ["level 3 skipped: there is no player: add one"]);
    assert_eq!(written.left_out, ["1 saved game"]);
    assert!(
        read(written.text.as_bytes()).unwrap().entries[1]
            .level()
            .is_err()
    );
}
