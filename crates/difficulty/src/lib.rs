//! Rates how hard a level is for a person.
//!
//! ```
//! use sokoban_difficulty::{Label, rate};
//! use sokoban_engine::Level;
//!
//! let level = Level::from_xop("######\n#PX O#\n######\n")?;
//! assert_eq!(rate(&level).label, Label::Trivial);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod floor;
mod formula;
mod label;
mod measures;
mod sketch;
mod tidy;
mod trip;

pub use label::Label;

use sokoban_engine::Level;
use sokoban_solver::{Options, Solution, Strategy, shorten, solve};

use floor::Floor;
use measures::Measures;
use sketch::Sketch;

/// The version of the formula. Store it beside a score, to know when to rate again.
///
/// It also has to rise when the solver comes to return other solutions.
pub const VERSION: u32 = 2;

/// The solver's work limits. Fewest pushes comes first, since such solutions wander least.
const SEARCHES: [(Strategy, u64); 2] = [(Strategy::Optimal, 20_000), (Strategy::Auto, 200_000)];

const SHORTENING_WORK: u64 = 30_000;

/// With more boxes than this, the searches would spend their work on getting ready.
const MOST_BOXES_TO_SEARCH: usize = 200;

/// How hard a level is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difficulty {
    /// From 0 to 100, to one decimal place.
    pub score: f64,
    /// The band that the score lies in.
    pub label: Label,
    /// Whether the level was beyond the rating's own search, so that the score is a rougher one.
    pub is_estimate: bool,
}

/// Rates a level that has a solution, within a fixed amount of work.
///
/// The score depends on the [canonical](Level::canonical) form of the level and on nothing else.
/// It takes no solution, since an author could raise the score by padding one.
pub fn rate(level: &Level) -> Difficulty {
    let (level, _) = level.canonical();
    let floor = Floor::new(&level);
    let sketch = Sketch::of(&floor);
    let score_of = |trips| {
        let trips = tidy::tidied(&floor, trips);
        formula::score(
            &Measures::of(&floor, &trips, sketch.knots),
            floor.boxes.len(),
        )
    };
    let sketched = sketch.is_solution().then(|| score_of(sketch.trips.clone()));
    // The sketch's routes may be clumsy, but that is not worth a long search.
    let searches = match sketched {
        Some(_) => &SEARCHES[..1],
        None => &SEARCHES[..],
    };
    let searched = search(&level, searches).into_iter();
    let searched = searched.map(|found| score_of(trip::trips_of(&floor, found.lurd())));
    // A level is as hard as its plainest solution.
    let measured = sketched.into_iter().chain(searched).reduce(f64::min);
    let score = measured.unwrap_or_else(|| {
        formula::score(&Measures::estimated(&floor, &sketch), floor.boxes.len())
    });
    Difficulty {
        score,
        label: Label::of(score),
        is_estimate: measured.is_none(),
    }
}

/// The first solution found and, unless that has the fewest pushes, a shortened one.
fn search(level: &Level, searches: &[(Strategy, u64)]) -> Vec<Solution> {
    if level.boxes().len() > MOST_BOXES_TO_SEARCH {
        return Vec::new();
    }
    let first = searches.iter().find_map(|&(strategy, work)| {
        let options = Options::default().strategy(strategy).work_limit(work);
        solve(level, &options).solution().cloned()
    });
    let options = Options::default().work_limit(SHORTENING_WORK);
    let wandering = first.as_ref().filter(|first| !first.is_optimal());
    let shorter = wandering.and_then(|first| shorten(level, first.lurd(), &options).ok());
    first.into_iter().chain(shorter).collect()
}
