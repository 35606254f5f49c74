//! Verdicts and best solutions.

use sokoban_difficulty::Difficulty;
use sokoban_engine::{Level, Lurd};
use sqlx::SqliteConnection;

use super::Store;
use crate::model::{Prover, Solution, Status, Verification};

/// What a job found out. The text is the reason.
pub(crate) enum Verdict {
    Solvable(Solved),
    Unsolvable(String),
    Unknown(String),
}

/// A solution, with all that is stored beside it.
pub(crate) struct Solved {
    lurd: String,
    pushes: i64,
    moves: i64,
    optimal: bool,
    proved_by: Prover,
    difficulty: Difficulty,
}

impl Solved {
    /// `lurd` must have been replayed on `level`. Rating it is work for a blocking thread.
    pub(crate) fn new(level: &Level, lurd: &Lurd, optimal: bool, proved_by: Prover) -> Self {
        Self {
            lurd: lurd.to_string(),
            pushes: lurd.pushes() as i64,
            moves: lurd.moves() as i64,
            optimal,
            proved_by,
            difficulty: sokoban_difficulty::rate(level, lurd),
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
    pub(crate) async fn verification(&self, id: i64) -> sqlx::Result<Option<Verification>> {
        sqlx::query_as(
            "SELECT status, pushes, moves, optimal, proved_by, reason FROM maps WHERE id = ?",
        )
        .bind(id)
        .fetch_optional(&self.readers)
        .await
    }

    pub(crate) async fn best_solution(&self, id: i64) -> sqlx::Result<Option<Solution>> {
        sqlx::query_as(
            "SELECT lurd AS solution, pushes, moves
             FROM best_solutions JOIN maps ON maps.id = map_id WHERE map_id = ?",
        )
        .bind(id)
        .fetch_optional(&self.readers)
        .await
    }
}

/// A solvable map stays so whatever the verdict, since its solution has been replayed.
pub(super) async fn record(
    connection: &mut SqliteConnection,
    id: i64,
    verdict: &Verdict,
) -> sqlx::Result<()> {
    let (proved_by, reason) = match verdict {
        Verdict::Solvable(solved) => return offer_solution(connection, id, solved).await,
        Verdict::Unsolvable(reason) => (Some(Prover::Solver), reason),
        Verdict::Unknown(reason) => (None, reason),
    };
    sqlx::query(
        "UPDATE maps SET status = ?, proved_by = ?, reason = ?
         WHERE id = ? AND status != 'solvable'",
    )
    .bind(verdict.status())
    .bind(proved_by)
    .bind(reason)
    .bind(id)
    .execute(connection)
    .await
    .map(drop)
}

/// Keeps the solution if it has fewer pushes than the best known, or as many and fewer moves.
pub(super) async fn offer_solution(
    connection: &mut SqliteConnection,
    id: i64,
    solved: &Solved,
) -> sqlx::Result<()> {
    let improved = sqlx::query(
        "UPDATE maps
         SET status = 'solvable', reason = NULL, pushes = ?2, moves = ?3,
             optimal = optimal IS TRUE AND pushes = ?2, proved_by = ?4,
             difficulty_score = ?5, difficulty_label = ?6, difficulty_version = ?7
         WHERE id = ?1 AND (pushes IS NULL OR (?2, ?3) < (pushes, moves))",
    )
    .bind(id)
    .bind(solved.pushes)
    .bind(solved.moves)
    .bind(solved.proved_by)
    .bind(solved.difficulty.score)
    .bind(solved.difficulty.label.as_str())
    .bind(sokoban_difficulty::VERSION)
    .execute(&mut *connection)
    .await?;
    if improved.rows_affected() > 0 {
        sqlx::query("REPLACE INTO best_solutions (map_id, lurd) VALUES (?, ?)")
            .bind(id)
            .bind(&solved.lurd)
            .execute(&mut *connection)
            .await?;
    }
    // The proof holds for any solution with as many pushes.
    if solved.optimal {
        sqlx::query("UPDATE maps SET optimal = TRUE WHERE id = ? AND pushes = ?")
            .bind(id)
            .bind(solved.pushes)
            .execute(connection)
            .await?;
    }
    Ok(())
}
