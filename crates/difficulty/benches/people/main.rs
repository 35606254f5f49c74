//! Fits the score to people's results and checks it. Fails if the fit is not the one in use.
//!
//! `cargo bench -p sokoban-difficulty --bench people -- PLAYS.TSV [COLLECTION...]`
//!
//! Each collection is rated and timed, and compared with the first.

mod plays;
mod statistics;

use std::array::from_fn;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use rustix::time::{ClockId, clock_gettime};
use sokoban_difficulty::model::{ESTIMATE_WEIGHTS, EXACT_WEIGHTS, Measures, score, weighed};
use sokoban_difficulty::{Label, rate};

use plays::Played;
use statistics::{chance_above, least_squares, mean, quantile, spearman};

/// The terms overlap and the data is noisy, so a plain fit would lean on one term by chance.
const RIDGE: f64 = 0.25;

fn main() -> anyhow::Result<()> {
    // Cargo adds `--bench`.
    let arguments = std::env::args_os().skip(1).filter(|word| word != "--bench");
    let files: Vec<PathBuf> = arguments.map(PathBuf::from).collect();
    let (plays, collections) = files.split_first().context(
        "usage: cargo bench -p sokoban-difficulty --bench people -- PLAYS.TSV [COLLECTION...]",
    )?;
    let levels = plays::read(plays)?;
    let sets: Vec<&[Played]> = levels.chunk_by(|a, b| a.set == b.set).collect();
    ensure!(sets.len() > 1, "leaving a set out takes two sets or more");
    let fitted = Weights::fitted(&sets);
    println!("Weights of trips, luck and traps: {:.2?}", fitted.exact);
    println!(
        "Of an estimate's trips and detours: {:.2?}",
        fitted.estimate
    );
    report_correlations(&sets);
    report_labels(&levels);
    report_collections(collections)?;
    // Tuning the solver can tip the rounding of an estimate's weights.
    let mut drift = fitted.estimate.into_iter().zip(IN_USE.estimate);
    ensure!(
        fitted.exact == IN_USE.exact && drift.all(|(a, b)| (a - b).abs() < 0.015),
        "src/model.rs has other weights: copy these there, and raise VERSION"
    );
    Ok(())
}

struct Weights {
    exact: [f64; 3],
    estimate: [f64; 2],
}

const IN_USE: Weights = Weights {
    exact: EXACT_WEIGHTS,
    estimate: ESTIMATE_WEIGHTS,
};

impl Weights {
    fn fitted(sets: &[&[Played]]) -> Self {
        let rounded = |weight: f64| (weight * 100.0).round() / 100.0;
        let (mut centred, mut estimated) = (Vec::new(), Vec::new());
        for set in sets {
            // Stronger players choose harder sets, so each level is compared with its own set.
            let rows = set
                .iter()
                .filter_map(|level| Some((exact_terms(level)?, level.log_odds)));
            let rows: Vec<_> = rows.collect();
            let middle: [f64; 3] = from_fn(|term| mean(rows.iter().map(|row| row.0[term])));
            let usual = mean(rows.iter().map(|row| row.1));
            for (terms, log_odds) in rows {
                centred.push((from_fn(|term| terms[term] - middle[term]), log_odds - usual));
            }
        }
        let exact = least_squares(&centred, RIDGE).map(rounded);
        for level in sets.iter().copied().flatten() {
            let effort = exact_terms(level).map(|terms| weighed(&terms, &exact));
            estimated.extend(effort.map(|effort| (level.estimate.terms(), effort)));
        }
        let estimate = least_squares(&estimated, 0.0).map(rounded);
        Self { exact, estimate }
    }

    fn score(&self, level: &Played) -> f64 {
        let exact = exact_terms(level).map(|terms| score(weighed(&terms, &self.exact)));
        exact.unwrap_or_else(|| self.estimate(level))
    }

    fn estimate(&self, level: &Played) -> f64 {
        score(weighed(&level.estimate.terms(), &self.estimate))
    }
}

fn exact_terms(level: &Played) -> Option<[f64; 3]> {
    match level.measures {
        Measures::Exact(exact) => Some(exact.terms()),
        Measures::Estimate(_) => None,
    }
}

fn report_correlations(sets: &[&[Played]]) {
    println!("\nSpearman's correlation with the share of plays that fail");
    println!(
        "set                     levels  estimated  score  left out  all estimated  fewest moves"
    );
    let report = |name: &str, rows: &[(&Played, [f64; 4])]| {
        let failed: Vec<f64> = rows.iter().map(|row| row.0.failed).collect();
        let [score, left_out, estimate, moves] = from_fn(|column| {
            let values: Vec<f64> = rows.iter().map(|row| row.1[column]).collect();
            spearman(&values, &failed)
        });
        let estimated = rows.iter().filter(|row| exact_terms(row.0).is_none());
        let (levels, estimated) = (rows.len(), estimated.count());
        println!(
            "{name:<23} {levels:>6} {estimated:>10} {score:>6.2} {left_out:>9.2} {estimate:>14.2} {moves:>13.2}"
        );
    };
    let mut pooled = Vec::new();
    for (place, set) in sets.iter().enumerate() {
        let without = Weights::fitted(&[&sets[..place], &sets[place + 1..]].concat());
        let start = pooled.len();
        for level in *set {
            let (score, left_out) = (IN_USE.score(level), without.score(level));
            pooled.push((
                level,
                [score, left_out, without.estimate(level), level.fewest_moves],
            ));
        }
        report(&set[0].set, &pooled[start..]);
    }
    report("pooled", &pooled);
}

fn report_labels(levels: &[Played]) {
    println!("\nPlays that fail, in per cent");
    println!("label    levels  median  middle 80% of levels");
    for label in Label::ALL {
        let labelled = levels
            .iter()
            .filter(|level| label.scores().contains(&IN_USE.score(level)));
        let failed: Vec<f64> = labelled.map(|level| 100.0 * level.failed).collect();
        let [low, median, high] = [0.1, 0.5, 0.9].map(|share| quantile(&failed, share));
        let (label, levels) = (label.as_str(), failed.len());
        println!("{label:<8} {levels:>6} {median:>7.0}  {low:.0} to {high:.0}");
    }
}

fn report_collections(files: &[PathBuf]) -> anyhow::Result<()> {
    let mut first = None;
    for file in files {
        let Rated {
            scores,
            estimated,
            milliseconds,
        } = rate_collection(file)?;
        if first.is_none() {
            println!(
                "\ncollection              levels  estimated  median score  above the first  median CPU ms  worst"
            );
        }
        println!(
            "{:<23} {:>6} {estimated:>10} {:>13.1} {:>16.2} {:>14.1} {:>6.0}",
            file.file_name().unwrap_or_default().to_string_lossy(),
            scores.len(),
            quantile(&scores, 0.5),
            chance_above(&scores, first.get_or_insert_with(|| scores.clone())),
            quantile(&milliseconds, 0.5),
            quantile(&milliseconds, 1.0),
        );
    }
    Ok(())
}

#[derive(Default)]
struct Rated {
    scores: Vec<f64>,
    estimated: usize,
    milliseconds: Vec<f64>,
}

fn rate_collection(path: &Path) -> anyhow::Result<Rated> {
    let cpu_time = || Duration::try_from(clock_gettime(ClockId::ThreadCPUTime));
    let file = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let mut rated = Rated::default();
    for entry in sokoban_formats::read(&file)?.entries {
        let (level, start) = (entry.level()?, cpu_time()?);
        let difficulty = rate(&level);
        rated
            .milliseconds
            .push((cpu_time()? - start).as_secs_f64() * 1000.0);
        rated.scores.push(difficulty.score);
        rated.estimated += usize::from(difficulty.is_estimate);
    }
    Ok(rated)
}
