use std::fs;
use std::time::Duration;

use sokoban_engine::{Game, Level, Symmetry};
use tempfile::TempDir;

use super::*;
use crate::library::{Puzzle, Source};

const ROOM: &str = "#######\n#P    #\n#  X  #\n#    O#\n#######";

fn puzzle(map: &str) -> Puzzle {
    Puzzle::new("Room", Level::from_xop(map).unwrap(), Source::Starter)
}

fn effort(puzzle: &Puzzle, lurd: &str) -> Effort {
    let mut game = Game::new(&puzzle.level);
    game.play(&lurd.parse().unwrap()).unwrap();
    Effort::new(&game, Duration::from_secs(7), 0)
}

fn win(lurd: &str) -> Change {
    Change::Win(puzzle(ROOM), effort(&puzzle(ROOM), lurd))
}

fn open(folder: &TempDir) -> Store {
    Store::open(Some(folder.path().to_owned()))
}

fn problems(store: &Store) -> String {
    let problems = store.take_problems();
    problems
        .iter()
        .map(|problem| format!("{problem:#}\n"))
        .collect()
}

#[test]
fn a_solution_fits_every_copy_of_its_puzzle() {
    let best = effort(&puzzle(ROOM), "drRRurD");
    let padded_and_moved = "\n  #######\n  #     #\n  #  X  #\n  # P  O#\n  #######";
    for (map, moves) in [(ROOM, 7), (padded_and_moved, 6)] {
        for symmetry in Symmetry::all() {
            let copy = puzzle(map).level.transformed(symmetry);
            assert_eq!(copy.puzzle_key(), puzzle(ROOM).key());
            let game = best.played_on(&copy).unwrap();
            assert_eq!((game.is_won(), game.moves()), (true, moves));
        }
    }
    assert!(best.played_on(&puzzle("PXO").level).is_none());
}

#[test]
fn the_best_win_stays_and_players_are_ranked_by_points() {
    let (mut progress, room) = (Progress::default(), puzzle(ROOM));
    let long = "rrrdLulldRRRurD";
    progress.apply(
        "Host",
        &Change::Leave(room.clone(), Some(effort(&room, "d"))),
    );
    progress.apply("Host", &win("drRRurD"));
    progress.apply("Host", &win(long));
    progress.apply("Guest", &win(long));
    progress.apply("Guest", &Change::Duel { won: true });
    assert_eq!(progress.unfinished("Host", room.key()), None);
    let lines = progress.standings().into_iter();
    let lines: Vec<_> = lines
        .map(|l| (l.name, l.points, l.solved, l.wins, l.duels_won))
        .collect();
    assert_eq!(lines, [("Host", 100, 1, 2, 0), ("Guest", 60, 1, 1, 1)]);

    progress.apply("Guest", &Change::Rename("Host".into()));
    progress.apply("Host", &Change::Rename("Owner".into()));
    let names: Vec<_> = progress
        .ranking(room.key())
        .iter()
        .map(|line| line.0)
        .collect();
    assert_eq!(names, ["Owner", "Guest"]);
}

#[test]
fn games_that_run_at_once_lose_nothing_of_each_others() {
    let folder = TempDir::new().unwrap();
    let mut stores = [open(&folder), open(&folder), open(&folder)];
    std::thread::scope(|scope| {
        for store in &mut stores {
            scope.spawn(|| (0..5).for_each(|_| store.record("Guest", win("drRRurD"))));
        }
    });
    stores.iter_mut().for_each(Store::sync);
    assert_eq!(open(&folder).progress().standings()[0].wins, 15);
}

#[test]
fn opening_a_level_does_not_wait_for_the_file_and_is_saved_by_the_end() {
    let (folder, room) = (TempDir::new().unwrap(), puzzle(ROOM));
    let mut store = open(&folder);
    let lock = fs::File::open(folder.path().join("progress.lock")).unwrap();
    lock.lock().unwrap();
    store.catch_up();
    store.record("Guest", Change::Open(room.clone()));
    store.record(
        "Guest",
        Change::Leave(room.clone(), Some(effort(&room, "d"))),
    );
    // Waiting for the lock would have ended in a problem.
    assert_eq!(problems(&store), "");
    assert!(store.progress().unfinished("Guest", room.key()).is_some());

    drop((lock, store));
    let store = open(&folder);
    assert!(store.progress().last_puzzle("Guest").is_some());
    assert!(store.progress().unfinished("Guest", room.key()).is_some());
}

#[test]
fn a_game_catches_up_with_another_even_after_a_save_of_its_own() {
    for saves_first in [false, true] {
        let folder = TempDir::new().unwrap();
        let mut store = open(&folder);
        open(&folder).record("Guest", win("drRRurD"));
        if saves_first {
            store.record("Host", Change::Arrive);
            store.flush();
        }
        assert!(!store.progress().has_won("Guest"));
        // It does nothing while the thread of that save holds the file.
        let has_caught_up = (0..5000).any(|_| {
            std::thread::sleep(Duration::from_millis(1));
            store.catch_up();
            store.progress().has_won("Guest")
        });
        assert!(has_caught_up);
    }
}

#[test]
fn a_damaged_file_is_set_aside_whole_each_time() {
    let folder = TempDir::new().unwrap();
    let damages: [&[u8]; 4] = [
        b"",
        b"\xff\0",
        br#"{"version":1,"play"#,
        br#"{"version":1,"players":3}"#,
    ];
    for (number, damage) in (1..).zip(damages) {
        fs::write(folder.path().join("progress.json"), damage).unwrap();
        let mut store = open(&folder);
        let name = format!("progress.damaged-{number}.json");
        assert!(problems(&store).contains(&name));
        store.record("Guest", win("drRRurD"));
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), damage);
        assert_eq!(open(&folder).progress().standings()[0].wins, 1);
    }
}

#[test]
fn a_newer_file_is_left_alone_and_wins_wait_until_they_can_be_saved() {
    let folder = TempDir::new().unwrap();
    let (path, newer) = (
        folder.path().join("progress.json"),
        r#"{"version":2,"players":[]}"#,
    );
    fs::write(&path, newer).unwrap();
    let mut store = open(&folder);
    store.record("Guest", win("drRRurD"));
    assert_eq!(problems(&store).matches("has version 2").count(), 1);
    assert_eq!(fs::read_to_string(&path).unwrap(), newer);

    fs::remove_file(&path).unwrap();
    store.sync();
    assert_eq!(open(&folder).progress().standings()[0].wins, 1);
}

/// Users keep such files. Never change this one: add another for a new version.
#[test]
fn a_file_of_version_1_opens_whole() {
    let folder = TempDir::new().unwrap();
    fs::write(
        folder.path().join("progress.json"),
        include_str!("version-1.json"),
    )
    .unwrap();
    let (store, room) = (open(&folder), puzzle(ROOM));
    assert_eq!(problems(&store), "");
    let progress = store.progress();
    assert_eq!(progress.last_player(), "Guest");
    assert_eq!(progress.last_puzzle("Guest").unwrap().level, room.level);
    let played = |effort: Option<&Effort>| effort.unwrap().played_on(&room.level).unwrap().lurd();
    assert_eq!(
        played(progress.best("Guest", room.key())).to_string(),
        "drRRurD"
    );
    assert_eq!(
        played(progress.unfinished("Guest", room.key())).to_string(),
        "drR"
    );
}
