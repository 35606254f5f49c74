//! Turns a list of box moves into the player's steps.

use sokoban_engine::{Lurd, Step};

use crate::Limit;
use crate::board::{Layout, Obstacles, Side, Square, Trips, Way};
use crate::budget::Budget;
use crate::position::Move;
use crate::walk::Walks;

/// A solution found at the deadline is kept, unless spelling it out takes longer than this.
const GRACE_TICKS: usize = 2_000_000;

/// The steps that play `moves` from the start, by fewest pushes and shortest walks.
pub(crate) fn spell_out(
    layout: &Layout,
    walls: &Obstacles,
    moves: &[Move],
    budget: &Budget,
) -> Result<Lurd, Limit> {
    let mut speller = Speller {
        layout,
        obstacles: walls.clone(),
        trips: Trips::new(layout),
        walks: Walks::new(layout),
        boxes: layout.boxes.clone(),
        player: layout.player,
        steps: Vec::new(),
        work: 0,
    };
    for &step in moves {
        let played = speller.play(step);
        debug_assert!(
            played.is_some(),
            "a search returned a move that cannot be played"
        );
        played.ok_or(Limit::Strategy)?;
        speller.work += speller.walks.take_work() + speller.obstacles.take_work();
        if speller.work > GRACE_TICKS {
            budget.check_clock()?;
        }
    }
    Ok(speller.steps.into_iter().collect())
}

struct Speller<'a> {
    layout: &'a Layout,
    obstacles: Obstacles,
    trips: Trips,
    walks: Walks<'a>,
    boxes: Vec<Square>,
    player: Square,
    steps: Vec<Step>,
    work: usize,
}

impl Speller<'_> {
    fn play(&mut self, step: Move) -> Option<()> {
        let is_one_push = self.layout.next(step.to(), step.side()) == step.from();
        if !is_one_push || self.push(step.from(), step.side()).is_none() {
            self.take_trip(step)?;
        }
        *self
            .boxes
            .iter_mut()
            .find(|square| **square == step.from())? = step.to();
        Some(())
    }

    fn take_trip(&mut self, step: Move) -> Option<()> {
        let from = step.from();
        let side = (0..4).find(|&side| {
            self.walks
                .shortest(self.player, self.layout.next(from, side))
                .is_some()
        })?;
        self.obstacles.load(self.boxes.iter().copied());
        let route = self.obstacles.without(from, |obstacles| {
            let search = self.trips.start([(from, obstacles.cut(from).groups[side])]);
            let last = search.find(
                Way::Push,
                obstacles,
                |_, _| true,
                |stop| stop.square() == step.to() && stop.sides >> step.side() & 1 == 1,
            )?;
            Some(self.trips.route(last))
        })?;
        self.work += self.trips.stops().len();
        route.iter().try_for_each(|stop| {
            self.push(self.layout.next(stop.square(), stop.side()), stop.side())
        })
    }

    /// Walks to `side` of the box on `square` and pushes it once.
    fn push(&mut self, square: Square, side: Side) -> Option<()> {
        let stand = self.layout.next(square, side);
        for &next in self
            .walks
            .shortest(self.player, stand)?
            .iter()
            .chain([&square])
        {
            let direction = self.layout.direction(self.player, next)?;
            let push = next == square;
            self.steps.push(Step { direction, push });
            self.player = next;
        }
        self.walks.move_box(square, 2 * square - stand);
        Some(())
    }
}
