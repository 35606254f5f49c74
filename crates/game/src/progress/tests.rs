use std::fs;
use std::time::Duration;

use sokoban_engine::{Game, Level};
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
        r#"{"version":4,"players":[]}"#,
    );
    fs::write(&path, newer).unwrap();
    let mut store = open(&folder);
    store.record("Guest", win("drRRurD"));
    assert_eq!(problems(&store).matches("has version 4").count(), 1);
    assert_eq!(fs::read_to_string(&path).unwrap(), newer);

    fs::remove_file(&path).unwrap();
    store.sync();
    assert_eq!(open(&folder).progress().standings()[0].wins, 1);
}
