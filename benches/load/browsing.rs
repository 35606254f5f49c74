//! Browsing, at each size of database.

use anyhow::{Result, ensure};
use fastrand::Rng;

use crate::service::Service;
use crate::wrk::Load;
use crate::{medians, verdict, words};

/// With many more, a request's time would be mostly its wait for the others.
const CONNECTIONS: usize = 4;

const SORTS: [&str; 5] = ["newest", "top", "popular", "easiest", "hardest"];

/// Draws a query string for a database of so many maps.
type Query = fn(&mut Rng, u32) -> String;

const QUERIES: [(&str, Query); 16] = [
    ("newest", |_, _| "sort=newest".to_owned()),
    ("top", |_, _| "sort=top".to_owned()),
    ("popular", |_, _| "sort=popular".to_owned()),
    ("easiest", |_, _| "sort=easiest".to_owned()),
    ("hardest", |_, _| "sort=hardest".to_owned()),
    ("status", status),
    ("author", author),
    ("tag", tag),
    ("difficulty", difficulty),
    ("rating", rating),
    ("a filter, sorted", |rng, maps| {
        format!("{}&{}", filters(rng, maps, 1), sort(rng))
    }),
    ("two filters, sorted", |rng, maps| {
        format!("{}&{}", filters(rng, maps, 2), sort(rng))
    }),
    ("search, a word", |rng, _| format!("q={}", words::word(rng))),
    ("search, 3 letters", |rng, _| {
        format!("q={}", &words::word(rng)[..3])
    }),
    ("search, two words", |rng, _| {
        format!("q={}+{}", words::word(rng), words::word(rng))
    }),
    ("search, sorted", |rng, _| {
        format!("q={}&{}", words::word(rng), sort(rng))
    }),
];

fn status(rng: &mut Rng, _: u32) -> String {
    let statuses = ["solvable", "unsolvable", "unknown"];
    format!("status={}", statuses[rng.usize(..statuses.len())])
}

fn author(rng: &mut Rng, maps: u32) -> String {
    format!("author=user{}", words::author(rng, maps))
}

fn tag(rng: &mut Rng, _: u32) -> String {
    format!("tag={}", words::tag(rng))
}

fn difficulty(rng: &mut Rng, _: u32) -> String {
    let least = 10 * rng.u32(..=8);
    format!("min_difficulty={least}&max_difficulty={}", least + 20)
}

fn rating(rng: &mut Rng, _: u32) -> String {
    format!("min_rating={}", rng.u32(2..=5))
}

fn filters(rng: &mut Rng, maps: u32, count: usize) -> String {
    let mut kinds: [Query; 5] = [status, author, tag, difficulty, rating];
    rng.shuffle(&mut kinds);
    let filters: Vec<_> = kinds[..count].iter().map(|kind| kind(rng, maps)).collect();
    filters.join("&")
}

/// Any but the default.
fn sort(rng: &mut Rng) -> String {
    format!("sort={}", SORTS[rng.usize(1..SORTS.len())])
}

fn page(query: &str) -> String {
    format!("/api/v1/maps?covered=any&{query}")
}

/// Pages of every kind.
pub(crate) fn any_pages(rng: &mut Rng, maps: u32, count: usize) -> Vec<String> {
    let queries = QUERIES.iter().cycle().take(count);
    queries.map(|(_, query)| page(&query(rng, maps))).collect()
}

/// Pages from the second half of a list, whose cursors come from reading all of it.
fn deep_pages(service: &Service, sort: &str) -> Result<Load> {
    let (mut pages, mut listed) = (vec![page(&format!("sort={sort}"))], 0);
    loop {
        let found = service.json(&format!("{}&limit=100", pages[pages.len() - 1]))?;
        listed += found["items"].as_array().map_or(0, Vec::len);
        let Some(cursor) = found["next_cursor"].as_str() else {
            break;
        };
        pages.push(page(&format!("sort={sort}&cursor={cursor}")));
    }
    ensure!(
        listed == service.maps as usize,
        "{sort} lists {listed} maps"
    );
    let mut load = Load::get(pages.split_off(pages.len() / 2));
    load.shuffle(&mut Rng::with_seed(3));
    Ok(load)
}

pub(crate) fn at_each_size(services: &[Service], seconds: u32) -> Result<()> {
    print!("\nBrowsing, 99th percentile in ms\n  {:<20}", "maps");
    for service in services {
        print!("{:>9}", service.maps);
    }
    println!();
    for (name, query) in QUERIES {
        compare(name, services, seconds, |service| {
            let rng = &mut Rng::with_seed(4);
            Ok(Load::get(
                (0..20_000).map(|_| page(&query(rng, service.maps))),
            ))
        })?;
    }
    compare("deep cursor", services, seconds, |service| {
        deep_pages(service, "top")
    })?;
    services.last().map_or(Ok(()), count_short_pages)
}

/// The service may end a page early to bound its work, which would flatter the times.
fn count_short_pages(service: &Service) -> Result<()> {
    let pages = any_pages(&mut Rng::with_seed(4), service.maps, 200 * QUERIES.len());
    let mut short = 0;
    for page in &pages {
        let found = service.json(page)?;
        short += usize::from(found["items"][19].is_null() && found["next_cursor"].is_string());
    }
    println!("  pages cut short: {short} of {}", pages.len());
    Ok(())
}

fn compare(
    name: &str,
    services: &[Service],
    seconds: u32,
    load: impl Fn(&Service) -> Result<Load>,
) -> Result<()> {
    let loads = services.iter().map(load).collect::<Result<Vec<_>>>()?;
    let mut last_rate = 0.0;
    let times = medians(services.len(), |which| {
        let figures = loads[which].run(services[which].warm()?.url(), CONNECTIONS, seconds)?;
        last_rate = figures.per_second;
        Ok(figures.p99_ms)
    })?;
    let cells: String = times.iter().map(|time| format!("{time:>9.2}")).collect();
    let ratio = times[times.len() - 1] / times[0];
    let verdict = verdict(ratio <= 3.0);
    println!("  {name:<20}{cells}  x{ratio:.1}  {verdict}  ({last_rate:.0} a second)");
    Ok(())
}
