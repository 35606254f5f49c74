//! Carrying moves over to another copy of their puzzle.

use crate::{Game, Level, Lurd, Point, Symmetry};

impl Level {
    /// Fits `moves`, made on `original`, to this copy of that puzzle, which may be turned,
    /// mirrored or padded, or have the player elsewhere. Only the walk before the first push
    /// changes, and only if the player starts elsewhere.
    ///
    /// The result has been replayed here. Moves that win are fitted to any level that they win;
    /// an unfinished game only to the same puzzle.
    pub fn fit(&self, moves: &Lurd, original: &Level) -> Option<Lurd> {
        // Letter case is only a claim, and the first push must be known.
        let mut played = Game::new(original);
        played.play(moves).ok()?;
        let moves = played.lurd();
        let fitted = Overlay::all(original, self).filter_map(|overlay| {
            let start = overlay.point(original.player())?;
            let game = self.play_from(start, &moves.transformed(overlay.symmetry))?;
            let fits = game.is_won() || overlay.is_exact();
            fits.then(|| (start != self.player(), game.lurd()))
        });
        let best = fitted.min_by_key(|(is_rerouted, moves)| (*is_rerouted, moves.moves()));
        best.map(|(_, moves)| moves)
    }

    /// Plays moves that were made with the player on `start`.
    fn play_from(&self, start: Point, moves: &Lurd) -> Option<Game> {
        let mut game = Game::new(self);
        let mut steps = moves.steps().iter().peekable();
        if start != self.player() {
            let mut at = start;
            while let Some(step) = steps.next_if(|step| !step.push) {
                at = at.step(step.direction)?;
            }
            for direction in game.path_to(at)? {
                game.step(direction).ok()?;
            }
        }
        for step in steps {
            game.step(step.direction).ok()?;
        }
        Some(game)
    }
}

/// One way to lay a level over another: turn it, then shift it by `(right, down)`.
struct Overlay<'a> {
    top: &'a Level,
    bottom: &'a Level,
    symmetry: Symmetry,
    shift: (isize, isize),
}

impl<'a> Overlay<'a> {
    /// For each symmetry, the overlays in which the first boxes, or the players, coincide.
    fn all(top: &'a Level, bottom: &'a Level) -> impl Iterator<Item = Self> {
        Symmetry::all().flat_map(move |symmetry| {
            let turned = |at: Point| symmetry.point(at, top.width(), top.height());
            let shift = |from: Point, to: Point| {
                let by = |from: usize, to: usize| to as isize - from as isize;
                (by(from.x, to.x), by(from.y, to.y))
            };
            let first_box = top.boxes().iter().copied().map(turned).min();
            let mut shifts = Vec::from_iter(first_box.map(|at| shift(at, bottom.boxes()[0])));
            shifts.push(shift(turned(top.player()), bottom.player()));
            shifts.dedup();
            shifts.into_iter().map(move |shift| Self {
                top,
                bottom,
                symmetry,
                shift,
            })
        })
    }

    fn point(&self, at: Point) -> Option<Point> {
        let turned = self.symmetry.point(at, self.top.width(), self.top.height());
        Some(Point::new(
            turned.x.checked_add_signed(self.shift.0)?,
            turned.y.checked_add_signed(self.shift.1)?,
        ))
    }

    /// Whether boxes, storage locations and floor all coincide.
    fn is_exact(&self) -> bool {
        let coincide = |top: &[Point], sorted: &[Point]| {
            let lands = |&at| {
                self.point(at)
                    .is_some_and(|to| sorted.binary_search(&to).is_ok())
            };
            top.len() == sorted.len() && top.iter().all(lands)
        };
        coincide(self.top.boxes(), self.bottom.boxes())
            && coincide(self.top.storages(), self.bottom.storages())
            && coincide(&self.top.interior(), &self.bottom.interior())
    }
}
