//! One form for all the ways of writing the same puzzle.

use crate::{Draft, Game, Level, Point, Symmetry, Tile};

impl Level {
    /// The form shared by every turned, mirrored or padded copy of this puzzle, and by copies
    /// with the player elsewhere in the same area. The symmetry turns this level into it.
    ///
    /// It is a full rectangle without an outer wall, where unreachable floor has become wall.
    pub fn canonical(&self) -> (Level, Symmetry) {
        let essence = Essence::of(self);
        let (draft, symmetry) = Symmetry::all()
            .map(|symmetry| (essence.drawn(symmetry), symmetry))
            .min_by(|a, b| a.0.cmp(&b.0))
            .expect("there are eight symmetries");
        (Level::from_valid(draft), symmetry)
    }

    /// Text that two levels share exactly when their [canonical](Level::canonical) forms are
    /// equal. Stored data is keyed by it, so it never changes between releases.
    pub fn puzzle_key(&self) -> String {
        self.canonical().0.draft().to_text()
    }
}

/// The cells that matter, cropped, with the player's area in place of the player.
struct Essence {
    draft: Draft,
    player_area: Vec<Point>,
}

impl Essence {
    fn of(level: &Level) -> Self {
        let mut matters = level.inside();
        // Walled-off boxes and storages stay: they decide validity and the verdict.
        matters.extend(level.boxes().iter().chain(level.storages()).copied());
        let (mut first, mut last) = (level.player(), level.player());
        for at in matters.iter() {
            first = Point::new(first.x.min(at.x), first.y.min(at.y));
            last = Point::new(last.x.max(at.x), last.y.max(at.y));
        }
        let shifted = |at: Point| Point::new(at.x - first.x, at.y - first.y);
        let size = shifted(last);
        let mut draft = Draft::from_rows(vec![vec![Tile::Wall; size.x + 1]; size.y + 1]);
        for (at, tile) in level.draft().cells() {
            if matters.contains(at) {
                let kept = if tile.has_player() {
                    tile.ground()
                } else {
                    tile
                };
                draft.replace(shifted(at), |_| kept);
            }
        }
        let walks = Game::new(level).walks();
        Self {
            draft,
            player_area: walks.cells().iter().copied().map(shifted).collect(),
        }
    }

    fn drawn(&self, symmetry: Symmetry) -> Draft {
        let (width, height) = (self.draft.width(), self.draft.height());
        let mut draft = self.draft.transformed(symmetry);
        let area = self.player_area.iter();
        if let Some(player) = area.map(|&at| symmetry.point(at, width, height)).min() {
            draft.replace(player, Tile::with_player);
        }
        draft
    }
}
