//! The content of the progress file, and the changes that can be made to it.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use sokoban_engine::{Game, Level};

use super::route::Route;
use crate::library::{Credit, Puzzle, Source, level_from_text};

const FIRST_PLAYER: &str = "Player 1";

/// Puzzles are named by [`Level::puzzle_key`].
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub(crate) struct Progress {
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

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
struct Record {
    wins: u32,
    best: Option<Effort>,
    unfinished: Option<Effort>,
}

/// A puzzle as it was last opened.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
struct Known {
    title: String,
    /// The lines of [`Draft::to_text`](sokoban_engine::Draft::to_text).
    rows: Vec<String>,
    source: Source,
    #[serde(flatten)]
    credit: Credit,
    /// Of any solution seen, whoever found it.
    fewest_pushes: Option<usize>,
}

/// Some moves, and what they cost.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct Effort {
    route: Route,
    pub(crate) pushes: usize,
    pub(crate) moves: usize,
    pub(crate) seconds: u32,
    pub(crate) hints: u32,
}

impl Effort {
    pub(crate) fn new(game: &Game, time: Duration, hints: u32) -> Self {
        Self {
            route: Route::of(game),
            pushes: game.pushes(),
            moves: game.moves(),
            seconds: time.as_secs().try_into().unwrap_or(u32::MAX),
            hints,
        }
    }

    /// The game after these moves on any copy of their puzzle.
    pub(crate) fn played_on(&self, level: &Level) -> Option<Game> {
        self.route.played_on(level)
    }

    pub(crate) fn time(&self) -> Duration {
        Duration::from_secs(self.seconds.into())
    }

    /// Less is better.
    pub(crate) fn cost(&self) -> (usize, usize, u32, u32) {
        (self.pushes, self.moves, self.hints, self.seconds)
    }
}

/// One thing that a player did. Changes, not whole states, are saved, so that games that run at
/// the same time add to each other.
#[derive(Clone, Debug)]
pub(crate) enum Change {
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
}

/// A player's line in the leaderboard.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Standing<'a> {
    pub(crate) name: &'a str,
    /// The sum of the scores of the best solutions.
    pub(crate) points: usize,
    pub(crate) solved: usize,
    pub(crate) wins: u64,
    pub(crate) duels_won: u32,
    pub(crate) duels_played: u32,
}

/// The fewest pushes known as a percentage of `pushes`.
pub(crate) fn score(pushes: usize, fewest: usize) -> usize {
    match pushes <= fewest {
        true => 100,
        false => fewest.saturating_mul(100) / pushes,
    }
}

impl Progress {
    pub(super) fn apply(&mut self, name: &str, change: &Change) {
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
                let fewest_pushes = self.fewest_pushes(puzzle.key());
                *self.known(puzzle) = Known::of(puzzle, fewest_pushes);
            }
            Change::Learn(puzzle, pushes) => self.learn(puzzle, *pushes),
            Change::Leave(puzzle, effort) => player.record(puzzle).unfinished.clone_from(effort),
            Change::Win(puzzle, effort) => {
                let record = player.record(puzzle);
                record.wins = record.wins.saturating_add(1);
                record.unfinished = None;
                if (record.best.as_ref()).is_none_or(|best| effort.cost() < best.cost()) {
                    record.best = Some(effort.clone());
                }
                self.learn(puzzle, effort.pushes);
            }
            Change::Duel { won } => {
                player.duels_played = player.duels_played.saturating_add(1);
                player.duels_won = player.duels_won.saturating_add((*won).into());
            }
        }
    }

    fn known(&mut self, puzzle: &Puzzle) -> &mut Known {
        let entry = self.puzzles.entry(puzzle.key().to_owned());
        entry.or_insert_with(|| Known::of(puzzle, None))
    }

    fn learn(&mut self, puzzle: &Puzzle, pushes: usize) {
        let fewest = self.known(puzzle).fewest_pushes.get_or_insert(pushes);
        *fewest = pushes.min(*fewest);
    }

    pub(crate) fn last_player(&self) -> &str {
        self.last_player.as_deref().unwrap_or(FIRST_PLAYER)
    }

    fn record(&self, name: &str, key: &str) -> Option<&Record> {
        self.players.get(name)?.records.get(key)
    }

    pub(crate) fn best(&self, name: &str, key: &str) -> Option<&Effort> {
        self.record(name, key)?.best.as_ref()
    }

    pub(crate) fn has_won(&self, name: &str) -> bool {
        let player = self.players.get(name);
        player.is_some_and(|player| player.records.values().any(|record| record.best.is_some()))
    }

    pub(crate) fn unfinished(&self, name: &str, key: &str) -> Option<&Effort> {
        self.record(name, key)?.unfinished.as_ref()
    }

    pub(crate) fn fewest_pushes(&self, key: &str) -> Option<usize> {
        self.puzzles.get(key)?.fewest_pushes
    }

    pub(crate) fn score(&self, key: &str, pushes: usize) -> usize {
        score(pushes, self.fewest_pushes(key).unwrap_or(pushes))
    }

    fn puzzle(&self, key: &str) -> Option<Puzzle> {
        let known = self.puzzles.get(key)?;
        let level = level_from_text(&(known.rows.join("\n") + "\n"))?;
        let mut puzzle = Puzzle::new(&known.title, level, known.source.clone());
        puzzle.credit = known.credit.clone();
        Some(puzzle)
    }

    pub(crate) fn last_puzzle(&self, name: &str) -> Option<Puzzle> {
        self.puzzle(self.players.get(name)?.last_puzzle.as_ref()?)
    }

    /// The puzzles that a player has won or left unfinished.
    pub(crate) fn played(&self, name: &str) -> Vec<Puzzle> {
        let records = self.players.get(name).into_iter().flat_map(|p| &p.records);
        let played = records.filter(|(_, r)| r.best.is_some() || r.unfinished.is_some());
        let mut puzzles: Vec<_> = played.filter_map(|(key, _)| self.puzzle(key)).collect();
        puzzles.sort_by_cached_key(|puzzle| puzzle.title.to_lowercase());
        puzzles
    }

    /// Each player's best solution of a puzzle, the best first.
    pub(crate) fn ranking(&self, key: &str) -> Vec<(&str, &Effort)> {
        let names = self.players.keys().map(String::as_str);
        let mut ranking: Vec<_> = names
            .filter_map(|n| Some((n, self.best(n, key)?)))
            .collect();
        ranking.sort_by_key(|(_, best)| best.cost());
        ranking
    }

    /// Every player, the best first.
    pub(crate) fn standings(&self) -> Vec<Standing<'_>> {
        let players = self.players.iter();
        let mut standings: Vec<_> = players.map(|(name, p)| self.standing(name, p)).collect();
        standings.sort_by_key(|line| Reverse((line.points, line.duels_won)));
        standings
    }

    fn standing<'a>(&self, name: &'a str, player: &Player) -> Standing<'a> {
        let records = player.records.iter();
        let scores = records.filter_map(|(key, r)| Some(self.score(key, r.best.as_ref()?.pushes)));
        Standing {
            name,
            points: scores.clone().sum(),
            solved: scores.count(),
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

impl Known {
    fn of(puzzle: &Puzzle, fewest_pushes: Option<usize>) -> Self {
        let text = puzzle.level.draft().to_text();
        Self {
            title: puzzle.title.clone(),
            rows: text.lines().map(str::to_owned).collect(),
            source: puzzle.source.clone(),
            credit: puzzle.credit.clone(),
            fewest_pushes,
        }
    }
}
