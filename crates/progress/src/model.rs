//! The content of the progress file, and the changes that can be made to it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sokoban_engine::Draft;
use sokoban_solver::Measure;

use crate::board::Board;
use crate::record::Record;
use crate::{Bests, Effort, Puzzle, Source};

const FIRST_PLAYER: &str = "Player 1";

/// Every local player's records. Players are named by their name, and puzzles by their
/// [key](Puzzle::key).
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Progress {
    last_player: Option<String>,
    players: BTreeMap<String, Player>,
    puzzles: BTreeMap<String, Known>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
struct Player {
    records: BTreeMap<String, Record>,
    last_puzzle: Option<String>,
    duels_played: u32,
    duels_won: u32,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
struct Known {
    /// The copy that was opened last, by any player.
    #[serde(flatten)]
    board: Board,
    /// Of any solution seen, whoever found it.
    fewest_pushes: Option<usize>,
}

/// One thing that a player did. Changes, not whole states, are saved, so that games that run at
/// the same time add to each other.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Change {
    /// Became the player whom the next game starts with.
    Arrive,
    Rename(String),
    Open(Puzzle),
    /// A solution with this many pushes exists.
    Learn(Puzzle, usize),
    /// Left unfinished here, or with `None` at the start.
    Leave(Puzzle, Option<Effort>),
    Win(Puzzle, Effort),
    Duel {
        won: bool,
    },
    /// Asked for a hint, or watched a solution that is not their own.
    Help(Puzzle),
}

/// A player's line in the leaderboard.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Standing<'a> {
    pub name: &'a str,
    /// The sum of the scores of the best solutions.
    pub points: usize,
    pub solved: usize,
    /// How many of the solved puzzles were won only with help.
    pub assisted: usize,
    pub wins: u64,
    pub duels_won: u32,
    pub duels_played: u32,
}

/// The fewest pushes known as a percentage of `pushes`.
pub fn score(pushes: usize, fewest: usize) -> usize {
    match pushes <= fewest {
        true => 100,
        false => fewest.saturating_mul(100) / pushes,
    }
}

impl Progress {
    /// Records what a player did. A name that is not known yet adds a player.
    pub fn apply(&mut self, name: &str, change: &Change) {
        let player = self.players.entry(name.to_owned()).or_default();
        match change {
            Change::Arrive => self.last_player = Some(name.to_owned()),
            Change::Rename(new) => {
                if !self.players.contains_key(new) {
                    let player = self.players.remove(name).unwrap_or_default();
                    self.players.insert(new.clone(), player);
                }
            }
            Change::Open(puzzle) => {
                player.last_puzzle = Some(puzzle.key().to_owned());
                self.known(puzzle).board = Board::of(puzzle);
            }
            Change::Learn(puzzle, pushes) => self.learn(puzzle, *pushes),
            Change::Leave(puzzle, effort) => player.record(puzzle).unfinished.clone_from(effort),
            Change::Win(puzzle, effort) => {
                let record = player.record(puzzle);
                record.wins = record.wins.saturating_add(1);
                record.unfinished = None;
                self.add_solution(name, puzzle, effort);
            }
            Change::Help(puzzle) => player.record(puzzle).helped = true,
            Change::Duel { won } => {
                player.duels_played = player.duels_played.saturating_add(1);
                player.duels_won = player.duels_won.saturating_add((*won).into());
            }
        }
    }

    pub(crate) fn add_solution(&mut self, name: &str, puzzle: &Puzzle, effort: &Effort) {
        let player = self.players.entry(name.to_owned()).or_default();
        player.record(puzzle).add(puzzle, effort);
        self.learn(puzzle, effort.pushes);
    }

    /// Progress of today, from that of any version.
    pub(crate) fn upgraded(mut self) -> Self {
        for (key, record) in self.players.values_mut().flat_map(|p| &mut p.records) {
            record.upgrade(self.puzzles.get(key).map(|known| &known.board));
        }
        self
    }

    fn known(&mut self, puzzle: &Puzzle) -> &mut Known {
        let entry = self.puzzles.entry(puzzle.key().to_owned());
        entry.or_insert_with(|| Known {
            board: Board::of(puzzle),
            fewest_pushes: None,
        })
    }

    fn learn(&mut self, puzzle: &Puzzle, pushes: usize) {
        let fewest = self.known(puzzle).fewest_pushes.get_or_insert(pushes);
        *fewest = pushes.min(*fewest);
    }

    /// The player whom a game starts with.
    pub fn last_player(&self) -> &str {
        self.last_player.as_deref().unwrap_or(FIRST_PLAYER)
    }

    fn record(&self, name: &str, key: &str) -> Option<&Record> {
        self.players.get(name)?.records.get(key)
    }

    fn records(&self, name: &str) -> impl Iterator<Item = (&String, &Record)> {
        self.players.get(name).into_iter().flat_map(|p| &p.records)
    }

    /// Whether a player has a solution of a puzzle.
    pub fn is_solved(&self, name: &str, key: &str) -> bool {
        self.record(name, key).is_some_and(Record::is_solved)
    }

    /// Whether a player has had a hint for a puzzle or seen a solution of it.
    pub fn was_helped(&self, name: &str, key: &str) -> bool {
        self.record(name, key).is_some_and(|record| record.helped)
    }

    /// Only a player's assisted solutions, or only the others, fitted to this copy of their puzzle.
    /// An assisted one is kept while no other is as short.
    pub fn wins(&self, name: &str, puzzle: &Puzzle, assisted: bool) -> Option<Bests> {
        self.record(name, puzzle.key())?
            .wins_on(&puzzle.level, assisted)
    }

    /// A player's record: their best unassisted solution or, while they have none, their best. It
    /// is as it was played on whichever copy of the puzzle.
    pub fn best(&self, name: &str, key: &str, measure: Measure) -> Option<&Effort> {
        self.record(name, key)?.best(measure)
    }

    /// A player's best solutions, fitted to this copy of their puzzle.
    pub fn bests(&self, name: &str, puzzle: &Puzzle) -> Option<Bests> {
        self.record(name, puzzle.key())?.bests_on(&puzzle.level)
    }

    /// Whether a player has a solution of any puzzle.
    pub fn has_won(&self, name: &str) -> bool {
        self.records(name).any(|(_, record)| record.is_solved())
    }

    /// The position in which a player left a puzzle.
    pub fn unfinished(&self, name: &str, key: &str) -> Option<&Effort> {
        self.record(name, key)?.unfinished.as_ref()
    }

    /// Of any solution seen, whoever found it.
    pub fn fewest_pushes(&self, key: &str) -> Option<usize> {
        self.puzzles.get(key)?.fewest_pushes
    }

    /// The [`score`] of a solution of a puzzle.
    pub fn score(&self, key: &str, pushes: usize) -> usize {
        score(pushes, self.fewest_pushes(key).unwrap_or(pushes))
    }

    fn puzzle(&self, key: &str) -> Option<Puzzle> {
        self.puzzles.get(key)?.board.puzzle()
    }

    /// The puzzle that a player opened last.
    pub fn last_puzzle(&self, name: &str) -> Option<Puzzle> {
        self.puzzle(self.players.get(name)?.last_puzzle.as_ref()?)
    }

    /// The puzzles that a player has won or left unfinished, by title.
    pub fn played(&self, name: &str) -> Vec<Puzzle> {
        let played = (self.records(name)).filter(|(_, r)| r.is_solved() || r.unfinished.is_some());
        let mut puzzles: Vec<_> = played.filter_map(|(key, _)| self.puzzle(key)).collect();
        puzzles.sort_by_cached_key(Puzzle::sort_key);
        puzzles
    }

    /// Each copy of a puzzle that a player has solved, by title, with that player's best as its
    /// [`Puzzle::solutions`]. It has none if the stored moves do not win it.
    pub fn solved(&self, name: &str) -> Vec<Puzzle> {
        let mut puzzles = Vec::new();
        for (key, record) in self.records(name).filter(|(_, record)| record.is_solved()) {
            let mut copies: Vec<_> = record.boards.iter().filter_map(Board::puzzle).collect();
            if copies.is_empty() {
                copies.extend(puzzle_of_key(key));
            }
            for mut copy in copies {
                copy.solutions = record.bests_on(&copy.level);
                puzzles.push(copy);
            }
        }
        puzzles.sort_by_cached_key(Puzzle::sort_key);
        puzzles
    }

    /// Each player's best solution of a puzzle, the best first.
    pub fn ranking(&self, key: &str, measure: Measure) -> Vec<(&str, &Effort)> {
        let names = self.players.keys().map(String::as_str);
        let mut ranking: Vec<_> = names
            .filter_map(|n| Some((n, self.best(n, key, measure)?)))
            .collect();
        ranking.sort_by_key(|(_, best)| best.cost(measure));
        ranking
    }

    /// Every player, the best first.
    pub fn standings(&self) -> Vec<Standing<'_>> {
        let players = self.players.iter();
        let mut standings: Vec<_> = players.map(|(name, p)| self.standing(name, p)).collect();
        standings.sort_by_key(|line| Reverse((line.points, line.duels_won)));
        standings
    }

    fn standing<'a>(&self, name: &'a str, player: &Player) -> Standing<'a> {
        let records = player.records.iter();
        let scores =
            records.filter_map(|(key, r)| Some(self.score(key, r.best(Measure::Pushes)?.pushes)));
        Standing {
            name,
            points: scores.clone().sum(),
            solved: scores.count(),
            assisted: (player.records.values())
                .filter(|r| r.best(Measure::Pushes).is_some_and(Effort::is_assisted))
                .count(),
            wins: player.records.values().map(|r| u64::from(r.wins)).sum(),
            duels_won: player.duels_won,
            duels_played: player.duels_played,
        }
    }
}

impl Player {
    fn record(&mut self, puzzle: &Puzzle) -> &mut Record {
        self.records.entry(puzzle.key().to_owned()).or_default()
    }
}

/// A key is itself a board of its puzzle, so a solution outlives the loss of the player's board.
fn puzzle_of_key(key: &str) -> Option<Puzzle> {
    let (level, path) = (Draft::from_text(key).to_level().ok()?, String::new());
    Some(Puzzle::new("Untitled", level, Source::File { path }))
}
