use sokoban_duel::{DuelMap, Position, Square};

use crate::ROOM;

#[test]
fn the_referee_accepts_every_built_in_map() {
    for map in DuelMap::built_in() {
        DuelMap::from_xop(map.title(), map.grid()).unwrap();
    }
}

#[test]
fn a_map_may_reach_each_limit_but_not_pass_it() {
    let wide = |columns: usize| format!("PXO{}", "#".repeat(columns - 3));
    let tall = |rows: usize| format!("PXO{}", "\n#".repeat(rows - 1));
    let boxes = |count: usize| format!("P\n{}", " XO\n".repeat(count));
    let floor = |squares: usize| {
        format!(
            "PXO\n{}{}",
            "          \n".repeat(7),
            " ".repeat(squares - 73)
        ) + "#"
    };
    let cases: [(&dyn Fn(usize) -> String, _, _); 4] = [
        (&wide, 16, "17 columns"),
        (&tall, 16, "17 rows"),
        (&boxes, 4, "5 boxes"),
        (&floor, 80, "81 floor squares"),
    ];
    for (grid, limit, cause) in cases {
        DuelMap::from_xop("", &grid(limit)).unwrap();
        let error = DuelMap::from_xop("", &grid(limit + 1))
            .unwrap_err()
            .to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn an_unfit_map_is_refused_with_its_cause() {
    for (grid, cause) in [("PX", "storage"), ("OPX", "cannot be won")] {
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
