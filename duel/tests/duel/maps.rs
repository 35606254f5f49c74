use sokoban_duel::{DuelMap, Position, Square};

use crate::ROOM;

#[test]
fn the_referee_accepts_every_built_in_map() {
    for map in DuelMap::built_in() {
        DuelMap::from_xop(map.title(), map.grid()).unwrap();
    }
}

#[test]
fn an_unfit_map_is_refused_with_its_cause() {
    let hall = format!("PXO\n{}", "          \n".repeat(9));
    for (grid, cause) in [
        ("PX", "storage"),
        ("PX              O", "17 columns"),
        ("PXXXXXOOOOO", "5 boxes"),
        (&hall, "93 floor squares"),
        ("OPX", "cannot be won"),
    ] {
        let error = DuelMap::from_xop("", grid).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_position_off_the_map_is_no_game() {
    let map = DuelMap::from_xop("", ROOM).unwrap();
    let at = |x, y| Square { x, y };
    for (player, boxes, is_game) in [
        (at(1, 1), vec![at(2, 2)], true),
        (at(0, 0), vec![at(2, 2)], false),
        (at(1, 1), vec![at(1, 1)], false),
        (at(1, 1), vec![at(200, 2)], false),
        (at(1, 1), vec![], false),
    ] {
        let walls = Vec::new();
        let position = Position {
            player,
            boxes,
            walls,
        };
        assert_eq!(map.game(&position).is_some(), is_game, "{position:?}");
    }
}
