use crate::{parse, titles};

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let faults = cases.iter().filter_map(|&(text, expected)| {
        let found = titles(&parse(text));
        (found != expected).then(|| format!("{text}: {found}, not {expected}"))
    });
    let faults: Vec<_> = faults.collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn titles_above_their_boards() {
    check(&[
        ("; a/~//; b/~", "a,b"),
        ("; a//~//; b//~", "a,b"),
        ("a/~/b/~/c/~", "a,b,c"),
        ("a//~/b//~/c//~", "a,b,c"),
        ("; Set//; a/~//~//; c/~", "a,-,c"),
        ("; Set//~//; b/~//; c/~", "-,b,c"),
        ("; Set/; by me/; a/~//; b/~", "a,b"),
        ("; 1//~//; 2//~//; The end", "1,2"),
        ("; a//~//; b//~//; The end", "a,b"),
        ("; 1/~/; 2/~/; The end", "1,2"),
        ("; a/~/; easy//; b/~/; hard", "a,b"),
        ("; 1/'a'//~//; 2//~//; 3/'c'//~", "a,2,c"),
        ("; 1//~//; 2/'b'//~", "1,b"),
        (
            "Level 1/; 7 A 0:15/'a'/~//Level 2/; 9 A 0:15/~",
            "a,Level 2",
        ),
        ("a/-----/~//b/=====/~", "a,b"),
        ("a/Author: x/~//b/~", "a,b"),
        ("# One/~//# Two/~", "One,Two"),
        (
            "Maze: 1/Size X: 5/Length: 1//~//Maze: 2/Size X: 5/Length: 1//~",
            "Maze: 1,Maze: 2",
        ),
        ("; 1//~//; 2//~/; 3//~//; 4//~", "1,2,3,4"),
        ("; only/~", "only"),
        ("only//~", "only"),
    ]);
}

#[test]
fn titles_below_their_boards() {
    check(&[
        ("~/; a//~/; b", "a,b"),
        ("; Set//~/; a//~/; b//", "a,b"),
        ("; Set//~/; a//~/; b//~", "a,b,-"),
        ("; Set//~/; a//~//~/; c", "a,-,c"),
        ("; Set//~//; 1//~//; 2", "1,2"),
        ("; Set/~/; 1/~/; 2", "1,2"),
        ("~/a//~/b", "a,b"),
        ("~//1//~//2", "1,2"),
        ("~/a//~/b//~//The end", "a,b,-"),
        ("~/; a/; Author: x//~/; b", "a,b"),
        ("; Set//~/; 1", "1"),
        ("~/; only", "only"),
    ]);
}

#[test]
fn a_closing_note_shifts_no_title() {
    check(&[
        ("~//b//~//The end", "-,b"),
        ("~//; b//~//; The end", "-,b"),
        ("~//b/~//c/~//The end", "-,b,c"),
        ("~//b/~/The end", "-,b"),
        ("~/b/~/The end", "-,b"),
        ("~/b//~//The end", "-,b"),
        ("~//~//The end", "-,-"),
        ("Collection: Set//~//b//~//Thanks/for playing", "-,b"),
        ("~//The end", "-"),
        ("~/Thanks for playing", "-"),
    ]);
}

#[test]
fn a_title_property_beats_a_title_line() {
    check(&[
        ("1/~/Title: a//2/~/TITLE :b", "a,b"),
        ("1/~/Title: a/2/~/3/~/title:c", "a,2,c"),
        ("Title: Set//~//~/Title: b", "-,b"),
        ("Title: Set/~/Title: a/~/Title: b", "a,b"),
        ("Title: Set//~//Title: a//~//Title: b", "a,b"),
        ("Title: Set//~//~", "-,-"),
        ("Title: Set//~", "-"),
        ("1/~/Title:", "1"),
        ("Title: a/Author: x/~//Title: b/~", "a,b"),
        ("Title: Set//Title: a//~//Title: b//~", "a,b"),
        ("Title: a/~/Title: b/~", "a,b"),
        (
            "~/Comment: never closed//~/Title: b/Comment:/x/Comment-End:",
            "-,b",
        ),
    ]);
}

#[test]
fn titles_may_look_like_rows_moves_or_properties() {
    for title in [
        "#12",
        "Box #3",
        "B",
        "Dull",
        "3D",
        "R2D2",
        "-- x --",
        "1.",
        "Part 1: Intro",
        "XO",
        "...",
    ] {
        for gap in ["/", "//"] {
            let text = format!("{title}{gap}~//{title}{gap}~");
            check(&[(&text, &format!("{title},{title}"))]);
        }
    }
}

#[test]
fn joined_files_keep_their_own_titles_and_authors() {
    let above = "; One/; Copyright: A//; a/~//; b/~//";
    let below = "; Two/; Copyright: B//~/; c//~/; d//";
    let keyed = "Collection: Three/Author: C//~/Title: e//~/Title: f//";
    for (files, expected, authors) in [
        ([above, below, keyed], "a,b,c,d,e,f", "A,A,B,B,C,C"),
        ([keyed, below, above], "e,f,c,d,a,b", "C,C,B,B,A,A"),
        ([below, keyed, above], "c,d,e,f,a,b", "B,B,C,C,A,A"),
    ] {
        let collection = parse(&files.concat());
        assert_eq!(titles(&collection), expected);
        let found = collection.entries.iter().filter_map(|entry| entry.author());
        assert_eq!(found.collect::<Vec<_>>().join(","), authors);
    }
}

#[test]
fn the_header_names_the_collection_and_its_author() {
    for header in [
        "Title: Set/Author: Maker",
        "Set:  Set/author:Maker",
        "; Set//; Copyright: Maker",
        "; Set, by Maker",
        "; Set,\u{A0}by\u{A0}Maker",
        ":: a legend/Collection: Set/Title: x/Author: Maker/Copyright: 1999",
    ] {
        let collection = parse(&format!("{header}//1/~//2/~/Author: Carrier//3/~"));
        assert_eq!(collection.title.as_deref(), Some("Set"), "{header}");
        let authors: Vec<_> = collection
            .entries
            .iter()
            .map(|entry| entry.author().unwrap())
            .collect();
        assert_eq!(authors, ["Maker", "Carrier", "Maker"], "{header}");
    }
}

#[test]
fn nothing_in_a_file_can_act_on_a_terminal() {
    let collection = parse("Title: \u{1B}[2J//a\u{7}\u{202E}b/~/Author: \u{9B}1m/Note\u{1B}c");
    let entry = &collection.entries[0];
    assert_eq!(collection.title.as_deref(), Some("\u{FFFD}[2J"));
    assert_eq!(entry.title(), Some("a\u{FFFD}\u{FFFD}b"));
    assert_eq!(
        (entry.author(), entry.notes()),
        (Some("\u{FFFD}1m"), "Note\u{FFFD}c")
    );
}
