//! Submitting every game saved in a file, each to the stored map of its puzzle.

use std::fmt::Display;
use std::sync::Arc;

use sokoban_engine::{Level, Lurd};
use sokoban_formats::Entry;
use sokoban_wire::{Fate, GameReport, Map, Prover};

use super::Submission;
use super::allowance::{Allowance, MAX_CELLS_AND_MOVES, read_collection};
use crate::access::Viewer;
use crate::app::App;
use crate::fields::{self, MAX_MAPS, MAX_SOLUTION_MOVES, MAX_TITLE};
use crate::problem::Problem;
use crate::store::{Offer, Solved, User, puzzle_hash, shortest};

/// Enough for two records on each level of the largest collection.
const MAX_GAMES: usize = 2 * MAX_MAPS;
const BATCH_LEVELS: usize = 32;
/// Each batch is a write of its own, so that other writes get their turn.
const BATCH_GAMES: usize = 64;

const NO_MAP: &str = "no stored map has this puzzle";

/// A report on each saved game, in the file's order. A file that fails halfway can be sent again.
pub(crate) async fn submit(
    app: &App,
    user: &User,
    viewer: &Viewer,
    submission: Submission,
    all_assisted: bool,
) -> Result<Vec<GameReport>, Problem> {
    let mut file = app
        .cpu
        .run(move || File::read(&submission, all_assisted))
        .await??;
    while file.entries.len() > 0 {
        let levels;
        (levels, file) = app.cpu.run(move || (file.replay_batch(), file)).await?;
        let mut found = Vec::new();
        for level in levels {
            let map = viewer.map_of_puzzle(&app.store, user, &level.hash).await?;
            found.push((map, level));
        }
        let fit = move || {
            let fitted = found.into_iter().map(|(map, level)| file.fit(level, map));
            (fitted.collect::<Result<Vec<_>, _>>(), file)
        };
        let fitted;
        (fitted, file) = app.cpu.run(fit).await?;
        let mut fitted = fitted?.into_iter().flatten().peekable();
        while fitted.peek().is_some() {
            let (games, offers): (Vec<_>, Vec<_>) = fitted.by_ref().take(BATCH_GAMES).unzip();
            let map_ids: Vec<_> = offers.iter().map(|offer| offer.map_id as u64).collect();
            let results = app.store.submit(user, offers).await?;
            for ((game, map_id), result) in games.into_iter().zip(map_ids).zip(results) {
                file.reports.push(match result {
                    Some(submitted) => GameReport {
                        map_id: Some(map_id),
                        result: Some(submitted.clone()),
                        ..game.report(match submitted.improved {
                            true => Fate::Record,
                            false => Fate::NotBetter,
                        })
                    },
                    None => game.refused(Fate::NoMap, NO_MAP),
                });
            }
        }
    }
    file.reports
        .sort_by_key(|report| (report.level, report.game));
    Ok(file.reports)
}

/// Where a saved game stands in its file.
struct Game {
    level: usize,
    title: Option<String>,
    number: usize,
    assisted: bool,
}

impl Game {
    fn report(self, fate: Fate) -> GameReport {
        GameReport::new(self.level, self.title, self.number, fate)
    }

    fn refused(self, fate: Fate, reason: impl Display) -> GameReport {
        GameReport {
            reason: Some(reason.to_string()),
            ..self.report(fate)
        }
    }
}

/// A level of the file, with the saved games that win it.
struct Won {
    level: Level,
    hash: String,
    wins: Vec<(Game, Lurd)>,
}

/// The work on one file. Call its methods on a blocking thread.
struct File {
    /// The levels that have saved games and are still to be replayed, with their numbers.
    entries: std::vec::IntoIter<(usize, Entry)>,
    allowance: Allowance,
    /// For the stored maps. It is apart, since a whole batch is replayed before any is fitted.
    fitting: Allowance,
    reports: Vec<GameReport>,
    /// Otherwise, only a game whose title says so is assisted.
    all_assisted: bool,
}

impl File {
    fn read(submission: &Submission, all_assisted: bool) -> Result<Self, Problem> {
        if submission.has_fields() {
            let detail = "this route takes a file and no other field";
            return Err(fields::invalid(detail.to_owned()));
        }
        let mut entries: Vec<_> = (1..)
            .zip(read_collection(&submission.file)?.entries)
            .collect();
        entries.retain(|(_, entry)| entry.has_saved_games());
        match entries
            .iter()
            .map(|(_, entry)| entry.saved_game_count())
            .sum()
        {
            0 => Err(Problem::unprocessable(
                "invalid_collection",
                "the file holds no saved game: send one with solutions under its boards",
            )),
            1..=MAX_GAMES => Ok(Self {
                entries: entries.into_iter(),
                allowance: Allowance::default(),
                fitting: Allowance::default(),
                reports: Vec::new(),
                all_assisted,
            }),
            games => Err(Problem::too_large(format!(
                "the file holds {games} saved games: send it in parts of up to {MAX_GAMES}"
            ))),
        }
    }

    fn replay_batch(&mut self) -> Vec<Won> {
        let batch: Vec<_> = self.entries.by_ref().take(BATCH_LEVELS).collect();
        let replay = |(number, entry): (usize, Entry)| self.replay(number, &entry);
        batch.into_iter().filter_map(replay).collect()
    }

    /// Reports on the games that do not win, and gives the others.
    fn replay(&mut self, number: usize, entry: &Entry) -> Option<Won> {
        let title = entry.title().map(|title| fields::cut(title, MAX_TITLE));
        let assisted = self.all_assisted;
        let games = (1..=entry.saved_game_count()).map(|game| Game {
            level: number,
            title: title.clone(),
            number: game,
            assisted,
        });
        if !self.allowance.is_spent() {
            self.allowance.spend_on_board(entry);
            self.allowance.spend(entry.saved_moves());
        }
        if self.allowance.is_spent() {
            self.reports.extend(games.map(over_the_allowance));
            return None;
        }
        let level = match entry.level() {
            Ok(level) => level,
            Err(bad) => {
                let refuse = |game: Game| game.refused(Fate::InvalidMap, &bad);
                self.reports.extend(games.map(refuse));
                return None;
            }
        };
        let mut wins = Vec::new();
        for (mut game, (name, win)) in games.zip(entry.saved_games()) {
            game.assisted |= sokoban_formats::is_assisted(name);
            match win {
                Ok(lurd) => wins.push((game, lurd)),
                Err(cause) => self
                    .reports
                    .push(game.refused(Fate::InvalidSolution, cause)),
            }
        }
        (!wins.is_empty()).then(|| Won {
            hash: puzzle_hash(&level),
            level,
            wins,
        })
    }

    /// Fits each win to the stored map, which may be turned, mirrored or padded.
    fn fit(&mut self, won: Won, map: Option<Arc<Map>>) -> Result<Vec<(Game, Offer)>, Problem> {
        let Some(map) = map else {
            let refuse = |(game, _): (Game, _)| game.refused(Fate::NoMap, NO_MAP);
            self.reports.extend(won.wins.into_iter().map(refuse));
            return Ok(Vec::new());
        };
        let stored = map.level()?;
        let cells = (map.width * map.height).max(won.level.width() * won.level.height());
        let (mut games, mut solutions) = (Vec::new(), Vec::new());
        for (game, lurd) in won.wins {
            self.fitting.spend(cells);
            if self.fitting.is_spent() {
                self.reports.push(over_the_allowance(game));
                continue;
            }
            let report = match stored.fit(&lurd, &won.level) {
                Some(lurd) if lurd.moves() <= MAX_SOLUTION_MOVES => {
                    games.push(game);
                    solutions.push(lurd);
                    continue;
                }
                Some(_) => {
                    let reason = format!("it is longer than {MAX_SOLUTION_MOVES} moves");
                    game.refused(Fate::TooLarge, reason)
                }
                None => game.refused(Fate::InvalidSolution, "it does not win the stored map"),
            };
            self.reports.push(GameReport {
                map_id: Some(map.id),
                ..report
            });
        }
        // The best go first, or another would be reported as a record that it is not.
        let best = shortest(&solutions);
        let mut fitted: Vec<_> = games.into_iter().zip(&solutions).collect();
        fitted.sort_by_cached_key(|(game, lurd)| {
            (game.assisted, !best.contains(lurd), lurd.pushes())
        });
        let offer = |(game, lurd): (Game, _)| {
            let mut solved = Solved::new(lurd, Prover::Player);
            solved.assisted = game.assisted;
            (game, Offer::new(&map, solved))
        };
        Ok(fitted.into_iter().map(offer).collect())
    }
}

fn over_the_allowance(game: Game) -> GameReport {
    let most = MAX_CELLS_AND_MOVES / 1_000_000;
    let reason =
        format!("the file has over {most} million cells and moves: submit it from another file");
    game.refused(Fate::TooLarge, reason)
}
