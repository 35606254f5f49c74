//! Maps from public projects, against results computed independently.

use std::path::Path;
use std::{env, fs};

use sokoban_engine::{Level, check_xop};
use sokoban_solver::{Options, Outcome, Strategy, solve};

/// For maps with a listed verdict. It only keeps a regression from hanging the test.
const AMPLE_WORK: u64 = 60_000_000;
/// For maps that may get any verdict.
const LITTLE_WORK: u64 = 20_000;

#[test]
#[ignore = "needs the folder named by SOKOBAN_CORPUS"]
fn wild_maps_give_their_listed_results() {
    let corpus = env::var_os("SOKOBAN_CORPUS").expect("SOKOBAN_CORPUS is set");
    let folder = Path::new(&corpus).join("maps/wild");
    let index = fs::read_to_string(folder.join("index.tsv")).unwrap();
    let rows: Vec<_> = index.lines().skip(1).collect();
    assert_eq!(rows.len(), 196);
    let faults = rows
        .iter()
        .filter_map(|row| Some(format!("{row}\n  {}", check_row(&folder, row).err()?)));
    let faults: Vec<_> = faults.collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn check_row(folder: &Path, row: &str) -> Result<(), String> {
    let fields: Vec<_> = row.split('\t').collect();
    let [file, _source, validity, verdict, pushes, solution, flags] = fields[..] else {
        return Err("not seven fields".to_owned());
    };
    let report = check_xop(&fs::read(folder.join(file)).unwrap());
    let first_error = report.errors().first();
    same(
        first_error.map_or("valid", |error| error.code.as_str()),
        validity,
    )?;
    let Some(level) = report.level() else {
        return Ok(());
    };
    let warns = |code| {
        report
            .warnings()
            .iter()
            .any(|warning| warning.code.as_str() == code)
    };
    for (flag, code) in [
        ("open", "not_enclosed"),
        ("spare_storages", "spare_storages"),
    ] {
        if warns(code) != flags.split(',').any(|listed| listed == flag) {
            return Err(format!("the warning {code} disagrees with the flags"));
        }
    }
    if verdict == "unknown" {
        // Any verdict will do, but the search must end cleanly.
        search(level, LITTLE_WORK);
        return Ok(());
    }
    let outcome = search(level, AMPLE_WORK);
    same(outcome.status(), verdict)?;
    if let Some(found) = outcome.solution() {
        same(&found.lurd().pushes().to_string(), pushes)?;
        let listed = level.verify(&solution.parse().unwrap());
        same(
            &listed.map_err(|fault| fault.to_string())?.to_string(),
            solution,
        )?;
        if warns("stuck_box") || warns("unreachable_box") {
            return Err("a solvable map has a hopeless box".to_owned());
        }
    }
    Ok(())
}

fn search(level: &Level, work: u64) -> Outcome {
    solve(
        level,
        &Options::default()
            .strategy(Strategy::Optimal)
            .work_limit(work),
    )
}

fn same(found: &str, listed: &str) -> Result<(), String> {
    if found == listed {
        Ok(())
    } else {
        Err(format!("found {found}, not {listed}"))
    }
}
