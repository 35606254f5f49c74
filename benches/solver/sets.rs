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

pub(crate) fn load(paths: &[PathBuf], open_maps: bool, turn: bool) -> Result<Vec<Set>> {
    let mut sets = Vec::new();
    for path in paths {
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
    if open_maps {
        let levels = (1..=10)
            .map(|seed| Ok((seed, open_map(seed as u64)?)))
            .collect::<Result<_>>()?;
        sets.push(Set {
            name: "open maps".to_owned(),
            levels,
        });
    }
    if turn {
        let turns: Vec<_> = Symmetry::all().skip(1).collect();
        for (number, level) in sets.iter_mut().flat_map(|set| &mut set.levels) {
            *level = level.transformed(turns[*number % turns.len()]);
        }
    }
    Ok(sets)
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
