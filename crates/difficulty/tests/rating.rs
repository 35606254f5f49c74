//! What a score must and must not depend on.

use sokoban_difficulty::{Difficulty, Label, VERSION, rate};
use sokoban_engine::{Level, Symmetry};

/// The box in the door has to be pushed in, left, and fetched after the other one.
const SHUNT: &str = "\
##P#######
##X#######
#      ###
#   X   OO
#      ###
";

fn level(map: &str) -> Level {
    Level::from_xop(map).unwrap()
}

/// Rates a map, having checked that `moves` win it.
fn rated(map: &str, moves: &str) -> Difficulty {
    let level = level(map);
    level.verify(&moves.parse().unwrap()).unwrap();
    rate(&level)
}

/// A tower of 35 floors with three rooms under each gallery. Each room
/// is entered by pushing a box out of its door, and that box must then wait for the other one.
fn tower() -> Level {
    let room = [
        "          ",
        "##X#######",
        "#      ###",
        "#   X   OO",
        "#      ###",
        "##########",
    ];
    let floor = room.map(|row| format!(" {}\n", row.repeat(3))).concat();
    let level = level(&floor.repeat(35).replacen(' ', "P", 1));
    let clear_room = "3r DD rd 5R 5l ulld 6R 5l uuu 7r";
    let clear_floor = format!("3({clear_room})");
    let moves = format!("34({clear_floor} 30l 6d) {clear_floor}");
    level.verify(&moves.parse().unwrap()).unwrap();
    level
}

#[test]
fn a_staircase_of_turns_is_trivial() {
    let mut rows = vec![vec!['#'; 13]; 13];
    for step in 0..12 {
        for (x, y) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            rows[step + y][step + x] = ' ';
        }
    }
    for step in 0..11 {
        rows[step][step + 2] = ' ';
    }
    (rows[1][0], rows[1][1], rows[12][12]) = ('P', 'X', 'O');
    let map: String = rows
        .iter()
        .flat_map(|row| row.iter().chain(&['\n']))
        .collect();
    assert_eq!(rate(&level(&map)).label, Label::Trivial);
}

#[test]
fn twenty_separate_pushes_are_trivial() {
    let map = format!("P\n{}", " XO\n".repeat(20));
    assert_eq!(rated(&map, "20(drl)").label, Label::Trivial);
}

#[test]
fn thousands_of_separate_pushes_on_the_largest_map_are_trivial() {
    let rows = ["O".repeat(254), "X".repeat(254), " ".repeat(254)];
    let band = rows.map(|row| format!(" {row}\n")).concat();
    let map = band.repeat(85).replacen(' ', "P", 1);
    let difficulty = rated(&map, "dd84(254(rud)254lddd)254(rud)");
    assert_eq!(difficulty.label, Label::Trivial);
}

#[test]
fn boxes_in_each_others_way_outweigh_length() {
    let corridor = rated(&format!("PX{}O", " ".repeat(199)), "200r");
    let shunt = rate(&level(SHUNT));
    assert!(shunt.score > corridor.score, "{shunt:?}");
}

#[test]
fn turns_and_mirrors_score_alike_whatever_the_solver_finds() {
    for map in sokoban_starter::MAPS {
        let level = map.level();
        let expected = rate(&level);
        for symmetry in Symmetry::all() {
            assert_eq!(
                rate(&level.transformed(symmetry)),
                expected,
                "{}",
                map.title
            );
        }
    }
}

#[test]
fn a_level_beyond_the_search_gets_the_same_estimate_when_turned() {
    let level = tower();
    let expected = rate(&level);
    assert!(expected.is_estimate);
    assert!(expected.label > Label::Easy, "{expected:?}");
    assert_eq!(rate(&level.transformed(Symmetry::CLOCKWISE)), expected);
}

#[test]
fn a_level_that_starts_solved_scores_zero() {
    let mut game = sokoban_engine::Game::new(&level("PXO"));
    game.play(&"r".parse().unwrap()).unwrap();
    assert_eq!(rate(&game.position()).score, 0.0);
}

#[test]
fn the_labels_cover_every_score_once() {
    for tenths in 0..=1000 {
        let score = f64::from(tenths) / 10.0;
        let labels = Label::ALL
            .iter()
            .filter(|label| label.scores().contains(&score));
        assert_eq!(labels.count(), 1, "{score}");
    }
}

/// The service rates its maps again only when the version rises, so change the two together.
#[test]
fn scores_change_only_with_the_version() {
    assert_eq!(VERSION, 2);
    for (title, score, label) in [
        ("First Delivery", 1.3, "trivial"),
        ("Trident", 23.1, "easy"),
        ("Butterfly", 46.0, "medium"),
        ("Beehive", 56.4, "hard"),
        ("Treasury", 66.0, "hard"),
    ] {
        let map = sokoban_starter::MAPS.iter().find(|map| map.title == title);
        let rated = rate(&map.unwrap().level());
        assert_eq!(
            (rated.score, rated.label.as_str()),
            (score, label),
            "{title}"
        );
    }
}
