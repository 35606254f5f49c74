//! Reading maps: beside nginx, and while the workers solve.

use std::thread;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use fastrand::Rng;
use serde_json::json;

use crate::fill::Filled;
use crate::nginx::{self, Nginx};
use crate::service::Service;
use crate::wrk::Load;
use crate::{browsing, cores, maps, medians, verdict};

const CONNECTIONS: usize = 32;

fn one_map(id: u32) -> Load {
    Load::get([format!("/api/v1/maps/{id}")])
}

/// Too many for the service's cache, unless the database is small.
pub(crate) fn any_maps(rng: &mut Rng, maps: u32, count: usize) -> Vec<String> {
    let path = |_| format!("/api/v1/maps/{}", rng.u32(1..=maps));
    (0..count).map(path).collect()
}

pub(crate) fn beside_nginx(service: &Service, seconds: u32) -> Result<()> {
    let id = service.maps / 2;
    let body = service.text(&format!("/api/v1/maps/{id}"))?;
    let nginx = Nginx::serving(&body)?;
    let any = any_maps(&mut Rng::with_seed(1), service.maps, 200_000);
    let loads = [
        (&*nginx.url, Load::get([nginx::PATH.to_owned()])),
        (service.url(), one_map(id)),
        (service.url(), Load::get(any)),
    ];
    let rates = medians(loads.len(), |which| {
        let (url, load) = &loads[which];
        service.warm()?;
        Ok(load.run(url, CONNECTIONS, seconds)?.per_second)
    })?;
    let ratio = rates[1] / rates[0];
    println!("\nReading a map of {} bytes, requests a second", body.len());
    println!("  nginx        {:>8.0}", rates[0]);
    println!(
        "  one map      {:>8.0}  x{ratio:.2}  {}",
        rates[1],
        verdict(ratio >= 0.4)
    );
    println!(
        "  random maps  {:>8.0}  x{:.2}",
        rates[2],
        rates[2] / rates[0]
    );
    Ok(())
}

pub(crate) fn while_solving(filled: &Filled, seconds: u32) -> Result<()> {
    let rng = &mut Rng::with_seed(2);
    let loads = [
        ("one map", one_map(filled.maps / 2)),
        (
            "random maps",
            Load::get(any_maps(rng, filled.maps, 200_000)),
        ),
        (
            "browsing",
            Load::get(browsing::any_pages(rng, filled.maps, 5000)),
        ),
    ];
    // With a worker for each core, no core is left for requests.
    let services = [
        Service::start(filled, cores())?,
        Service::start(filled, cores())?,
    ];
    let [idle, busy] = &services;
    occupy(busy, rng)?;
    println!(
        "\nReading while {} workers solve, 99th percentile in ms",
        cores()
    );
    println!("                   idle  solving");
    for (name, load) in loads {
        let times = medians(2, |which| {
            // Its solving would slow the idle service too.
            let _paused = (which == 0).then(|| busy.pause()).transpose()?;
            Ok(load
                .run([idle, busy][which].warm()?.url(), CONNECTIONS, seconds)?
                .p99_ms)
        })?;
        ensure!(is_occupied(busy)?, "a worker ran out of work");
        let ratio = times[1] / times[0];
        let (idle, busy, verdict) = (times[0], times[1], verdict(ratio <= 3.0));
        println!("  {name:<12} {idle:>8.2} {busy:>8.2}  x{ratio:.1}  {verdict}");
    }
    Ok(())
}

fn is_occupied(service: &Service) -> Result<bool> {
    Ok(service.gauge("running_jobs")? >= cores() as u64)
}

/// Uploads maps until every worker has one in its longest round, and more are waiting.
fn occupy(service: &Service, rng: &mut Rng) -> Result<()> {
    let wanted = 2 * cores() as u64;
    let mut quiet_seconds = 0;
    for _ in 0..300 {
        quiet_seconds += 1;
        for _ in service.gauge("unverified_maps")?..wanted {
            service.post("/api/v1/maps", &json!({"grid": maps::crowded(rng)}))?;
            quiet_seconds = 0;
        }
        // By now the shorter rounds are over.
        if quiet_seconds >= 15 && is_occupied(service)? {
            return Ok(());
        }
        thread::sleep(Duration::from_secs(1));
    }
    bail!("the solver decides these maps too quickly to be kept busy")
}
