//! The jobs that wait, by uploader. Jobs that were running at a crash count only `with_suspects`.

use super::{Job, Result, Round, Store};

/// Steps from one uploader to the next in the index, however many jobs each has. Maps with fewer
/// boxes go first, since they are likely to be quick. Ties go to the newest, whose author is
/// probably still waiting.
pub(super) const HEADS: &str = "
    WITH RECURSIVE walked (head) AS (
        SELECT (SELECT id FROM jobs
                WHERE running = 0 AND round = ?2 AND uploader >= ?3 AND (crashes = 0 OR ?1)
                ORDER BY uploader, boxes, id DESC LIMIT 1)
        UNION ALL
        SELECT (SELECT id FROM jobs
                WHERE running = 0 AND round = ?2 AND uploader > last.uploader
                  AND (crashes = 0 OR ?1)
                ORDER BY uploader, boxes, id DESC LIMIT 1)
        FROM walked CROSS JOIN jobs AS last ON last.id = head LIMIT ?4)
    SELECT id, map_id, round, uploader, crashes,
           EXISTS (SELECT 1 FROM jobs AS other
                   WHERE running = 0 AND round IN (0, 1, 2, 3) AND +round < ?2
                     AND uploader = jobs.uploader AND (crashes = 0 OR ?1)) AS is_behind
    FROM walked CROSS JOIN jobs ON id = head";

pub(super) const NEWEST_JOB: &str = "
    SELECT id, map_id, round, uploader, crashes FROM jobs
    WHERE running = 0 AND (crashes = 0 OR ?) AND round = ? AND uploader = ?
    ORDER BY id DESC LIMIT 1";

pub(super) const UNDECIDED: &str = "
    SELECT count(*) FROM (
        SELECT 1 FROM jobs WHERE running IN (0, 1) AND round IN (0, 1, 2, 3) AND uploader = ?
        LIMIT ?) AS counted";

/// The first of one uploader's waiting jobs in a round.
#[derive(sqlx::FromRow)]
pub(crate) struct Head {
    #[sqlx(flatten)]
    pub(crate) job: Job,
    /// Whether a job of the same uploader waits in an earlier round.
    pub(crate) is_behind: bool,
}

impl Store {
    /// One job for each of up to `most` uploaders, in the order of their keys from `first` on.
    pub(crate) async fn heads(
        &self,
        with_suspects: bool,
        round: Round,
        first: &str,
        most: usize,
    ) -> Result<Vec<Head>> {
        let query = sqlx::query_as(HEADS).bind(with_suspects).bind(round);
        let query = query.bind(first).bind(most as i64);
        Ok(query.fetch_all(&self.readers).await?)
    }

    /// The newest waiting job with the round and the uploader of this one.
    pub(crate) async fn newest_like(&self, with_suspects: bool, job: &Job) -> Result<Option<Job>> {
        let query = sqlx::query_as(NEWEST_JOB).bind(with_suspects);
        let query = query.bind(job.round).bind(&job.uploader);
        Ok(query.fetch_optional(&self.readers).await?)
    }

    /// Whether this uploader has at least `count` jobs, waiting or running, in the rounds before
    /// [`Round::Polish`].
    pub(crate) async fn has_undecided(&self, uploader: &str, count: u32) -> Result<bool> {
        let query = sqlx::query_scalar(UNDECIDED).bind(uploader).bind(count);
        let found: u32 = query.fetch_one(&self.readers).await?;
        Ok(found >= count)
    }
}
