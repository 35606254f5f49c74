//! Times the way from upload to verdict behind someone else's import, against an idle service.
//!
//! `cargo bench --bench waiting -- HARD_LEVELS PROBES`

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use sokoban_client::{Client, NewMap, Status};
use sokoban_testkit::Server;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection};
use tempfile::TempDir;

const SERVER: &str = env!("CARGO_BIN_EXE_sokoban-server");
const ONE_WORKER: &[&str] = &["--workers", "1"];
const REPEATS: usize = 3;
const PATIENCE: Duration = Duration::from_secs(600);

/// In the order of their numbers in the database.
const ROUNDS: [&str; 4] = ["glance", "short", "medium", "long"];

fn main() -> anyhow::Result<ExitCode> {
    // Cargo adds `--bench`.
    let arguments = std::env::args_os().skip(1).filter(|it| it != "--bench");
    let Ok([hard, probes]) = <[_; 2]>::try_from(Vec::from_iter(arguments.map(PathBuf::from)))
    else {
        eprintln!("usage: cargo bench --bench waiting -- HARD_LEVELS PROBES");
        return Ok(ExitCode::from(84));
    };
    let (hard, probes) = (read(&hard)?, sokoban_formats::read(&read(&probes)?)?);

    println!(
        "Median of {REPEATS} times to a verdict, and its ratio to idle, by the import's round"
    );
    print!("probe         idle");
    ROUNDS.iter().for_each(|round| print!("{round:>19}"));
    let mut worst: f64 = 0.0;
    for (entry, number) in probes.entries.iter().zip(1..) {
        let level = entry
            .level()
            .map_err(|fault| anyhow::anyhow!(fault.message));
        let probe = NewMap::from_level(&level.with_context(|| format!("probe {number}"))?);
        let idle = time_to_verdict(&Server::start_with(SERVER, ONE_WORKER), &probe, false)?;
        print!("\n{number:>5} {:>10.3} s", idle.as_secs_f64());
        for round in 0..ROUNDS.len() {
            let behind = time_to_verdict(&with_import(&hard, round)?, &probe, true)?;
            let ratio = behind.div_duration_f64(idle);
            print!("{:>10.3} s {ratio:>5.2}×", behind.as_secs_f64());
            worst = worst.max(ratio);
        }
    }
    println!("\nworst ratio: {worst:.2}");
    Ok(ExitCode::SUCCESS)
}

fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// A service on which a user's import has got to `round`. SQL puts it there, since the rounds
/// before could take half an hour.
fn with_import(file: &[u8], round: usize) -> anyhow::Result<Server> {
    let mut server = Server::start_with(SERVER, &["--workers", "0"]);
    let home = TempDir::new()?;
    let mut importer = Client::new(server.url())?.with_storage(home.path());
    importer.register("importer", "a long password")?;
    importer.import_exactly(file, None, None)?;
    server.kill();
    let advance = async {
        let file = SqliteConnectOptions::new().filename(server.database());
        let mut database = file.connect().await?;
        let query = sqlx::query("UPDATE jobs SET round = ?").bind(round as i64);
        query.execute(&mut database).await?;
        database.close().await
    };
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    runtime.enable_all().build()?.block_on(advance)?;
    server.restart(ONE_WORKER);
    Ok(server)
}

/// The median for a guest, who deletes the map after each verdict so as to upload it again.
fn time_to_verdict(server: &Server, probe: &NewMap, is_busy: bool) -> anyhow::Result<Duration> {
    let home = TempDir::new()?;
    let guest = Client::new(server.url())?.with_storage(home.path());
    let mut times = Vec::new();
    for _ in 0..REPEATS {
        // The last map's job ends meanwhile, and the import's first one starts.
        std::thread::sleep(Duration::from_millis(300));
        let start = Instant::now();
        let mut map = guest.upload(probe)?;
        guest.await_verdict(&mut map, PATIENCE)?;
        times.push(start.elapsed());
        let status = map.verification.status;
        let is_decided = matches!(status, Status::Solvable | Status::Unsolvable);
        ensure!(is_decided, "a probe ended as {status}");
        guest.delete_map(map.id)?;
    }
    if is_busy {
        let mut search = sokoban_client::Search::default();
        search.status = Some(Status::Queued);
        let is_waiting = !guest.search(&search)?.items.is_empty();
        ensure!(is_waiting, "the import ended too soon: give harder levels");
    }
    times.sort_unstable();
    Ok(times[REPEATS / 2])
}
