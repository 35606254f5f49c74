use sokoban_engine::{MAX_FILE_BYTES, check_xop};

use crate::{check, findings, level};

#[test]
fn errors_come_in_order_with_their_places() {
    for (map, expected) in [
        ("", "empty"),
        (" /\t/\u{A0}", "empty"),
        ("\u{FEFF}", "empty"),
        ("#####/#PXO#/##?##", "invalid_character@3:3"),
        ("//éPXOé", "invalid_character@3:1 invalid_character@3:5"),
        ("#XO#", "no_player"),
        ("PXO/ P/P", "multiple_players@2:2 multiple_players@3:1"),
        ("#PO#", "no_box"),
        ("#PX#", "too_few_storages"),
        ("PXXO", "too_few_storages"),
        ("###", "no_player no_box"),
        (
            "XPP?",
            "invalid_character@1:4 multiple_players@1:3 too_few_storages",
        ),
    ] {
        let report = check(map);
        assert_eq!(findings(&report), expected, "{map:?}");
        assert!(report.level().is_none());
    }
}

#[test]
fn warnings_come_with_their_places() {
    for (map, expected) in [
        ("#####/#PXO#/#####", ""),
        ("/  ###  /##   ##/# PXO #   /#######//", ""),
        ("#####/#PXO#/### #", "not_enclosed@3:4"),
        ("#####/#PXO#/###", "not_enclosed@2:4"),
        ("#####/#PXO#//#####", "not_enclosed@2:2"),
        ("######/#PXOO#/######", "spare_storages"),
        ("#######/#PO#X #/#######", "unreachable_box@2:5"),
        (
            "########/#PXO#O #/########",
            "spare_storages unreachable_storage@2:6",
        ),
        ("#####/#X P#/#  O#/#####", "stuck_box@2:2"),
        ("#####/#PX #/#  O#/#####", "stuck_box@2:3"),
        (
            "########/#PXX OO#/#      #/########",
            "stuck_box@2:3 stuck_box@2:4",
        ),
        ("######/#P   #/# XX #/# OO #/######", ""),
    ] {
        let report = check(map);
        assert_eq!(findings(&report), expected, "{map:?}");
        assert!(report.level().is_some());
    }
}

#[test]
fn a_stored_box_is_never_at_fault() {
    assert_eq!(
        findings(&level("########/#*PXO#*#/########").draft().validate()),
        ""
    );
}

#[test]
fn twenty_errors_at_most_and_every_kind_among_them() {
    let codes = findings(&check(&format!("{}/{}X", "?".repeat(300), "P".repeat(30))));
    assert_eq!(codes.split(' ').count(), 20);
    assert!(codes.starts_with("invalid_character@1:1 invalid_character@1:2 "));
    assert!(codes.contains(" too_large@1:256 multiple_players@2:2 "));
    assert!(codes.ends_with(" too_few_storages"));
}

#[test]
fn size_limits_are_exact() {
    let sized = |width: usize, height: usize| {
        let walls = "#".repeat(width);
        let rest = format!("/{walls}").repeat(height - 2);
        findings(&check(&format!("{walls}/#PXO#{rest}/")))
    };
    assert_eq!(sized(255, 255), "");
    assert_eq!(sized(256, 255), "too_large@1:256");
    assert_eq!(sized(255, 256), "too_large@256:1");

    let mut file = b"#####\n#PXO#\n#####".to_vec();
    file.resize(MAX_FILE_BYTES, b'\n');
    assert_eq!(findings(&check_xop(&file)), "");
    file.push(b'\n');
    assert_eq!(findings(&check_xop(&file)), "too_large");
}

#[test]
fn an_invalid_character_is_named() {
    for (character, name) in [
        ('\t', "tab"),
        ('\u{A0}', "no-break space"),
        ('x', "lower-case `x`"),
        ('0', "the letter `O`"),
        ('\u{41E}', "U+041E"),
        ('\u{1B}', "escape character"),
        ('\u{202E}', "U+202E"),
        ('\u{FEFF}', "byte order mark"),
    ] {
        let message = check(&format!("PXO{character}")).errors()[0].to_string();
        assert!(
            message.starts_with("line 1, column 4: ") && message.contains(name),
            "{message}"
        );
    }
}
