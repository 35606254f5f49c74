//! The levels to run.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use sokoban_engine::{Draft, Level, Symmetry, Tile};

pub(crate) struct Set {
    pub(crate) name: String,
    /// Each valid level with its number, from 1.
    pub(crate) levels: Vec<(usize, Level)>,
}

#[derive(clap::Args)]
pub(crate) struct Choice {
    /// Level files, or folders of them
    paths: Vec<PathBuf>,
    /// Run only the levels that this file lists, a line each: a set's name, a tab and a number
    #[arg(long, value_name = "FILE")]
    only: Option<PathBuf>,
    /// Turn or mirror each level, in the seven ways by turns
    #[arg(long)]
    pub(crate) turn: bool,
    /// Replace each level by this many copies with a wall added, and as many with a box moved
    #[arg(long, value_name = "N")]
    mistakes: Option<usize>,
    /// Add a set of generated 100 by 100 maps with 200 boxes in the open
    #[arg(long)]
    open_maps: bool,
}

impl Choice {
    pub(crate) fn load(&self) -> Result<Vec<Set>> {
        let mut sets = Vec::new();
        for path in &self.paths {
            if path.is_dir() {
                let mut files = fs::read_dir(path)?
                    .map(|entry| Ok(entry?.path()))
                    .collect::<Result<Vec<_>>>()?;
                files.sort();
                for file in files {
                    match read(&file) {
                        Ok(set) => sets.push(set),
                        Err(error) => eprintln!("skipped: {error:#}"),
                    }
                }
            } else {
                sets.push(read(path)?);
            }
        }
        if let Some(path) = &self.only {
            let list = fs::read_to_string(path).with_context(|| path.display().to_string())?;
            for Set { name, levels } in &mut sets {
                levels.retain(|(number, _)| {
                    list.lines().any(|line| line == format!("{name}\t{number}"))
                });
            }
        }
        if let Some(copies) = self.mistakes {
            let with_mistakes = |set: &Set| {
                [("a wall added", false), ("a box moved", true)].map(|(mistake, moves_box)| {
                    let levels = set.levels.iter().flat_map(|(_, level)| vec![level; copies]);
                    let copy =
                        |(number, level)| Some((number, mistaken(level, moves_box, number)?));
                    Set {
                        name: format!("{}, {mistake}", set.name),
                        levels: (1..).zip(levels).filter_map(copy).collect(),
                    }
                })
            };
            sets = sets.iter().flat_map(with_mistakes).collect();
        }
        if self.open_maps {
            let levels = (1..=10)
                .map(|seed| Ok((seed, open_map(seed as u64)?)))
                .collect::<Result<_>>()?;
            sets.push(Set {
                name: "open maps".to_owned(),
                levels,
            });
        }
        if self.turn {
            let turns: Vec<_> = Symmetry::all().skip(1).collect();
            for (number, level) in sets.iter_mut().flat_map(|set| &mut set.levels) {
                *level = level.transformed(turns[*number % turns.len()]);
            }
        }
        Ok(sets)
    }
}

/// The level with a wall on one of its empty cells, or one of its boxes moved there.
fn mistaken(level: &Level, moves_box: bool, seed: usize) -> Option<Level> {
    let mut rng = fastrand::Rng::with_seed(seed as u64);
    let mut empty = level.interior();
    empty.retain(|&at| level.tile(at) == Some(Tile::Floor));
    let (to, from) = (rng.choice(empty)?, *rng.choice(level.boxes())?);
    let mut rows = level.draft().rows().to_vec();
    rows[to.y][to.x] = if moves_box { Tile::Box } else { Tile::Wall };
    if moves_box {
        rows[from.y][from.x] = match level.is_storage(from) {
            true => Tile::Storage,
            false => Tile::Floor,
        };
    }
    Draft::from_rows(rows).to_level().ok()
}

fn read(path: &Path) -> Result<Set> {
    let context = || path.display().to_string();
    let collection =
        sokoban_formats::read(&fs::read(path).with_context(context)?).with_context(context)?;
    let numbered = (1..).zip(&collection.entries);
    Ok(Set {
        name: path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned(),
        levels: numbered
            .filter_map(|(number, entry)| Some((number, entry.level().ok()?)))
            .collect(),
    })
}

/// A walled 100 by 100 room, with 200 boxes and 200 storage locations at random, clear of the walls.
fn open_map(seed: u64) -> Result<Level> {
    let mut inner = [
        vec![Tile::Player],
        vec![Tile::Box; 200],
        vec![Tile::Storage; 200],
    ]
    .concat();
    inner.resize(96 * 96, Tile::Floor);
    fastrand::Rng::with_seed(seed).shuffle(&mut inner);
    let mut tile = |x: usize, y: usize| match x.min(y).min(99 - x).min(99 - y) {
        0 => Tile::Wall,
        1 => Tile::Floor,
        _ => inner.pop().unwrap_or(Tile::Floor),
    };
    let rows = (0..100).map(|y| (0..100).map(|x| tile(x, y)).collect());
    Ok(Draft::from_rows(rows.collect()).to_level()?)
}
