//! What can be done with a puzzle besides playing it.

use std::time::Duration;

use anyhow::{Context as _, bail};
use sokoban_engine::{Level, Lurd};
use sokoban_program::count;
use sokoban_solver::{Cancel, Outcome, Strategy, shorten, solve};

use super::Replay;
use crate::app::{Context, Go};
use crate::assist::search_options;
use crate::library::Puzzle;
use crate::progress::Change;
use crate::ui::{Busy, Menu};

const SOLVE_TIME: Duration = Duration::from_secs(30);
const SHORTEN_TIME: Duration = Duration::from_secs(1);

pub(super) fn edit(puzzle: &Puzzle) -> Go {
    Go::Edit(Some(Box::new(puzzle.clone())))
}

/// The solutions that can be watched.
pub(super) fn replays(puzzle: &Puzzle, cx: &Context) -> Menu {
    let mut menu = Menu::new("Watch a replay");
    if let Some(best) = cx.progress().best(cx.player(), puzzle.key()) {
        let (puzzle, effort) = (puzzle.clone(), best.clone());
        let watch = move |_: &mut Context| {
            let game = effort.played_on(&puzzle.level);
            let game = game.context("the stored solution does not fit this level")?;
            Ok(Go::push(Replay::new(&puzzle, "your best", &game.lurd())?))
        };
        menu = menu
            .item("Your best", watch)
            .detail(count(best.pushes, "push", "pushes"));
    }
    if let Some(solution) = puzzle.solution.clone() {
        let (puzzle, pushes) = (puzzle.clone(), count(solution.pushes(), "push", "pushes"));
        let watch =
            move |_: &mut Context| Ok(Go::push(Replay::new(&puzzle, "its solution", &solution)?));
        menu = menu.item("The map's own solution", watch).detail(pushes);
    }
    let (forward, backward) = (puzzle.clone(), puzzle.clone());
    menu.item("The solver's solution", move |_| {
        Ok(watch_solver(&forward, Strategy::Auto))
    })
    .item("The pull search, backwards", move |_| {
        Ok(watch_solver(&backward, Strategy::Pull))
    })
}

fn watch_solver(puzzle: &Puzzle, strategy: Strategy) -> Go {
    let (level, puzzle) = (puzzle.level.clone(), puzzle.clone());
    let show = move |solution: Lurd, cx: &mut Context| {
        cx.record(Change::Learn(puzzle.clone(), solution.pushes()));
        let replay = match strategy {
            Strategy::Pull => {
                Replay::new(&puzzle, "the pull search", &solution).map(Replay::backwards)
            }
            _ => Replay::new(&puzzle, "the solver", &solution),
        };
        replay.map_or_else(|error| Go::error(&error), Go::push)
    };
    let search = move |cancel: &Cancel| {
        find_solution(&level, strategy, cancel).context("the solver has no solution to show")
    };
    Go::push(Busy::new("The solver is searching", search, show))
}

fn find_solution(level: &Level, strategy: Strategy, cancel: &Cancel) -> anyhow::Result<Lurd> {
    let first = match solve(
        level,
        &search_options(SOLVE_TIME, cancel).strategy(strategy),
    ) {
        Outcome::Solvable(solution) => solution.lurd().clone(),
        Outcome::Unsolvable(proof) => bail!("this level cannot be won: {proof}"),
        Outcome::Unknown(limit) => bail!("{limit}"),
    };
    // The pull search's plan is shown as it was found.
    if strategy == Strategy::Pull {
        return Ok(first);
    }
    let shorter = shorten(level, &first, &search_options(SHORTEN_TIME, cancel))?;
    Ok(shorter.lurd().clone())
}

/// Adds the items that every menu about one puzzle has.
pub(super) fn with_replays_and_editor(menu: Menu, puzzle: &Puzzle) -> Menu {
    let (watched, edited) = (puzzle.clone(), puzzle.clone());
    menu.item("Watch a replay", move |cx| {
        Ok(Go::push(replays(&watched, cx)))
    })
    .item("Open in the editor", move |_| Ok(edit(&edited)))
}
