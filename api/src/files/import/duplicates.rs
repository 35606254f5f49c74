//! Levels whose puzzle is stored already. The stored map takes such a level's place, and may gain
//! its solution.

use sokoban_engine::{Level, Point};
use sokoban_wire::{Imported, Map, Prover, Skipped};

use super::levels::Original;
use crate::app::App;
use crate::fields::MAX_SOLUTION_MOVES;
use crate::files::allowance::Allowance;
use crate::problem::Problem;
use crate::store::{Offer, Solved, User};

pub(super) struct Duplicate {
    pub(super) map_id: i64,
    original: Original,
    /// Its reason gains how the stored map differs, and the fate of the file's solution.
    pub(super) skipped: Skipped,
    /// How the stored map differs from the level, if it does.
    pub(super) difference: Option<String>,
}

impl Duplicate {
    pub(super) fn new(level: Imported, original: Original, map_id: i64) -> Self {
        let skipped = Skipped {
            level: level.level,
            title: level.title,
            code: "duplicate_map".to_owned(),
            reason: format!("this puzzle is already stored, as map {map_id}"),
            existing_id: Some(map_id as u64),
        };
        Self {
            map_id,
            original,
            skipped,
            difference: None,
        }
    }
}

/// Compares each level with its stored map, and offers that map the level's solutions.
pub(super) async fn compare(
    app: &App,
    user: &User,
    allowance: &mut Allowance,
    duplicates: &mut [Duplicate],
) -> Result<(), Problem> {
    let (mut offers, mut reasons) = (Vec::new(), Vec::new());
    for duplicate in duplicates {
        let Some(map) = app.store.map(duplicate.map_id).await? else {
            continue;
        };
        let Duplicate {
            original, skipped, ..
        } = duplicate;
        duplicate.difference = difference(original, &map);
        if let Some(difference) = &duplicate.difference {
            skipped.reason += &format!(", {difference}");
        }
        let solutions = std::mem::take(&mut original.solutions);
        if solutions.is_empty() {
            continue;
        }
        // The stored map may be padded to many times the level's size.
        allowance.spend(solutions.len() * map.width * map.height);
        let mut fitted = Vec::new();
        if !allowance.is_spent() {
            let (map, level) = (map.clone(), original.level.clone());
            let fit_all = move |stored: Level| {
                let fitted = solutions.iter().filter_map(|lurd| stored.fit(lurd, &level));
                fitted
                    .filter(|lurd| lurd.moves() <= MAX_SOLUTION_MOVES)
                    .collect()
            };
            fitted = app.cpu.run(move || map.level().map(fit_all)).await??;
        }
        let found_by = match user.owns(&map) {
            true => Prover::Author,
            false => Prover::Player,
        };
        let Some(solved) = Solved::best_of(&fitted, found_by) else {
            skipped.reason += "; the file's solution was not used: submit it to that map";
            continue;
        };
        offers.push(Offer::new(&map, solved));
        reasons.push(&mut skipped.reason);
    }
    if offers.is_empty() {
        return Ok(());
    }
    let kept = app.store.offer_solutions(offers, user.uploader()).await?;
    for (reason, is_best) in reasons.into_iter().zip(kept) {
        *reason += if is_best {
            "; the file's solution is now its best"
        } else {
            "; the file's solution is no shorter than its best"
        };
    }
    Ok(())
}

fn difference(original: &Original, stored: &Map) -> Option<String> {
    let mut ways = Vec::new();
    if !is_drawn_alike(&original.level, stored) {
        ways.push(
            "is drawn otherwise (turned, mirrored, padded or with the player elsewhere)".to_owned(),
        );
    }
    if let Some(designer) = &original.designer
        && stored.designer.as_ref() != Some(designer)
    {
        ways.push(match &stored.designer {
            Some(other) => format!("credits {other}, not {designer}"),
            None => format!("does not credit {designer}"),
        });
    }
    (!ways.is_empty()).then(|| format!("which {}", ways.join(" and ")))
}

/// Spaces at the ends of rows do not count.
pub(super) fn is_drawn_alike(level: &Level, stored: &Map) -> bool {
    let grid = level.draft().to_grid();
    let covered = stored
        .covered_storages
        .iter()
        .map(|&cell| Point::from(cell));
    grid.text
        .lines()
        .map(str::trim_end)
        .eq(stored.grid.lines().map(str::trim_end))
        && grid.covered_storages.into_iter().eq(covered)
}
