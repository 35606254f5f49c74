//! Bringing the solutions that a file holds into a player's progress.

use std::fmt;
use std::path::Path;

use anyhow::ensure;
use sokoban_engine::{Game, Lurd, count};
use sokoban_files::file_name;
use sokoban_formats::{Entry, NoWin, is_assisted};
use sokoban_solver::Measure;

use crate::bests::MEASURES;
use crate::{Bests, Effort, LevelFile, Progress, ProgressFile, Puzzle};

/// A file's saved games, replayed and compared with a player's records. That takes long, so it
/// holds no lock, and nothing is stored before [`Import::save`].
#[derive(Debug)]
pub struct Import {
    player: String,
    report: Vec<ReportLine>,
    records: Vec<(Puzzle, Effort)>,
}

/// What becomes of one saved game.
#[derive(Debug)]
#[non_exhaustive]
pub struct ReportLine {
    /// The number of its level in the file, from 1.
    pub level: usize,
    /// The level's title.
    pub title: Option<String>,
    /// Its number among the level's saved games, from 1.
    pub game: usize,
    /// The saved game's own title.
    pub name: Option<String>,
    /// Its pushes and its moves, if it wins.
    pub length: Option<(usize, usize)>,
    /// Whether it is kept.
    pub fate: Fate,
}

/// Whether a saved game is kept. It prints as a phrase.
#[derive(Debug, PartialEq, Eq)]
pub enum Fate {
    /// It is the player's new best by these measures.
    Record(Vec<Measure>),
    /// The player has, or the file holds, one that is as good or better.
    NotBetter,
    /// It is not a solution.
    Refused(NoWin),
}

impl Import {
    /// Reads a file of any format that holds saved games.
    pub fn prepare(path: &Path, player: &str, mut progress: Progress) -> anyhow::Result<Self> {
        let file = LevelFile::read(path)?;
        let mut import = Self {
            player: player.to_owned(),
            report: Vec::new(),
            records: Vec::new(),
        };
        for (level, entry) in (1..).zip(&file.collection.entries) {
            if entry.has_saved_games() {
                import.add_level(&file, level, entry, &mut progress)?;
            }
        }
        ensure!(
            !import.report.is_empty(),
            "{} has no solutions: choose a SOK file with moves saved under its levels",
            file_name(path)
        );
        Ok(import)
    }

    /// `progress` takes each new record, so that a later copy of the puzzle is compared with it.
    fn add_level(
        &mut self,
        file: &LevelFile,
        level: usize,
        entry: &Entry,
        progress: &mut Progress,
    ) -> anyhow::Result<()> {
        let puzzle = file.puzzle(level, entry).ok();
        let own = |assisted| {
            Some((
                progress.wins(&self.player, puzzle.as_ref()?, assisted)?,
                assisted,
            ))
        };
        let own = own(false).or_else(|| own(true));
        let games: Vec<_> = entry.saved_games().collect();
        let record_holders = MEASURES.map(|by| (by, record_holder(&games, own.as_ref(), by)));
        for (index, (name, win)) in games.into_iter().enumerate() {
            let held = record_holders.iter().filter(|(_, at)| *at == Some(index));
            let measures: Vec<_> = held.map(|&(measure, _)| measure).collect();
            let length = win.as_ref().ok().map(|win| (win.pushes(), win.moves()));
            let fate = match (win, &puzzle) {
                (Err(cause), _) => Fate::Refused(cause),
                (Ok(win), Some(puzzle)) if !measures.is_empty() => {
                    let mut game = Game::new(&puzzle.level);
                    game.play(&win)?;
                    let effort = Effort::untimed(&game).after_help(is_assisted(name));
                    progress.add_solution(&self.player, puzzle, &effort);
                    self.records.push((puzzle.clone(), effort));
                    Fate::Record(measures)
                }
                _ => Fate::NotBetter,
            };
            self.report.push(ReportLine {
                level,
                title: entry.title().map(str::to_owned),
                game: index + 1,
                name: name.map(str::to_owned),
                length,
                fate,
            });
        }
        Ok(())
    }

    /// Adds the new records to the file as it is now. A better one that a running game has saved
    /// in the meantime stays.
    pub fn save(&self, file: &ProgressFile) -> anyhow::Result<()> {
        if self.records.is_empty() {
            return Ok(());
        }
        let lock = file.lock(ProgressFile::PATIENCE)?;
        let mut progress = file.load()?;
        for (puzzle, effort) in &self.records {
            progress.add_solution(&self.player, puzzle, effort);
        }
        lock.write(&progress)
    }

    /// A line for each saved game, in the file's order.
    pub fn report(&self) -> &[ReportLine] {
        &self.report
    }

    /// How many of the saved games win.
    pub fn solutions(&self) -> usize {
        self.report.iter().filter_map(|line| line.length).count()
    }

    /// `2 new records, 1 no better, 0 refused`.
    pub fn summary(&self) -> String {
        let (records, solutions) = (self.records.len(), self.solutions());
        format!(
            "{}, {} no better, {} refused",
            count(records, "new record", "new records"),
            solutions - records,
            self.report.len() - solutions
        )
    }
}

/// The index of the best win by a measure, if it beats the player's `own`, which may be assisted.
fn record_holder(
    games: &[(Option<&str>, Result<Lurd, NoWin>)],
    own: Option<&(Bests, bool)>,
    measure: Measure,
) -> Option<usize> {
    let costs = (0..).zip(games).filter_map(|(index, (name, win))| {
        Some((
            (is_assisted(*name), measure.length(win.as_ref().ok()?)),
            index,
        ))
    });
    let (lowest, index) = costs.min()?;
    own.is_none_or(|(own, assisted)| lowest < (*assisted, measure.length(own.by(measure))))
        .then_some(index)
}

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Record(measures) => f.write_str(match measures[..] {
                [Measure::Pushes] => "new best by pushes",
                [Measure::Moves] => "new best by moves",
                _ => "new best by pushes and moves",
            }),
            Self::NotBetter => f.write_str("no better than your best"),
            Self::Refused(cause) => write!(f, "refused: {cause}"),
        }
    }
}
