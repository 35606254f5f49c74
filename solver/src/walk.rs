//! Turns a list of box moves into the player's steps.

use std::collections::VecDeque;

use sokoban_engine::{Lurd, Step};

use crate::board::{Layout, Obstacles, Sides, Square, Trips, Way};
use crate::course::Move;

/// Plays moves on a layout, by fewest pushes and shortest walks.
pub(crate) struct Walker<'a> {
    layout: &'a Layout,
    obstacles: Obstacles,
    trips: Trips,
    boxes: Vec<Square>,
    occupied: Vec<bool>,
    player: Square,
    /// For each square, the walk that last entered it and the square it came from.
    entered: Vec<(u32, u32)>,
    walks: u32,
    steps: Vec<Step>,
}

/// The steps that play `moves` from the start, or `None` if one of them is not possible.
pub(crate) fn spell_out(layout: &Layout, walls: &Obstacles, moves: &[Move]) -> Option<Lurd> {
    let mut walker = Walker {
        layout,
        obstacles: walls.clone(),
        trips: Trips::new(layout),
        boxes: layout.boxes.clone(),
        occupied: vec![false; layout.size()],
        player: layout.player,
        entered: vec![(0, 0); layout.size()],
        walks: 0,
        steps: Vec::new(),
    };
    layout
        .boxes
        .iter()
        .for_each(|&square| walker.occupied[square] = true);
    moves.iter().try_for_each(|&step| walker.play(step))?;
    Some(walker.steps.into_iter().collect())
}

impl Walker<'_> {
    fn play(&mut self, step: Move) -> Option<()> {
        let behind = self.layout.next(step.to(), step.side());
        if behind == step.from() && self.push(step.from(), step.side()).is_some() {
            self.relocate(step);
            return Some(());
        }
        let side = (0..4).find(|&side| self.search(self.layout.next(step.from(), side)))?;
        self.obstacles.load(self.boxes.iter().copied());
        let route = self.obstacles.without(step.from(), |obstacles| {
            let sides: Sides = obstacles.cut(step.from()).groups[side];
            let last = self.trips.start([(step.from(), sides)]).find(
                Way::Push,
                obstacles,
                |_, _| true,
                |stop| stop.square() == step.to() && stop.sides >> step.side() & 1 == 1,
            )?;
            Some(self.trips.route(last))
        })?;
        for stop in route {
            self.push(self.layout.next(stop.square(), stop.side()), stop.side())?;
        }
        self.relocate(step);
        Some(())
    }

    fn relocate(&mut self, step: Move) {
        if let Some(square) = self.boxes.iter_mut().find(|square| **square == step.from()) {
            *square = step.to();
        }
    }

    /// Walks to `side` of the box on `square` and pushes it once.
    fn push(&mut self, square: Square, side: usize) -> Option<()> {
        let stand = self.layout.next(square, side);
        if !self.search(stand) {
            return None;
        }
        let first = self.steps.len();
        let mut at = stand;
        while at != self.player {
            let previous = self.entered[at].1 as Square;
            let direction = self.layout.direction(previous, at)?;
            self.steps.push(Step {
                direction,
                push: false,
            });
            at = previous;
        }
        self.steps[first..].reverse();
        let direction = self.layout.direction(stand, square)?;
        self.steps.push(Step {
            direction,
            push: true,
        });
        self.occupied[square] = false;
        self.occupied[2 * square - stand] = true;
        self.player = square;
        Some(())
    }

    /// Whether the player can walk to `target`; if so, `entered` holds a shortest way.
    fn search(&mut self, target: Square) -> bool {
        if !self.layout.floor[target] || self.occupied[target] {
            return false;
        }
        self.walks += 1;
        let mut pending = VecDeque::from([self.player]);
        while let Some(at) = pending.pop_front() {
            if at == target {
                return true;
            }
            for next in self.layout.offsets().map(|offset| at.wrapping_add(offset)) {
                if self.layout.floor[next]
                    && !self.occupied[next]
                    && self.entered[next].0 != self.walks
                {
                    self.entered[next] = (self.walks, at as u32);
                    pending.push_back(next);
                }
            }
        }
        false
    }
}
