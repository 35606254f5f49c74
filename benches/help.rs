//! Times quick verdicts and hints over HTTP, on every level of a collection.
//!
//! `cargo bench --bench help -- FILE`

use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Context;
use serde_json::{Value, json};
use sokoban_client::NewMap;
use sokoban_engine::{Game, Level};
use sokoban_testkit::Server;

/// Each level gets a hint at its start, and after each of this many random pushes.
const RANDOM_PUSHES: usize = 5;

fn main() -> anyhow::Result<ExitCode> {
    // Cargo adds `--bench`.
    let Some(path) = std::env::args().skip(1).find(|word| word != "--bench") else {
        eprintln!("usage: cargo bench --bench help -- FILE");
        return Ok(ExitCode::from(84));
    };
    let file = std::fs::read(&path).with_context(|| format!("cannot read {path}"))?;
    // With no worker no solution is stored, so each level's first hint needs a search.
    let server = Server::start_with(env!("CARGO_BIN_EXE_sokoban-server"), &["--workers", "0"]);
    let config = ureq::Agent::config_builder().proxy(None);
    let agent = config.http_status_as_error(false).build().new_agent();
    let post = |path: &str, body: &Value| -> anyhow::Result<(Duration, Value)> {
        let start = Instant::now();
        let request = agent.post(format!("{}/api/v1{path}", server.url()));
        let request = request.content_type("application/json");
        let reply = request.send(body.to_string())?.into_body().read_to_vec()?;
        Ok((start.elapsed(), serde_json::from_slice(&reply)?))
    };

    let (mut checks, mut verdicts, mut hints) = (Vec::new(), Vec::new(), Vec::new());
    let mut random = fastrand::Rng::with_seed(1);
    for entry in &sokoban_formats::read(&file)?.entries {
        let level = entry.level()?;
        let map = serde_json::to_value(NewMap::from_level(&level))?;
        let (time, found) = post("/validate", &map)?;
        checks.push((time, found["valid"] == true));
        let (time, found) = post("/validate?solve=true", &map)?;
        verdicts.push((time, is_decided(&found["verification"])));
        let (_, stored) = post("/maps", &map)?;
        let id = stored.get("id").or(stored.get("existing_id"));
        let path = format!("/maps/{}/hint", id.context("a level was not stored")?);
        for moves in random_openings(&level, &mut random) {
            let (time, hint) = post(&path, &json!({"moves": moves}))?;
            hints.push((time, is_decided(&hint)));
        }
    }
    println!("request          count  decided     median       95th      worst  95th/check");
    let check = percentile(&mut checks, 95);
    for (name, mut samples) in [
        ("check alone", checks),
        ("verdict", verdicts),
        ("hint", hints),
    ] {
        let decided = samples.iter().filter(|(_, is_decided)| *is_decided).count();
        print!("{name:<15} {:>6} {decided:>8}", samples.len());
        for share in [50, 95, 100] {
            let time = percentile(&mut samples, share);
            print!(" {:>7.1} ms", time.as_secs_f64() * 1000.0);
        }
        let ratio = percentile(&mut samples, 95).div_duration_f64(check);
        println!(" {ratio:>11.1}");
    }
    Ok(ExitCode::SUCCESS)
}

fn is_decided(reply: &Value) -> bool {
    reply["status"] == "solvable" || reply["status"] == "unsolvable"
}

/// The moves before and after each random push, as LURD.
fn random_openings(level: &Level, random: &mut fastrand::Rng) -> Vec<String> {
    let mut game = Game::new(level);
    let mut openings = vec![String::new()];
    while openings.len() <= RANDOM_PUSHES
        && let Some(push) = random.choice(game.legal_pushes())
    {
        for way in game.moves_for(&[push]).into_iter().flatten() {
            game.step(way).expect("the push is legal");
        }
        openings.push(game.lurd().to_string());
    }
    openings
}

fn percentile(samples: &mut [(Duration, bool)], share: usize) -> Duration {
    samples.sort_unstable();
    let at = (samples.len() * share).div_ceil(100).saturating_sub(1);
    samples.get(at).map_or(Duration::ZERO, |&(time, _)| time)
}
