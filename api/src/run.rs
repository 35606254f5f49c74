//! The life of the process, from its arguments to its exit code.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context;
use tokio::net::TcpListener;
use tokio_util::task::TaskTracker;
use tracing_appender::non_blocking::NonBlockingBuilder;

use crate::app::Shared;
use crate::config::{Config, Embedded};
use crate::store::Store;
use crate::{http, jobs, operator, starter};

/// How long requests in progress get to finish after a stop signal.
const GRACE: Duration = Duration::from_secs(5);

/// How many lines wait for a slow log.
const LOG_BACKLOG: usize = 16_384;

/// Runs `sokoban-server` with the process's arguments, until SIGTERM or Ctrl-C.
pub fn main(embedded: Embedded) -> ExitCode {
    crate::allocator::release_large_blocks();
    crate::allocator::stop_counting_sqlite_memory();
    sokoban_program::run("sokoban-server", |config: Config| {
        // A log that nobody reads loses lines rather than stopping the service.
        let log = NonBlockingBuilder::default().buffered_lines_limit(LOG_BACKLOG);
        let (log, _flush_on_exit) = log.finish(io::stderr());
        tracing_subscriber::fmt()
            .with_writer(log)
            .with_max_level(config.log_level)
            .with_target(false)
            .log_internal_errors(false)
            .init();
        run(config, &embedded).map(|()| ExitCode::SUCCESS)
    })
}

fn run(config: Config, embedded: &Embedded) -> anyhow::Result<()> {
    let runtime = tokio::runtime::Runtime::new().context("cannot start threads")?;
    let result = match &config.command {
        Some(command) => runtime.block_on(operator::run(
            command,
            &config.database,
            &embedded.migrations,
        )),
        None => runtime.block_on(serve(config, embedded)),
    };
    // The store is closed, so there is no point in waiting for threads that still compute.
    runtime.shutdown_background();
    result
}

async fn serve(config: Config, embedded: &Embedded) -> anyhow::Result<()> {
    let stop = stop_signal().context("cannot listen for signals")?;
    let listener = TcpListener::bind(&config.listen).await.with_context(|| {
        let address = &config.listen;
        format!("cannot listen on {address} (choose another HOST:PORT with --listen)")
    })?;
    let store = Store::open(&config.database, &embedded.migrations)
        .await
        .with_context(|| {
            let path = config.database.display();
            format!("cannot open the database {path} (choose another with --database)")
        })?;
    let resumed = store.release_jobs(true).await;
    let resumed = resumed.context("cannot write to the database")?;
    if resumed > 0 {
        tracing::info!(jobs = resumed, "taking up jobs that a crash interrupted");
    }
    if !config.no_starter_maps {
        starter::seed(&store)
            .await
            .context("cannot store the starter maps")?;
    }

    let address = listener.local_addr()?;
    let app = Shared::new(config, store);
    let tasks = TaskTracker::new();
    if app.config.workers > 0 {
        tasks.spawn(jobs::run(app.clone()));
    }
    tasks.spawn(http::serve(listener, app.clone(), embedded.site));
    // A closed stdout is no reason to stop.
    let _ = writeln!(io::stdout(), "listening on http://{address}");

    stop.await;
    tracing::info!("stopping");
    app.shutdown.cancel();
    tasks.close();
    if tokio::time::timeout(GRACE, tasks.wait()).await.is_err() {
        tracing::warn!("stopping with requests or jobs unfinished");
    }
    app.store.close().await;
    Ok(())
}

/// The handlers are in place when this returns, before the future is first polled.
#[cfg(unix)]
pub(crate) fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    // Once this is handled, outgrowing a limit on file sizes is an error like any full disk.
    let _ = signal(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw()))?;
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
pub(crate) fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
