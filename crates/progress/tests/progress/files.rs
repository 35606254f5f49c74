//! Users keep files like those here. Never change them: add another for a new version.

use std::fs;

use serde_json::Value;

use crate::*;

const VERSION_1: &str = include_str!("version-1.json");
const VERSION_2: &str = include_str!("version-2.json");
const VERSION_3: &str = include_str!("version-3.json");

fn stored(json: &str) -> (TempDir, ProgressFile) {
    let (folder, file) = scratch_file();
    fs::write(file.path(), json).unwrap();
    (folder, file)
}

#[test]
fn version_1_opens_whole_and_stays_whole_once_saved() {
    let ((_folder, file), room) = (stored(VERSION_1), puzzle(ROOM));
    let progress = file.load().unwrap();
    assert_eq!(fs::read_to_string(file.path()).unwrap(), VERSION_1);
    assert_eq!(progress.last_player(), "Guest");
    assert_eq!(progress.last_puzzle("Guest").unwrap().level, room.level);
    assert_eq!(progress.solved("Guest")[0].level, room.level);
    assert_eq!(bests(&progress, &room), ["drRRurD", "drRRurD"]);
    let best = progress.best("Guest", room.key(), Measure::Moves).unwrap();
    assert_eq!(best.time(), Some(Duration::from_secs(1)));
    let unfinished = progress.unfinished("Guest", room.key()).unwrap();
    assert_eq!(
        unfinished
            .played_on(&room.level)
            .unwrap()
            .lurd()
            .to_string(),
        "drR"
    );

    record(&file, &Change::Arrive);
    assert_eq!(file.load().unwrap(), progress);
    // Release 0.1.0 would save a file of version 1 without its second records.
    let saved: Value = serde_json::from_slice(&fs::read(file.path()).unwrap()).unwrap();
    assert_eq!(saved["version"], 3);
}

#[test]
fn version_2_opens_whole() {
    let ((_folder, file), fork) = (stored(VERSION_2), puzzle(FORK));
    let progress = file.load().unwrap();
    assert_eq!(bests(&progress, &fork), [FEWEST_PUSHES, FEWEST_MOVES]);
    let time = |measure| progress.best("Guest", fork.key(), measure).unwrap().time();
    assert!(time(Measure::Pushes).is_some() && time(Measure::Moves).is_none());
    let boards = progress
        .solved("Guest")
        .into_iter()
        .map(|puzzle| puzzle.level);
    let mirrored = fork.level.transformed(Symmetry::MIRROR);
    assert_eq!(boards.collect::<Vec<_>>(), [fork.level, mirrored]);
}

#[test]
fn version_3_opens_whole() {
    let ((_folder, file), fork) = (stored(VERSION_3), puzzle(FORK));
    let progress = file.load().unwrap();
    assert!(progress.was_helped("Guest", fork.key()));
    assert_eq!(bests(&progress, &fork), [FEWEST_MOVES, FEWEST_MOVES]);
    let assisted = progress.wins("Guest", &fork, true).unwrap();
    assert_eq!(assisted.by(Measure::Pushes).to_string(), FEWEST_PUSHES);
}

#[test]
fn a_solution_whose_board_is_gone_is_given_on_its_key() {
    let mut json: Value = serde_json::from_str(VERSION_1).unwrap();
    json["puzzles"].as_object_mut().unwrap().clear();
    let (_folder, file) = stored(&json.to_string());
    let [solved] = file.load().unwrap().solved("Guest").try_into().unwrap();
    assert_eq!(solved.key(), puzzle(ROOM).key());
    assert_eq!(
        solved
            .level
            .verify(solved.solution().unwrap())
            .unwrap()
            .pushes(),
        3
    );
}
