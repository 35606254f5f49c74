//! Levels of other games that are written in Sokoban's symbols. Our rules would misjudge them.

use sokoban_engine::{CellSet, Code, Draft, Point, Tile};

use crate::BadLevel;

/// The keys under which a file may name its game.
const KEYS: [&str; 8] = [
    "variant",
    "game",
    "gametype",
    "type",
    "leveltype",
    "puzzletype",
    "rules",
    "grid",
];

/// The game that a level is made for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Variant {
    Sokoban,
    Hexoban,
    Trioban,
    Octoban,
    Multiban,
    SokobanPlus,
    Other,
}

impl Variant {
    /// What a line such as `Variant: Hexoban` declares. Only the names of games count, since
    /// authors also write `Variant: 2`.
    pub(crate) fn declared_by(line: &str) -> Option<Self> {
        let (key, value) = line.split_once(':')?;
        Self::from_property(key, value)
    }

    pub(crate) fn from_property(key: &str, value: &str) -> Option<Self> {
        let squeezed = |text: &str| text.replace([' ', '-', '_'], "").to_ascii_lowercase();
        let key = squeezed(key);
        // Sokoban+ pairs each box with one storage location through these two lists.
        if key == "boxorder" || key == "goalorder" {
            return Some(Self::SokobanPlus);
        }
        if !KEYS.contains(&&*key) {
            return None;
        }
        let name = value.split(['(', ',', ';', '.']).next().unwrap_or(value);
        Some(match squeezed(name.trim()).as_str() {
            "sokoban" | "standard" | "classic" | "square" => Self::Sokoban,
            "hex" | "hexoban" | "hexaban" | "hexagon" | "hexagonal" | "hexsokoban"
            | "hexagonalsokoban" => Self::Hexoban,
            "trioban" | "triban" | "triangle" | "triangular" => Self::Trioban,
            "octoban" | "octagonal" => Self::Octoban,
            "multiban" | "multipusher" | "multiplayer" => Self::Multiban,
            "sokoban+" | "sokobanplus" | "sokoplus" | "sokomindplus" | "numbered" => {
                Self::SokobanPlus
            }
            "pukoban" | "pushpull" | "interlock" | "cyberbox" | "sokonex" => Self::Other,
            _ => return None,
        })
    }

    /// Hexoban writes a cell in every other column, and shifts each row by one. Its walls then
    /// close the board for a player with six neighbours, and leave it open for ours.
    pub(crate) fn drawn_in(draft: &Draft) -> Self {
        const SQUARE: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
        const HEXAGON: [(isize, isize); 6] = [(-2, 0), (2, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)];
        let Some((player, _)) = draft.cells().find(|(_, tile)| tile.has_player()) else {
            return Self::Sokoban;
        };
        let is_staggered = draft
            .cells()
            .all(|(at, tile)| tile == Tile::Floor || (at.x + at.y + player.x + player.y) % 2 == 0);
        if is_staggered
            && is_enclosed(draft, player, &HEXAGON)
            && !is_enclosed(draft, player, &SQUARE)
        {
            Self::Hexoban
        } else {
            Self::Sokoban
        }
    }

    /// Refuses every game but Sokoban, for the board on `line`.
    pub(crate) fn check(self, line: usize) -> Result<(), BadLevel> {
        let unsupported = match self {
            Self::Sokoban => return Ok(()),
            Self::Hexoban => "hexagonal boards (Hexoban)",
            Self::Trioban => "triangular boards (Trioban)",
            Self::Octoban => "octagonal boards (Octoban)",
            Self::Multiban => "levels for several players (Multiban)",
            Self::SokobanPlus => "numbered boxes (Sokoban+)",
            Self::Other => "the rules that the file names",
        };
        Err(BadLevel {
            line,
            code: Code::UnsupportedVariant,
            message: format!("{unsupported} are not supported: use a program for that variant"),
        })
    }
}

/// Whether walls keep a player who takes these steps on the drawn cells.
fn is_enclosed(draft: &Draft, start: Point, steps: &[(isize, isize)]) -> bool {
    let mut seen = CellSet::new(draft.width(), draft.height());
    let mut pending = vec![start];
    while let Some(at) = pending.pop() {
        for &(right, down) in steps {
            let next = at.x.checked_add_signed(right);
            let next = next.zip(at.y.checked_add_signed(down));
            let next = next.map(|(x, y)| Point::new(x, y));
            match next.and_then(|next| Some((next, draft.tile(next)?))) {
                None => return false,
                Some((next, tile)) if tile != Tile::Wall && seen.insert(next) => pending.push(next),
                Some(_) => {}
            }
        }
    }
    true
}
