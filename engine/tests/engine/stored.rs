//! Values that databases and progress files hold. A change here loses what users stored.

use sokoban_engine::{Lurd, normalize_xop};

use crate::level;

/// A map, its key, and what its canonical symmetry makes of the moves `lurd`.
const PUZZLES: [(&str, &str, &str); 10] = [
    ("######/#PX O#/######", "O/ /X/P/", "dlur"),
    ("######/#  O##/# XP #/######", "#P/O / X/  /", "dlur"),
    // Boxes and the player on storage locations.
    ("+X*", "*/X/+/", "dlur"),
    ("PO/X / X/O*", "O XP/*X O/", "urdl"),
    // The player moves to the first cell of the area.
    ("  PX O", "O/ /X/P/ / /", "dlur"),
    // Walled-off floor goes, but not storage locations or boxes.
    ("PXO#O# ", "O/#/O/X/P/", "dlur"),
    ("PXO#X#O", "O/#/X/#/O/X/P/", "dlur"),
    // Short rows end in wall.
    ("P/ X O/  ", "###P/O X /##  /", "ruld"),
    // Several symmetries give the same form, and the first is taken.
    ("OXPXO", "O/X/P/X/O/", "uldr"),
    (" O / X /#P#", "  #/OXP/  #/", "uldr"),
];

#[test]
fn puzzle_keys_never_change() {
    for (map, key, _) in PUZZLES {
        assert_eq!(level(map).puzzle_key(), key.replace('/', "\n"), "{map}");
    }
}

/// The game saves moves in the canonical orientation.
#[test]
fn canonical_symmetries_never_change() {
    let moves: Lurd = "lurd".parse().unwrap();
    for (map, _, turned) in PUZZLES {
        let (_, symmetry) = level(map).canonical();
        assert_eq!(moves.transformed(symmetry).to_string(), turned, "{map}");
    }
}

#[test]
fn a_stored_grid_keeps_its_blank_lines_and_trailing_spaces() {
    let file = "\u{FEFF}\r\n PXO \r\r #\n \r\n\r\n";
    assert_eq!(normalize_xop(file), "\n PXO \n\n #\n \n");
}
