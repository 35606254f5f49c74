//! The solutions of a puzzle that can be watched.

use std::time::Duration;

use anyhow::{Context as _, anyhow};
use sokoban_client::{By, Client};
use sokoban_engine::{Level, Lurd};
use sokoban_progress::Bests;
use sokoban_solver::{Cancel, Measure, Outcome, Strategy, shorten, solve};

use super::Replay;
use crate::app::{Context, Go};
use crate::assist::search_options;
use crate::library::Puzzle;
use crate::progress::Change;
use crate::screens::online::{service_of, withheld};
use crate::ui::{Busy, Menu};
use crate::wording::{by, effort};

const MEASURES: [Measure; 2] = [Measure::Pushes, Measure::Moves];
const SEARCHING: &str = "The solver is searching";
const SOLVE_TIME: Duration = Duration::from_secs(30);
const SHORTEN_TIME: Duration = Duration::from_secs(1);

pub(crate) fn menu(puzzle: &Puzzle, cx: &Context) -> Menu {
    let mut menu = Menu::new("Watch a replay");
    if let Some(bests) = cx.progress().bests(cx.player(), puzzle) {
        menu = with_bests(menu, puzzle, "Your best", &bests, false);
    }
    if let Some(why) = withheld(puzzle, cx) {
        return menu.item("Back", |_| Ok(Go::Back)).text(why);
    }
    if !cx.progress().was_helped(cx.player(), puzzle.key()) {
        menu = menu.text("After any but your own, your wins here count as assisted.");
    }
    if let Some(bests) = &puzzle.solutions {
        menu = with_bests(menu, puzzle, "The map's own solution", bests, true);
    }
    if let Some((client, id)) = service_of(puzzle, cx) {
        for measure in MEASURES {
            let (label, client) = (
                format!("The service's best {}", by(measure)),
                client.clone(),
            );
            let fetch = move |_: &Level, _: &Cancel| fetch(&client, id, measure);
            menu = with_awaited(menu, puzzle, label, "Asking the service", fetch, |replay| {
                replay
            });
        }
    }
    for measure in MEASURES {
        let label = format!("The solver's solution {}", by(measure));
        let search = move |level: &Level, cancel: &Cancel| {
            let first = first_solution(level, Strategy::Auto, cancel)?;
            let options = search_options(SHORTEN_TIME, cancel).by(measure);
            Ok(shorten(level, &first, &options)?.lurd().clone())
        };
        menu = with_awaited(menu, puzzle, label, SEARCHING, search, |replay| replay);
    }
    // The pull search's plan is shown as it was found.
    let pull = |level: &Level, cancel: &Cancel| first_solution(level, Strategy::Pull, cancel);
    let label = "The pull search, backwards".to_owned();
    with_awaited(menu, puzzle, label, SEARCHING, pull, Replay::backwards)
}

/// Adds an item for each measure, or one if the same solution is the best by both.
fn with_bests(mut menu: Menu, puzzle: &Puzzle, whose: &str, bests: &Bests, is_help: bool) -> Menu {
    let items = match bests.single() {
        Some(best) => vec![(whose.to_owned(), best)],
        None => Vec::from(MEASURES.map(|m| (format!("{whose} {}", by(m)), bests.by(m)))),
    };
    for (label, best) in items {
        let length = effort(best.moves(), best.pushes());
        let (puzzle, title, best) = (puzzle.clone(), label.to_lowercase(), best.clone());
        let watch = move |cx: &mut Context| {
            if is_help {
                cx.record(Change::Help(puzzle.clone()));
            }
            Ok(Go::push(Replay::new(&puzzle, &title, &best)?))
        };
        menu = menu.item(label, watch).detail(length);
    }
    menu
}

/// Adds an item whose solution `find` gets in the background, while `waiting` is shown.
fn with_awaited(
    menu: Menu,
    puzzle: &Puzzle,
    label: String,
    waiting: &'static str,
    find: impl Fn(&Level, &Cancel) -> anyhow::Result<Lurd> + Clone + Send + 'static,
    adjust: fn(Replay) -> Replay,
) -> Menu {
    let (puzzle, title) = (puzzle.clone(), label.to_lowercase());
    menu.item(label, move |_| {
        let (level, find) = (puzzle.level.clone(), find.clone());
        let work = move |cancel: &Cancel| {
            let found = level.verify(&find(&level, cancel)?);
            found.context("the solution does not win this level")
        };
        let (puzzle, title) = (puzzle.clone(), title.clone());
        Ok(Go::push(Busy::new(waiting, work, move |solution, cx| {
            cx.record(Change::Learn(puzzle.clone(), solution.pushes()));
            cx.record(Change::Help(puzzle.clone()));
            let replay = Replay::new(&puzzle, &title, &solution).map(adjust);
            replay.map_or_else(|error| Go::error(&error), Go::push)
        })))
    })
}

fn fetch(client: &Client, id: u64, measure: Measure) -> anyhow::Result<Lurd> {
    let by = match measure {
        Measure::Pushes => By::Pushes,
        Measure::Moves => By::Moves,
    };
    let best = client.best_solution_by(id, by)?;
    best.context("the service knows no solution of this map")
}

fn first_solution(level: &Level, strategy: Strategy, cancel: &Cancel) -> anyhow::Result<Lurd> {
    let cause = match solve(
        level,
        &search_options(SOLVE_TIME, cancel).strategy(strategy),
    ) {
        Outcome::Solvable(solution) => return Ok(solution.lurd().clone()),
        Outcome::Unsolvable(proof) => anyhow!("this level cannot be won: {proof}"),
        Outcome::Unknown(limit) => anyhow!("{limit}"),
    };
    Err(cause.context("the solver has no solution to show"))
}
