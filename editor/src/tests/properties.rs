use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::*;

/// Ragged rows with a player, a box and enough storage locations, enclosed or not.
fn maps() -> impl Strategy<Value = String> {
    let rows = prop::collection::vec("[# ]{0,7}", 0..7);
    (rows, any::<[(Index, Index); 3]>()).prop_map(|(mut rows, places)| {
        rows.push("#".to_owned());
        for (piece, (row, column)) in ['P', 'X', 'O'].into_iter().zip(places) {
            let row = row.get_mut(&mut rows);
            row.insert(column.index(row.len() + 1), piece);
        }
        rows.join("/")
    })
}

fn act(author: &mut Author, action: &str, [a, b, c, d]: [u16; 4]) {
    match action {
        "left" => author.drag(MouseButton::Left, &[(a, b), (c, d)]),
        "right" => author.drag(MouseButton::Right, &[(a, b), (c, d)]),
        "map" => author.paste("#@$.#"),
        "piece" => author.paste("##\n X"),
        keys => author.keys(keys),
    };
}

fn puzzle(author: &Author) -> String {
    author
        .editor
        .canvas
        .draft()
        .to_level()
        .unwrap()
        .puzzle_key()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_run_of_edits_is_undone_and_redone_whole(
        map in maps(),
        actions in prop::collection::vec((select(
            "#,X,O,P, ,*,+,←,↑,→,↓,^→,~→,~↓,~←,\n,\t,⎋,⌫,⌦,l,r,f,v,m,2,4,5,^a,^x,~→^c,^v,^z,^y,^n,^k,\
             <,>,[,],|,_,w,t,left,right,map,piece".split(',').collect::<Vec<_>>()
        ), prop::array::uniform4(0..9u16)), 0..60),
    ) {
        let mut author = Author::of(&map);
        for (action, cells) in &actions {
            act(&mut author, action, *cells);
        }
        let steps = actions.len();
        let last = author.keys("\n").keys(&"^y".repeat(steps)).board();
        prop_assert_eq!(author.keys(&"^z".repeat(steps)).board(), map);
        prop_assert!(author.editor.unsaved_work().is_none());
        prop_assert_eq!(author.keys(&"^y".repeat(steps)).board(), last);
    }

    #[test]
    fn turning_and_mirroring_all_the_way_gives_the_same_puzzle(map in maps()) {
        // The puzzle key alone would not notice a map that is left turned.
        let places = |author: &Author| {
            let level = author.editor.canvas.draft().to_level().unwrap();
            let player = level.player();
            let cells = level.interior().into_iter().chain([level.boxes()[0], level.storages()[0]]);
            let offset = |a: usize, b: usize| a as isize - b as isize;
            cells.map(|at| (offset(at.x, player.x), offset(at.y, player.y))).collect::<Vec<_>>()
        };
        let first = Author::of(&map);
        for keys in ["]]]]", "[[[[", "||", "__", "]["] {
            let mut author = Author::of(&map);
            for key in keys.chars() {
                prop_assert_eq!(puzzle(author.keys(&key.to_string())), puzzle(&first));
            }
            prop_assert_eq!(places(&author), places(&first));
        }
    }

    #[test]
    fn closing_the_wall_and_trimming_keep_the_puzzle(map in maps()) {
        let mut author = Author::of(&map);
        let first = puzzle(&author);
        prop_assert_eq!(&puzzle(author.keys("t")), &first);
        prop_assert_eq!(&puzzle(author.keys("j")), &first);
        prop_assert_eq!(&puzzle(author.keys("w")), &first);
        let report = author.editor.canvas.draft().validate();
        prop_assert!(report.warnings().iter().all(|fault| fault.code.as_str() != "not_enclosed"));
    }
}
