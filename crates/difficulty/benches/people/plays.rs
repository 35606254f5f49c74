//! The levels that people played, and how they fared.

use std::path::Path;

use anyhow::{Context, bail, ensure};
use sokoban_difficulty::Limits;
use sokoban_difficulty::model::{Estimate, Measures};
use sokoban_engine::Level;

const HEADER: &str = "set\tlevel\tplays\twins\tfewest_moves\tboard";

pub(crate) struct Played {
    pub(crate) set: String,
    /// The share of the plays that were not won.
    pub(crate) failed: f64,
    /// The logarithm of the odds of that.
    pub(crate) log_odds: f64,
    pub(crate) fewest_moves: f64,
    pub(crate) measures: Measures,
    /// What the level would measure if it were too large to list.
    pub(crate) estimate: Estimate,
}

pub(crate) fn read(path: &Path) -> anyhow::Result<Vec<Played>> {
    let name = path.display();
    let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {name}"))?;
    let mut lines = text.lines();
    ensure!(
        lines.next() == Some(HEADER),
        "{name} must begin with {HEADER:?}"
    );
    let played = |(line, number)| played(line).with_context(|| format!("{name}, line {number}"));
    lines.zip(2..).map(played).collect()
}

fn played(line: &str) -> anyhow::Result<Played> {
    let [set, _, plays, wins, fewest_moves, board] = line.split('\t').collect::<Vec<_>>()[..]
    else {
        bail!("there must be six columns");
    };
    let (plays, wins): (f64, f64) = (plays.parse()?, wins.parse()?);
    let level = level(board)?;
    Ok(Played {
        set: set.to_owned(),
        failed: 1.0 - wins / plays,
        // Half a play on each side keeps the odds finite.
        log_odds: ((plays - wins + 0.5) / (wins + 0.5)).ln(),
        fewest_moves: fewest_moves.parse()?,
        measures: Measures::of(&level, &Limits::default()).map_err(anyhow::Error::msg)?,
        estimate: Estimate::of(&level).context("no box can move")?,
    })
}

fn level(board: &str) -> anyhow::Result<Level> {
    let xsb = board.replace('-', " ").replace('|', "\n");
    let entries = sokoban_formats::read(xsb.as_bytes())?.entries;
    Ok(entries.first().context("there is no board")?.level()?)
}
