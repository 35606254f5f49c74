//! Verdicts and best solutions.

use sokoban_difficulty::Difficulty;
use sokoban_engine::Lurd;
use sokoban_wire::{Length, Prover, Solution, Status};
use sqlx::SqliteConnection;

use super::rows::read;
use super::{Result, Round, Store, jobs};

/// What a job found out. The text is the reason.
pub(crate) enum Verdict {
    Solvable(Solved),
    Unsolvable(String),
    Unknown(String),
}

/// A solution, with all that is stored beside it.
pub(crate) struct Solved {
    pub(super) lurd: String,
    pub(super) length: Length,
    proved_by: Prover,
    /// Whether it is proved that no solution has fewer pushes.
    pub(crate) optimal: bool,
    /// Replaces the map's score.
    pub(crate) difficulty: Option<Difficulty>,
}

/// An imported solution of a stored map. It may become the best known, but is no player's record.
pub(crate) struct Offer {
    pub(crate) map_id: i64,
    pub(crate) solved: Solved,
    /// The map's job, should the solution be kept.
    pub(crate) round: Round,
}

impl Solved {
    /// `lurd` must have been replayed on the map.
    pub(crate) fn new(lurd: &Lurd, proved_by: Prover) -> Self {
        Self {
            lurd: lurd.to_string(),
            length: Length {
                pushes: lurd.pushes() as u64,
                moves: lurd.moves() as u64,
            },
            proved_by,
            optimal: false,
            difficulty: None,
        }
    }
}

impl Verdict {
    pub(crate) fn status(&self) -> Status {
        match self {
            Self::Solvable(_) => Status::Solvable,
            Self::Unsolvable(_) => Status::Unsolvable,
            Self::Unknown(_) => Status::Unknown,
        }
    }
}

impl Store {
    /// Keeps those that beat the best known, in one transaction, and says which did.
    pub(crate) async fn offer_solutions(
        &self,
        offers: Vec<Offer>,
        uploader: String,
    ) -> Result<Vec<bool>> {
        self.write(move |db| {
            Box::pin(async move {
                let mut kept = Vec::new();
                for offer in &offers {
                    let is_best = offer_solution(db, offer.map_id, &offer.solved).await?;
                    if is_best {
                        jobs::enqueue(db, offer.map_id, offer.round, &uploader).await?;
                    }
                    kept.push(is_best);
                }
                Ok(kept)
            })
        })
        .await
    }

    pub(crate) async fn best_solution(&self, id: i64) -> Result<Option<Solution>> {
        Ok(sqlx::query(
            "SELECT lurd AS solution, pushes, moves
             FROM best_solutions JOIN maps ON maps.id = map_id WHERE map_id = ?",
        )
        .bind(id)
        .try_map(read)
        .fetch_optional(&self.readers)
        .await?)
    }
}

/// A solvable map stays so whatever the verdict, since its solution has been replayed.
pub(super) async fn record(
    db: &mut SqliteConnection,
    id: i64,
    verdict: &Verdict,
) -> sqlx::Result<()> {
    let (proved_by, reason) = match verdict {
        Verdict::Solvable(solved) => return offer_solution(db, id, solved).await.map(drop),
        Verdict::Unsolvable(reason) => (Some(Prover::Solver), reason),
        Verdict::Unknown(reason) => (None, reason),
    };
    // A map that cannot be rated again is marked as if it had been, or it would be tried for ever.
    sqlx::query(
        "UPDATE maps SET status = ?2, proved_by = ?3, reason = ?4
         WHERE id = ?1 AND status != 'solvable';
         UPDATE maps SET difficulty_version = ?5 WHERE id = ?1 AND status = 'solvable'",
    )
    .bind(id)
    .bind(verdict.status().as_str())
    .bind(proved_by.map(Prover::as_str))
    .bind(reason)
    .bind(sokoban_difficulty::VERSION)
    .execute(db)
    .await
    .map(drop)
}

/// Keeps the solution if it has fewer pushes than the best known, or as many and fewer moves, and
/// says whether it did.
pub(super) async fn offer_solution(
    db: &mut SqliteConnection,
    id: i64,
    solved: &Solved,
) -> sqlx::Result<bool> {
    let (pushes, moves) = (solved.length.pushes as i64, solved.length.moves as i64);
    let improved = sqlx::query(
        "UPDATE maps
         SET status = 'solvable', reason = NULL, pushes = ?2, moves = ?3,
             optimal = optimal IS TRUE AND pushes = ?2,
             proved_by = iif(status = 'solvable', proved_by, ?4)
         WHERE id = ?1 AND (pushes IS NULL OR (?2, ?3) < (pushes, moves))",
    )
    .bind(id)
    .bind(pushes)
    .bind(moves)
    .bind(solved.proved_by.as_str())
    .execute(&mut *db)
    .await?
    .rows_affected()
        > 0;
    if improved {
        let query = sqlx::query("REPLACE INTO best_solutions (map_id, lurd) VALUES (?, ?)");
        query.bind(id).bind(&solved.lurd).execute(&mut *db).await?;
    }
    // The proof holds for any solution with as many pushes.
    if solved.optimal {
        let query = sqlx::query("UPDATE maps SET optimal = TRUE WHERE id = ? AND pushes = ?");
        query.bind(id).bind(pushes).execute(&mut *db).await?;
    }
    if let Some(rated) = &solved.difficulty {
        super::difficulty::save(db, id, rated).await?;
    }
    Ok(improved)
}
