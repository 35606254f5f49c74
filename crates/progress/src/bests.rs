//! The two records that players keep for a level.

use sokoban_engine::Lurd;
use sokoban_solver::Measure;

pub(crate) const MEASURES: [Measure; 2] = [Measure::Pushes, Measure::Moves];

/// The shortest of some solutions by pushes, and the shortest by moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bests {
    by_pushes: Lurd,
    by_moves: Lurd,
}

impl Bests {
    /// `None` if there is no solution. Of equally long ones, the first is taken.
    pub fn among(solutions: impl IntoIterator<Item = Lurd>) -> Option<Self> {
        let mut solutions = solutions.into_iter();
        let by_pushes = solutions.next()?;
        let by_moves = by_pushes.clone();
        let mut bests = Self {
            by_pushes,
            by_moves,
        };
        for solution in solutions {
            if bests.is_beaten(Measure::Pushes, &solution) {
                bests.by_pushes = solution.clone();
            }
            if bests.is_beaten(Measure::Moves, &solution) {
                bests.by_moves = solution;
            }
        }
        Some(bests)
    }

    /// The shortest by a measure.
    pub fn by(&self, measure: Measure) -> &Lurd {
        match measure {
            Measure::Pushes => &self.by_pushes,
            Measure::Moves => &self.by_moves,
        }
    }

    /// The solution that is shortest by both measures, if there is one.
    pub fn single(&self) -> Option<&Lurd> {
        (self.by_pushes == self.by_moves).then_some(&self.by_pushes)
    }

    /// Whether `solution` is shorter by a measure. A tie does not beat a record.
    pub fn is_beaten(&self, measure: Measure, solution: &Lurd) -> bool {
        measure.length(solution) < measure.length(self.by(measure))
    }
}
