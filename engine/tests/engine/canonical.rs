use std::collections::HashSet;

use sokoban_engine::Symmetry;

use crate::level;

#[test]
fn named_symmetries_do_what_they_say() {
    for (symmetry, expected) in [
        (Symmetry::MIRROR, "OXP/## "),
        (Symmetry::FLIP, " /PXO"),
        (Symmetry::CLOCKWISE, " P/#X/#O"),
    ] {
        assert_eq!(level("PXO/ ").transformed(symmetry), level(expected));
    }
    let all = Symmetry::all().map(|symmetry| level("PXO/ ").transformed(symmetry).draft().clone());
    assert_eq!(all.collect::<HashSet<_>>().len(), 8);
}

#[test]
fn only_the_puzzle_decides_the_key() {
    let key = level("#######/#P X O#/#######").puzzle_key();
    for same in [
        "P X O",
        " PX O",
        "O X P",
        "/  #######  /  #P X O# /  #######/   ",
    ] {
        assert_eq!(level(same).puzzle_key(), key, "{same}");
    }
    for other in ["  XPO", "P XO ", "P X O ", "P X O/ ", "P X O#O"] {
        assert_ne!(level(other).puzzle_key(), key, "{other}");
    }
}
