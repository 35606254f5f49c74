//! Every way to conclude "unsolvable". Nothing outside this module can make a [`Proof`], and each
//! function here either checks its claim itself or takes a witness from the code that did.

use std::fmt;

use sokoban_engine::{Level, Point};

use crate::astar::Exhausted;
use crate::board::{Bits, Layout, Way, floor_in_play};
use crate::deadlock::Deadlocks;
use crate::matching::Matching;
use crate::problem::Problem;

/// A reason names no more boxes than this.
const MAX_NAMED: usize = 4;

/// Why a level cannot be won. It prints as a sentence for the level's author.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    reason: String,
    boxes: Vec<Point>,
}

impl Proof {
    /// The boxes to blame, where the proof knows any.
    pub fn boxes(&self) -> &[Point] {
        &self.boxes
    }

    fn general(reason: impl Into<String>) -> Self {
        Self {
            reason: reason.into(),
            boxes: Vec::new(),
        }
    }

    /// Fails if there is any box to blame, with `fault` said of them.
    fn unless_none(boxes: impl Iterator<Item = Point>, fault: &str) -> Result<(), Self> {
        let mut boxes: Vec<_> = boxes.collect();
        boxes.sort_unstable();
        let mut places: Vec<_> = boxes.iter().take(MAX_NAMED).map(Point::to_string).collect();
        if boxes.len() > MAX_NAMED {
            places.push(format!("{} more", boxes.len() - MAX_NAMED));
        }
        let subject = match &places[..] {
            [] => return Ok(()),
            [place] => format!("the box at {place}"),
            [most @ .., last] => format!("the boxes at {} and {last}", most.join("; ")),
        };
        let reason = format!("{subject} {fault}");
        Err(Self { reason, boxes })
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)
    }
}

impl From<Exhausted> for Proof {
    fn from(search: Exhausted) -> Self {
        Self::general(match search.way() {
            Way::Push => "every possible order of pushes ends with a box that cannot be stored",
            Way::Pull => {
                "no order of pushes can end with every box stored: \
                 working back from the finished map never leads to the start"
            }
        })
    }
}

/// The level's layout, or the proof that a box which is not stored can never move, cannot be
/// reached, or has no storage location within reach.
pub(crate) fn playable_layout(level: &Level) -> Result<Layout, Proof> {
    let frozen = level.frozen_boxes();
    let floor = floor_in_play(level, &frozen);
    let is_loose = |at: &Point| !level.is_storage(*at);
    Proof::unless_none(
        frozen.iter().copied().filter(is_loose),
        "can never be moved: walls or other boxes block every push",
    )?;
    let loose = level.boxes().iter().copied().filter(is_loose);
    Proof::unless_none(
        loose.filter(|&at| floor.length_to(at).is_none()),
        "cannot be reached by the player",
    )?;
    let layout = Layout::new(level, floor.cells());
    match layout.boxes.len().saturating_sub(layout.goals.len()) {
        0 => Ok(layout),
        missing => Err(Proof::general(format!(
            "too few storage locations can be reached: the boxes need {missing} more"
        ))),
    }
}

/// The pushes that any solution needs, or the proof that the boxes cannot all get to a goal.
pub(crate) fn lower_bound<const N: usize>(problem: &Problem<N>) -> Result<u32, Proof> {
    let boxes = problem.start().boxes;
    blame(
        problem,
        boxes - problem.live,
        "cannot be pushed to any storage location",
    )?;
    let cost = Matching::new(problem.distances.clone()).solve(&boxes, problem.budget);
    cost.ok_or_else(|| {
        Proof::general("the boxes cannot each be pushed to a storage location of their own")
    })
}

/// Looks for a few boxes that are dead from the start, whatever the others do.
pub(crate) fn no_dead_subset<const N: usize>(
    problem: &Problem<N>,
    deadlocks: &mut Deadlocks<N>,
    effort: u32,
) -> Result<(), Proof> {
    let dead = deadlocks
        .refute(&problem.start(), effort)
        .unwrap_or(Bits::EMPTY);
    blame(
        problem,
        dead,
        "cannot be pushed in any way that lets every box be stored",
    )
}

fn blame<const N: usize>(problem: &Problem<N>, boxes: Bits<N>, fault: &str) -> Result<(), Proof> {
    let points = boxes
        .iter()
        .map(|square| problem.board.layout.point(square));
    Proof::unless_none(points, fault)
}
