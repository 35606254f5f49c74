//! Times the solver on one map, and the way from upload to verdict on an idle service.
//!
//! `cargo bench --bench verdict -- MAP`

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use serde_json::Value;
use sokoban_engine::check_xop;
use sokoban_solver::{Options, solve};
use sokoban_testkit::Server;

const ROUNDS: usize = 31;

fn main() -> anyhow::Result<ExitCode> {
    // Cargo adds `--bench`.
    let Some(path) = std::env::args_os()
        .skip(1)
        .find(|argument| argument != "--bench")
    else {
        eprintln!("usage: cargo bench --bench verdict -- MAP");
        return Ok(ExitCode::from(84));
    };
    let path = PathBuf::from(path);
    let file = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let level = check_xop(&file).into_level()?;

    let (mut solves, mut verdicts, mut syncs) = (Vec::new(), Vec::new(), Vec::new());
    let mut verdict = Value::Null;
    for _ in 0..ROUNDS {
        let start = Instant::now();
        let outcome = solve(&level, &Options::default());
        solves.push(start.elapsed());

        // A second upload would be a duplicate, so each round has a new service.
        let server = Server::start(env!("CARGO_BIN_EXE_sokoban-server"));
        let start = Instant::now();
        verdict = upload_and_wait(&server, &file)?;
        verdicts.push(start.elapsed());
        ensure!(
            verdict["status"] == outcome.status(),
            "the service said {verdict}"
        );

        syncs.push(durable_write(&server)?);
    }
    println!("verdict: {verdict}");
    println!("{ROUNDS} rounds            median        worst");
    let solve = report("solve", solves);
    let sync = report("one synced write", syncs);
    let total = report("upload to verdict", verdicts);
    // The upload, the claim and the verdict are one commit each.
    let ratio = total.div_duration_f64(solve + 3 * sync);
    println!("upload to verdict / (solve + 3 synced writes): {ratio:.1}");
    Ok(ExitCode::SUCCESS)
}

fn upload_and_wait(server: &Server, file: &[u8]) -> anyhow::Result<Value> {
    let agent = ureq::Agent::config_builder()
        .proxy(None)
        .build()
        .new_agent();
    let maps = format!("{}/api/v1/maps", server.url());
    let map: Value =
        serde_json::from_reader(agent.post(&maps).send(file)?.into_body().as_reader())?;
    let wait = format!("{maps}/{}/verification?wait=30", map["id"]);
    Ok(serde_json::from_reader(
        agent.get(wait).call()?.into_body().as_reader(),
    )?)
}

/// What the database's disk takes to make one page durable.
fn durable_write(server: &Server) -> anyhow::Result<Duration> {
    let mut file = File::create(server.database().with_file_name("page"))?;
    let start = Instant::now();
    file.write_all(&[0; 4096])?;
    file.sync_all()?;
    Ok(start.elapsed())
}

/// Prints a row and gives its median.
fn report(name: &str, mut times: Vec<Duration>) -> Duration {
    times.sort_unstable();
    let (median, worst) = (times[ROUNDS / 2], times[ROUNDS - 1]);
    let ms = |time: Duration| time.as_secs_f64() * 1000.0;
    println!("{name:<18} {:>8.2} ms  {:>8.2} ms", ms(median), ms(worst));
    median
}
