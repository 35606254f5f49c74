//! The way in: one level, several, or a diagnosis.

use sokoban_engine::{Code, check_xop};
use sokoban_formats::{Format, OneLevel, ReadError, check_map, read_one};

use crate::file;

#[track_caller]
fn one(text: &str) -> OneLevel {
    read_one(file(text).as_bytes()).unwrap()
}

fn first_message(text: &str) -> String {
    check_map(file(text).as_bytes()).errors()[0].message.clone()
}

#[test]
fn one_level_comes_with_all_that_its_file_says() {
    let level = one("Dock/#####/#+$ #/# * #/#####/Author: Docker/Tight./");
    assert_eq!(level.format, Format::Sok);
    assert_eq!(level.draft.to_text(), "#####\n#+X #\n# * #\n#####\n");
    assert!(level.report.level().is_some());
    assert_eq!(level.title.as_deref(), Some("Dock"));
    assert_eq!(level.author.as_deref(), Some("Docker"));
    assert_eq!(level.notes, "Tight.");
    assert_eq!(one("~/Solution: r").best_solution(), "R".parse().ok());
    assert_eq!(one("Collection: Dock//~").title.as_deref(), Some("Dock"));
}

#[test]
fn a_plain_map_gives_the_strict_result() {
    for map in [
        "/#####  /#PXO#//#####",
        "",
        "#####/#   #/#####",
        "#####/#pXO#/#####",
        "#####/#PXO#/# $ #/#####",
        "#####/#PX #/#####//#PO#",
        "#####/#PXO#/#####//#P #/####",
        "no board at all",
    ] {
        let (level, strict) = (one(map), check_map(file(map).as_bytes()));
        assert_eq!(level.format, Format::Xop, "{map}");
        assert_eq!(level.report.errors(), strict.errors(), "{map}");
        assert_eq!(level.report.warnings(), strict.warnings(), "{map}");
        assert_eq!(level.draft.to_text().trim_end(), file(map), "{map}");
    }
}

#[test]
fn a_faulty_board_is_reported_in_its_own_alphabet() {
    let level = one("; Dock/######/#@$?.#/# $$.#/######");
    let errors = level.report.errors();
    assert_eq!((errors[0].line(), errors[0].column()), (Some(2), Some(4)));
    assert!(errors[0].message.contains("`#$.@*+`"), "{}", errors[0]);
    assert_eq!(errors[1].code, Code::TooFewStorages);
}

#[test]
fn several_levels_are_counted() {
    for (text, levels, format) in [
        ("~//~//~", 3, Format::Xsb),
        ("#PXO#//#OXP#//#PX#/####", 3, Format::Xop),
    ] {
        let error = read_one(file(text).as_bytes()).unwrap_err();
        assert_eq!(error, ReadError::SeveralLevels { levels, format });
    }
}

#[test]
fn a_board_with_no_whole_draft_is_refused() {
    for (text, code) in [
        ("999(999#|)#@$.#", Code::TooLarge),
        ("<SokobanLevels><Level><L>#@$.#</L>", Code::NotEnclosed),
    ] {
        let error = read_one(text.as_bytes()).unwrap_err();
        assert!(matches!(error, ReadError::BadLevel(bad) if bad.code == code));
    }
}

#[test]
fn another_kind_of_file_is_named_with_its_command() {
    let oversized = "~//".repeat(20_000);
    for (text, kind, command) in [
        ("; 1/~", "XSB", "sokoban convert"),
        (&oversized, "XSB", "sokoban convert"),
        ("5#|#@$.#|5#", "SOK", "sokoban convert"),
        ("~/Title: One", "SOK", "my_sokoban --collection"),
        ("<SokobanLevels><Level><L>#@$.#", "SLC", "sokoban convert"),
        ("Level 1/#####/#PXO#/#####", "title line", "sokoban convert"),
        ("# First/#####/#PXO#/#####", "title line", "sokoban convert"),
        ("#PXO#//#OXP#", "several maps", "--level N"),
        ("ulLLdd/rrU/", "solution", "sokoban verify"),
        ("#\0P\0X\0O\0#\0", "UTF-16", "UTF-8"),
    ] {
        let message = first_message(text);
        assert!(
            message.contains(kind) && message.contains(command),
            "{kind}: {message}"
        );
    }
}

#[test]
fn a_slip_of_the_hand_is_not_taken_for_another_format() {
    for map in [
        "#####/#PXO#/# * #/#####",
        "#####/#pxo#/#####",
        "#####/#PXO#a/#####",
        "#PXO#/#P#",
    ] {
        let strict = check_xop(file(map).as_bytes());
        assert_eq!(first_message(map), strict.errors()[0].message);
    }
}
