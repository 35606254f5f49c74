use sokoban_formats::{Format, MAX_COLLECTION_BYTES, ReadError, read, write};

use crate::{BOARD, boards, file, parse, titles};

#[test]
fn a_bad_level_keeps_its_place_and_names_its_line() {
    let wide = format!("#@$.#/{}", "#".repeat(256));
    let deep = format!("{}#{}", "(".repeat(99), ")".repeat(99));
    for (board, fault) in [
        ("#####/# $.#/#####", "no_player at 7"),
        ("#####/#@$.#/#@  #/#####", "multiple_players at 9"),
        ("#####/#@ .#/#####", "no_box at 7"),
        ("####/#@$/####", "too_few_storages at 7"),
        ("#####/#@$.#/# ? #/#####", "invalid_character at 9"),
        ("#####/#@$.#/x   #/#####", "invalid_character at 9"),
        ("#####/#@$.#/##x##", "invalid_character at 9"),
        ("5#|#@$.#|2(#", "invalid_character at 7"),
        ("5#|#@$.#|0#", "invalid_character at 7"),
        (&wide, "too_large at 8"),
        ("9999999999#", "too_large at 7"),
        ("99999999999999999999999999#", "too_large at 7"),
        ("#@$.#/999(999(999(999#)))", "too_large at 8"),
        ("#@$.#|255(#|)", "too_large at 7"),
        (&deep, "too_large at 7"),
    ] {
        let collection = parse(&format!("a/~//b/{board}//c/~"));
        assert_eq!(boards(&collection), [BOARD, fault, BOARD], "{board}");
        assert_eq!(titles(&collection), "a,b,c", "{board}");
    }
}

#[test]
fn the_largest_board_is_allowed() {
    let level = parse("#@$.251#|254(255#|)").entries[0].level().unwrap();
    assert_eq!((level.width(), level.height()), (255, 255));
}

#[test]
fn mixed_dialects_are_refused_with_the_line() {
    for (text, xop_line, xsb_line) in [
        ("~//#####/#PXO#/#####", 6, 2),
        ("#####/#PXO#/#####//5#|#@$.#|5#", 2, 5),
        ("#####/#@X.#/#####", 2, 2),
    ] {
        let error = read(file(text).as_bytes()).unwrap_err();
        assert_eq!(error, ReadError::MixedDialects { xop_line, xsb_line });
        assert!(
            error
                .to_string()
                .starts_with(&format!("line {}:", xop_line.max(xsb_line)))
        );
    }
}

#[test]
fn a_file_with_no_board_is_refused() {
    for text in [
        "",
        "\n",
        "Dear Maker,",
        "####\n####",
        "RRul",
        "<SokobanLevels/>",
        "<html>",
    ] {
        assert_eq!(
            read(text.as_bytes()).unwrap_err(),
            ReadError::NoLevel,
            "{text}"
        );
    }
}

#[test]
fn a_file_over_the_size_limit_is_refused() {
    let huge = vec![0; MAX_COLLECTION_BYTES + 1];
    assert_eq!(read(&huge).unwrap_err(), ReadError::TooLarge);
}

#[test]
fn no_jumble_of_pieces_panics_and_what_is_read_can_be_written() {
    let pieces = "~|/|/|//|#|@|$|.|*|X|O|P|-| |\t|; |9|0|(|)|é|\u{A0}|\r|\0|R|ul|Title:|Author:|Comment:|\
                  Comment-End:|Solution:|::|'|<L>|</L>|<Level |</Level>|&|\"|>|<!--|<![CDATA[|\
                  [code]|</pre>|<br>|```|&nbsp;|\u{C}|\u{B}|11111/|12341/|Variant: Hex";
    let pieces: Vec<_> = pieces.split('|').chain(["|"]).collect();
    let mut random = fastrand::Rng::with_seed(3);
    let mut levels = 0;
    for _ in 0..4000 {
        let mut text = random
            .choice(["", "", "<SokobanLevels>"])
            .unwrap()
            .to_owned();
        for _ in 0..random.usize(..30) {
            let piece = pieces[random.usize(..pieces.len())];
            text += &if piece.contains('<') {
                piece.to_owned()
            } else {
                file(piece)
            };
        }
        let Ok(collection) = read(text.as_bytes()) else {
            continue;
        };
        for format in [Format::Xop, Format::Xsb, Format::Sok, Format::Slc] {
            let written = write(&collection, format);
            let back = read(written.text.as_bytes()).map_or(0, |back| back.entries.len());
            assert_eq!(back, written.levels, "{format} of {text:?}");
            levels += back;
        }
        collection
            .entries
            .iter()
            .for_each(|entry| drop(entry.best_solution()));
    }
    assert!(levels > 200, "only {levels} levels were tried");
}
