use sokoban_formats::{Format, NotXop, to_xop, write};

use crate::{BOARD, boards, parse, titles};

#[test]
fn a_file_holds_several_maps_with_or_without_titles() {
    let collection = parse("One/#####/#PXO#/#####//Two/#####/#PxO#/#####//PXO");
    assert_eq!(
        boards(&collection),
        [BOARD, "invalid_character at 8", "@$.#"]
    );
    assert_eq!(titles(&collection), "One,Two,-");
}

#[test]
fn a_lone_map_keeps_its_blank_rows_and_the_spaces_that_are_floor() {
    for text in ["#PXO#\n\n#####\n", "   \nPX \n O \n"] {
        assert_eq!(write(&parse(text), Format::Xop).text, text);
    }
}

#[test]
fn a_player_on_a_storage_location_walks_to_the_nearest_plain_floor() {
    let level = parse("#######/#+. $ #/#$#####/# #/###").entries[0]
        .level()
        .unwrap();
    let xop = to_xop(&level).unwrap();
    assert_eq!(xop.text, "#######\n#OOPX #\n#X#####\n# #\n###\n");
    assert_eq!(xop.solution(&"D".parse().unwrap()).to_string(), "llD");
    assert!(xop.moved.unwrap().to_string().contains("line 2, column 4"));
}

#[test]
fn every_change_is_reported_under_its_number() {
    let collection = parse("~//#@*#//#+$ #//# +$ #//#@$#");
    let written = write(&collection, Format::Xop);
    assert_eq!(written.text, "#####\n#PXO#\n#####\n\n#POX #\n");
    let changes: Vec<_> = written
        .changes
        .iter()
        .map(|change| (change.number, change.skipped))
        .collect();
    assert_eq!(changes, [(2, true), (3, true), (4, false), (5, true)]);
    assert_eq!(written.changes[0].reason, NotXop::BoxOnStorage.to_string());
    assert_eq!(
        written.changes[1].reason,
        NotXop::NoFloorForPlayer.to_string()
    );
}
