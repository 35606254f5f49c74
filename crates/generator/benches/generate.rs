//! Times the making of 10x10 maps, beside the time that the solver takes on them.
//!
//! `cargo bench -p sokoban-generator --bench generate -- [DIFFICULTY] [COUNT]`

use std::collections::HashSet;
use std::error::Error;
use std::time::{Duration, Instant};

use sokoban_difficulty::Label;
use sokoban_generator::{Request, generate};
use sokoban_solver::{Options, solve};

const USAGE: &str =
    "usage: cargo bench -p sokoban-generator --bench generate -- [DIFFICULTY] [COUNT]";

fn main() -> Result<(), Box<dyn Error>> {
    // Cargo adds `--bench`.
    let mut arguments = std::env::args()
        .skip(1)
        .filter(|argument| argument != "--bench");
    let name = arguments.next().unwrap_or_else(|| "medium".into());
    let label = Label::ALL
        .into_iter()
        .find(|label| label.as_str() == name)
        .ok_or(USAGE)?;
    let count: u64 = arguments
        .next()
        .map_or(Ok(200), |count| count.parse())
        .or(Err(USAGE))?;

    let (mut making, mut solving, mut puzzles) = (Vec::new(), Vec::new(), HashSet::new());
    for seed in 0..count {
        let start = Instant::now();
        let made = generate(&Request::new(seed).difficulty(label));
        making.push(start.elapsed());
        let Ok(map) = made else { continue };
        let start = Instant::now();
        let outcome = solve(&map.level, &Options::default());
        solving.push(start.elapsed());
        outcome
            .solution()
            .ok_or(format!("the map of seed {seed} was not solved"))?;
        puzzles.insert(map.level.puzzle_key());
    }
    println!(
        "{count} {label} maps asked for: {} made and solved, {} different",
        solving.len(),
        puzzles.len()
    );
    let ratio = report("make", making)?.div_duration_f64(report("solve", solving)?);
    println!("make / solve: {ratio:.0}");
    Ok(())
}

/// Prints a row and gives its median.
fn report(name: &str, mut times: Vec<Duration>) -> Result<Duration, &'static str> {
    times.sort_unstable();
    let worst = *times.last().ok_or("no map was made")?;
    let median = times[times.len() / 2];
    println!("{name:<6} median {median:>9.1?}  worst {worst:>9.1?}");
    Ok(median)
}
