//! Where a shorter solution leaves the author's.

use sokoban_engine::{Game, Level, Lurd};

use crate::pushes::pushes_of;

/// Two solutions of a level, from the position at which their pushes part.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShortCut {
    /// How many pushes they have in common at the start.
    pub shared_pushes: usize,
    /// The position after those pushes.
    pub position: Level,
    /// The rest of the author's solution.
    pub long_way: Lurd,
    /// The rest of the other one.
    pub short_way: Lurd,
}

impl ShortCut {
    /// `None` unless both win `level`, and `best` takes fewer pushes than `own`.
    pub fn between(level: &Level, own: &Lurd, best: &Lurd) -> Option<Self> {
        let (own, best) = (level.verify(own).ok()?, level.verify(best).ok()?);
        if best.pushes() >= own.pushes() {
            return None;
        }
        let (long, short) = (pushes_of(level, &own), pushes_of(level, &best));
        let shared = long.iter().zip(&short);
        let shared: Vec<_> = shared
            .take_while(|(a, b)| (a.from, a.direction) == (b.from, b.direction))
            .collect();
        let (own_moves, best_moves) = shared.last().map_or((0, 0), |(a, b)| (a.moves, b.moves));
        let (start, long_way) = own.steps().split_at(own_moves);
        let mut game = Game::new(level);
        game.play(&start.iter().copied().collect()).ok()?;
        Some(Self {
            shared_pushes: shared.len(),
            position: game.position(),
            long_way: long_way.iter().copied().collect(),
            short_way: best.steps()[best_moves..].iter().copied().collect(),
        })
    }

    /// How many pushes the short way saves.
    pub fn saved_pushes(&self) -> usize {
        self.long_way.pushes() - self.short_way.pushes()
    }
}
