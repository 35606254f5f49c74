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
