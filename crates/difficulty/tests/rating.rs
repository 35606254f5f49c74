//! What a score must and must not depend on.

use sokoban_difficulty::{Difficulty, Label, Limits, Reason, VERSION, rate, rate_within};
use sokoban_engine::{Draft, Level, Symmetry};
use sokoban_solver::{Cancel, Limit};

/// The box in the door has to be pushed in, left, and fetched after the other one.
const SHUNT: &str = "\
##P#######
##X#######
#      ###
#   X   OO
#      ###
";

fn level(map: &str) -> Level {
    Draft::from_text(map).to_level().unwrap()
}

fn starter(title: &str) -> Level {
    let map = sokoban_starter::MAPS.iter().find(|map| map.title == title);
    map.unwrap().level()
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
fn turns_and_mirrors_score_alike() {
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
fn a_level_beyond_every_search_gets_the_same_estimate_when_turned() {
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

#[test]
fn a_long_way_over_open_floor_is_trivial() {
    for side in [20, 255] {
        let mut rows = vec![" ".repeat(side); side];
        rows[1].replace_range(..2, "PX");
        rows[side - 2].replace_range(side - 2.., "O ");
        assert_eq!(rate(&level(&rows.join("\n"))).label, Label::Trivial);
    }
}

/// `map` with a corridor to the right from its first row of floor, and `annex` at the end of that.
fn with_annex(map: &Level, annex: &[&str]) -> Level {
    let text = map.draft().to_text();
    let mut rows: Vec<String> = text.lines().map(|row| format!("{row:#<30}")).collect();
    let first = map.interior()[0].y;
    let cells = map.interior().into_iter().filter(|at| at.y == first);
    let end = cells.map(|at| at.x).max().unwrap() + 1;
    rows[first].replace_range(end.., &" ".repeat(30 - end));
    rows.resize(rows.len().max(first + annex.len()), "#".repeat(30));
    for (row, more) in rows[first..].iter_mut().zip(annex) {
        row.push_str(more);
    }
    level(&rows.join("\n"))
}

#[test]
fn dead_rooms_and_frozen_boxes_change_nothing() {
    let annexes: [&[&str]; 4] = [
        &["     ", "#    ", "# #  ", "#    "],
        &["    *", "#    ", "#**  ", "#**  "],
        &[" ####", " #   ", " # O ", "     "],
        &["#####", "# * #"],
    ];
    for (title, is_estimate) in [("Trident", false), ("Ferry", false), ("Treasury", true)] {
        let expected = rate(&with_annex(&starter(title), &[]));
        assert_eq!(expected.is_estimate, is_estimate, "{title}");
        for annex in annexes {
            let rated = rate(&with_annex(&starter(title), annex));
            assert_eq!(rated, expected, "{title} with {annex:?}");
        }
    }
}

#[test]
fn a_box_frozen_in_a_corner_counts_as_wall() {
    let frozen = SHUNT.replacen("#      ###", "*      ###", 1);
    assert_eq!(rate(&level(&frozen)), rate(&level(SHUNT)));
}

#[test]
fn the_reasons_fit_the_level() {
    let reasons = |level: Level| rate(&level).reasons().collect::<Vec<_>>();
    assert_eq!(reasons(level("PX O")), [Reason::Direct]);
    assert_eq!(
        reasons(level(SHUNT)),
        [Reason::FatalPushes, Reason::Blocking]
    );
    assert_eq!(reasons(tower()), [Reason::Crowded]);
    assert_eq!(
        reasons(starter("Escalator")),
        [Reason::Shuffling, Reason::Misleading]
    );
    assert_eq!(
        reasons(starter("Crab")),
        [Reason::FatalPushes, Reason::Misleading]
    );
}

#[test]
fn a_limit_stops_the_rating_or_changes_nothing() {
    let cancel = Cancel::default();
    cancel.cancel();
    for level in [starter("Crab"), starter("Treasury"), tower()] {
        let within = |limits: Limits| rate_within(&level, &limits);
        assert_eq!(
            within(Limits::default().cancel_on(&cancel)),
            Err(Limit::Cancelled)
        );
        for (seconds, expected) in [(0, Err(Limit::Time)), (600, Ok(rate(&level)))] {
            let limit = std::time::Duration::from_secs(seconds);
            assert_eq!(within(Limits::default().time_limit(limit)), expected);
        }
        assert_eq!(
            within(Limits::default().memory_limit(100_000)),
            Err(Limit::Memory)
        );
        assert_eq!(
            within(Limits::default().memory_limit(32 << 20)),
            Ok(rate(&level))
        );
    }
}

#[test]
fn a_level_without_a_solution_is_no_cause_for_panic() {
    for map in ["XPO", "PXXOO", "PX #O", "P XO#XO", "PO X ", "P#XO"] {
        assert!((0.0..=100.0).contains(&rate(&level(map)).score), "{map}");
    }
}

/// The service rates its maps again only when the version rises, so change the two together.
/// Estimates are not pinned, since they follow the solver.
#[test]
fn exact_scores_change_only_with_the_version() {
    assert_eq!(VERSION, 3);
    for (title, score, label) in [
        ("Pinwheel", 6.8, "trivial"),
        ("Trident", 16.1, "easy"),
        ("Anchor", 43.9, "medium"),
        ("Crab", 72.0, "hard"),
        ("Beehive", 84.4, "expert"),
    ] {
        let rated = rate(&starter(title));
        let found = (rated.score, rated.label.as_str(), rated.is_estimate);
        assert_eq!(found, (score, label, false), "{title}");
    }
}
