//! Verdicts.

use sokoban_wire::{Prover, Status};
use sqlx::SqliteConnection;

use super::bests::{Solved, offer_solution};

/// What a job found out. The text is the reason.
pub(crate) enum Verdict {
    Solvable(Solved),
    Unsolvable(String),
    Unknown(String),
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
    sqlx::query(
        "UPDATE maps SET status = ?2, proved_by = ?3, reason = ?4
         WHERE id = ?1 AND status != 'solvable'",
    )
    .bind(id)
    .bind(verdict.status().as_str())
    .bind(proved_by.map(Prover::as_str))
    .bind(reason)
    .execute(db)
    .await
    .map(drop)
}

/// Notes that a map's job has ended, and what it could not do, so that spare time does not try the
/// same for ever: a map that could not be rated is marked as if it had been.
pub(super) async fn close(db: &mut SqliteConnection, id: i64) -> sqlx::Result<()> {
    sqlx::query(
        "UPDATE maps SET difficulty_version = ?2
         WHERE id = ?1 AND status = 'solvable' AND difficulty_version IS NOT ?2;
         DELETE FROM tries
         WHERE map_id = ?1 AND (SELECT status FROM maps WHERE id = ?1) != 'unknown';
         INSERT INTO tries SELECT id, 1, ?3 FROM maps WHERE id = ?1 AND status = 'unknown'
         ON CONFLICT DO UPDATE SET count = count + 1, strength = ?3",
    )
    .bind(id)
    .bind(sokoban_difficulty::VERSION)
    .bind(sokoban_solver::STRENGTH)
    .execute(db)
    .await
    .map(drop)
}
