//! Improves a solution: first fewer pushes, then less walking.

mod reorder;
mod vicinity;
mod windows;

use sokoban_engine::{Game, Level, Lurd, Point};

use crate::Limit;
use crate::board::{Layout, Obstacles, Square, on_sized_board};
use crate::budget::Budget;
use crate::position::Move;
use reorder::save_walking;
use vicinity::Vicinity;
use windows::improve_windows;

/// A round that saves more of the pushes than this is repeated as it is.
const WORTHWHILE_PERCENT: usize = 2;

/// A box pushed one step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Push {
    from: Square,
    to: Square,
}

impl Push {
    fn of(step: Move) -> Self {
        Self {
            from: step.from(),
            to: step.to(),
        }
    }

    /// Where the player stands to make it.
    fn stand(self) -> Square {
        2 * self.from - self.to
    }

    fn to_move(self, layout: &Layout) -> Move {
        let side = (0..4).find(|&side| layout.next(self.to, side) == self.from);
        Move::new(self.from, self.to, side.unwrap_or(0))
    }
}

pub(crate) struct Shortener<'a> {
    layout: &'a Layout,
    walls: &'a Obstacles,
    budget: &'a Budget,
    /// The best solution so far.
    pushes: Vec<Push>,
    optimal: bool,
}

/// The pushes of `solution`, which must be legal on `level`, as moves of one step each.
pub(crate) fn single_pushes(level: &Level, layout: &Layout, solution: &Lurd) -> Vec<Move> {
    let mut squares = vec![0; level.width() * level.height()];
    let index = |at: Point| at.y * level.width() + at.x;
    layout
        .squares()
        .for_each(|square| squares[index(layout.point(square))] = square);
    let mut game = Game::new(level);
    let mut moves = Vec::new();
    for step in solution.steps() {
        let stand = squares[index(game.player())];
        if game.step(step.direction).is_ok_and(|step| step.push) {
            let from = squares[index(game.player())];
            moves.push(
                Push {
                    from,
                    to: 2 * from - stand,
                }
                .to_move(layout),
            );
        }
    }
    moves
}

impl<'a> Shortener<'a> {
    /// `moves` are of one step each, and win.
    pub(crate) fn new(
        layout: &'a Layout,
        walls: &'a Obstacles,
        moves: &[Move],
        budget: &'a Budget,
    ) -> Self {
        let pushes = moves.iter().copied().map(Push::of).collect();
        Self {
            layout,
            walls,
            budget,
            pushes,
            optimal: false,
        }
    }

    /// Works until the budget is spent or the pushes are proved fewest. Returns the best moves,
    /// and whether that proof was found.
    pub(crate) fn run(mut self) -> (Vec<Move>, bool) {
        // Reaching a limit is the usual way for this to end, and the best so far stands.
        let _: Result<(), Limit> = self.improve();
        let moves = self.pushes.iter().map(|push| push.to_move(self.layout));
        (moves.collect(), self.optimal)
    }

    /// Repeats a round while it saves enough, and then doubles how far it searches.
    fn improve(&mut self) -> Result<(), Limit> {
        let mut width = 1;
        while !self.optimal {
            let before = self.pushes.len();
            self.search_vicinity(4 * width)?;
            improve_windows(self, 16 * width)?;
            save_walking(self)?;
            if before - self.pushes.len() <= before * WORTHWHILE_PERCENT / 100 {
                width = (2 * width).min(1 << 24);
            }
        }
        Ok(())
    }

    fn search_vicinity(&mut self, neighbours: usize) -> Result<(), Limit> {
        let vicinity = Vicinity {
            shortener: self,
            neighbours,
        };
        if let Some(pushes) = on_sized_board(self.layout, vicinity)? {
            self.pushes = pushes;
        }
        Ok(())
    }
}
