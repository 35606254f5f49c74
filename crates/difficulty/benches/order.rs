//! Checks the score against the order of David W. Skinner's sets, beside plain push count.
//!
//! `cargo bench -p sokoban-difficulty --bench order -- FOLDER`
//!
//! The folder holds `microban01.xsb`, `microban02.xsb` and `sasquatch01.xsb`.

use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Context;
use sokoban_difficulty::{Difficulty, Label, rate};
use sokoban_solver::{Options, Strategy, solve};

const SETS: [(&str, &str); 3] = [
    ("Microban (fitted)", "microban01.xsb"),
    ("Microban II", "microban02.xsb"),
    ("Sasquatch", "sasquatch01.xsb"),
];

/// The baseline is the fewest pushes where that is cheap to find, else the first solution's.
const SEARCHES: [(Strategy, u64); 2] = [(Strategy::Optimal, 50_000), (Strategy::Auto, 1_000_000)];

struct Rated {
    number: usize,
    difficulty: Difficulty,
    pushes: usize,
    took: Duration,
}

fn main() -> anyhow::Result<ExitCode> {
    // Cargo adds `--bench`.
    let Some(folder) = std::env::args_os()
        .skip(1)
        .find(|argument| argument != "--bench")
    else {
        eprintln!("usage: cargo bench -p sokoban-difficulty --bench order -- FOLDER");
        return Ok(ExitCode::from(84));
    };
    println!("Spearman's correlation with the place in the set, over the levels solved");
    println!(
        "set                 solved  estimated  score  pushes  median ms  worst ms  trivial..expert"
    );
    let mut sets = Vec::new();
    for (name, file) in SETS {
        let (levels, total) = rate_set(&Path::new(&folder).join(file))?;
        report(name, &levels, total);
        sets.push(levels);
    }
    println!("Chance that a Sasquatch level ranks above a level of");
    for (microban, (name, _)) in sets.iter().zip(SETS).take(2) {
        let chance = |of| chance_above(&column(&sets[2], of), &column(microban, of));
        println!(
            "{name:<18} by score {:.2}, by pushes {:.2}",
            chance(score),
            chance(pushes)
        );
    }
    Ok(ExitCode::SUCCESS)
}

fn rate_set(path: &Path) -> anyhow::Result<(Vec<Rated>, usize)> {
    let file = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let entries = sokoban_formats::read(&file)?.entries;
    let mut rated = Vec::new();
    for (number, entry) in entries.iter().enumerate() {
        let level = entry.level()?;
        let solution = SEARCHES.into_iter().find_map(|(strategy, work)| {
            let options = Options::default().strategy(strategy).work_limit(work);
            solve(&level, &options).solution().cloned()
        });
        if let Some(solution) = solution {
            let start = Instant::now();
            let difficulty = rate(&level);
            let (pushes, took) = (solution.lurd().pushes(), start.elapsed());
            rated.push(Rated {
                number,
                difficulty,
                pushes,
                took,
            });
        }
    }
    anyhow::ensure!(
        !rated.is_empty(),
        "no level of {} was solved",
        path.display()
    );
    Ok((rated, entries.len()))
}

fn report(name: &str, levels: &[Rated], total: usize) {
    let places = column(levels, |level| level.number as f64);
    let mut times = column(levels, |level| level.took.as_secs_f64() * 1000.0);
    times.sort_by(f64::total_cmp);
    let count = |is: &dyn Fn(Difficulty) -> bool| {
        levels.iter().filter(|level| is(level.difficulty)).count()
    };
    println!(
        "{name:<18} {:>3}/{total:<3} {:>10} {:>6.2} {:>7.2} {:>10.1} {:>9.0}  {:?}",
        levels.len(),
        count(&|difficulty| difficulty.is_estimate),
        spearman(&places, &column(levels, score)),
        spearman(&places, &column(levels, pushes)),
        times[times.len() / 2],
        times[times.len() - 1],
        Label::ALL.map(|label| count(&|difficulty| difficulty.label == label)),
    );
}

fn score(level: &Rated) -> f64 {
    level.difficulty.score
}

fn pushes(level: &Rated) -> f64 {
    level.pushes as f64
}

fn column(levels: &[Rated], of: fn(&Rated) -> f64) -> Vec<f64> {
    levels.iter().map(of).collect()
}

/// The share of `others` below `value`, with ties counting half.
fn share_below(value: f64, others: &[f64]) -> f64 {
    let points = others
        .iter()
        .map(|other| f64::from(value.total_cmp(other) as i8 + 1) / 2.0);
    points.sum::<f64>() / others.len() as f64
}

fn chance_above(high: &[f64], low: &[f64]) -> f64 {
    high.iter()
        .map(|&value| share_below(value, low))
        .sum::<f64>()
        / high.len() as f64
}

fn spearman(a: &[f64], b: &[f64]) -> f64 {
    // These are ranks, scaled and centred on zero.
    let ranks = |all: &[f64]| -> Vec<f64> {
        all.iter()
            .map(|&value| share_below(value, all) - 0.5)
            .collect()
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let (a, b) = (ranks(a), ranks(b));
    dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
}
