use std::fs;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use sokoban_formats::{Collection, Entry, Format, read, rewrite};

use super::files::Folder;
use super::*;
use crate::recovery::Slot;

const YARD: &str = "Collection: Yard\nAuthor: a colleague\nComment:\nFor beginners\nComment-End:\n\n\
    Turn\n#####\n#@  #\n# $ #\n#  .#\n#####\nComment:\nTwo\nlines\nComment-End:\n\n\
    Dock\n######\n#@$ .#\n######\n\nSolution\nRR\n\n\
    Nook\n#####\n#@.$#\n#####\n";

fn yard() -> (Folder, Author) {
    let folder = Folder::with("yard.sok", YARD);
    let author = folder.open("yard.sok", None);
    (folder, author)
}

fn saved(folder: &Folder, name: &str) -> Collection {
    read(&fs::read(folder.path(name)).unwrap()).unwrap()
}

fn titles(author: &Author) -> String {
    let pages = author.editor.set.pages().iter();
    let titles: Vec<_> = pages.map(|page| &*page.details.title).collect();
    titles.join(",")
}

/// A line for the header and one for each level, with all that a file says.
fn contents(set: &Collection) -> Vec<String> {
    let level = |entry: &Entry| {
        let words = (entry.title(), entry.author(), entry.notes().trim());
        let games = (entry.saved_moves(), entry.best_solution());
        format!(
            "{:?} {words:?} {games:?}",
            entry.draft().map(|draft| draft.to_text()).ok()
        )
    };
    let header = format!("{:?}", (&set.title, &set.author, set.notes.trim()));
    [header]
        .into_iter()
        .chain(set.entries.iter().map(level))
        .collect()
}

#[test]
fn a_set_is_shown_in_its_own_characters_and_a_saved_solution_is_the_authors() {
    let (_folder, mut author) = yard();
    author.sees("yard.sok, level 1 of 3: Turn by a colleague");
    author
        .keys("n")
        .settle()
        .sees("#@$ .#")
        .sees("$ box")
        .sees("yours: 2 pushes");
    author.keys("^t→").sees("# @$.#");
    author
        .keys("⎋nn")
        .sees("This is the last level")
        .keys("bb")
        .sees("# $ #");
}

#[test]
fn the_list_fills_in_verdicts_and_never_shows_a_stale_one() {
    let (_folder, mut author) = yard();
    author
        .keys("^e")
        .sees("Yard: 3 levels by a colleague  3 still to solve");
    author
        .settle_all()
        .sees("unsolvable")
        .sees("# $ #")
        .sees("lines");
    author.does_not_see("still to solve");
    author
        .keys("↓↓\n↓→→$.^e")
        .does_not_see("unsolvable")
        .sees("1 still to solve");
    author
        .settle_all()
        .does_not_see("still to solve")
        .does_not_see("unsolvable");
}

#[test]
fn levels_are_added_copied_moved_sorted_and_deleted_as_undo_steps() {
    let (_folder, mut author) = yard();
    let mut states = vec![titles(author.keys("^e"))];
    for (keys, expected) in [
        ("]", "Dock,Turn,Nook"),
        ("d", "Dock,Turn,Turn (variant),Nook"),
        ("t^uBend\n\n\n", "Dock,Turn,Bend,Nook"),
        ("↓m1\n", "Nook,Dock,Turn,Bend"),
        ("~↓", "Dock,Nook,Turn,Bend"),
        ("s", "Dock,Turn,Bend,Nook"),
        ("⌦", "Dock,Turn,Bend"),
        ("a", "Dock,Turn,Bend,"),
    ] {
        if keys == "s" {
            author.settle_all();
        }
        assert_eq!(titles(author.keys(keys)), expected);
        states.push(expected.to_owned());
    }
    for state in states.iter().rev().skip(1) {
        assert_eq!(&titles(author.keys("^z")), state);
    }
    author.does_not_see("modified");
    assert_eq!(titles(author.keys(&"^y".repeat(8))), "Dock,Turn,Bend,");
}

#[test]
fn the_list_names_all_its_keys_and_finds_a_level() {
    let (_folder, mut author) = yard();
    author.keys("^e").sees("I set's title").sees("G go to");
    author.keys("g3\n").sees("level 3 of 3");
    author.keys("gDOC\n").sees("level 2 of 3");
    author.keys("g9\n").sees("No level has that");
}

#[test]
fn undo_follows_the_strokes_from_level_to_level() {
    let (_folder, mut author) = yard();
    author.keys("X n .^e⌦\n").sees("level 2 of 2");
    author.keys("^z").sees("Undone: deleting the level");
    assert_eq!(author.keys("^z^z").board(), CORRIDOR);
    author.keys("^z").sees("Undone: a change to level 1");
    author
        .keys("^z")
        .does_not_see("modified")
        .keys("^z")
        .sees("nothing to undo");
    assert_eq!(author.keys("^y^y^y^y").board(), " O####/#PX O#/######");
}

#[test]
fn titles_notes_and_wins_reach_the_file() {
    let (folder, mut author) = yard();
    author
        .keys("^d\nme\n^nmore\n^ei^uShed\n\n\n\n^s")
        .sees("Saved");
    author.keys("^t↓→↑→↓\n").sees("(modified)").keys("^s");
    let set = saved(&folder, "yard.sok");
    assert_eq!(
        (set.title.as_deref(), &*set.notes),
        (Some("Shed"), "For beginners")
    );
    let first = &set.entries[0];
    assert_eq!(
        (first.author(), first.notes()),
        (Some("me"), "Two\nlines\nmore")
    );
    assert_eq!(first.best_solution(), "dRurD".parse().ok());
    assert_eq!(set.entries[1].author(), Some("a colleague"));
}

#[test]
fn a_saved_solution_is_turned_with_its_level() {
    let (folder, mut author) = yard();
    author.keys("n]^s");
    assert_eq!(
        saved(&folder, "yard.sok").entries[1].best_solution(),
        "DD".parse().ok()
    );
}

#[test]
fn a_variant_keeps_the_best_solution_by_each_measure() {
    let fork = "########\n# .@$  #\n#  #   #\n#      #\n##    ##\n########\n";
    let file = format!("{fork}\nSolution\nRdrruLLL\n\nSolution\nlddrrruuLL\n");
    let folder = Folder::with("fork.sok", file);
    folder.open("fork.sok", None).keys("^ed^s");
    let kept = saved(&folder, "fork.sok").entries[1].best_solutions();
    let kept: Vec<_> = kept.iter().map(ToString::to_string).collect();
    assert_eq!(kept, ["lddrrruuLL", "RdrruLLL"]);
}

#[test]
fn what_a_format_cannot_hold_is_said_before_it_is_written() {
    let (folder, mut author) = yard();
    folder
        .name(author.keys("^w"), "yard.xsb")
        .sees("- 1 saved game");
    assert!(!folder.path("yard.xsb").exists());
    author.keys("y").sees("Saved yard.xsb");
    assert_eq!(saved(&folder, "yard.xsb").entries[0].notes(), "Two\nlines");
    author.keys("^e]^s").sees("Saved yard.xsb");

    author.keys("a");
    for stroke in ["#", "#"] {
        author
            .keys(stroke)
            .keys("^s")
            .sees("level 3 skipped")
            .keys("y")
            .sees("Saved");
    }
}

#[test]
fn an_untouched_set_is_not_rewritten() {
    let file = b":: rule\r\nCaf\xe9\r\n5#|#@$.#|5#\r\n\r\n6#|#@$-.#|6#\r\n";
    let folder = Folder::with("set.txt", file);
    let mut author = folder.open("set.txt", None);
    author.keys("n# ^z^z^s").sees("Saved");
    assert_eq!(fs::read(folder.path("set.txt")).unwrap(), file);
    author
        .keys("^e[^s")
        .sees("Written as SOK")
        .sees("1 comment");
}

#[test]
fn a_map_grows_into_a_set_by_typing_and_pasting() {
    let folder = Folder::with("map", "PXO\n");
    let mut author = folder.open("map", None);
    author
        .keys("^ea#PX O#^e")
        .paste(YARD)
        .sees("Added 3 levels");
    author
        .keys("^s")
        .sees("Written as XOP")
        .sees("the title of 3 levels");
    folder
        .name(author.keys("n"), "set.sok")
        .sees("level 3 of 5");
    let set = saved(&folder, "set.sok");
    assert_eq!(set.entries[3].best_solution(), "RR".parse().ok());
    assert_eq!(folder.read("map"), "PXO\n");
}

#[test]
fn recovery_brings_back_the_whole_set() {
    let (folder, mut author) = yard();
    author.keys("^t↓→↑→↓\n^e]d\n↓→→#^dNew\n\n\n");
    let slots = folder.path("unsaved");
    Slot::create(&slots)
        .unwrap()
        .keep(author.editor.unsaved_work().as_ref())
        .unwrap();
    folder.name(author.keys("^w"), "expected.sok");

    let mut next = folder.open("yard.sok", None);
    let works = Slot::abandoned(&slots).into_iter().map(|found| found.1);
    next.editor.offer(works.collect());
    next.sees("yard.sok, 4 levels")
        .keys("y")
        .sees("level 3 of 4")
        .keys("^s");
    assert_eq!(folder.read("yard.sok"), folder.read("expected.sok"));
}

#[test]
fn a_level_is_uploaded_alone_with_its_credit_and_saved_solution() {
    let (_folder, mut author) = yard();
    let map = author.keys("n^eu\n\n\n").does_not_see("modified").upload();
    let said = [map.title, map.designer, map.solution].map(Option::unwrap);
    assert_eq!(said, ["Dock", "a colleague", "RR"]);
}

#[test]
fn a_set_is_published_whole_and_then_updated() {
    let (_folder, mut author) = yard();
    let first = author.keys("^u\n\n\n").publication();
    assert_eq!(first.collection, None);
    let sent = read(first.text.as_bytes()).unwrap();
    assert_eq!(contents(&sent), contents(&read(YARD.as_bytes()).unwrap()));

    for message in [
        Message::Published(first.opening, 3),
        Message::Published(first.opening + 1, 4),
        Message::Uploaded(Ok(String::new())),
    ] {
        author.editor.update(Event::Message(message));
    }
    author.keys("^u").sees("This updates collection 3");
    author.keys("\n\nx\n").sees("a whole number");
    assert_eq!(author.keys("⌫\n").publication().collection, Some(3));
}

#[test]
fn a_set_with_an_unfinished_level_is_not_published() {
    let (_folder, mut author) = yard();
    author.keys("^ea#bb^u").sees("Mend or delete level 2 first");
    author.sees("level 2 of 4").does_not_see("Publish the set");
}

/// Opens a file, changes it and changes that back, and saves it. Also gives the screen at the first save.
fn save_again(file: &[u8]) -> (Collection, String) {
    let folder = Folder::with("set", file);
    let mut author = folder.open("set", None);
    let question = author.keys("^ed^s").screen();
    author.keys("y⌦^sy");
    (saved(&folder, "set"), question)
}

fn sets() -> impl Strategy<Value = Collection> {
    let word = select(vec![
        "Dock", "7", "é倉", "#####", "#@$.#", "R", ";", "'x'", "<L>", "Title: x", "Comment:", "¶",
    ]);
    let words = prop::collection::vec(word, 0..3).prop_map(|words| words.join(" "));
    let board = select(vec![
        "#####/#PXO#/#####",
        "#######/#+X O*#/#######",
        "####/#XO#/####",
        "#####/#PXX#/#####",
    ]);
    let level = (
        board,
        [words.clone(), words.clone(), words.clone(), words.clone()],
        "R{0,2}",
    );
    let level = level.prop_map(|(board, [title, author, first, second], moves)| {
        let entry = Entry::from_draft(&Draft::from_text(&board.replace('/', "\n")));
        let entry = entry.with_title(&title).with_author(&author);
        entry
            .with_notes(&format!("{first}\n{second}"))
            .with_solution(&moves.parse().unwrap())
    });
    (
        prop::collection::vec(level, 2..5),
        [words.clone(), words.clone(), words],
    )
        .prop_map(|(levels, [title, author, notes])| {
            let mut set = Collection::new(levels);
            (set.title, set.author, set.notes) = (Some(title), Some(author), notes);
            set
        })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn opening_and_saving_a_collection_loses_nothing(
        set in sets(),
        format in select(vec![Format::Xsb, Format::Sok, Format::Slc]),
    ) {
        let file = rewrite(&set, format).text;
        let (back, screen) = save_again(file.as_bytes());
        prop_assert!(screen.contains("Saved set."), "{}", screen);
        prop_assert_eq!(contents(&back), contents(&read(file.as_bytes()).unwrap()));
    }

    #[test]
    fn any_run_of_work_on_a_set_is_undone_and_redone_whole(
        keys in prop::collection::vec(select(
            "#,X,↓,n,b,],l→,\n,^z,^y,^ed\n,^e⌦\n,^e]\n,^e[\n,^ea,^e↓^z\n,^dx\n\n\n".split(',').collect::<Vec<_>>()
        ), 0..30),
    ) {
        let state = |author: &Author| contents(&author.editor.set.to_collection(false));
        let (_folder, mut author) = yard();
        let first = state(&author);
        let last = state(author.keys(&keys.concat()).keys("\n").keys(&"^y".repeat(30)));
        prop_assert_eq!(state(author.keys(&"^z".repeat(30))), first);
        prop_assert!(!author.editor.is_modified());
        prop_assert_eq!(state(author.keys(&"^y".repeat(30))), last);
    }
}

#[test]
#[ignore = "needs the folder of public maps that SOKOBAN_CORPUS names"]
fn corpus_collections_are_saved_whole() {
    let corpus = std::path::PathBuf::from(std::env::var("SOKOBAN_CORPUS").unwrap());
    let files =
        ["collections", "levels", "large-suite"].map(|name| fs::read_dir(corpus.join(name)));
    for path in files
        .into_iter()
        .flat_map(Result::unwrap)
        .map(|file| file.unwrap().path())
    {
        let file = fs::read(&path).unwrap();
        if let Ok(set) = read(&file) {
            let (back, screen) = save_again(&file);
            for (back, first) in contents(&back).iter().zip(contents(&set)) {
                assert_eq!(*back, first, "{path:?}\n{screen}");
            }
            assert_eq!(back.entries.len(), set.entries.len(), "{path:?}");
        }
    }
}
