//! Times a complete review and five suggestions for each level of a file, on one thread, beside
//! the search for its fewest pushes.
//!
//! `cargo bench -p sokoban-review --bench review -- FILE [EVERY]`

use std::error::Error;
use std::time::{Duration, Instant};

use sokoban_review::{Limits, Wish, review, suggest};
use sokoban_solver::{Options, Strategy, solve};

const USAGE: &str = "usage: cargo bench -p sokoban-review --bench review -- FILE [EVERY]";

const TIME_LIMIT: Duration = Duration::from_secs(10);

fn main() -> Result<(), Box<dyn Error>> {
    // Cargo adds `--bench`.
    let mut arguments = std::env::args()
        .skip(1)
        .filter(|argument| argument != "--bench");
    let collection = sokoban_formats::read(&std::fs::read(arguments.next().ok_or(USAGE)?)?)?;
    let every = arguments.next().map_or(Ok(1), |every| every.parse());
    let every: usize = every.ok().filter(|&every| every > 0).ok_or(USAGE)?;

    let limits = || Limits::default().time_limit(TIME_LIMIT);
    let optimal = Options::default().strategy(Strategy::Optimal);
    let optimal = optimal.time_limit(TIME_LIMIT);
    let wish = Wish::new(5).covering_storages(true);
    let (mut solving, mut reviewing, mut suggesting) = (Vec::new(), Vec::new(), Vec::new());
    let (mut complete, mut with_five) = (0, 0);
    for entry in collection.entries.iter().step_by(every) {
        let level = entry.level()?;
        timed(&mut solving, || solve(&level, &optimal));
        let review = timed(&mut reviewing, || review(&level, &limits()));
        let suggestions = timed(&mut suggesting, || suggest(&level, &wish, &limits()));
        complete += usize::from(review.is_complete);
        with_five += usize::from(suggestions.len() == 5);
    }
    println!(
        "{} levels, {TIME_LIMIT:?} each: {complete} complete reviews, {with_five} with five suggestions",
        solving.len()
    );
    let solving = report("solve", solving);
    let reviewing = report("review", reviewing).div_duration_f64(solving);
    let suggesting = report("suggest", suggesting).div_duration_f64(solving);
    println!("review / solve: {reviewing:.0}, suggest / solve: {suggesting:.0}");
    Ok(())
}

fn timed<T>(times: &mut Vec<Duration>, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    times.push(start.elapsed());
    result
}

/// Prints a row and gives its median.
fn report(name: &str, mut times: Vec<Duration>) -> Duration {
    times.sort_unstable();
    let [median, ninetieth] = [5, 9].map(|tenths| times[times.len() * tenths / 10]);
    println!("{name:<8} median {median:>9.1?}  90th percentile {ninetieth:>9.1?}");
    median
}
