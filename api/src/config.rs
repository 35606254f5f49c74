//! What the service is started with.

use std::num::NonZero;
use std::path::PathBuf;
use std::thread;

use rust_embed::EmbeddedFile;
use sqlx::migrate::Migrator;

/// Looks up a file of the web site by its relative path.
pub(crate) type Site = fn(&str) -> Option<EmbeddedFile>;

/// The files that are built into the program.
#[derive(Debug)]
pub struct Embedded {
    pub(crate) migrations: Migrator,
    pub(crate) site: Site,
}

impl Embedded {
    /// Takes the migrations, and a look-up of the web site's files by relative path.
    pub fn new(migrations: Migrator, site: fn(&str) -> Option<EmbeddedFile>) -> Self {
        Self { migrations, site }
    }
}

/// Stores Sokoban maps, proves them solvable or not, and serves them over HTTP.
#[derive(Debug, clap::Parser)]
#[command(name = "sokoban-server", version)]
pub(crate) struct Config {
    /// The address to listen on; port 0 picks a free one
    #[arg(
        long,
        env = "SOKOBAN_LISTEN",
        value_name = "ADDR",
        default_value = "127.0.0.1:8080"
    )]
    pub(crate) listen: String,

    /// The SQLite file, created and migrated on start
    #[arg(
        long,
        env = "SOKOBAN_DATABASE",
        value_name = "PATH",
        default_value = "sokoban.db"
    )]
    pub(crate) database: PathBuf,

    /// How many maps are verified at once; 0 runs no jobs
    #[arg(long, env = "SOKOBAN_WORKERS", value_name = "N", default_value_t = default_workers())]
    #[arg(value_parser = clap::value_parser!(u16).range(..=256))]
    pub(crate) workers: u16,

    /// The longest time that a job may search for a verdict
    #[arg(
        long,
        env = "SOKOBAN_VERIFY_SECONDS",
        value_name = "N",
        default_value_t = 60
    )]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    pub(crate) verify_seconds: u32,
}

/// Leaves a core for requests, and bounds the memory that jobs take together.
fn default_workers() -> u16 {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    (cores - 1).clamp(1, 4) as u16
}
