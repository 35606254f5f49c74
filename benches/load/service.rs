//! The real service, on its own copy of a filled database.

use std::fs::{self, File};
use std::io;

use anyhow::{Context, Result, ensure};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};
use sokoban_testkit::Server;

use crate::fill::Filled;
use crate::maps::Lanes;

pub(crate) struct Service {
    pub(crate) server: Server,
    pub(crate) maps: u32,
    agent: ureq::Agent,
}

impl Service {
    pub(crate) fn start(filled: &Filled, workers: usize) -> Result<Self> {
        let mut server = Server::start(env!("CARGO_BIN_EXE_sokoban-server"));
        server.terminate();
        fs::copy(&filled.path, server.database())?;
        // Or the disk would be busy with the copy during the first runs.
        File::open(server.database())?.sync_all()?;
        let flags = format!(
            "--workers {workers} --verify-seconds 3600 --max-queue 100000000 --log-level warn"
        );
        server.restart(&flags.split(' ').collect::<Vec<_>>());
        let service = Self {
            server,
            maps: filled.maps,
            agent: agent(),
        };
        service.check_the_fill()?;
        Ok(service)
    }

    /// The service must take a filled map for one that it stored itself.
    fn check_the_fill(&self) -> Result<()> {
        let page = self.json("/api/v1/maps?status=solvable")?;
        let map = &page["items"][0];
        let id = map["id"].as_u64().context("no map is solvable")?;
        let Lanes { grid, solution } = Lanes::numbered(id as u32);
        let again = self.post("/api/v1/maps", &json!({"grid": grid, "solution": solution}))?;
        ensure!(again["existing_id"] == id, "not a duplicate: {again}");
        let title = map["title"].as_str().unwrap_or_default().replace(' ', "+");
        let found = self.json(&format!("/api/v1/maps?q={title}"))?;
        let is_found = found["items"]
            .as_array()
            .is_some_and(|all| all.contains(map));
        ensure!(is_found, "search does not find map {id}");
        Ok(())
    }

    /// Brings the database into the system's cache, as a busy service's would be.
    pub(crate) fn warm(&self) -> Result<&Self> {
        io::copy(&mut File::open(self.server.database())?, &mut io::sink())?;
        Ok(self)
    }

    pub(crate) fn url(&self) -> &str {
        self.server.url()
    }

    pub(crate) fn text(&self, path: &str) -> Result<String> {
        let reply = self.agent.get(format!("{}{path}", self.url())).call()?;
        ensure!(reply.status() == 200, "{path}: {}", reply.status());
        Ok(reply.into_body().read_to_string()?)
    }

    pub(crate) fn json(&self, path: &str) -> Result<Value> {
        Ok(serde_json::from_str(&self.text(path)?)?)
    }

    pub(crate) fn post(&self, path: &str, body: &Value) -> Result<Value> {
        let request = self.agent.post(format!("{}{path}", self.url()));
        let reply = request
            .content_type("application/json")
            .send(body.to_string())?;
        Ok(serde_json::from_reader(reply.into_body().as_reader())?)
    }

    /// Stops the process until the result is dropped.
    pub(crate) fn pause(&self) -> Result<Paused> {
        let pid = Pid::from_raw(self.server.pid() as i32).context("no process id")?;
        kill_process(pid, Signal::STOP)?;
        Ok(Paused(pid))
    }

    /// The value of a gauge of `/metrics`.
    pub(crate) fn gauge(&self, name: &str) -> Result<u64> {
        number_after(&self.text("/metrics")?, &format!("sokoban_{name} "))
    }

    /// A field of the process's status, such as `VmRSS`, in MiB.
    pub(crate) fn memory(&self, field: &str) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.server.pid()))?;
        Ok(number_after(&status, &format!("{field}:"))? as f64 / 1024.0)
    }
}

pub(crate) struct Paused(Pid);

impl Drop for Paused {
    fn drop(&mut self) {
        // It fails only if the process has ended.
        let _ = kill_process(self.0, Signal::CONT);
    }
}

pub(crate) fn agent() -> ureq::Agent {
    let config = ureq::Agent::config_builder().proxy(None);
    config.http_status_as_error(false).build().new_agent()
}

fn number_after(text: &str, start: &str) -> Result<u64> {
    let rest = text.lines().find_map(|line| line.strip_prefix(start));
    let number = rest.and_then(|rest| rest.split_whitespace().next());
    Ok(number.with_context(|| format!("no {start}"))?.parse()?)
}
