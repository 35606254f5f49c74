//! Each map's best known solution by each measure, and who holds it.

use sokoban_difficulty::Difficulty;
use sokoban_engine::Lurd;
use sokoban_solver::Measure;
use sokoban_wire::{By, Length, Prover, Solution};
use sqlx::SqliteConnection;

use super::rows::read;
use super::{Result, Round, Store, jobs};

const KEEP_IF_SHORTER: &str = "
    INSERT INTO bests (map_id, measure, major, minor, found_by, user_id)
    SELECT id, ?2, ?3, ?4, ?5, ?6 FROM maps WHERE id = ?1
    ON CONFLICT DO UPDATE
    SET optimal = optimal AND major = ?3, major = ?3, minor = ?4, found_by = ?5, user_id = ?6
    WHERE (?3, ?4) < (major, minor)";

/// The old text may still be the best by moves.
const TEXT_BY_PUSHES: &str = "
    INSERT INTO best_solutions (map_id, lurd) VALUES (?1, ?2)
    ON CONFLICT DO UPDATE SET lurd_by_moves = coalesce(lurd_by_moves, lurd), lurd = ?2";
const TEXT_BY_MOVES: &str =
    "UPDATE best_solutions SET lurd_by_moves = nullif(?2, lurd) WHERE map_id = ?1";

/// The proof holds for any solution with the same measured count.
const MARK_OPTIMAL: &str =
    "UPDATE bests SET optimal = TRUE WHERE map_id = ? AND measure = ? AND major = ?";

const MARK_SOLVABLE: &str = "
    UPDATE maps
    SET status = 'solvable', reason = NULL, proved_by = iif(status = 'solvable', proved_by, ?2),
        pushes = major, moves = minor, optimal = bests.optimal
    FROM bests WHERE id = ?1 AND map_id = ?1 AND measure = 'pushes'";

/// A solution that has been replayed on its map.
pub(crate) struct Win {
    pub(super) lurd: String,
    pub(super) length: Length,
    /// Whether its measured count is proved to be the lowest.
    pub(crate) optimal: bool,
}

/// Someone's shortest solution of a map by each measure, with all that is stored beside them.
pub(crate) struct Solved {
    pub(crate) by_pushes: Win,
    pub(crate) by_moves: Win,
    found_by: Prover,
    /// The player whose unassisted record it is.
    pub(super) user_id: Option<i64>,
    /// Whether its player had a hint or saw a solution first.
    pub(crate) assisted: bool,
    /// Replaces the map's score.
    pub(crate) difficulty: Option<Difficulty>,
}

/// A solution of a stored map.
pub(crate) struct Offer {
    pub(crate) map_id: i64,
    pub(crate) solved: Solved,
    /// The map's job, should the solution be kept.
    pub(crate) round: Round,
}

/// The shortest of these by pushes, and then the shortest by moves if that is another.
pub(crate) fn shortest(solutions: &[Lurd]) -> Vec<&Lurd> {
    let best = |measure: Measure| solutions.iter().min_by_key(|lurd| measure.length(lurd));
    let both = [Measure::Pushes, Measure::Moves].into_iter();
    let mut both: Vec<_> = both.filter_map(best).collect();
    both.dedup();
    both
}

/// Turns `(pushes, moves)` into the `(major, minor)` columns of a measure, and back.
pub(super) fn ordered<T>(by: By, first: T, second: T) -> (T, T) {
    match by {
        By::Pushes => (first, second),
        By::Moves => (second, first),
    }
}

impl Win {
    fn new(lurd: &Lurd) -> Self {
        Self {
            lurd: lurd.to_string(),
            length: Length {
                pushes: lurd.pushes() as u64,
                moves: lurd.moves() as u64,
            },
            optimal: false,
        }
    }

    pub(super) fn columns(&self, by: By) -> (i64, i64) {
        ordered(by, self.length.pushes as i64, self.length.moves as i64)
    }
}

impl Solved {
    /// `lurd` must have been replayed on the map.
    pub(crate) fn new(lurd: &Lurd, found_by: Prover) -> Self {
        Self {
            by_pushes: Win::new(lurd),
            by_moves: Win::new(lurd),
            found_by,
            user_id: None,
            assisted: false,
            difficulty: None,
        }
    }

    /// The shortest of these, which must have been replayed on the map, if there are any.
    pub(crate) fn best_of(solutions: &[Lurd], found_by: Prover) -> Option<Self> {
        let both = shortest(solutions);
        Some(Self {
            by_moves: Win::new(both.last()?),
            ..Self::new(both.first()?, found_by)
        })
    }

    /// Pushes come first, since a map's first solution makes the row that holds both texts.
    pub(super) fn wins(&self) -> [(By, &Win); 2] {
        [(By::Pushes, &self.by_pushes), (By::Moves, &self.by_moves)]
    }
}

impl Offer {
    /// A map with no score goes in the first round, so that it is rated at once.
    pub(crate) fn new(map: &sokoban_wire::Map, solved: Solved) -> Self {
        let is_rated = map.difficulty.is_some() || solved.difficulty.is_some();
        Self {
            map_id: map.id as i64,
            solved,
            round: match is_rated {
                true => Round::Polish,
                false => Round::Glance,
            },
        }
    }

    /// Says whether it beats the best known by either measure. The map's new job then also ends a
    /// search that is no longer needed.
    pub(super) async fn make(
        &self,
        db: &mut SqliteConnection,
        uploader: &str,
    ) -> sqlx::Result<bool> {
        let is_best = offer_solution(db, self.map_id, &self.solved).await?;
        if is_best {
            jobs::enqueue(db, self.map_id, self.round, uploader).await?;
        }
        Ok(is_best)
    }
}

impl Store {
    /// Keeps those that beat the best known, in one transaction, and says which did. None of them
    /// becomes a player's record.
    pub(crate) async fn offer_solutions(
        &self,
        offers: Vec<Offer>,
        uploader: String,
    ) -> Result<Vec<bool>> {
        self.write(move |db| {
            Box::pin(async move {
                let mut kept = Vec::new();
                for offer in &offers {
                    kept.push(offer.make(db, &uploader).await?);
                }
                Ok(kept)
            })
        })
        .await
    }

    pub(crate) async fn best_solution(&self, id: i64, by: By) -> Result<Option<Solution>> {
        let query = sqlx::query(
            "SELECT iif(measure = 'moves', coalesce(lurd_by_moves, lurd), lurd) AS solution,
                    iif(measure = 'moves', minor, major) AS pushes,
                    iif(measure = 'moves', major, minor) AS moves
             FROM bests JOIN best_solutions USING (map_id) WHERE map_id = ? AND measure = ?",
        );
        let query = query.bind(id).bind(by.as_str()).try_map(read);
        Ok(query.fetch_optional(&self.readers).await?)
    }
}

/// Keeps each solution that beats the best known by its measure, and says whether either did. An
/// equal one leaves the holder as it is.
pub(super) async fn offer_solution(
    db: &mut SqliteConnection,
    id: i64,
    solved: &Solved,
) -> sqlx::Result<bool> {
    let found_by = solved.found_by.as_str();
    let (mut improved, mut proved) = (false, false);
    for (by, win) in solved.wins() {
        let (major, minor) = win.columns(by);
        let query = sqlx::query(KEEP_IF_SHORTER).bind(id).bind(by.as_str());
        let query = query.bind(major).bind(minor);
        let query = query.bind(found_by).bind(solved.user_id);
        if query.execute(&mut *db).await?.rows_affected() > 0 {
            improved = true;
            let query = sqlx::query(match by {
                By::Pushes => TEXT_BY_PUSHES,
                By::Moves => TEXT_BY_MOVES,
            });
            query.bind(id).bind(&win.lurd).execute(&mut *db).await?;
        }
        if win.optimal {
            proved = true;
            let query = sqlx::query(MARK_OPTIMAL).bind(id).bind(by.as_str());
            query.bind(major).execute(&mut *db).await?;
        }
    }
    if improved || proved {
        let query = sqlx::query(MARK_SOLVABLE).bind(id).bind(found_by);
        query.execute(&mut *db).await?;
    }
    if let Some(rated) = &solved.difficulty {
        super::difficulty::save(db, id, rated).await?;
    }
    Ok(improved)
}
