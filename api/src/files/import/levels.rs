//! Turning the levels of a file into maps. Call all of this on a blocking thread.

use sokoban_engine::{Level, Lurd};
use sokoban_formats::{Entry, NotXop, to_xop};
use sokoban_wire::{Imported, Prover, Skipped, Visibility};

use crate::fields::{self, MAX_DESCRIPTION, MAX_SOLUTION_MOVES, MAX_TITLE, cut};
use crate::files::Submission;
use crate::files::allowance::{Allowance, MAX_CELLS_AND_MOVES, read_collection};
use crate::problem::Problem;
use crate::store::{NewCollection, NewMap, Puzzle, Solved, shortest};

const BATCH_LEVELS: usize = 32;

/// A level as it would be stored, to be compared with its duplicate.
pub(super) struct Original {
    pub(super) level: Level,
    pub(super) designer: Option<String>,
    /// The shortest by each measure.
    pub(super) solutions: Vec<Lurd>,
}

/// The levels that are still to be stored.
pub(super) struct Levels {
    entries: std::iter::Enumerate<std::vec::IntoIter<Entry>>,
    collection_title: String,
    tags: Vec<String>,
    visibility: Visibility,
    pub(super) solution_hidden_until: Option<String>,
    /// Whether levels are stored cell for cell, rather than as XOP can write them.
    exact: bool,
    /// The file's author, and the designer that the request names in that one's place.
    recredit: Option<(Option<String>, String)>,
    pub(super) allowance: Allowance,
}

/// A level that can be stored.
pub(super) struct Candidate {
    pub(super) map: NewMap,
    /// With no id yet.
    pub(super) report: Imported,
    pub(super) original: Original,
    /// Whether its title is the file's, and not made from a number.
    pub(super) is_titled: bool,
}

#[derive(Default)]
pub(super) struct Batch {
    pub(super) candidates: Vec<Candidate>,
    pub(super) skipped: Vec<Skipped>,
}

/// The code and the reason of a skip.
type Refusal = (&'static str, String);

impl Levels {
    /// Also gives the collection, with no maps yet. It gets `old_title` if nothing names another.
    pub(super) fn read(
        submission: &Submission,
        exact: bool,
        old_title: Option<&str>,
    ) -> Result<(Self, NewCollection), Problem> {
        if !submission.covered_storages.is_empty() {
            return Err(fields::invalid(
                "`covered_storages` is for the upload of one map".to_owned(),
            ));
        }
        let file = read_collection(&submission.file)?;
        let title = match submission
            .title
            .as_deref()
            .filter(|title| !title.trim().is_empty())
        {
            Some(title) => title.to_owned(),
            None => cut(
                file.title.as_deref().or(old_title).unwrap_or_default(),
                MAX_TITLE,
            ),
        };
        let given = submission
            .designer
            .as_deref()
            .map(fields::designer)
            .transpose()?;
        let given = given.filter(|name| !name.is_empty());
        // Programs that do not ask for `exact` may not know a collection's `designer` either.
        let credit = file.author.as_ref().filter(|_| !exact && given.is_none());
        let credit = credit.map(|author| format!("By {author}\n\n"));
        let notes = cut(
            (credit.unwrap_or_default() + &file.notes).trim(),
            MAX_DESCRIPTION,
        );
        let collection = NewCollection {
            title: fields::title(&title)?,
            description: fields::description(submission.description.as_ref().unwrap_or(&notes))?,
            designer: given
                .as_ref()
                .or(file.author.as_ref())
                .map(|name| cut(name, MAX_TITLE)),
            visibility: submission.visibility.unwrap_or_default(),
            ..NewCollection::default()
        };
        let levels = Self {
            entries: file.entries.into_iter().enumerate(),
            collection_title: collection.title.clone(),
            tags: fields::tags(submission.tags.as_deref().unwrap_or_default())?,
            visibility: collection.visibility,
            solution_hidden_until: submission.solution_hidden_until.clone().flatten(),
            exact,
            recredit: given.map(|given| (file.author, given)),
            allowance: Allowance::default(),
        };
        Ok((levels, collection))
    }

    pub(super) fn is_done(&self) -> bool {
        self.entries.len() == 0
    }

    pub(super) fn next_batch(&mut self) -> Batch {
        let mut batch = Batch::default();
        let entries: Vec<_> = self.entries.by_ref().take(BATCH_LEVELS).collect();
        for (index, entry) in entries {
            let level = index + 1;
            let title = self.title(level, &entry);
            match self.convert(&entry, title.clone()) {
                Ok((map, note, original)) => {
                    let report = Imported {
                        level,
                        id: 0,
                        title: Some(title),
                        note,
                        revises: None,
                    };
                    batch.candidates.push(Candidate {
                        map,
                        report,
                        original,
                        is_titled: entry.title().is_some_and(|title| !is_number(title)),
                    });
                }
                Err((code, reason)) => {
                    batch.skipped.push(Skipped {
                        level,
                        title: Some(title),
                        code: code.to_owned(),
                        reason,
                        existing_id: None,
                    });
                }
            }
        }
        batch
    }

    /// A bare number gets the collection's title before it, since the map is also listed alone.
    fn title(&self, level: usize, entry: &Entry) -> String {
        let collection = &self.collection_title;
        let title = match entry.title() {
            Some(title) if is_number(title) => {
                format!("{collection} {title}")
            }
            Some(title) => title.to_owned(),
            None => format!("{collection} {level}"),
        };
        cut(&title, MAX_TITLE)
    }

    fn convert(
        &mut self,
        entry: &Entry,
        title: String,
    ) -> Result<(NewMap, Option<String>, Original), Refusal> {
        if self.allowance.is_spent() {
            let most = MAX_CELLS_AND_MOVES / 1_000_000;
            return Err((
                "too_large",
                format!(
                    "the levels before it have over {most} million cells and moves: \
                     import it from another file"
                ),
            ));
        }
        self.allowance.spend_on_board(entry);
        let level = entry
            .level()
            .map_err(|bad| (bad.code.as_str(), bad.to_string()))?;
        let xop = (!self.exact)
            .then(|| to_xop(&level))
            .transpose()
            .map_err(|cause| {
                let code = match cause {
                    NotXop::BoxOnStorage => "box_on_storage",
                    _ => "player_on_storage",
                };
                (code, cause.to_string())
            })?;
        let saved_moves = entry.saved_moves();
        let is_replayed = saved_moves <= MAX_CELLS_AND_MOVES;
        self.allowance.spend(saved_moves);
        let wins = is_replayed.then(|| entry.solutions()).into_iter().flatten();
        let wins: Vec<_> = wins
            .filter(|lurd| lurd.moves() <= MAX_SOLUTION_MOVES)
            .collect();
        let best = shortest(&wins).into_iter();
        let mut notes = Vec::new();
        let (solutions, level): (Vec<_>, _) = match xop {
            Some(xop) => {
                notes.extend(xop.moved.as_ref().map(ToString::to_string));
                let moved = best.filter_map(|lurd| xop.level.verify(&xop.solution(lurd)).ok());
                (moved.collect(), xop.level)
            }
            None => (best.cloned().collect(), level),
        };
        if !is_replayed {
            notes.push("its saved moves were left out: they are too many to replay".to_owned());
        } else if entry.has_saved_games() && solutions.is_empty() {
            notes.push(format!(
                "its saved moves were left out: none win within {MAX_SOLUTION_MOVES} moves"
            ));
        }
        let texts = [
            ("title", entry.title().unwrap_or_default(), MAX_TITLE),
            ("author", entry.author().unwrap_or_default(), MAX_TITLE),
            ("description", entry.notes(), MAX_DESCRIPTION),
        ];
        for (name, text, limit) in texts {
            if text.chars().count() > limit {
                notes.push(format!("the {name} was cut to {limit} characters"));
            }
        }
        let designer = match &self.recredit {
            Some((of_file, given)) if entry.author() == of_file.as_deref() => Some(given.clone()),
            _ => entry.author().map(|author| cut(author, MAX_TITLE)),
        };
        let map = NewMap {
            puzzle: Puzzle::new(&level),
            title,
            description: cut(entry.notes(), MAX_DESCRIPTION),
            tags: self.tags.clone(),
            designer: designer.clone(),
            // It has no score yet: rating every level here would take too long, so its job does that.
            solution: Solved::best_of(&solutions, Prover::Author),
            visibility: self.visibility,
            solution_hidden_until: self.solution_hidden_until.clone(),
        };
        let original = Original {
            level,
            designer,
            solutions,
        };
        Ok((map, (!notes.is_empty()).then(|| notes.join("; ")), original))
    }
}

fn is_number(title: &str) -> bool {
    title.bytes().all(|byte| byte.is_ascii_digit())
}
