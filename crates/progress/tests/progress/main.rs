//! Progress through its public interface.

mod files;
mod import;
mod records;

use std::time::Duration;

use sokoban_engine::{Draft, Game, Level, Symmetry};
use sokoban_progress::*;
use sokoban_solver::Measure;
use tempfile::TempDir;

const ROOM: &str = "#######/#P    #/#  X  #/#    O#/#######";
const FORK: &str = "########/# OPX  #/#  #   #/#      #/##    ##/########";
/// Of the fork, in 2 pushes and 10 moves.
const FEWEST_PUSHES: &str = "lddrrruuLL";
/// Of the fork, in 4 pushes and 8 moves.
const FEWEST_MOVES: &str = "RdrruLLL";

fn puzzle(rows: &str) -> Puzzle {
    let level = Draft::from_text(&rows.replace('/', "\n")).to_level();
    copy(level.unwrap())
}

fn copy(level: Level) -> Puzzle {
    Puzzle::new("Room", level, Source::Starter)
}

fn effort(puzzle: &Puzzle, lurd: &str) -> Effort {
    let mut game = Game::new(&puzzle.level);
    game.play(&lurd.parse().unwrap()).unwrap();
    Effort::new(&game, Duration::from_secs(7), 0)
}

fn win(rows: &str, lurd: &str) -> Change {
    Change::Win(puzzle(rows), effort(&puzzle(rows), lurd))
}

/// The guest's best by pushes and by moves.
fn bests(progress: &Progress, puzzle: &Puzzle) -> [String; 2] {
    let bests = progress.bests("Guest", puzzle).unwrap();
    [Measure::Pushes, Measure::Moves].map(|measure| bests.by(measure).to_string())
}

fn scratch_file() -> (TempDir, ProgressFile) {
    let folder = TempDir::new().unwrap();
    let file = ProgressFile::in_folder(Some(folder.path().to_owned()));
    (folder, file.unwrap())
}

/// Saves a change of the guest's, as a game does.
fn record(file: &ProgressFile, change: &Change) {
    let lock = file.lock(Duration::from_secs(60)).unwrap();
    let mut progress = file.load().unwrap();
    progress.apply("Guest", change);
    lock.write(&progress).unwrap();
}
