use sokoban_engine::{check_xop, decode_xop, normalize_xop, printable};

use crate::findings;

/// Every way that an editor might save `text`.
fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let mut forms = Vec::new();
    for line_end in ["\n", "\r\n", "\r"] {
        for ending in ["", "\n", "\n\n"] {
            let plain = format!("{text}{ending}").replace('\n', line_end);
            let marked = format!("\u{FEFF}{plain}");
            forms.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
            forms.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
            forms.extend([plain.into_bytes(), marked.into_bytes()]);
        }
    }
    forms
}

#[test]
fn every_saved_form_is_the_same_map() {
    let text = "\n#####  \n#PXO#\n#####\n\n #";
    for file in saved_forms(text) {
        let report = check_xop(&file);
        assert_eq!(findings(&report), "", "{file:?}");
        assert_eq!(
            report.level().unwrap().draft().to_xop().unwrap(),
            format!("{text}\n")
        );
        assert_eq!(normalize_xop(&decode_xop(&file)), format!("{text}\n"));
    }
}

#[test]
fn every_saved_form_has_its_errors_in_the_same_places() {
    for file in saved_forms("?PXO\n\n#📦?") {
        let expected = "invalid_character@1:1 invalid_character@3:2 invalid_character@3:3";
        assert_eq!(findings(&check_xop(&file)), expected, "{file:?}");
    }
}

#[test]
fn bytes_that_are_not_text_are_errors() {
    for file in [
        &b"PXO\xE9"[..],
        b"\xFF\xFEP\0X\0O\0#",
        b"\xFF\xFEP\0X\0O\0\0\xD8",
    ] {
        assert_eq!(findings(&check_xop(file)), "invalid_character@1:4");
    }
}

#[test]
fn printable_text_keeps_words_and_loses_controls() {
    assert_eq!(printable("été\t倉庫\n"), "été 倉庫 ");
    assert_eq!(
        printable("\u{1B}\u{9B}\0\u{7F}\u{202E}"),
        "\u{FFFD}".repeat(5)
    );
}
