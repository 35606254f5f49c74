//! Giving a stored map the solution that a file has for its duplicate.

use sokoban_engine::{Game, Level, Lurd, Point, Step, Symmetry};

use super::Skipped;
use super::levels::{Allowance, Saved};
use crate::app::App;
use crate::http::fields::MAX_SOLUTION_MOVES;
use crate::http::maps::level_of;
use crate::http::problem::Problem;
use crate::model::{Prover, User};
use crate::store::{Offer, Round, Solved};

/// Each duplicate comes with the id of its stored map. Its reason gets the solution's fate.
pub(super) async fn offer_solutions(
    app: &App,
    user: &User,
    allowance: &mut Allowance,
    duplicates: Vec<(i64, Saved, Skipped)>,
) -> Result<Vec<Skipped>, Problem> {
    let (mut offers, mut offered, mut done) = (Vec::new(), Vec::new(), Vec::new());
    for (map_id, saved, mut skipped) in duplicates {
        let Some(map) = app.store.map(map_id).await? else {
            done.push(skipped);
            continue;
        };
        let is_own = map.author_id == Some(user.id);
        let prover = if is_own {
            Prover::Author
        } else {
            Prover::Player
        };
        // A score is as urgent as a verdict.
        let round = match map.difficulty {
            Some(_) => Round::Polish,
            None => Round::Glance,
        };
        // The stored map may be padded to many times the level's size.
        allowance.spend((map.width * map.height) as usize);
        let lurd = if allowance.is_spent() {
            None
        } else {
            let adapt = move || level_of(&map).map(|stored| adapt(&saved, &stored));
            app.cpu.run(adapt).await??
        };
        match lurd {
            Some(lurd) => {
                let solved = Solved::new(&lurd, prover);
                offers.push(Offer {
                    map_id,
                    solved,
                    round,
                });
                offered.push(skipped);
            }
            None => {
                skipped.reason += "; the file's solution was not used: submit it to that map";
                done.push(skipped);
            }
        }
    }
    if offers.is_empty() {
        return Ok(done);
    }
    let kept = app.store.offer_solutions(offers, user.uploader()).await?;
    for (mut skipped, is_best) in offered.into_iter().zip(kept) {
        skipped.reason += if is_best {
            "; the file's solution is now its best"
        } else {
            "; the file's solution is no shorter than its best"
        };
        done.push(skipped);
    }
    Ok(done)
}

/// The solution for a copy that may be turned, mirrored or padded, or start the player elsewhere.
fn adapt(saved: &Saved, stored: &Level) -> Option<Lurd> {
    let corner = |level: &Level| level.boxes().iter().map(|at| (at.x, at.y)).min();
    let (x, y) = corner(stored)?;
    let wins = Symmetry::all().filter_map(|symmetry| {
        let turned = saved.level.transformed(symmetry);
        let (turned_x, turned_y) = corner(&turned)?;
        let start = Point::new(
            (turned.player().x + x).checked_sub(turned_x)?,
            (turned.player().y + y).checked_sub(turned_y)?,
        );
        let walk = Game::new(stored).path_to(start)?.into_iter();
        let walk = walk.map(|direction| Step {
            direction,
            push: false,
        });
        let moves = saved.lurd.transformed(symmetry);
        let lurd: Lurd = walk.chain(moves.steps().iter().copied()).collect();
        stored.verify(&lurd).ok()
    });
    let shortest = wins.min_by_key(Lurd::moves);
    shortest.filter(|lurd| lurd.moves() <= MAX_SOLUTION_MOVES)
}
