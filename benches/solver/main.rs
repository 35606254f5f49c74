//! Runs level sets through `sokoban solve` and, given `--peer`, through Festival: one process a
//! level, one after the other. Every solution is replayed.

mod contestant;
mod plot;
mod process;
mod report;
mod sets;

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Parser;

use contestant::{Contestant, Run};

#[derive(Parser)]
struct Args {
    /// Level files, or folders of them
    paths: Vec<PathBuf>,
    /// A Festival binary to compare with
    #[arg(long)]
    peer: Option<PathBuf>,
    /// The time for each level
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u64).range(1..))]
    seconds: u64,
    /// Passed on to `sokoban solve`
    #[arg(long, value_name = "MIB", default_value_t = 1024)]
    memory_limit: u64,
    /// Also run ours with `--shorten`, on the levels that it solves
    #[arg(long, value_name = "SECONDS")]
    shorten: Option<f64>,
    /// Also run ours on this many threads
    #[arg(long)]
    threads: Option<usize>,
    /// Turn or mirror each level, in the seven ways by turns
    #[arg(long)]
    turn: bool,
    /// Add a set of generated 100 by 100 maps with 200 boxes in the open
    #[arg(long)]
    open_maps: bool,
    /// Where to write `runs.tsv` and `solved.svg`
    #[arg(long, default_value = "target/solver-bench")]
    out: PathBuf,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

/// One level's runs.
struct Row {
    number: usize,
    ours: Run,
    peer: Option<Run>,
    shortened: Option<Run>,
    threaded: Option<Run>,
}

struct SetResult {
    name: String,
    rows: Vec<Row>,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let limit = Duration::from_secs(args.seconds);
    let ours = |flags: String| Contestant::Ours {
        flags: format!("--memory-limit {} {flags}", args.memory_limit),
    };
    let peer = args
        .peer
        .as_ref()
        .map(fs::canonicalize)
        .transpose()?
        .map(Contestant::Festival);
    let shortening = args
        .shorten
        .map(|seconds| ours(format!("--threads 1 --shorten {seconds}")));
    let threaded = args
        .threads
        .map(|threads| ours(format!("--threads {threads}")));
    let mut results = Vec::new();
    for set in sets::load(&args.paths, args.open_maps, args.turn)? {
        let mut rows = Vec::new();
        for (number, level) in &set.levels {
            let run = |who: Option<&Contestant>| who.map(|who| who.run(level, limit)).transpose();
            let plain = ours("--threads 1".to_owned()).run(level, limit)?;
            rows.push(Row {
                number: *number,
                peer: run(peer.as_ref())?,
                shortened: run(shortening.as_ref().filter(|_| plain.solution.is_some()))?,
                threaded: run(threaded.as_ref())?,
                ours: plain,
            });
        }
        report::print(&set.name, &rows.iter().collect::<Vec<_>>(), limit);
        results.push(SetResult {
            name: set.name,
            rows,
        });
    }
    anyhow::ensure!(
        !results.is_empty(),
        "name some level files, or pass --open-maps"
    );
    report::print(
        "all sets",
        &results.iter().flat_map(|set| &set.rows).collect::<Vec<_>>(),
        limit,
    );
    fs::create_dir_all(&args.out)?;
    fs::write(args.out.join("runs.tsv"), report::table(&results))?;
    plot::draw(&args.out.join("solved.svg"), &results, limit)
}
