//! Boards in LetsLogic's digits.

use sokoban_formats::{ReadError, check_map, read};

use crate::{BOARD, boards, file, parse, titles};

const DIGITS: &str = "11111/12341/11111";

#[test]
fn each_digit_is_a_cell() {
    let collection = parse("7111117/1100017/1635411/1111117/7777777");
    assert_eq!(boards(&collection), [" #####/##   #/#+$*.##/######"]);
    let ragged = parse("1111/100111/120341/111111");
    assert_eq!(boards(&ragged), ["####/#  ###/#@ $.#/######"]);
}

#[test]
fn titles_may_be_words_or_numbers_and_may_touch_the_board() {
    for names in [
        ["Dock", "Ramp"],
        ["1", "2"],
        ["101", "110"],
        ["123", "2024"],
    ] {
        for (above, below) in [("/", "/"), ("/", "//"), ("//", "//")] {
            let text = names.map(|name| format!("{name}{above}{DIGITS}{below}"));
            let collection = parse(&text.concat());
            assert_eq!(boards(&collection), [BOARD; 2], "{text:?}");
            assert_eq!(titles(&collection), names.join(","), "{text:?}");
        }
    }
}

#[test]
fn digits_may_stand_beside_run_lengths_and_saved_games() {
    let collection = parse(&format!("{DIGITS}/Solution/1R//5#|#@$.#|5#//{DIGITS}"));
    assert_eq!(boards(&collection), [BOARD; 3]);
    assert_eq!(collection.entries[0].best_solution(), "R".parse().ok());
}

#[test]
fn a_bad_board_keeps_its_place() {
    let text = format!("11111/10341/11111//111111/123491/111111//{DIGITS}");
    let expected = ["no_player at 1", "invalid_character at 6", BOARD];
    assert_eq!(boards(&parse(&text)), expected);
}

#[test]
fn other_numbers_are_no_board() {
    for text in ["2001/2002/2003/2004", "101/110/111", "12341"] {
        assert_eq!(read(file(text).as_bytes()).unwrap_err(), ReadError::NoLevel);
    }
    let picture = parse(&format!("~/Comment:/{DIGITS}/Comment-End:"));
    assert_eq!(picture.entries[0].notes(), file(DIGITS));
}

#[test]
fn a_strict_check_names_them() {
    let report = check_map(file(DIGITS).as_bytes());
    assert!(report.errors()[0].message.contains("LetsLogic's digits"));
}
