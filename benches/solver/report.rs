//! The figures.

use std::time::Duration;

use sokoban_engine::Lurd;

use crate::contestant::Run;
use crate::{Row, SetResult};

type Pick = fn(&Row) -> Option<&Run>;

pub(crate) const COLUMNS: [(&str, Pick); 4] = [
    ("ours", |row| Some(&row.ours)),
    ("Festival", |row| row.peer.as_ref()),
    ("ours, shortened", |row| row.shortened.as_ref()),
    ("ours, threaded", |row| row.threaded.as_ref()),
];

/// With start-up taken off, a time counts as at least this, for both solvers.
const LEAST_SECONDS: f64 = 0.001;

pub(crate) fn print(name: &str, rows: &[&Row], limit: Duration) {
    println!("\n{name}: {} levels", rows.len());
    for (who, pick) in COLUMNS {
        let runs: Vec<_> = rows
            .iter()
            .filter_map(|row| Some((row.number, pick(row)?)))
            .collect();
        if !runs.is_empty() {
            print_totals(who, &runs);
        }
    }
    let timed_out = rows
        .iter()
        .filter_map(|row| row.ours.usage.wall.checked_sub(limit));
    if let Some(latest) = timed_out.max() {
        println!(
            "  ours exited at most {} ms after its time limit",
            latest.as_millis()
        );
    }
    let both: Vec<_> = rows
        .iter()
        .filter_map(|&row| Some((row, row.peer.as_ref()?)))
        .filter(|(row, peer)| row.ours.solution.is_some() && peer.solution.is_some())
        .collect();
    if !both.is_empty() {
        print_comparison(&both);
    }
}

fn print_totals(who: &str, runs: &[(usize, &Run)]) {
    let solved = || {
        runs.iter()
            .map(|(_, run)| run)
            .filter(|run| run.solution.is_some())
    };
    println!(
        "  {who}: {} solved in {:.2} CPU s (slowest {:.2} s), {} called unsolvable, peak {:.0} MiB",
        solved().count(),
        solved().fold(0.0, |total, run| total + run.seconds()),
        solved().map(|run| run.seconds()).fold(0.0, f64::max),
        runs.iter().filter(|(_, run)| run.called_unsolvable).count(),
        runs.iter()
            .map(|(_, run)| run.megabytes())
            .fold(0.0, f64::max),
    );
    let missed = runs.iter().filter(|(_, run)| run.solution.is_none());
    let missed: Vec<_> = missed.map(|(number, _)| number.to_string()).collect();
    if !missed.is_empty() {
        println!("    not solved: {}", missed.join(" "));
    }
}

fn print_comparison(both: &[(&Row, &Run)]) {
    let speed_up = |start_up: f64| {
        let ratio = |(row, peer): &(&Row, &Run)| {
            (peer.seconds() - start_up).max(LEAST_SECONDS) / row.ours.seconds().max(LEAST_SECONDS)
        };
        (both.iter().map(|pair| ratio(pair).ln()).sum::<f64>() / both.len() as f64).exp()
    };
    // No level can take less than the start-up, so the quickest run is an upper bound on it.
    let start_up = both
        .iter()
        .map(|(_, peer)| peer.seconds())
        .fold(f64::MAX, f64::min);
    let ours = || both.iter().map(|(row, _)| &row.ours);
    let peers = || both.iter().map(|&(_, peer)| peer);
    println!("  on the {} that both solve:", both.len());
    println!(
        "    {:.1} times faster (geometric mean); {:.1} with Festival's quickest run, {start_up:.2} s, taken off",
        speed_up(0.0),
        speed_up(start_up),
    );
    println!(
        "    Festival's total time is {:.1} times ours; our peak memory is {:.3} of its peak",
        peers().map(Run::seconds).sum::<f64>() / ours().map(Run::seconds).sum::<f64>(),
        ours().map(Run::megabytes).fold(0.0, f64::max)
            / peers().map(Run::megabytes).fold(0.0, f64::max),
    );
    for (who, pick) in &COLUMNS[..3] {
        let solutions: Vec<_> = both
            .iter()
            .filter_map(|(row, _)| pick(row)?.solution.as_ref())
            .collect();
        if solutions.len() == both.len() {
            let total =
                |count: fn(&Lurd) -> usize| solutions.iter().copied().map(count).sum::<usize>();
            println!(
                "    {who}: {} pushes, {} moves",
                total(Lurd::pushes),
                total(Lurd::moves)
            );
        }
    }
}

/// Every run, as tab-separated values.
pub(crate) fn table(results: &[SetResult]) -> String {
    let mut table = "set\tlevel\tsolver\tcpu_s\twall_s\tpeak_mib\tpushes\tmoves\n".to_owned();
    for (set, row) in results
        .iter()
        .flat_map(|set| set.rows.iter().map(move |row| (set, row)))
    {
        for (who, run) in COLUMNS
            .iter()
            .filter_map(|(who, pick)| Some((who, pick(row)?)))
        {
            let length = run
                .solution
                .as_ref()
                .map(|lurd| format!("{}\t{}", lurd.pushes(), lurd.moves()));
            table += &format!(
                "{}\t{}\t{who}\t{:.4}\t{:.4}\t{:.1}\t{}\n",
                set.name,
                row.number,
                run.seconds(),
                run.usage.wall.as_secs_f64(),
                run.megabytes(),
                length.as_deref().unwrap_or("\t"),
            );
        }
    }
    table
}
