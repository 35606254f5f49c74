use sokoban_formats::{Collection, read};

use crate::{BOARD, boards, titles};

const ROWS: &str = "<L>#####</L>\n<L>#@$.#</L>\n<L>#####</L>\n";

fn document(prologue: &str, header: &str, levels: &str) -> String {
    let levels = levels.replace('~', ROWS);
    format!(
        "{prologue}<SokobanLevels>{header}<LevelCollection Copyright='Maker'>\n{levels}\
         </LevelCollection></SokobanLevels>"
    )
}

fn parse(prologue: &str, header: &str, levels: &str) -> Collection {
    read(document(prologue, header, levels).as_bytes()).unwrap()
}

#[test]
fn names_are_decoded_and_rows_are_measured() {
    let collection = parse(
        "",
        "<Title>R&amp;D &#233;</Title><Description><![CDATA[a < b]]></Description>",
        "<Level Id='&quot;a&quot;&#27;' Width='99' Copyright='Carrier'><L/>~<L></L></Level>\
         <!-- <Level Id='gone'>~</Level> -->\
         <Level><L>  ###</L><L>#@ $.#</L><L>6#</L></Level>",
    );
    assert_eq!(
        (collection.title.as_deref(), &*collection.notes),
        (Some("R&D é"), "a < b")
    );
    assert_eq!(titles(&collection), "\"a\"\u{FFFD},-");
    assert_eq!(boards(&collection), [BOARD, "  ###/#@ $.#/######"]);
    let authors = [0, 1].map(|index| collection.entries[index].author());
    assert_eq!(authors, [Some("Carrier"), Some("Maker")]);
}

#[test]
fn a_doctype_is_neither_loaded_nor_expanded() {
    let doctype = "<!DOCTYPE SokobanLevels SYSTEM 'absent.dtd' [<!ENTITY a 'boom'>\
                   <!ENTITY b '&a;&a;'><!ENTITY c SYSTEM 'Cargo.toml'>]>";
    let collection = parse(
        doctype,
        "<Title>&b;&c;</Title>",
        "<Level Id='&a;'>~</Level>",
    );
    assert_eq!(collection.title.as_deref(), Some("&b;&c;"));
    assert_eq!(
        (titles(&collection), boards(&collection)),
        ("&a;".into(), vec![BOARD.into()])
    );
}

#[test]
fn a_declared_encoding_is_honoured() {
    let text = document(
        "<?xml version='1.0' encoding='windows-1251'?>",
        "",
        "<Level Id='Склад'>~</Level>",
    );
    let (bytes, ..) = encoding_rs::WINDOWS_1251.encode(&text);
    assert_eq!(titles(&read(&bytes).unwrap()), "Склад");
}

#[test]
fn slips_in_the_markup_lose_no_board() {
    for words in [
        "R & D",
        "&nbsp;",
        "<ann@example.org>",
        "1 < 2, isn't it",
        "<br>",
        "</b>",
        "<!x",
        "<",
    ] {
        let header = format!("<Description>{words}</Description>");
        let collection = parse("", &header, "<Level Id='a & b'>~<Level Id=c>~</Level>");
        assert_eq!(boards(&collection), [BOARD; 2], "{words}");
        assert_eq!(titles(&collection), "a & b,c", "{words}");
    }
    let collection = parse(
        "",
        "",
        "<Level Id=\"5\" wide\">~</Level><Level Id=\"b\">~</Level>",
    );
    assert_eq!(boards(&collection), [BOARD; 2]);
}

#[test]
fn a_bad_level_keeps_its_place_and_names_its_line() {
    let levels = "<Level>~~</Level><Level/><Level><L>9999999999#</L></Level><Level>~</Level>";
    let expected = [
        "multiple_players at 6",
        "empty at 8",
        "too_large at 8",
        BOARD,
    ];
    assert_eq!(boards(&parse("", "", levels)), expected);
}

#[test]
fn a_file_that_is_cut_short_keeps_its_whole_levels() {
    let text = document("", "", "<Level>~</Level><Level>~</Level>");
    let cut = &text[..text.rfind("<L>").unwrap() + 1];
    assert_eq!(
        boards(&read(cut.as_bytes()).unwrap()),
        [BOARD, "not_enclosed at 7"]
    );
}
