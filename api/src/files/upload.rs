//! Checking the upload of one map.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sokoban_engine::{Draft, Grid, Level, Lurd, Point, Report, decode_xop};
use sokoban_formats::{Contents, Format, Limits, OneLevel, ReadError};
use sokoban_wire::{Finding, Map, Prover, Validation, Visibility};
use utoipa::ToSchema;

use super::Submission;
use crate::app::App;
use crate::fields::{self, MAX_SOLUTION_MOVES};
use crate::problem::Problem;
use crate::rating;
use crate::store::{NewMap, Puzzle, Solved, findings};

/// A file this short takes less time to check than to hand to a blocking thread.
const QUICK_BYTES: usize = 512;

/// The most moves of a file's saved games that are replayed to find a solution.
const MAX_SAVED_MOVES: usize = 16 * MAX_SOLUTION_MOVES;

/// Which formats an uploaded file may have.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Accepted {
    #[default]
    Xop,
    Any,
}

/// Checks an upload, and gives the map to store. A revision inherits from `old` what it leaves out.
pub(crate) async fn prepare(
    app: &App,
    submission: Submission,
    accepted: Accepted,
    old: Option<Arc<Map>>,
) -> Result<NewMap, Problem> {
    // Run lengths let a short solution, or a short file of another format, stand for much work.
    let is_quick = accepted == Accepted::Xop
        && submission.file.len() <= QUICK_BYTES
        && submission.solution.is_none();
    let old_id = old.as_ref().map(|old| old.id as i64);
    let check = move || Reading::of(submission, accepted, old.as_deref())?.into_map();
    let (mut map, level) = match is_quick {
        true => check()?,
        false => app.cpu.run(check).await??,
    };
    // A duplicate is refused when it is stored, and is not worth the work of rating.
    if let Some(solved) = &mut map.solution
        && (map.visibility.is_private() || !app.store.is_taken(&map.puzzle, old_id).await?)
    {
        solved.difficulty = app.cpu.run(move || rating::at_once(&level)).await?;
    }
    Ok(map)
}

/// What a check of an upload found.
pub(crate) struct Checked {
    pub(crate) validation: Validation,
    /// The level, if it is valid, with its author's solution.
    pub(crate) valid: Option<(Level, Option<Lurd>)>,
}

/// Call it on a blocking thread.
pub(crate) fn check(submission: Submission, accepted: Accepted) -> Result<Checked, Problem> {
    let reading = Reading::of(submission, accepted, None)?;
    Ok(Checked {
        valid: reading
            .level
            .clone()
            .map(|level| (level, reading.solution.clone())),
        validation: report(reading, accepted),
    })
}

fn report(reading: Reading, accepted: Accepted) -> Validation {
    let findings = Validation {
        valid: reading.level.is_some(),
        errors: reading.errors,
        warnings: reading.warnings,
        ..Validation::default()
    };
    if accepted == Accepted::Xop {
        return findings;
    }
    let grid = reading.draft.map(|draft| draft.to_grid());
    let cells = |grid: &Grid| grid.covered_storages.iter().map(|&at| at.into()).collect();
    Validation {
        levels: Some(reading.levels),
        format: reading.format.map(|name| name.to_string().to_lowercase()),
        covered_storages: grid.as_ref().map(cells),
        grid: grid.map(|grid| grid.text),
        title: reading.title,
        designer: reading.designer,
        description: reading.description,
        solution: reading.solution.as_ref().map(Lurd::to_string),
        ..findings
    }
}

/// What an upload holds: its level or its errors, and the texts that go with it.
#[derive(Default)]
struct Reading {
    /// How many levels the file holds.
    levels: usize,
    format: Option<Format>,
    /// The board, valid or not.
    draft: Option<Draft>,
    /// `None` exactly when there are `errors`.
    level: Option<Level>,
    errors: Vec<Finding>,
    warnings: Vec<Finding>,
    title: Option<String>,
    designer: Option<String>,
    description: Option<String>,
    tags: Vec<String>,
    visibility: Visibility,
    solution_hidden_until: Option<String>,
    /// It wins `level`.
    solution: Option<Lurd>,
}

impl Reading {
    /// Fails if a field beside the file is wrong. What the request gives replaces what the file says,
    /// and that replaces what the `old` map has.
    fn of(submission: Submission, accepted: Accepted, old: Option<&Map>) -> Result<Self, Problem> {
        let mut reading = if !submission.covered_storages.is_empty() {
            let cells = submission.covered_storages.iter().map(|&cell| cell.into());
            let draft = Draft::from_grid(
                &decode_xop(&submission.file),
                &cells.collect::<Vec<Point>>(),
            );
            let draft = draft
                .map_err(|cause| fields::invalid(format!("in `covered_storages`, {cause}")))?;
            Self::of_board(&draft.validate(), Some(draft))
        } else if accepted == Accepted::Any {
            Self::of_any_file(&submission.file)
        } else {
            Self::of_board(&sokoban_formats::check_map(&submission.file), None)
        };
        if let Some(old) = old {
            reading.inherit(old);
        }
        let is_given = |text: &String| !text.trim().is_empty();
        if let Some(title) = submission.title.filter(is_given) {
            reading.title = Some(fields::title(title)?);
        }
        if let Some(designer) = submission.designer {
            reading.designer = Some(fields::designer(designer)?).filter(is_given);
        }
        if let Some(description) = submission.description {
            reading.description = Some(fields::description(description)?);
        }
        if let Some(tags) = &submission.tags {
            reading.tags = fields::tags(tags)?;
        }
        reading.visibility = submission.visibility.unwrap_or(reading.visibility);
        if let Some(until) = submission.solution_hidden_until {
            reading.solution_hidden_until = until;
        }
        if let (Some(level), Some(text)) = (&reading.level, submission.solution.filter(is_given)) {
            reading.solution = Some(fields::solution(level, &text)?);
        }
        Ok(reading)
    }

    /// The credits that a download of `old` adds to its file count as left out.
    fn inherit(&mut self, old: &Map) {
        let (author, notes) = old.author_and_notes();
        self.title.get_or_insert_with(|| old.title.clone());
        if self.designer.as_ref().is_none_or(|name| name == author) {
            self.designer.clone_from(&old.designer);
        }
        if self
            .description
            .as_ref()
            .is_none_or(|text| text == notes.trim())
        {
            self.description = Some(old.description.clone());
        }
        self.tags.clone_from(&old.tags);
        self.visibility = old.visibility;
        self.solution_hidden_until
            .clone_from(&old.solution_hidden_until);
    }

    fn of_board(report: &Report, draft: Option<Draft>) -> Self {
        Self {
            levels: 1,
            format: Some(Format::Xop),
            draft,
            level: report.level().cloned(),
            errors: findings(report.errors()),
            warnings: findings(report.warnings()),
            ..Self::default()
        }
    }

    fn of_any_file(file: &[u8]) -> Self {
        let unreadable = |levels, code, message| Self {
            levels,
            errors: vec![Finding::new(code, message)],
            ..Self::default()
        };
        match sokoban_formats::open(file, Limits::default()) {
            Ok(Contents::One(one)) => Self::of_level(*one),
            Ok(Contents::Several(file)) => {
                let levels = file.entries.len();
                let message = format!("the file holds {levels} levels: import it as a collection");
                Self {
                    format: file.format(),
                    title: file.title,
                    designer: file.author,
                    ..unreadable(levels, "several_levels", message)
                }
            }
            Err(ReadError::BadLevel(bad)) => unreadable(1, bad.code.as_str(), bad.message),
            Err(error) => unreadable(0, "unreadable", error.to_string()),
        }
    }

    fn of_level(one: OneLevel) -> Self {
        let solution = (one.saved_moves() <= MAX_SAVED_MOVES).then(|| one.best_solution());
        Self {
            format: Some(one.format),
            title: one.title,
            designer: one.author,
            description: Some(one.notes).filter(|notes| !notes.is_empty()),
            solution: solution
                .flatten()
                .filter(|lurd| lurd.moves() <= MAX_SOLUTION_MOVES),
            ..Self::of_board(&one.report, Some(one.draft))
        }
    }

    /// The map to store, not yet rated. The file's own texts must keep the same limits as a request's.
    fn into_map(self) -> Result<(NewMap, Level), Problem> {
        let Some(level) = self.level else {
            return Err(Problem::invalid_map(self.errors));
        };
        let solution = self.solution.map(|lurd| Solved::new(&lurd, Prover::Author));
        let map = NewMap {
            puzzle: Puzzle::with_warnings(&level, self.warnings),
            title: fields::title(self.title.unwrap_or_default())?,
            designer: self.designer.map(fields::designer).transpose()?,
            description: fields::description(self.description.unwrap_or_default())?,
            tags: self.tags,
            visibility: self.visibility,
            solution_hidden_until: self.solution_hidden_until,
            solution,
        };
        Ok((map, level))
    }
}
