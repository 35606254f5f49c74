//! Every way to conclude "unsolvable". Nothing outside this module can make a [`Proof`], and each
//! function here either checks its claim itself or takes a witness from the code that did.

use std::fmt;

use itertools::Itertools;
use sokoban_engine::{Level, Point};

use crate::astar::Exhausted;
use crate::board::{Bits, Layout, Way, floor_in_play};
use crate::deadlock::Deadlocks;
use crate::inspection::DeadGroups;
use crate::matching::Matching;
use crate::problem::Problem;

/// A reason names no more boxes than this.
const MAX_NAMED: usize = 4;

const DEAD_TOGETHER: &str = "cannot be pushed in any way that lets every box be stored";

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
        let Some(places) = listed(&boxes) else {
            return Ok(());
        };
        let noun = if boxes.len() == 1 { "box" } else { "boxes" };
        let reason = format!("the {noun} at {places} {fault}");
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
    blame(problem, dead, DEAD_TOGETHER)
}

/// Names the boxes that are dead from the start, or the storage locations that cannot all be filled.
pub(crate) fn of_dead_groups<const N: usize>(
    problem: &Problem<N>,
    groups: &DeadGroups<N>,
) -> Proof {
    let squares = groups.squares();
    let points = squares.iter().map(|at| problem.board.layout.point(at));
    let named = match groups.way() {
        Way::Push => blame(problem, squares, DEAD_TOGETHER).err(),
        Way::Pull => listed(&points.sorted().collect::<Vec<_>>()).map(|places| {
            Proof::general(format!(
                "no order of pushes fills every storage location: the trouble is at {places}"
            ))
        }),
    };
    named.unwrap_or_else(|| Proof::general("no order of pushes fills every storage location"))
}

/// The first few places, unless there is none.
fn listed(points: &[Point]) -> Option<String> {
    let mut places: Vec<_> = points
        .iter()
        .take(MAX_NAMED)
        .map(Point::to_string)
        .collect();
    if points.len() > MAX_NAMED {
        places.push(format!("{} more", points.len() - MAX_NAMED));
    }
    match places.split_last()? {
        (place, []) => Some(place.clone()),
        (last, most) => Some(format!("{} and {last}", most.join("; "))),
    }
}

fn blame<const N: usize>(problem: &Problem<N>, boxes: Bits<N>, fault: &str) -> Result<(), Proof> {
    let points = boxes
        .iter()
        .map(|square| problem.board.layout.point(square));
    Proof::unless_none(points, fault)
}
