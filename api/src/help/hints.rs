//! Hints on a stored map.

use std::sync::Arc;

use sokoban_engine::{Game, Lurd};
use sokoban_hints::{Advice, Plans};
use sokoban_solver::Cancel;
use sokoban_wire::{By, Hint, Map, Status};

use super::{Key, key, options, search};
use crate::app::App;
use crate::fields;
use crate::problem::Problem;

/// For the position that is asked about.
const HINT_WORK: u64 = 1_000_000;
/// For each earlier position that is tried once that one is lost. The longest game has 18.
const LOOK_BACK_WORK: u64 = 100_000;

/// The hint after `moves`. A position on the way of a known solution needs no search.
pub(crate) async fn hint(
    app: &App,
    map: Arc<Map>,
    moves: String,
    client_left: impl Future<Output = ()>,
) -> Result<Hint, Problem> {
    // A new best solution starts the map's plans, and its hints, afresh.
    let plans_key = key((map.id, map.verification.pushes));
    let is_hopeless = map.verification.status == Status::Unsolvable;
    let plans = known_plans(app, &map, plans_key).await?;
    let known = plans.clone();
    let replay = move || {
        let game = fields::game(&map.level()?, &moves)?;
        let planned = known.next_push(&game).map(|push| reply(&game, push, false));
        Ok::<_, Problem>((key((plans_key, game.lurd().to_string())), game, planned))
    };
    let (hint_key, game, planned) = app.cpu.run(replay).await??;
    if game.is_won() {
        return Ok(solvable(&Lurd::default()));
    } else if is_hopeless {
        return Ok(reply(&game, Advice::Hopeless, true));
    } else if let Some(hint) = planned {
        return Ok(hint);
    } else if let Some(hint) = app.help.hints.get(&hint_key) {
        return Ok(Arc::unwrap_or_clone(hint));
    }

    let work = move |cancel: &Cancel| {
        let mut plans = Arc::unwrap_or_clone(plans);
        let (here, earlier) = (options(HINT_WORK, cancel), options(LOOK_BACK_WORK, cancel));
        let found = plans.search(&game, &here, &earlier);
        (reply(&game, found.advice, found.is_lost), plans)
    };
    let Some((hint, plans)) = search(app, client_left, work).await? else {
        return Ok(not_solved(false, None));
    };
    keep_plans(app, plans_key, plans);
    if hint.status != Status::Solvable {
        app.help.hints.keep(hint_key, hint.clone(), 0);
    }
    Ok(hint)
}

/// The map's best solution, and those that hints have found since.
async fn known_plans(app: &App, map: &Arc<Map>, key: Key) -> Result<Arc<Plans>, Problem> {
    if let Some(plans) = app.help.plans.get(&key) {
        return Ok(plans);
    }
    let Some(best) = app.store.best_solution(map.id as i64, By::Pushes).await? else {
        return Ok(Arc::default());
    };
    let map = map.clone();
    let plan = move || {
        let solution = best.solution.parse().map_err(Problem::internal)?;
        Ok::<_, Problem>(Plans::of(&Game::new(&map.level()?), &solution))
    };
    Ok(keep_plans(app, key, app.cpu.run(plan).await??))
}

fn keep_plans(app: &App, key: Key, plans: Plans) -> Arc<Plans> {
    let heap = plans.heap_bytes();
    app.help.plans.keep(key, plans, heap)
}

fn reply(game: &Game, advice: Advice, is_lost: bool) -> Hint {
    match advice {
        Advice::Push(at, way) => {
            let mut after = game.clone();
            let ways = game.moves_for(&[(at, way)]).into_iter().flatten();
            solvable(&ways.filter_map(|way| after.step(way).ok()).collect())
        }
        Advice::BackTo(pushes) | Advice::AtLeastBackTo(pushes) => {
            not_solved(is_lost, Some(game.pushes() - pushes))
        }
        Advice::Hopeless | Advice::Unknown => not_solved(is_lost, None),
    }
}

fn solvable(moves: &Lurd) -> Hint {
    Hint {
        status: Status::Solvable,
        moves: Some(moves.to_string()),
        undo: None,
    }
}

fn not_solved(is_lost: bool, undo: Option<usize>) -> Hint {
    Hint {
        status: if is_lost {
            Status::Unsolvable
        } else {
            Status::Unknown
        },
        moves: None,
        undo,
    }
}
