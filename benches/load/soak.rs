//! The service's memory under a long mix of reads and writes.

use std::panic::resume_unwind;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use fastrand::Rng;
use serde_json::json;

use crate::service::Service;
use crate::wrk::Load;
use crate::{browsing, reading, uploading, verdict};

const CONNECTIONS: usize = 64;

/// Each stretch has new connections and new requests, more than it has time to send.
const STRETCH_SECONDS: u32 = 10;
const UPLOADS: u32 = 20_000;

fn mix(service: &Service, stretch: u32, rng: &mut Rng) -> Load {
    let (maps, share) = (service.maps, UPLOADS as usize);
    let mut paths = reading::any_maps(rng, maps, 10 * share);
    for (path, part) in paths
        .iter_mut()
        .zip(["", "", "/raw", "/image.svg", "/ratings"].iter().cycle())
    {
        path.push_str(part);
    }
    paths.extend(browsing::any_pages(rng, maps, 8 * share));
    let mut load = Load::get(paths);
    let first = maps + 1 + stretch * UPLOADS;
    uploading::add_uploads(&mut load, first..first + UPLOADS, rng);
    for map in reading::any_maps(rng, maps, share) {
        load.add("PUT", &(map + "/rating"), &json!({"stars": rng.u8(1..=5)}));
    }
    load.shuffle(rng);
    load
}

pub(crate) fn watch_memory(service: &Service, minutes: u32) -> Result<()> {
    let rng = &mut Rng::with_seed(6);
    let account = json!({"name": "soak", "password": "a long soak"});
    let login = service.post("/api/v1/users", &account)?;
    let token = login["token"].as_str().context("cannot register")?;
    let log = service.server.database().with_extension("db-wal");

    println!("\nSoak: 50% maps, 40% browsing, 5% uploads, 5% ratings");
    println!("  minute  requests  resident MiB  WAL peak");
    let (mut stretches, mut resident) = (0.., Vec::new());
    for minute in 1..=minutes {
        let (mut requests, mut longest_log) = (0.0, 0);
        for stretch in stretches.by_ref().take((60 / STRETCH_SECONDS) as usize) {
            let mut load = mix(service, stretch, rng);
            load.token = Some(token.to_owned());
            let run = || load.run(service.url(), CONNECTIONS, STRETCH_SECONDS);
            requests += thread::scope(|scope| {
                let run = scope.spawn(run);
                while !run.is_finished() {
                    longest_log = longest_log.max(log.metadata()?.len());
                    thread::sleep(Duration::from_millis(100));
                }
                run.join().unwrap_or_else(|panic| resume_unwind(panic))
            })?
            .requests;
        }
        let (memory, log) = (service.memory("VmRSS")?, longest_log >> 20);
        println!("  {minute:>6} {requests:>9.0} {memory:>13.1} {log:>8}");
        resident.push(memory);
    }
    let peak = service.memory("VmHWM")?;
    println!("  peak {peak:.1} MiB  {}", verdict(peak < 150.0));
    // Caches fill during the first minutes.
    let growth = resident[resident.len() - 1] / resident[(resident.len() - 1) / 2];
    println!("  end / middle x{growth:.2}  {}", verdict(growth <= 1.05));
    Ok(())
}
