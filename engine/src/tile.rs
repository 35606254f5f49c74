//! The contents of a cell.

/// What one cell holds.
// The order of the variants decides the canonical form, and with it every stored puzzle key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Tile {
    Floor,
    Wall,
    Box,
    Storage,
    Player,
    BoxOnStorage,
    PlayerOnStorage,
    /// A character that is not part of the format, kept so that an editor can show it.
    Invalid(char),
}

impl Tile {
    /// Whether a box stands here.
    pub fn has_box(self) -> bool {
        matches!(self, Self::Box | Self::BoxOnStorage)
    }

    /// Whether the player stands here.
    pub fn has_player(self) -> bool {
        matches!(self, Self::Player | Self::PlayerOnStorage)
    }

    /// Whether this is a storage location, covered or not.
    pub fn has_storage(self) -> bool {
        matches!(
            self,
            Self::Storage | Self::BoxOnStorage | Self::PlayerOnStorage
        )
    }

    /// The cell with its box or player lifted off.
    pub fn ground(self) -> Self {
        match self {
            Self::Box | Self::Player => Self::Floor,
            Self::BoxOnStorage | Self::PlayerOnStorage => Self::Storage,
            other => other,
        }
    }

    /// The cell with a box put on its ground.
    pub fn with_box(self) -> Self {
        if self.has_storage() {
            Self::BoxOnStorage
        } else {
            Self::Box
        }
    }

    /// The cell with the player put on its ground.
    pub fn with_player(self) -> Self {
        if self.has_storage() {
            Self::PlayerOnStorage
        } else {
            Self::Player
        }
    }
}
