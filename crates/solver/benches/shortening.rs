//! Solves and shortens each level on one thread, and compares the lengths with a table of others'.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use sokoban_engine::Level;
use sokoban_solver::{Measure, Options, shorten, solve};

/// The time for a first solution, where `--seconds` is for shortening alone.
const SOLVING_TIME: Duration = Duration::from_secs(10);

#[derive(Parser)]
struct Args {
    /// Tab-separated lengths to compare with. Its columns are `set`, `level`, `pushes` and `moves`,
    /// or else `set`, `level`, `fewest_moves` and `board`
    table: PathBuf,
    /// The levels, if the table has no boards. The file's stem is the set's name
    levels: Option<PathBuf>,
    /// Minimise moves instead of pushes
    #[arg(long)]
    moves: bool,
    /// The time for solving and shortening each level
    #[arg(long, default_value_t = 10.0)]
    seconds: f64,
    /// Count `--seconds` from the first solution
    #[arg(long)]
    after_solving: bool,
    /// Run every Nth level, from the Nth
    #[arg(long, value_name = "N", default_value = "1")]
    every: std::num::NonZeroUsize,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

struct Case {
    name: String,
    level: Level,
    /// The table's count, by the chosen measure.
    reference: usize,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let measure = if args.moves {
        Measure::Moves
    } else {
        Measure::Pushes
    };
    let time = Duration::try_from_secs_f64(args.seconds)?;
    let (mut ours, mut theirs, mut proved) = (0, 0, 0);
    let (mut shorter, mut equal, mut longer, mut unsolved) = (0, 0, Vec::new(), Vec::new());
    let mut overrun = Duration::ZERO;
    let every = args.every.get();
    for case in cases(&args)?.into_iter().skip(every - 1).step_by(every) {
        let within = |time| Options::default().by(measure).time_limit(time);
        let start = Instant::now();
        let first = solve(
            &case.level,
            &within(if args.after_solving {
                SOLVING_TIME
            } else {
                time
            }),
        );
        let Some(first) = first.solution() else {
            unsolved.push(case.name);
            continue;
        };
        let start = if args.after_solving {
            Instant::now()
        } else {
            start
        };
        let short = shorten(
            &case.level,
            first.lurd(),
            &within(time.saturating_sub(start.elapsed())),
        )?;
        overrun = overrun.max(start.elapsed().saturating_sub(time));
        let (length, _) = measure.length(&case.level.verify(short.lurd())?);
        ensure!(
            !short.is_optimal() || length <= case.reference,
            "{} is called optimal, but the table has a shorter solution",
            case.name
        );
        (ours, theirs) = (ours + length, theirs + case.reference);
        proved += usize::from(short.is_optimal());
        shorter += usize::from(length < case.reference);
        equal += usize::from(length == case.reference);
        if length > case.reference {
            longer.push(format!("{} (+{})", case.name, length - case.reference));
        }
    }
    println!(
        "{measure:?}: {ours} against {theirs}, {:.4} times as many",
        ours as f64 / theirs as f64
    );
    println!(
        "{shorter} shorter, {equal} equal, {} longer; {proved} proved fewest",
        longer.len()
    );
    println!("longer: {}", longer.join(", "));
    println!("not solved: {}", unsolved.join(", "));
    println!(
        "latest end after the time limit: {} ms",
        overrun.as_millis()
    );
    Ok(())
}

fn cases(args: &Args) -> Result<Vec<Case>> {
    let read = |path: &Path| fs::read(path).with_context(|| path.display().to_string());
    let table = String::from_utf8(read(&args.table)?)?;
    let mut rows = table
        .lines()
        .map(|line| line.split('\t').collect::<Vec<_>>());
    let heading = rows.next().context("the table is empty")?;
    let set = args.levels.as_deref().and_then(Path::file_stem);
    let collection = match &args.levels {
        Some(path) => Some(sokoban_formats::read(&read(path)?)?),
        None => None,
    };
    let mut cases = Vec::new();
    for row in rows {
        let cell = |name: &str| {
            let column = heading.iter().position(|&heading| heading == name);
            let cell = column.and_then(|column| row.get(column).copied());
            cell.with_context(|| format!("the table has no `{name}`"))
        };
        let level = match &collection {
            Some(_) if set != Some(cell("set")?.as_ref()) => continue,
            Some(collection) => collection.entry(cell("level")?.parse()?)?.level()?,
            None => sokoban_formats::read(cell("board")?.as_bytes())?
                .entry(1)?
                .level()?,
        };
        let reference = match args.moves {
            true => cell("moves").or(cell("fewest_moves"))?,
            false => cell("pushes")?,
        };
        cases.push(Case {
            name: format!("{} {}", cell("set")?, cell("level")?),
            level,
            reference: reference.parse()?,
        });
    }
    ensure!(!cases.is_empty(), "the table has no row for these levels");
    Ok(cases)
}
