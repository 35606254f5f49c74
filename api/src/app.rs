//! The state that requests and workers share.

use std::num::NonZero;
use std::sync::Arc;
use std::thread;

use tokio_util::sync::CancellationToken;

use crate::config::Config;
use crate::duels::Rooms;
use crate::files::import::Turns;
use crate::gate::Gate;
use crate::help::Help;
use crate::metrics::Metrics;
use crate::store::Store;

pub(crate) type App = Arc<Shared>;

pub(crate) struct Shared {
    pub(crate) config: Config,
    pub(crate) store: Store,
    pub(crate) metrics: Metrics,
    /// For checking, replaying, rating and drawing maps.
    pub(crate) cpu: Gate,
    /// For hashing passwords, which takes 19 MiB each.
    pub(crate) hashing: Gate,
    /// For imports, which hold whole files.
    pub(crate) imports: Gate,
    pub(crate) import_turns: Turns,
    /// For exports, which take twice the size of their file in memory.
    pub(crate) exports: Gate,
    pub(crate) help: Help,
    pub(crate) duels: Rooms,
    pub(crate) shutdown: CancellationToken,
}

impl Shared {
    pub(crate) fn new(config: Config, store: Store) -> App {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        Arc::new(Self {
            config,
            store,
            metrics: Metrics::new(),
            cpu: Gate::new(2 * cores),
            hashing: Gate::new(2),
            imports: Gate::new(2),
            import_turns: Turns::default(),
            exports: Gate::new(1),
            help: Help::new(cores),
            duels: Rooms::default(),
            shutdown: CancellationToken::new(),
        })
    }
}
