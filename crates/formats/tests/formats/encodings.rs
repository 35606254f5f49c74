use encoding_rs::{
    BIG5, EUC_JP, EUC_KR, Encoding, GBK, KOI8_R, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251,
    WINDOWS_1252,
};
use sokoban_formats::{Format, read, write};

use crate::{BOARD, boards, contents, file, parse, titles};

/// The same text as other systems and editors save it.
pub(crate) fn resavings(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let declaring = |name: &str| {
        let declaration = format!("encoding=\"{name}\"");
        let old = [
            "encoding=\"UTF-8\"",
            "encoding=\"utf-8\"",
            "encoding=\"ISO-8859-1\"",
        ];
        old.iter().fold(text.to_owned(), |text, old| {
            text.replacen(old, &declaration, 1)
        })
    };
    let text = &*declaring("UTF-8");
    let utf16 = |mark: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("{mark}{text}")
            .encode_utf16()
            .flat_map(bytes)
            .collect()
    };
    let mut all = vec![
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("CR CR LF", text.replace('\n', "\r\r\n").into()),
        ("mixed line ends", text.replace("#\n", "#\r\n").into()),
        ("trailing spaces", text.replace('\n', "  \n").into()),
        ("no final newline", text.trim_end().into()),
        ("outer blank lines", format!("\n\n{text}\n\n").into()),
        ("Ctrl-Z", format!("{text}\u{1A}").into()),
        ("UTF-8 with a mark", format!("\u{FEFF}{text}").into()),
        ("UTF-16LE", utf16("\u{FEFF}", u16::to_le_bytes)),
        ("UTF-16BE", utf16("\u{FEFF}", u16::to_be_bytes)),
        ("unmarked UTF-16LE", utf16("", u16::to_le_bytes)),
        ("unmarked UTF-16BE", utf16("", u16::to_be_bytes)),
    ];
    for encoding in [WINDOWS_1252, SHIFT_JIS] {
        let text = declaring(encoding.name());
        let (bytes, _, has_gaps) = encoding.encode(&text);
        all.extend((!has_gaps).then(|| (encoding.name(), bytes.into_owned())));
    }
    all
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    for name in [
        "François",
        "Déjà vu",
        "éléphant",
        "Maker’s Größe",
        "© 1999",
        "倉庫番",
        "ソファの表にあるはこ",
    ] {
        let text = format!(
            "Title: {name}/Author: Maker//{name}/~/Comment:/{name}/Comment-End://Solution/R//~/Author: {name}"
        );
        let collection = parse(&text);
        assert_eq!(collection.entries[0].title(), Some(name));
        for format in [Format::Xop, Format::Xsb, Format::Sok, Format::Slc] {
            let text = write(&collection, format).text;
            let expected = contents(&read(text.as_bytes()).unwrap());
            for (way, bytes) in resavings(&text) {
                assert_eq!(
                    contents(&read(&bytes).unwrap()),
                    expected,
                    "{format}, {way}"
                );
            }
        }
    }
}

#[test]
fn an_older_encoding_is_guessed_from_the_names() {
    let cases: [(&Encoding, &[&str]); 9] = [
        (
            WINDOWS_1252,
            &[
                "L’écluse",
                "“Été”",
                "L’île",
                "Über – Größe",
                "El niño",
                "Coração",
                "Søren",
                "Café…",
                "½ way",
                "d’Artagnan",
            ],
        ),
        (WINDOWS_1250, &["Příliš těžké", "Żółta łódź"]),
        (WINDOWS_1251, &["Склад", "Трудный уровень"]),
        (KOI8_R, &["Трудный уровень"]),
        (SHIFT_JIS, &["倉庫番", "ひらがな"]),
        (EUC_JP, &["はこの倉庫"]),
        (GBK, &["推箱子", "第一关"]),
        (BIG5, &["倉庫番第一關"]),
        (EUC_KR, &["창고지기"]),
    ];
    let mut misread = Vec::new();
    for (encoding, names) in cases {
        for name in names {
            let text = file(&format!("{name}/~"));
            let found = titles(&read(&encoding.encode(&text).0).unwrap());
            misread.extend((found != *name).then_some((name, found)));
        }
    }
    assert!(misread.is_empty(), "{misread:?}");
}

#[test]
fn a_declaration_outranks_the_guess() {
    let slc = |name: &str| {
        format!(
            "<?xml version='1.0' encoding='ISO-8859-1'?><Level Id='{name}'><L>#@$.#</L></Level>"
        )
    };
    // With no declaration these would pass for Cyrillic, broken UTF-8 and UTF-8.
    for name in ["Ñêëàä", "Ã© é", "Ã©"] {
        assert_eq!(
            titles(&read(&WINDOWS_1252.encode(&slc(name)).0).unwrap()),
            name
        );
    }
}

#[test]
fn no_break_spaces_are_floor_in_an_older_encoding_too() {
    for row in [
        "#@$\u{A0}.#",
        "#@\u{A0}\u{A0}$\u{A0}\u{A0}\u{A0}.#",
        "\u{A0}\u{A0}#@$.#",
    ] {
        let text = format!("#######\n{row}\n#######\n");
        let collection = read(&WINDOWS_1252.encode(&text).0).unwrap();
        assert_eq!(
            boards(&collection),
            [format!("#######/{}/#######", row.replace('\u{A0}', " "))]
        );
    }
}

#[test]
fn a_broken_byte_costs_only_itself() {
    for byte in 0x80..=0xFF {
        let parts = [
            file("; Été/~//; x").into_bytes(),
            vec![byte],
            file("/~").into_bytes(),
        ];
        let collection = read(&parts.concat()).unwrap();
        assert_eq!(boards(&collection), [BOARD; 2]);
        assert_eq!(titles(&collection), "Été,x\u{FFFD}");
    }
}
