//! The maps on which duels are played.

use sokoban_engine::{Draft, Game, InvalidMap, Level, NotCovered, Point, Tile, printable};
use sokoban_solver::{Outcome, Proof};

use crate::referee::{self, WORK_LIMIT};
use crate::{Position, Square};

const MAX_SIDE: usize = 16;
const MAX_BOXES: usize = 4;
const MAX_FLOOR: usize = 80;
const MAX_TITLE_CHARS: usize = 40;

/// Walls make a board harder than its start, so the start must leave most of the budget spare.
const WORK_FOR_THE_START: u64 = WORK_LIMIT / 4;

const BUILT_IN: [(&str, &str); 6] = [
    ("Yard", include_str!("../maps/yard.txt")),
    ("Pillars", include_str!("../maps/pillars.txt")),
    ("Crossing", include_str!("../maps/crossing.txt")),
    ("Elbow", include_str!("../maps/elbow.txt")),
    ("Island", include_str!("../maps/island.txt")),
    ("Depot", include_str!("../maps/depot.txt")),
];

/// Why a map cannot be used for a duel.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum UnfitMap {
    #[error(transparent)]
    Invalid(#[from] InvalidMap),
    #[error("the map has {found} {what}, and a duel map has at most {limit}")]
    TooLarge {
        what: &'static str,
        found: usize,
        limit: usize,
    },
    #[error("the map cannot be won: {0}")]
    Unsolvable(Proof),
    #[error("the referee cannot solve this map at once: choose a simpler one")]
    TooHard,
    #[error("every box starts on a storage location, so there is nothing to play for")]
    AlreadyWon,
    #[error(transparent)]
    NotCovered(#[from] NotCovered),
}

/// A map that can be won, and is small enough for the referee to answer at once.
#[derive(Clone, Debug)]
pub struct DuelMap {
    title: String,
    grid: String,
    level: Level,
    /// The tiles without boxes and player.
    ground: Draft,
    interior: Vec<Point>,
}

impl DuelMap {
    /// Checks a level. The title may be any text, and is made short and printable.
    pub fn new(title: &str, level: Level) -> Result<Self, UnfitMap> {
        let map = Self::unsolved(title, level)?;
        match referee::solve(&map.level, WORK_FOR_THE_START) {
            Outcome::Solvable(_) => Ok(map),
            Outcome::Unsolvable(proof) => Err(UnfitMap::Unsolvable(proof)),
            Outcome::Unknown(_) => Err(UnfitMap::TooHard),
        }
    }

    /// As [`DuelMap::new`], from XOP text.
    pub fn from_xop(title: &str, grid: &str) -> Result<Self, UnfitMap> {
        Self::new(title, Level::from_xop(grid)?)
    }

    /// A map on which another referee has ruled, whose solver may be of another release. Only its
    /// form and size are checked.
    pub fn trusted(title: &str, grid: &str) -> Result<Self, UnfitMap> {
        Self::unsolved(title, Level::from_xop(grid)?)
    }

    /// Makes every check that needs no solver.
    pub(crate) fn unsolved(title: &str, level: Level) -> Result<Self, UnfitMap> {
        let interior = level.interior();
        for (what, found, limit) in [
            ("columns", level.width(), MAX_SIDE),
            ("rows", level.height(), MAX_SIDE),
            ("boxes", level.boxes().len(), MAX_BOXES),
            ("floor squares", interior.len(), MAX_FLOOR),
        ] {
            if found > limit {
                return Err(UnfitMap::TooLarge { what, found, limit });
            }
        }
        if Game::new(&level).is_won() {
            return Err(UnfitMap::AlreadyWon);
        }
        let rows = level.draft().rows().iter();
        let ground = rows.map(|row| row.iter().map(|tile| tile.ground()).collect());
        Ok(Self {
            title: printable(title).chars().take(MAX_TITLE_CHARS).collect(),
            grid: level.draft().to_grid().text,
            ground: Draft::from_rows(ground.collect()),
            interior,
            level,
        })
    }

    /// The maps that come with the game.
    pub fn built_in() -> Vec<Self> {
        let load = |(title, grid)| Self::trusted(title, grid).expect("built-in maps are tested");
        BUILT_IN.map(load).into()
    }

    /// The map's name.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The map as XOP text, which hides a storage location under a box or the player.
    pub fn grid(&self) -> &str {
        &self.grid
    }

    /// Whether a box or the player starts on a storage location.
    pub fn is_covered(&self) -> bool {
        let mut cells = self.level.draft().cells();
        cells.any(|(_, tile)| tile.is_covered_storage())
    }

    /// The map at its start.
    pub fn level(&self) -> &Level {
        &self.level
    }

    pub(crate) fn is_inside(&self, at: Square) -> bool {
        self.interior.binary_search(&at.point()).is_ok()
    }

    pub(crate) fn start(&self) -> Position {
        Position::start_of(&Game::new(&self.level))
    }

    /// A position as the engine plays it, or `None` if it does not belong on this map.
    pub fn game(&self, position: &Position) -> Option<Game> {
        self.level_at(position).as_ref().map(Game::new)
    }

    pub(crate) fn level_at(&self, position: &Position) -> Option<Level> {
        let mut rows = self.ground.clone().into_rows();
        let mut put = |at: Square, cover: fn(Tile) -> Tile| {
            let tile = rows.get_mut(at.point().y)?.get_mut(at.point().x)?;
            matches!(tile, Tile::Floor | Tile::Storage).then(|| *tile = cover(*tile))
        };
        put(position.player, Tile::with_player)?;
        for &at in &position.boxes {
            put(at, Tile::with_box)?;
        }
        for &at in &position.walls {
            put(at, |_| Tile::Wall)?;
        }
        Draft::from_rows(rows).to_level().ok()
    }
}
