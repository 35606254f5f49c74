//! Levels of games whose rules are not Sokoban's.

use sokoban_formats::{Entry, Format, ReadError, check_map, read, read_one, write};

use crate::{BOARD, boards, file, parse, titles};

const HEXAGONAL: &str = "  # # # #/ # @ $ . #/  # # # #";

#[track_caller]
fn refusal(text: &str) -> String {
    match read_one(file(text).as_bytes()) {
        Err(ReadError::BadLevel(bad)) => bad.to_string(),
        other => panic!("{text}: {other:?}"),
    }
}

#[test]
fn a_hexagonal_board_is_known_by_its_shape() {
    for text in [
        HEXAGONAL,
        "--#-#-#-#/-#-@-$-.-#/--#-#-#-#",
        "   # #/  # . #/ # $   #/# @ # #/ # #",
    ] {
        assert!(refusal(text).contains("hexagonal boards"), "{text}");
    }
    let report = check_map(file(HEXAGONAL).as_bytes());
    assert!(report.errors()[0].message.contains("hexagonal boards"));
}

#[test]
fn a_square_board_may_be_drawn_on_the_diagonals() {
    for text in [
        "   #/  # #/ # . #/# $ @ #/ #   #/  # #/   #",
        "#-@-$-.-#",
        "  # # # #/ # P X O #/  # # # #",
    ] {
        assert!(parse(text).entries[0].level().is_ok(), "{text}");
    }
}

#[test]
fn a_declared_variant_is_refused_wherever_the_declaration_stands() {
    for (line, name) in [
        ("Variant: Hexoban", "hexagonal"),
        ("; variant : trioban", "triangular"),
        ("Game type: Multiban", "several players"),
        ("Type: Sokoban+ (numbered)", "numbered boxes"),
        ("goalorder: 1", "numbered boxes"),
    ] {
        for text in [
            format!("~/{line}"),
            format!("{line}/~"),
            format!("{line}//Dock/~"),
        ] {
            assert!(refusal(&text).contains(name), "{text}");
        }
    }
    assert!(refusal("#PXO#/Variant: Trioban").contains("triangular"));
    for slc in [
        "<LevelCollection Variant='Trioban'><Level><L>#@$.#</L></Level>",
        "<Level Type='Trioban'><L>#@$.#</L></Level>",
        "<Level><Variant>Trioban</Variant><L>#@$.#</L></Level>",
    ] {
        let collection = read(slc.as_bytes()).unwrap();
        assert_eq!(boards(&collection), ["unsupported_variant at 1"], "{slc}");
    }
}

#[test]
fn the_other_levels_of_the_file_are_used() {
    let refused = "unsupported_variant at 5";
    assert_eq!(boards(&parse(&format!("~//{HEXAGONAL}"))), [BOARD, refused]);
    assert_eq!(
        boards(&parse("~//~/Variant: Trioban//~")),
        [BOARD, refused, BOARD]
    );
    let collection = parse("Collection: Set/Variant: Trioban//a/~//b/~/Variant: Sokoban");
    assert_eq!(boards(&collection), [refused, BOARD]);
}

#[test]
fn a_mention_is_no_declaration() {
    for text in [
        "Hexoban/~",
        "~/Title: Hexoban",
        "~/Variant: 2",
        "~/Variant: of a Hexoban level",
    ] {
        assert_eq!(boards(&parse(text)), [BOARD], "{text}");
    }
    let mut collection = parse("~");
    let entry = Entry::new(&collection.entries[0].level().unwrap());
    collection.entries[0] = entry.with_title("Type: Hex").with_notes("Variant: Hexoban");
    for format in [Format::Xsb, Format::Sok] {
        let back = read(write(&collection, format).text.as_bytes()).unwrap();
        assert_eq!(
            (boards(&back), titles(&back)),
            (vec![BOARD.into()], "Type: Hex".into())
        );
    }
}
