//! The floor and the stored boxes that a level does not need.
//!
//! A solution of a level with one more wall also solves the level itself, so a wall never lowers
//! the fewest pushes. A cell is therefore spare exactly if some solution with the fewest pushes
//! leaves it alone. The same holds for a stored box: the wall takes its storage location too, as
//! the box does while it stays.

use sokoban_engine::{Draft, Level, Lurd, Point, Tile};
use sokoban_solver::{Limit, Outcome, Strategy, solve};

use crate::Limits;
use crate::pushes::{avoidable, visited_cells};

/// The cells are searched in rounds, so that a hard one does not use up the time of the easy ones.
/// This is the work for each in the first round, and how much it grows.
const FIRST_WORK: u64 = 50_000;
const WORK_GROWTH: u64 = 8;

/// What a level does not need.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The verdict, with the shortest solution that was found.
    pub outcome: Outcome,
    /// The plain, empty floor cells inside the walls that could each be a wall, alone, and leave
    /// the fewest pushes as they are. In reading order.
    pub spare_floor: Vec<Point>,
    /// The boxes that start stored, of which the same is true.
    pub idle_boxes: Vec<Point>,
    /// False if a limit left some cell undecided.
    pub is_complete: bool,
    level: Level,
}

/// What a search shows about one more wall.
enum Trial {
    /// This solution has the fewest pushes and leaves the cell alone.
    Spare(Lurd),
    Needed,
    Undecided(Limit),
}

/// Decides every cell that the limits allow. An unsolvable level has nothing to list.
pub fn review(level: &Level, limits: &Limits) -> Review {
    let outcome = solve_for_fewest_pushes(level, limits);
    let mut review = Review {
        is_complete: matches!(outcome, Outcome::Unsolvable(_)),
        outcome,
        spare_floor: Vec::new(),
        idle_boxes: Vec::new(),
        level: level.clone(),
    };
    if let Some(solution) = review.optimal_solution() {
        let (mut spare, is_complete) = spare_cells(level, solution, limits);
        spare.sort_unstable();
        let is_floor = |&at: &Point| level.tile(at) == Some(Tile::Floor);
        (review.spare_floor, review.idle_boxes) = spare.into_iter().partition(is_floor);
        review.is_complete = is_complete;
    }
    review
}

impl Review {
    /// The fewest pushes, if they were proved.
    pub fn pushes(&self) -> Option<usize> {
        self.optimal_solution().map(Lurd::pushes)
    }

    /// The level with walls on as many listed cells as can go together and leave the fewest pushes
    /// as they are. Each of two ways round a pillar is spare, but not both. A cell for which
    /// `is_free` is false stays, and so does the last box.
    pub fn walled_in(&self, is_free: impl Fn(Point) -> bool, limits: &Limits) -> Level {
        let Some(solution) = self.optimal_solution() else {
            return self.level.clone();
        };
        let listed = self.idle_boxes.iter().chain(&self.spare_floor).copied();
        let mut listed: Vec<_> = listed.filter(|&at| is_free(at)).collect();
        if self.level.boxes().iter().all(|at| listed.contains(at)) {
            listed.remove(0);
        }
        let visited = visited_cells(&self.level, solution);
        let (doubtful, unused): (Vec<_>, Vec<_>) =
            listed.into_iter().partition(|&at| visited.contains(at));
        let mut level = walled(&self.level, &unused).unwrap_or_else(|| self.level.clone());
        // More walls never make a needed cell spare, so one pass is enough.
        for at in doubtful.into_iter().take_while(|_| !limits.is_reached()) {
            let trial = try_wall(&level, at, solution.pushes(), limits.most_work(), limits);
            if let (Trial::Spare(_), Some(tighter)) = (trial, walled(&level, &[at])) {
                level = tighter;
            }
        }
        level
    }

    fn optimal_solution(&self) -> Option<&Lurd> {
        let solution = self.outcome.solution()?;
        solution.is_optimal().then(|| solution.lurd())
    }
}

/// Any solution comes first, so that a level too hard for the optimal search still has a verdict.
fn solve_for_fewest_pushes(level: &Level, limits: &Limits) -> Outcome {
    let first = solve(level, &limits.options());
    if first.solution().is_none_or(|found| found.is_optimal()) {
        return first;
    }
    match solve(level, &limits.options().strategy(Strategy::Optimal)) {
        best @ Outcome::Solvable(_) => best,
        _ => first,
    }
}

/// The cells that are proved spare, and whether all the others are proved needed.
fn spare_cells(level: &Level, optimal: &Lurd, limits: &Limits) -> (Vec<Point>, bool) {
    let floor = level.interior().into_iter();
    let floor = floor.filter(|&at| level.tile(at) == Some(Tile::Floor));
    let stored = level.boxes().iter().filter(|&&at| level.is_storage(at));
    let mut open: Vec<_> = floor.chain(stored.copied()).collect();
    let mut spare = Vec::new();
    let mut clear = |solution: &Lurd, open: &mut Vec<Point>| {
        let avoided = avoidable(level, solution, open, limits);
        spare.extend(open.extract_if(.., |at| avoided.contains(*at)));
    };
    clear(optimal, &mut open);

    let mut is_complete = true;
    let mut work = FIRST_WORK.min(limits.most_work());
    while !open.is_empty() && !limits.is_reached() {
        let mut round = open.clone();
        while let Some(at) = round.pop().filter(|_| !limits.is_reached()) {
            if !open.contains(&at) {
                continue;
            }
            match try_wall(level, at, optimal.pushes(), work, limits) {
                Trial::Spare(solution) => clear(&solution, &mut open),
                Trial::Undecided(Limit::Work) if work < limits.most_work() => continue,
                Trial::Undecided(_) => is_complete = false,
                Trial::Needed => {}
            }
            open.retain(|&other| other != at);
        }
        work = work.saturating_mul(WORK_GROWTH).min(limits.most_work());
    }
    (spare, is_complete && open.is_empty())
}

/// Searches `level` with a wall on one cell, no deeper than its `fewest` pushes.
fn try_wall(level: &Level, at: Point, fewest: usize, work: u64, limits: &Limits) -> Trial {
    let Some(walled) = walled(level, &[at]) else {
        return Trial::Needed;
    };
    let options = limits.options().strategy(Strategy::Optimal);
    match solve(&walled, &options.work_limit(work).push_limit(fewest)) {
        Outcome::Solvable(found) if found.lurd().pushes() <= fewest => {
            Trial::Spare(found.lurd().clone())
        }
        Outcome::Solvable(_) | Outcome::Unsolvable(_) | Outcome::Unknown(Limit::Pushes) => {
            Trial::Needed
        }
        Outcome::Unknown(limit) => Trial::Undecided(limit),
    }
}

/// `None` if that leaves no box.
fn walled(level: &Level, cells: &[Point]) -> Option<Level> {
    let mut rows = level.draft().rows().to_vec();
    for at in cells {
        rows[at.y][at.x] = Tile::Wall;
    }
    Draft::from_rows(rows).to_level().ok()
}
