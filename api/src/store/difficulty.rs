//! A map's score with its reasons, and the counts of its plays.

use sokoban_difficulty::{Difficulty, VERSION};
use sokoban_wire::{PlayEvent, Plays};
use sqlx::sqlite::SqliteRow;
use sqlx::{Row, SqliteConnection};

use super::{Result, Store, from_json, to_json};

/// With fewer plays than this, the share that were won is mostly chance.
const PLAYS_FOR_A_SHARE: u64 = 20;

impl Store {
    /// Says whether the map exists. Wins are counted only up to the number of plays begun.
    pub(crate) async fn count_play(&self, id: i64, event: PlayEvent) -> Result<bool> {
        let query = sqlx::query(match event {
            PlayEvent::Begun => "UPDATE maps SET plays_begun = plays_begun + 1 WHERE id = ?",
            PlayEvent::Won => {
                "UPDATE maps SET plays_won = min(plays_won + 1, plays_begun) WHERE id = ?"
            }
        });
        Ok(self.execute(query.bind(id)).await? > 0)
    }
}

/// Replaces a map's score.
pub(super) async fn save(
    db: &mut SqliteConnection,
    id: i64,
    rated: &Difficulty,
) -> sqlx::Result<()> {
    let reasons: Vec<_> = rated.reasons().map(|reason| reason.as_str()).collect();
    sqlx::query(
        "UPDATE maps SET difficulty_score = ?2, difficulty_label = ?3, difficulty_version = ?4
         WHERE id = ?1;
         UPDATE map_texts SET difficulty_estimate = ?5, difficulty_reasons = ?6 WHERE map_id = ?1",
    )
    .bind(id)
    .bind(rated.score)
    .bind(rated.label.as_str())
    .bind(VERSION)
    .bind(rated.is_estimate)
    .bind(to_json(&reasons)?)
    .execute(db)
    .await
    .map(drop)
}

pub(super) fn score_in(row: &SqliteRow) -> sqlx::Result<Option<sokoban_wire::Difficulty>> {
    let stored = Option::zip(
        row.try_get("difficulty_score")?,
        row.try_get("difficulty_label")?,
    );
    let Some((score, label)) = stored else {
        return Ok(None);
    };
    Ok(Some(sokoban_wire::Difficulty {
        score,
        label,
        estimate: row.try_get("difficulty_estimate")?,
        reasons: from_json(row.try_get("difficulty_reasons")?)?,
    }))
}

pub(super) fn plays_in(row: &SqliteRow) -> sqlx::Result<Plays> {
    let (begun, won): (u64, u64) = (row.try_get("plays_begun")?, row.try_get("plays_won")?);
    let share = || (100.0 * won as f64 / begun as f64).round() / 100.0;
    Ok(Plays {
        begun,
        won,
        share_won: (begun >= PLAYS_FOR_A_SHARE).then(share),
    })
}
