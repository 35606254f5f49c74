//! The life of the process, from its arguments to its exit code.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context;
use tokio::net::TcpListener;
use tokio_util::task::TaskTracker;

use crate::app::Shared;
use crate::config::{Config, Embedded};
use crate::store::Store;
use crate::{http, jobs};

/// How long requests in progress get to finish after a stop signal.
const GRACE: Duration = Duration::from_secs(5);

/// Runs `sokoban-server` with the process's arguments, until SIGTERM or Ctrl-C.
pub fn main(embedded: Embedded) -> ExitCode {
    sokoban_program::run("sokoban-server", |config: Config| {
        tracing_subscriber::fmt()
            .with_writer(io::stderr)
            .with_target(false)
            .log_internal_errors(false)
            .init();
        run(&config, &embedded).map(|()| ExitCode::SUCCESS)
    })
}

fn run(config: &Config, embedded: &Embedded) -> anyhow::Result<()> {
    let runtime = tokio::runtime::Runtime::new().context("cannot start threads")?;
    let result = runtime.block_on(serve(config, embedded));
    // Whatever still computes has nowhere to store its result.
    runtime.shutdown_background();
    result
}

async fn serve(config: &Config, embedded: &Embedded) -> anyhow::Result<()> {
    // Binding comes first, so that a second start by mistake leaves the first one's jobs alone.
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
    let resumed = store.requeue_running_jobs().await;
    let resumed = resumed.context("cannot write to the database")?;
    if resumed > 0 {
        tracing::info!(jobs = resumed, "taking up interrupted jobs");
    }

    let stop = stop_signal().context("cannot listen for signals")?;
    let address = listener.local_addr()?;
    let app = Shared::new(store);
    let tasks = TaskTracker::new();
    let budget = Duration::from_secs(config.verify_seconds.into());
    for _ in 0..config.workers {
        tasks.spawn(jobs::work(app.clone(), budget));
    }
    let router = http::router(app.clone(), embedded.site);
    tasks.spawn(http::serve(listener, router, app.shutdown.clone()));
    // The service is of use even if nobody reads its stdout.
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
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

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
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
