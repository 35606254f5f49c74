//! Runs level sets through `sokoban solve` and, if asked, through Festival or another build of ours:
//! one process a level. Every solution is replayed.

mod contestant;
mod journal;
mod plot;
mod process;
mod report;
mod sets;

use std::fs;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Parser;
use sokoban_engine::Level;

use contestant::{Contestant, Run};
use journal::Journal;

#[derive(Parser)]
struct Args {
    #[command(flatten)]
    levels: sets::Choice,
    /// A Festival binary to compare with
    #[arg(long)]
    peer: Option<PathBuf>,
    /// Another build of `sokoban` to compare with
    #[arg(long, value_name = "PROGRAM")]
    before: Option<PathBuf>,
    /// The time for each level
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u64).range(1..))]
    seconds: u64,
    /// Passed on to `sokoban solve`
    #[arg(long, value_name = "MIB", default_value_t = 1024)]
    memory_limit: u64,
    /// Also run ours with `--shorten`, on the levels that it solves
    #[arg(long, value_name = "SECONDS")]
    shorten: Option<f64>,
    /// Also run ours on this many threads, which divide the time between them
    #[arg(long)]
    threads: Option<std::num::NonZeroU32>,
    /// How many levels to run at once
    #[arg(long, default_value = "1")]
    jobs: NonZeroUsize,
    /// Keep the runs that `runs.tsv` already has
    #[arg(long)]
    resume: bool,
    /// Where to write `runs.tsv` and `solved.svg`
    #[arg(long, default_value = "target/solver-bench")]
    out: PathBuf,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

/// One level's runs.
struct Row<'a> {
    set: &'a str,
    number: usize,
    ours: Run,
    peer: Option<Run>,
    before: Option<Run>,
    shortened: Option<Run>,
    threaded: Option<Run>,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let sets = args.levels.load()?;
    fs::create_dir_all(&args.out)?;
    let settings = format!(
        "{} s, {} MiB, shorten {:?}, threads {:?}, turn {}",
        args.seconds, args.memory_limit, args.shorten, args.threads, args.levels.turn
    );
    let journal = Journal::open(&args.out.join("runs.tsv"), &settings, args.resume)?;
    let levels = sets.iter().flat_map(|set| {
        let numbered = set.levels.iter();
        numbered.map(|(number, level)| (set.name.as_str(), *number, level))
    });
    let waiting = Mutex::new(levels);
    let next = || waiting.lock().ok()?.next();
    let work = || -> Result<Vec<Row>> {
        let row = |(set, number, level)| run_level(&args, &journal, (set, number), level);
        std::iter::from_fn(next).map(row).collect()
    };
    let mut rows = Vec::new();
    thread::scope(|scope| {
        let jobs: Vec<_> = (0..args.jobs.get()).map(|_| scope.spawn(work)).collect();
        for job in jobs {
            rows.extend(job.join().expect("a job does not panic")?);
        }
        anyhow::Ok(())
    })?;
    ensure!(
        !rows.is_empty(),
        "name some level files, or pass --open-maps"
    );
    rows.sort_by_key(|row| (row.set, row.number));
    let limit = Duration::from_secs(args.seconds);
    for set in rows.chunk_by(|a, b| a.set == b.set) {
        report::print_set(set, limit);
    }
    report::print_all(&rows, limit);
    plot::draw(&args.out.join("solved.svg"), &rows, limit)
}

fn run_level<'a>(
    args: &Args,
    journal: &Journal,
    (set, number): (&'a str, usize),
    level: &Level,
) -> Result<Row<'a>> {
    let limit = Duration::from_secs(args.seconds);
    let run = |who, contestant: Contestant, limit| {
        journal.run((set, number), who, || contestant.run(level, limit))
    };
    let built = |program: PathBuf, flags: &str| Contestant::Ours {
        program,
        flags: format!("--memory-limit {} {flags}", args.memory_limit),
    };
    let ours = |flags: &str| built(env!("CARGO_BIN_EXE_sokoban").into(), flags);
    let plain = run("ours", ours("--threads 1"), limit)?;
    let peer = |path| {
        run(
            "Festival",
            Contestant::Festival(fs::canonicalize(path)?),
            limit,
        )
    };
    let before = |path| {
        run(
            "before",
            built(fs::canonicalize(path)?, "--threads 1"),
            limit,
        )
    };
    let shortened = |seconds| {
        let flags = format!("--threads 1 --shorten {seconds}");
        run("shortened", ours(&flags), limit)
    };
    let threaded = |threads: std::num::NonZeroU32| {
        let flags = format!("--threads {threads}");
        run("threaded", ours(&flags), limit / threads.get())
    };
    let shorten = args.shorten.filter(|_| plain.is_solved());
    Ok(Row {
        set,
        number,
        ours: plain,
        peer: args.peer.as_ref().map(peer).transpose()?,
        before: args.before.as_ref().map(before).transpose()?,
        shortened: shorten.map(shortened).transpose()?,
        threaded: args.threads.map(threaded).transpose()?,
    })
}
