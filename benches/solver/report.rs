//! The figures.

use std::time::Duration;

use crate::Row;
use crate::contestant::{Answer, Run};

type Pick = fn(&Row) -> Option<Run>;

pub(crate) const COLUMNS: [(&str, Pick); 5] = [
    ("ours", |row| Some(row.ours)),
    ("Festival", |row| row.peer),
    ("ours, before", |row| row.before),
    ("ours, shortened", |row| row.shortened),
    ("ours, threaded", |row| row.threaded),
];

/// The times, in seconds, for which solvers' results are usually published.
const MILESTONES: [f64; 4] = [1.0, 10.0, 60.0, 600.0];

/// With start-up taken off, a time counts as at least this, for both solvers.
const LEAST_SECONDS: f64 = 0.001;

pub(crate) fn print_set(rows: &[Row], limit: Duration) {
    print(rows[0].set, &rows.iter().collect::<Vec<_>>(), limit);
    for (who, pick) in COLUMNS {
        let is_missed = |row: &&Row| pick(row).is_some_and(|run| run.answer == Answer::Unknown);
        let missed = rows.iter().filter(is_missed);
        let missed: Vec<_> = missed.map(|row| row.number.to_string()).collect();
        if !missed.is_empty() {
            println!("  undecided by {who}: {}", missed.join(" "));
        }
    }
}

/// Settings are chosen on odd-numbered levels, so the even ones are reported apart.
pub(crate) fn print_all(rows: &[Row], limit: Duration) {
    for (name, remainders) in [
        ("odd levels", 1..2),
        ("even levels", 0..1),
        ("all levels", 0..2),
    ] {
        let is_meant = |row: &&Row| remainders.contains(&(row.number % 2));
        print(
            name,
            &rows.iter().filter(is_meant).collect::<Vec<_>>(),
            limit,
        );
    }
}

fn print(name: &str, rows: &[&Row], limit: Duration) {
    println!("\n{name}: {} levels", rows.len());
    for (who, pick) in COLUMNS {
        let runs: Vec<_> = rows.iter().copied().filter_map(pick).collect();
        if !runs.is_empty() {
            print_totals(who, &runs, limit);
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
        .filter(|(row, peer)| row.ours.is_solved() && peer.is_solved())
        .collect();
    if !both.is_empty() {
        print_comparison(&both);
    }
}

fn print_totals(who: &str, runs: &[Run], limit: Duration) {
    let times = || runs.iter().filter(|run| run.is_solved()).map(Run::seconds);
    let count = |answer| runs.iter().filter(|run| run.answer == answer).count();
    println!(
        "  {who}: {} solved in {:.2} CPU s (slowest {:.2} s), {} called unsolvable, {} undecided, peak {:.0} MiB",
        times().count(),
        times().fold(0.0, |total, time| total + time),
        times().fold(0.0, f64::max),
        count(Answer::Unsolvable),
        count(Answer::Unknown),
        runs.iter().map(Run::megabytes).fold(0.0, f64::max),
    );
    for seconds in MILESTONES
        .into_iter()
        .filter(|&it| it < limit.as_secs_f64())
    {
        let solved = times().filter(|&time| time <= seconds).count();
        println!("    {solved} within {seconds} s");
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
    for (who, pick) in COLUMNS {
        let lengths = both.iter().map(|(row, _)| pick(row)?.length());
        if let Some(lengths) = lengths.collect::<Option<Vec<_>>>() {
            let pushes: usize = lengths.iter().map(|length| length.0).sum();
            let moves: usize = lengths.iter().map(|length| length.1).sum();
            println!("    {who}: {pushes} pushes, {moves} moves");
        }
    }
}
