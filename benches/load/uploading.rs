//! Uploads, beside plain SQLite with the same durability.

use std::ops::Range;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use fastrand::Rng;
use serde_json::json;
use sqlx::sqlite::{SqliteJournalMode, SqliteSynchronous};
use sqlx::{AssertSqlSafe, ConnectOptions};

use crate::fill::{Filled, block_on, new_database};
use crate::maps::Lanes;
use crate::medians;
use crate::service::Service;
use crate::words::Texts;
use crate::wrk::Load;

const CLIENTS: usize = 32;

/// wrk would start again after this many a second, and the duplicates would fail the run.
const MOST_PER_SECOND: u32 = 20_000;

pub(crate) fn add_uploads(load: &mut Load, numbers: Range<u32>, rng: &mut Rng) {
    for number in numbers {
        let texts = Texts::random(rng);
        let upload = json!({
            "grid": Lanes::numbered(number).grid,
            "title": texts.title,
            "description": texts.description,
            "tags": texts.tags,
        });
        load.add("POST", "/api/v1/maps", &upload);
    }
}

pub(crate) fn beside_sqlite(filled: &Filled, seconds: u32) -> Result<()> {
    let services = [Service::start(filled, 0)?, Service::start(filled, 1)?];
    let beside = tempfile::tempdir()?;
    let (rng, mut next) = (&mut Rng::with_seed(5), filled.maps + 1);
    let rates = medians(3, |which| {
        // Its queue would slow the others.
        let _paused = (which != 2).then(|| services[1].pause()).transpose()?;
        let Some(service) = which.checked_sub(1).map(|which| &services[which]) else {
            return block_on(plain_commits(&beside.path().join("plain.db"), seconds));
        };
        let (mut load, first) = (Load::get([]), next);
        next += MOST_PER_SECOND * seconds;
        add_uploads(&mut load, first..next, rng);
        let before = service.gauge("maps")?;
        let figures = load.run(service.warm()?.url(), CLIENTS, seconds)?;
        let stored = service.gauge("maps")? - before;
        ensure!(stored as f64 >= figures.requests, "uploads were lost");
        Ok(figures.per_second)
    })?;
    println!("\nUploads from {CLIENTS} clients, a second");
    println!("  plain SQLite    {:>8.0}", rates[0]);
    for (name, rate) in [("no worker", rates[1]), ("one worker", rates[2])] {
        let ratio = rate / rates[0];
        println!("  {name:<15} {rate:>8.0}  x{ratio:.2}");
    }
    Ok(())
}

/// One-row transactions a second, into a table with no index.
async fn plain_commits(path: &Path, seconds: u32) -> Result<f64> {
    const AT_ONCE: usize = 50;
    let options = new_database(path).journal_mode(SqliteJournalMode::Wal);
    let mut db = options
        .synchronous(SqliteSynchronous::Full)
        .connect()
        .await?;
    let create = sqlx::raw_sql("CREATE TABLE IF NOT EXISTS grids (grid TEXT)");
    create.execute(&mut db).await?;
    // Many statements in a call, each its own transaction, so that SQLite never waits for sqlx.
    let inserts = format!("INSERT INTO grids VALUES ('{}');", Lanes::numbered(1).grid);
    let inserts = inserts.repeat(AT_ONCE);
    let (start, mut commits) = (Instant::now(), 0);
    while start.elapsed() < Duration::from_secs(seconds.into()) {
        let batch = sqlx::raw_sql(AssertSqlSafe(&*inserts));
        commits += batch.execute(&mut db).await?.rows_affected();
    }
    Ok(commits as f64 / start.elapsed().as_secs_f64())
}
