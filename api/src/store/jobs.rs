//! The job queue. No transaction stays open while a job runs: it is claimed in one and finished
//! in another.

use sqlx::SqliteConnection;

use super::{Store, Verdict, verdicts};

/// A claimed job.
#[derive(sqlx::FromRow)]
pub(crate) struct Job {
    id: i64,
    pub(crate) map_id: i64,
    pub(crate) grid: String,
}

pub(super) async fn enqueue(connection: &mut SqliteConnection, map_id: i64) -> sqlx::Result<()> {
    sqlx::query("INSERT INTO jobs (map_id) VALUES (?) ON CONFLICT DO NOTHING")
        .bind(map_id)
        .execute(connection)
        .await
        .map(drop)
}

impl Store {
    /// Takes the oldest waiting job.
    pub(crate) async fn claim_job(&self) -> sqlx::Result<Option<Job>> {
        let mut transaction = self.begin().await?;
        let job: Option<Job> = sqlx::query_as(
            "SELECT id, map_id, grid FROM jobs JOIN map_texts USING (map_id)
             WHERE running = 0 ORDER BY id LIMIT 1",
        )
        .fetch_optional(&mut *transaction)
        .await?;
        if let Some(job) = &job {
            sqlx::query("UPDATE jobs SET running = 1 WHERE id = ?")
                .bind(job.id)
                .execute(&mut *transaction)
                .await?;
            sqlx::query("UPDATE maps SET status = 'running' WHERE id = ? AND status = 'queued'")
                .bind(job.map_id)
                .execute(&mut *transaction)
                .await?;
        }
        transaction.commit().await?;
        Ok(job)
    }

    pub(crate) async fn finish_job(&self, job: &Job, verdict: &Verdict) -> sqlx::Result<()> {
        let mut transaction = self.begin().await?;
        verdicts::record(&mut transaction, job.map_id, verdict).await?;
        sqlx::query("DELETE FROM jobs WHERE id = ?")
            .bind(job.id)
            .execute(&mut *transaction)
            .await?;
        transaction.commit().await
    }

    /// Puts back the jobs that a stop or a crash interrupted, and counts them. Call it before
    /// any worker starts.
    pub(crate) async fn requeue_running_jobs(&self) -> sqlx::Result<u64> {
        let mut transaction = self.begin().await?;
        sqlx::query("UPDATE maps SET status = 'queued' WHERE status = 'running'")
            .execute(&mut *transaction)
            .await?;
        let requeued = sqlx::query("UPDATE jobs SET running = 0 WHERE running = 1")
            .execute(&mut *transaction)
            .await?;
        transaction.commit().await?;
        Ok(requeued.rows_affected())
    }

    /// Queues a map again if its status is `unknown`.
    pub(crate) async fn retry_unknown(&self, map_id: i64) -> sqlx::Result<()> {
        let mut transaction = self.begin().await?;
        let changed = sqlx::query(
            "UPDATE maps SET status = 'queued', reason = NULL WHERE id = ? AND status = 'unknown'",
        )
        .bind(map_id)
        .execute(&mut *transaction)
        .await?;
        if changed.rows_affected() > 0 {
            enqueue(&mut transaction, map_id).await?;
        }
        transaction.commit().await
    }
}
