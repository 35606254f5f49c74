//! How far a map is from what was aimed for.

use sokoban_difficulty::{guess, rate};
use sokoban_engine::{Level, Lurd, Point};
use sokoban_solver::{Options, Outcome, Strategy, solve};

use crate::layout::Layout;
use crate::{Generated, flaws, trim};

/// The solver's work limits: first for the fewest pushes, then for any solution.
const OPTIMAL_WORK: u64 = 3_000;
const WORK_PER_BOX: u64 = 2_000;

/// What faults cost, in points of difficulty.
pub(crate) const MISSING_BOX: f64 = 1000.0;
const THOUGHTLESS_BOX: f64 = 10.0;
const SPARE_LINE: f64 = 6.0;

/// The number of boxes and the range of scores that one climb aims for.
pub(crate) struct Aim {
    pub(crate) boxes: usize,
    pub(crate) lowest: f64,
    pub(crate) highest: f64,
    /// How far the latest rating lay above its guess. A climb changes little at a time, so the
    /// next guesses are likely to be off by as much.
    pub(crate) correction: f64,
}

impl Aim {
    fn miss(&self, score: f64) -> f64 {
        (self.lowest - score).max(score - self.highest).max(0.0)
    }
}

pub(crate) struct Candidate {
    pub(crate) layout: Layout,
    pub(crate) level: Level,
    solution: Lurd,
    /// A corrected guess, until the map is rated.
    pub(crate) score: f64,
    pub(crate) thoughtless: Vec<Point>,
    pub(crate) is_flawless: bool,
    /// 0 for a map that is all that was aimed for.
    pub(crate) cost: f64,
}

impl Candidate {
    /// Solves and trims a layout and guesses its score, unless it is unsolved or costs more than `ceiling`.
    pub(crate) fn judge(layout: Layout, aim: &Aim, ceiling: f64) -> Option<Self> {
        let level = layout.level()?;
        let (width, height) = (level.width(), level.height());
        let work = WORK_PER_BOX * aim.boxes.min(50) as u64;
        let outcome = solve_briefly(&level, work, &Options::default());
        let solution = outcome.solution()?.lurd();
        let level = trim::trimmed(&level, solution)?;
        let solution = level.verify(solution).ok()?;
        let thoughtless = flaws::thoughtless_boxes(&level, &solution);
        let flaws = MISSING_BOX * (aim.boxes - level.boxes().len()) as f64
            + SPARE_LINE * flaws::spare_lines(&level, width, height) as f64
            + THOUGHTLESS_BOX * thoughtless.len() as f64;
        if flaws > ceiling {
            return None;
        }
        let score = guess(&level, &solution).ok()? + aim.correction;
        let cost = flaws + aim.miss(score);
        (cost <= ceiling).then_some(Self {
            layout,
            level,
            solution,
            score,
            thoughtless,
            is_flawless: flaws == 0.0,
            cost,
        })
    }

    /// Replaces the guess for a flawless map by its rating, which takes far longer.
    pub(crate) fn rate(&mut self, aim: &mut Aim) -> Generated {
        let difficulty = rate(&self.level);
        aim.correction += difficulty.score - self.score;
        (self.score, self.cost) = (difficulty.score, aim.miss(difficulty.score));
        Generated {
            level: self.level.clone(),
            solution: self.solution.clone(),
            difficulty,
        }
    }
}

/// How a climb tests each step: a glance for the fewest pushes, then a search for any solution
/// within `work`. The other limits come from `options`.
pub fn solve_briefly(level: &Level, work: u64, options: &Options) -> Outcome {
    let search =
        |strategy, work| solve(level, &options.clone().strategy(strategy).work_limit(work));
    match search(Strategy::Optimal, OPTIMAL_WORK) {
        Outcome::Unknown(_) => search(Strategy::Auto, work),
        outcome => outcome,
    }
}
