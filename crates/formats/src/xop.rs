//! Fitting a level into XOP, which cannot put a box or the player on a storage location.

use std::fmt;

use sokoban_engine::{Draft, Game, Level, Lurd, Point, Tile};

/// A level as XOP can write it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Xop {
    /// The map file.
    pub text: String,
    /// The level that `text` reads as.
    pub level: Level,
    /// Set if the player had to start elsewhere, which the user must be told.
    pub moved: Option<Moved>,
    original: Level,
}

/// The player's walk off a storage location. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Moved {
    /// Where the player started.
    pub from: Point,
    /// Where the player starts now.
    pub to: Point,
}

impl fmt::Display for Moved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { from, to } = self;
        write!(
            f,
            "moved the player off a storage location, from {from} of the map to {to}"
        )
    }
}

/// Why XOP cannot hold a level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum NotXop {
    #[error("it starts with a box on a storage location, which XOP cannot write")]
    BoxOnStorage,
    #[error(
        "the player starts on a storage location, which XOP cannot write, \
         and can walk to no plain floor"
    )]
    NoFloorForPlayer,
}

/// Writes a level as XOP. A player on a storage location walks to the nearest plain floor.
pub fn to_xop(level: &Level) -> Result<Xop, NotXop> {
    if level.boxes().iter().any(|&at| level.is_storage(at)) {
        return Err(NotXop::BoxOnStorage);
    }
    let from = level.player();
    let walks = Game::new(level).walks();
    let floor = walks.cells().iter().find(|&&at| !level.is_storage(at));
    let to = *floor.ok_or(NotXop::NoFloorForPlayer)?;
    let original = level.clone();
    let mut rows = original.draft().clone().into_rows();
    rows[from.y][from.x] = rows[from.y][from.x].ground();
    rows[to.y][to.x] = Tile::Player;
    let level = Draft::from_rows(rows).to_level();
    let level = without_padding(&level.map_err(|_| NotXop::NoFloorForPlayer)?);
    Ok(Xop {
        text: level.draft().to_xop().ok_or(NotXop::BoxOnStorage)?,
        level,
        moved: (from != to).then_some(Moved { from, to }),
        original,
    })
}

impl Xop {
    /// Turns a solution of the original level into one of this. Moves that the original does not
    /// allow are returned as they are.
    pub fn solution(&self, original: &Lurd) -> Lurd {
        let fitted = self.level.fit(original, &self.original);
        fitted.unwrap_or_else(|| original.clone())
    }
}

/// Drops the trailing spaces and the outer blank rows that the player cannot reach. Spaces that the
/// player can reach are floor, and stay.
pub(crate) fn without_padding(level: &Level) -> Level {
    let is_padded = |row: &Vec<Tile>| matches!(row.last(), None | Some(Tile::Floor));
    if !level.draft().rows().iter().any(is_padded) {
        return level.clone();
    }
    let interior = level.interior();
    let mut rows = level.draft().clone().into_rows();
    for (y, row) in rows.iter_mut().enumerate() {
        while row.last() == Some(&Tile::Floor)
            && interior
                .binary_search(&Point::new(row.len() - 1, y))
                .is_err()
        {
            row.pop();
        }
    }
    while rows.pop_if(|row| row.is_empty()).is_some() {}
    let rows = rows.into_iter().skip_while(Vec::is_empty).collect();
    let trimmed = Draft::from_rows(rows).to_level();
    trimmed.unwrap_or_else(|_| level.clone())
}
