//! A quick verdict on a map that is not stored.

use std::sync::Arc;

use sokoban_difficulty::{Limits, rate_within};
use sokoban_engine::{Level, Lurd};
use sokoban_solver::{Cancel, Limit, Outcome, shorten, solve};
use sokoban_wire::{Cell, Difficulty, Prover, Status, Validation, Verification};

use super::{key, options, search};
use crate::app::App;
use crate::problem::Problem;

const SOLVING_WORK: u64 = 500_000;
const SHORTENING_WORK: u64 = 20_000;

#[derive(Clone)]
pub(super) struct Assessment {
    verification: Verification,
    difficulty: Option<Difficulty>,
    blamed: Vec<Cell>,
}

/// Fills in `verification`, `difficulty` and `blamed`. `valid` is the level, if there is one, and
/// its author's solution.
pub(crate) async fn add_verdict(
    app: &App,
    validation: &mut Validation,
    valid: Option<(Level, Option<Lurd>)>,
    client_left: impl Future<Output = ()>,
) -> Result<(), Problem> {
    validation.verification = Some(None);
    validation.difficulty = Some(None);
    validation.blamed = Some(Vec::new());
    let Some((level, given)) = valid else {
        return Ok(());
    };
    let grid = level.draft().to_grid();
    let key = key((
        grid.text,
        grid.covered_storages,
        given.as_ref().map(Lurd::to_string),
    ));
    let cache = &app.help.verdicts;
    let found = match cache.get(&key) {
        Some(known) => known,
        None => match search(app, client_left, move |cancel| {
            assess(&level, given, cancel)
        })
        .await?
        {
            Some(found) => {
                let reason = found.verification.reason.as_ref().map_or(0, String::len);
                let heap = size_of_val(&found.blamed[..]) + reason;
                cache.keep(key, found, heap)
            }
            None => Arc::new(unknown(Limit::Time)),
        },
    };
    let found = Arc::unwrap_or_clone(found);
    validation.verification = Some(Some(found.verification));
    validation.difficulty = Some(found.difficulty);
    validation.blamed = Some(found.blamed);
    Ok(())
}

fn assess(level: &Level, given: Option<Lurd>, cancel: &Cancel) -> Assessment {
    let (mut best, mut optimal, prover) = match given {
        Some(given) => (given, false, Prover::Author),
        None => match solve(level, &options(SOLVING_WORK, cancel)) {
            Outcome::Solvable(first) => (first.lurd().clone(), first.is_optimal(), Prover::Solver),
            Outcome::Unknown(limit) => return unknown(limit),
            Outcome::Unsolvable(proof) => {
                let reason = Some(proof.to_string());
                let mut found = bare(Status::Unsolvable, Some(Prover::Solver), reason);
                found.blamed = proof.boxes().iter().map(|&at| at.into()).collect();
                return found;
            }
        },
    };
    if let Ok(shorter) = shorten(level, &best, &options(SHORTENING_WORK, cancel)) {
        optimal |= shorter.is_optimal();
        best = shorter.lurd().clone();
    }
    let rated = match rate_within(level, &Limits::default().cancel_on(cancel)) {
        Ok(rated) => rated,
        Err(limit) => return unknown(limit),
    };
    let mut found = bare(Status::Solvable, Some(prover), None);
    found.verification.pushes = Some(best.pushes());
    found.verification.moves = Some(best.moves());
    found.verification.optimal = Some(optimal);
    found.difficulty = Some(Difficulty {
        score: rated.score,
        label: rated.label.as_str().to_owned(),
        estimate: rated.is_estimate,
        reasons: rated.reasons().map(|reason| reason.to_string()).collect(),
    });
    found
}

fn unknown(limit: Limit) -> Assessment {
    bare(Status::Unknown, None, Some(limit.to_string()))
}

/// A verdict with no solution and no box to blame.
fn bare(status: Status, prover: Option<Prover>, reason: Option<String>) -> Assessment {
    Assessment {
        verification: Verification {
            status,
            pushes: None,
            moves: None,
            optimal: None,
            proved_by: prover.map(|prover| prover.as_str().to_owned()),
            reason,
        },
        difficulty: None,
        blamed: Vec::new(),
    }
}
