//! Fills databases with maps, and drives the real service over loopback with wrk. Each figure is
//! a ratio to a yardstick measured in the same run. It needs Linux, `wrk` and `nginx`.

mod browsing;
mod fill;
mod maps;
mod nginx;
mod reading;
mod service;
mod soak;
mod uploading;
mod words;
mod wrk;

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};

use service::Service;

#[derive(Parser)]
struct Args {
    /// The parts to run; all by default
    parts: Vec<Part>,
    /// How many maps each database holds. Parts other than `browse` use the last
    #[arg(long, value_delimiter = ',', default_value = "10000,100000,1000000")]
    #[arg(value_parser = clap::value_parser!(u32).range(1000..))]
    sizes: Vec<u32>,
    /// The length of a run of wrk. A figure is the median of three
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..=60))]
    seconds: u32,
    /// The length of the soak
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u32).range(2..=60))]
    soak_minutes: u32,
    /// Keep the filled databases in this folder, and use those that are there
    #[arg(long)]
    keep: Option<PathBuf>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Read,
    Browse,
    Upload,
    Solving,
    Soak,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let scratch = tempfile::tempdir()?;
    let folder = args.keep.as_deref().unwrap_or(scratch.path());
    let filled = args.sizes.iter().map(|&maps| fill::filled(folder, maps));
    let databases = filled.collect::<Result<Vec<_>>>()?;
    let largest = databases.last().context("name a size")?;
    let wants = |part| args.parts.is_empty() || args.parts.contains(&part);

    if wants(Part::Read) {
        reading::beside_nginx(&Service::start(largest, 0)?, args.seconds)?;
    }
    if wants(Part::Browse) {
        let services = databases.iter().map(|filled| Service::start(filled, 0));
        browsing::at_each_size(&services.collect::<Result<Vec<_>>>()?, args.seconds)?;
    }
    if wants(Part::Upload) {
        uploading::beside_sqlite(largest, args.seconds)?;
    }
    if wants(Part::Solving) {
        reading::while_solving(largest, args.seconds)?;
    }
    if wants(Part::Soak) {
        soak::watch_memory(&Service::start(largest, 0)?, args.soak_minutes)?;
    }
    Ok(())
}

/// Takes turns between the things compared, so that a slow spell of the machine hits them alike.
/// Gives the median of each one's three figures.
fn medians(count: usize, mut measure: impl FnMut(usize) -> Result<f64>) -> Result<Vec<f64>> {
    let mut figures = vec![Vec::new(); count];
    for _ in 0..3 {
        for (which, figures) in figures.iter_mut().enumerate() {
            figures.push(measure(which)?);
        }
    }
    let median = |mut figures: Vec<f64>| {
        figures.sort_by(f64::total_cmp);
        figures[1]
    };
    Ok(figures.into_iter().map(median).collect())
}

fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
