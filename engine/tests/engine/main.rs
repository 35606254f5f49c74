//! The engine through its public interface. In a map written here, `/` ends a row.

mod canonical;
mod encodings;
mod fitting;
mod lossless;
mod lurd;
mod properties;
mod routes;
mod rules;
mod shared_cases;
mod stored;
mod validation;

use sokoban_engine::{Draft, Level, Report, check_xop};

fn check(map: &str) -> Report {
    check_xop(map.replace('/', "\n").as_bytes())
}

/// XOP, plus `*` and `+` for a box and the player on a storage location.
fn level(map: &str) -> Level {
    Draft::from_text(&map.replace('/', "\n"))
        .to_level()
        .unwrap()
}

/// Errors or warnings as `code@line:column`, parted by spaces.
fn findings(report: &Report) -> String {
    let all = report.errors().iter().chain(report.warnings());
    let all = all.map(|found| match found.line().zip(found.column()) {
        Some((line, column)) => format!("{}@{line}:{column}", found.code.as_str()),
        None => found.code.as_str().to_owned(),
    });
    all.collect::<Vec<_>>().join(" ")
}
