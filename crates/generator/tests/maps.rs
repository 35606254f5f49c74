//! What the generator promises.

use std::collections::HashSet;
use std::time::Duration;

use sokoban_difficulty::{Label, rate};
use sokoban_engine::{Direction, Game, Level, Point};
use sokoban_generator::{Error, Generated, Request, generate};
use sokoban_solver::{Cancel, Options, solve};

/// Makes a map, with no clock to fail on a busy machine, and checks what holds for every map.
fn made(request: Request) -> Generated {
    let map = generate(&request.time_limit(Duration::MAX)).unwrap();
    let text = map.level.draft().to_text();
    let report = map.level.draft().validate();
    assert_eq!(
        (report.errors(), report.warnings()),
        (&[][..], &[][..]),
        "\n{text}"
    );
    let level = report.into_level().unwrap();
    let outcome = solve(&level, &Options::default());
    assert_eq!(outcome.status(), "solvable", "\n{text}");
    assert_eq!(rate(&level), map.difficulty, "\n{text}");
    assert_all_in_use(&level, &map, &text);
    map
}

fn assert_all_in_use(level: &Level, map: &Generated, text: &str) {
    let mut game = Game::new(level);
    let mut visited = HashSet::from([game.player()]);
    let mut boxes: Vec<(Point, HashSet<Direction>)> = game
        .boxes()
        .into_iter()
        .map(|at| (at, HashSet::new()))
        .collect();
    for step in map.solution.steps() {
        game.step(step.direction).unwrap();
        visited.insert(game.player());
        if let Some((at, ways)) = boxes.iter_mut().find(|(at, _)| *at == game.player()) {
            *at = at.step(step.direction).unwrap();
            visited.insert(*at);
            ways.insert(step.direction);
        }
    }
    assert!(game.is_won());
    assert!(
        boxes.iter().all(|(_, ways)| ways.len() > 1),
        "a box goes straight home in\n{text}"
    );
    for at in level.interior() {
        let beside = Direction::ALL.into_iter().filter_map(|way| at.step(way));
        assert!(
            beside.chain([at]).any(|cell| visited.contains(&cell)),
            "{at} is idle in\n{text}"
        );
    }
}

#[test]
fn two_hundred_maps_are_all_solvable_and_all_different() {
    let easy = |seed| made(Request::new(seed).size(8, 8).difficulty(Label::Easy));
    let levels: Vec<_> = (0..200).map(|seed| easy(seed).level).collect();
    assert!(levels.iter().all(|level| level.draft().to_xop().is_some()));
    let puzzles: HashSet<_> = levels.iter().map(Level::puzzle_key).collect();
    assert_eq!(puzzles.len(), 200);
}

#[test]
fn boxes_and_the_player_may_start_on_storage_locations_on_request() {
    let request = |seed| Request::new(seed).size(7, 7).difficulty(Label::Easy);
    let maps = (0..20).map(|seed| made(request(seed).allow_covered_storages()));
    let boards: String = maps.map(|map| map.level.draft().to_text()).collect();
    assert!(boards.contains('*') && boards.contains('+'), "{boards}");
}

#[test]
fn a_seed_always_gives_the_same_map() {
    assert_eq!(made(Request::new(u64::MAX)), made(Request::new(u64::MAX)));
}

#[test]
fn the_difficulty_is_the_one_asked_for() {
    for label in [Label::Trivial, Label::Easy, Label::Medium, Label::Hard] {
        assert_eq!(
            made(Request::new(1).size(9, 8).difficulty(label))
                .difficulty
                .label,
            label
        );
    }
    let score = made(Request::new(1).scores(20.0..=22.0)).difficulty.score;
    assert!((20.0..=22.0).contains(&score), "{score}");
}

#[test]
fn size_and_boxes_are_exact() {
    for (width, height, boxes) in [(5, 5, 1), (12, 5, 2), (6, 11, 3), (14, 12, 1)] {
        let level = made(Request::new(2).size(width, height).boxes(boxes)).level;
        assert_eq!(
            (level.width(), level.height(), level.boxes().len()),
            (width, height, boxes)
        );
        let ends = [0, height - 1].map(|y| level.draft().rows()[y].is_empty());
        assert_eq!(ends, [false; 2]);
    }
}

#[test]
fn what_is_plainly_impossible_is_refused_with_the_limits() {
    let refusal = |request| generate(&request).unwrap_err().to_string();
    for (width, height) in [(0, 0), (4, 9), (9, 41), (usize::MAX, usize::MAX)] {
        assert!(refusal(Request::new(0).size(width, height)).contains("from 5 to 40"));
    }
    for boxes in [0, 17, usize::MAX] {
        assert!(refusal(Request::new(0).boxes(boxes)).contains("from 1 to 16"));
    }
    for scores in [50.0..=40.0, -1.0..=5.0, 90.0..=101.0, f64::NAN..=5.0] {
        assert_eq!(
            generate(&Request::new(0).scores(scores)),
            Err(Error::Scores)
        );
    }
}

fn hopeless() -> Request {
    Request::new(0)
        .size(5, 5)
        .boxes(1)
        .difficulty(Label::Expert)
}

#[test]
fn a_hopeless_request_ends_at_its_time_limit() {
    let error = generate(&hopeless().time_limit(Duration::from_millis(100))).unwrap_err();
    assert!(matches!(error, Error::TimeLimit { .. }), "{error}");
}

#[test]
fn another_thread_can_cancel() {
    let cancel = Cancel::default();
    let request = hopeless().time_limit(Duration::MAX).cancel_on(&cancel);
    let worker = std::thread::spawn(move || generate(&request));
    cancel.cancel();
    assert_eq!(worker.join().unwrap(), Err(Error::Cancelled));
}
