//! One run of wrk.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/load/requests.lua");

/// Requests, which wrk sends by turns.
pub(crate) struct Load {
    /// As `requests.lua` reads them.
    lines: Vec<String>,
    pub(crate) token: Option<String>,
}

pub(crate) struct Figures {
    pub(crate) requests: f64,
    pub(crate) per_second: f64,
    pub(crate) p99_ms: f64,
}

impl Load {
    pub(crate) fn get(paths: impl IntoIterator<Item = String>) -> Self {
        let lines = paths.into_iter().map(|path| format!("GET\t{path}"));
        Self {
            lines: lines.collect(),
            token: None,
        }
    }

    pub(crate) fn add(&mut self, method: &str, path: &str, body: &serde_json::Value) {
        self.lines.push(format!("{method}\t{path}\t{body}"));
    }

    pub(crate) fn shuffle(&mut self, rng: &mut fastrand::Rng) {
        rng.shuffle(&mut self.lines);
    }

    /// It fails if any request does, since a refusal is quicker than an answer.
    pub(crate) fn run(&self, url: &str, connections: usize, seconds: u32) -> Result<Figures> {
        let file = tempfile::NamedTempFile::new()?;
        fs::write(&file, self.lines.join("\n"))?;
        let threads = (crate::cores() / 2).clamp(1, connections).to_string();
        let mut wrk = Command::new("wrk");
        wrk.args(["-t", &threads, "-c", &connections.to_string()]);
        wrk.args(["-d", &seconds.to_string(), "--timeout", "10", "-s", SCRIPT]);
        wrk.args([url, "--"]).arg(file.path()).arg(&threads);
        let output = wrk.args(&self.token).output();
        let output = output.context("cannot run wrk: install it")?;
        let report = String::from_utf8_lossy(&output.stdout);
        let last = report.lines().last().unwrap_or_default().split('\t');
        let numbers: Vec<f64> = last.filter_map(|field| field.parse().ok()).collect();
        let [requests, micros, p99_micros, failed] = numbers[..] else {
            bail!("wrk failed: {}", String::from_utf8_lossy(&output.stderr));
        };
        ensure!(
            failed == 0.0 && requests > 0.0,
            "requests failed:\n{report}"
        );
        Ok(Figures {
            requests,
            per_second: requests / micros * 1e6,
            p99_ms: p99_micros / 1e3,
        })
    }
}
