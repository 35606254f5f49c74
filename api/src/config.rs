//! What the service is started with.

use std::net::IpAddr;
use std::num::NonZero;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use clap::builder::{BoolishValueParser, PossibleValuesParser, TypedValueParser};
use ipnet::IpNet;
use rust_embed::EmbeddedFile;
use sokoban_wire::PublicMaps;

use crate::secrets::{TokenHash, hash_token};
use crate::store::Migrator;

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

/// Store Sokoban maps, prove them solvable or not, and serve them over HTTP.
#[derive(Debug, clap::Parser)]
#[command(name = "sokoban-server", version, mut_args = |arg| arg.hide_env_values(true))]
pub(crate) struct Config {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,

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
        default_value = "sokoban.db",
        global = true
    )]
    pub(crate) database: PathBuf,

    /// How many maps are verified at once; 0 runs no jobs [default: the cores less one, from 1 to 4]
    #[arg(long, env = "SOKOBAN_WORKERS", value_name = "N", default_value_t = default_workers())]
    #[arg(value_parser = clap::value_parser!(u16).range(..=256), hide_default_value = true)]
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

    /// The most memory that a job may use
    #[arg(
        long,
        env = "SOKOBAN_JOB_MEMORY",
        value_name = "MIB",
        default_value_t = 512
    )]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    pub(crate) job_memory: u32,

    /// While this many maps wait for a verdict, refuse more from those who have their share
    #[arg(
        long,
        env = "SOKOBAN_MAX_QUEUE",
        value_name = "N",
        default_value_t = 100_000
    )]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    pub(crate) max_queue: u32,

    /// Leave a new database empty
    #[arg(long, env = "SOKOBAN_NO_STARTER_MAPS", value_parser = BoolishValueParser::new())]
    pub(crate) no_starter_maps: bool,

    /// Let each client make any number of requests and connections
    #[arg(long, env = "SOKOBAN_NO_RATE_LIMIT", value_parser = BoolishValueParser::new())]
    pub(crate) no_rate_limit: bool,

    /// Take maps and collections only from users who are logged in
    #[arg(long, env = "SOKOBAN_REQUIRE_LOGIN", value_parser = BoolishValueParser::new())]
    pub(crate) require_login: bool,

    /// Let only those who give this code register
    #[arg(long, env = "SOKOBAN_INVITE_CODE", value_name = "CODE", value_parser = invite_code)]
    pub(crate) invite_code: Option<TokenHash>,

    /// Believe X-Forwarded-For from these addresses; repeat it, or separate them with commas
    #[arg(long, env = "SOKOBAN_TRUSTED_PROXY", value_name = "CIDR")]
    #[arg(value_delimiter = ',', value_parser = network)]
    pub(crate) trusted_proxy: Vec<IpNet>,

    /// How long a client may stay silent or stop reading; a body gets twice as long
    #[arg(
        long,
        env = "SOKOBAN_TIMEOUT_SECONDS",
        value_name = "N",
        default_value_t = 30
    )]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    timeout_seconds: u32,

    /// How much to log; info logs every request
    #[arg(
        long,
        env = "SOKOBAN_LOG_LEVEL",
        value_name = "LEVEL",
        default_value = "info"
    )]
    #[arg(ignore_case = true, value_parser = log_levels())]
    pub(crate) log_level: tracing::Level,
}

/// These work whether or not a service is running on the database.
#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Copy the database, even while a service is using it
    Backup {
        /// Where to put the copy; it must not exist yet
        file: PathBuf,
    },
    /// Let a user remove any map or comment, and list and block users
    Moderator {
        /// The user's name
        name: String,
        /// Take those rights away
        #[arg(long)]
        revoke: bool,
    },
    /// Give a user a new random password, print it, and end their logins
    ResetPassword {
        /// The user's name
        name: String,
    },
    /// Print all that a user has stored, as JSON
    ExportUser {
        /// The user's name
        name: String,
    },
    /// Delete a user, with their records, ratings and private maps
    DeleteUser {
        /// The user's name
        name: String,
        /// Keep their public maps and collections, with no author, or delete them
        #[arg(long, value_parser = public_maps())]
        maps: PublicMaps,
    },
}

impl Config {
    pub(crate) fn client_timeout(&self) -> Duration {
        Duration::from_secs(self.timeout_seconds.into())
    }

    pub(crate) fn trusts(&self, address: IpAddr) -> bool {
        let address = address.to_canonical();
        self.trusted_proxy.iter().any(|net| net.contains(&address))
    }
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    let network = text
        .parse()
        .or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
    network.map_err(|_| "write an address or a network, such as 10.0.0.0/8")
}

/// Only hashes are compared, so the time that it takes tells nothing about the code.
fn invite_code(text: &str) -> Result<TokenHash, &'static str> {
    match text.trim() {
        "" => Err("the code is empty: give one, or leave this out to let anyone register"),
        code => Ok(hash_token(code)),
    }
}

fn public_maps() -> impl TypedValueParser<Value = PublicMaps> {
    PossibleValuesParser::new(["keep", "delete"]).map(|word| match &*word {
        "keep" => PublicMaps::Keep,
        _ => PublicMaps::Delete,
    })
}

fn log_levels() -> impl TypedValueParser<Value = tracing::Level> {
    let names = PossibleValuesParser::new(["error", "warn", "info", "debug"]);
    names.try_map(|name| name.parse::<tracing::Level>())
}

/// Leaves a core for requests, and bounds the memory that jobs take together.
fn default_workers() -> u16 {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    (cores - 1).clamp(1, 4) as u16
}
