//! The job queue. No transaction stays open while a job runs: it is claimed in one and finished
//! in another. Deleting a job's row is what cancels it.

use std::sync::Arc;

use sokoban_engine::{Draft, Point};
use sokoban_wire::Cell;
use sqlx::SqliteConnection;

use super::{Result, Store, Verdict, from_json, verdicts};

/// A job is given up when the process has died this often during one of its rounds.
const MAX_CRASHES: u32 = 3;

/// How many maps with an outdated score are queued at a time.
const OUTDATED_BATCH: u32 = 32;

/// The stages of a map's job, the most urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, sqlx::Type)]
#[repr(i32)]
pub(crate) enum Round {
    Glance = 0,
    Short = 1,
    Medium = 2,
    Long = 3,
    /// Shortens the known solutions, and rates the map.
    Polish = 4,
}

#[derive(Clone, Debug, sqlx::FromRow)]
pub(crate) struct Job {
    pub(crate) id: i64,
    pub(crate) map_id: i64,
    pub(crate) round: Round,
    pub(crate) uploader: String,
    pub(crate) crashes: u32,
}

/// What a job works on.
pub(crate) struct Task {
    pub(crate) draft: Draft,
    /// The best known by pushes.
    pub(crate) solution: Option<String>,
    /// The best known by moves, if that is another.
    pub(crate) solution_by_moves: Option<String>,
    /// Whether the map has a score from the current formula.
    pub(crate) rated: bool,
    /// How many earlier jobs have given up on the map.
    pub(crate) tries: u32,
}

/// Gives a map a job, in place of any that it has.
pub(super) async fn enqueue(
    db: &mut SqliteConnection,
    map_id: i64,
    round: Round,
    uploader: &str,
) -> sqlx::Result<()> {
    sqlx::query(
        "REPLACE INTO jobs (map_id, round, uploader, boxes)
         SELECT id, ?, ?, boxes FROM maps WHERE id = ?",
    )
    .bind(round)
    .bind(uploader)
    .bind(map_id)
    .execute(db)
    .await
    .map(drop)
}

impl Store {
    pub(crate) async fn running_jobs(&self) -> Result<Vec<i64>> {
        let query = sqlx::query_scalar("SELECT id FROM jobs WHERE running = 1");
        Ok(query.fetch_all(&self.readers).await?)
    }

    /// Marks a job as running, unless it has gone.
    pub(crate) async fn claim_job(&self, job: &Job) -> Result<Option<Task>> {
        let query = sqlx::query_as(
            "UPDATE jobs SET running = 1 WHERE id = ?1;
             UPDATE maps SET status = 'running'
             WHERE id = (SELECT map_id FROM jobs WHERE id = ?1) AND status = 'queued';
             SELECT grid, covered_storages, lurd, lurd_by_moves,
                    difficulty_version IS ?2 AS rated, coalesce(tries.count, 0)
             FROM jobs JOIN map_texts USING (map_id) LEFT JOIN best_solutions USING (map_id)
             LEFT JOIN tries USING (map_id) JOIN maps ON maps.id = jobs.map_id WHERE jobs.id = ?1",
        );
        let query = query.bind(job.id).bind(sokoban_difficulty::VERSION);
        let row: Option<(String, String, _, _, _, _)> = self
            .write(move |db| Box::pin(query.fetch_optional(db)))
            .await?;
        let Some((grid, covered, solution, solution_by_moves, rated, tries)) = row else {
            return Ok(None);
        };
        let covered: Vec<Cell> = from_json(&covered)?;
        let covered: Vec<Point> = covered.into_iter().map(Point::from).collect();
        // A damaged list leaves an empty draft, whose job ends with "not valid".
        let draft = Draft::from_grid(&grid, &covered).unwrap_or_default();
        Ok(Some(Task {
            draft,
            solution,
            solution_by_moves,
            rated,
            tries,
        }))
    }

    /// Stores a verdict, if there is one yet, and ends the job or moves it to its `next` round. It
    /// does nothing to a job that has been cancelled.
    pub(crate) async fn finish_job(
        &self,
        job: &Job,
        verdict: Option<Arc<Verdict>>,
        next: Option<Round>,
    ) -> Result<()> {
        let job = job.clone();
        self.write(move |db| {
            Box::pin(async move {
                let query = sqlx::query("DELETE FROM jobs WHERE id = ?").bind(job.id);
                if query.execute(&mut *db).await?.rows_affected() == 0 {
                    return Ok(());
                }
                match verdict {
                    Some(verdict) => verdicts::record(db, job.map_id, &verdict).await?,
                    None => {
                        let sql =
                            "UPDATE maps SET status = 'queued' WHERE id = ? AND status = 'running'";
                        sqlx::query(sql).bind(job.map_id).execute(&mut *db).await?;
                    }
                }
                match next {
                    Some(round) => enqueue(db, job.map_id, round, &job.uploader).await,
                    None => verdicts::close(db, job.map_id).await,
                }
            })
        })
        .await
    }

    /// Puts the running jobs back in the queue, and counts them. No job may really be running.
    /// `after_crash` counts a crash for each, and gives up on those that reach `MAX_CRASHES`.
    pub(crate) async fn release_jobs(&self, after_crash: bool) -> Result<usize> {
        self.write(move |db| {
            Box::pin(async move {
                let released: Vec<(i64, u32)> = sqlx::query_as(
                    "UPDATE maps SET status = 'queued' WHERE status = 'running';
                     UPDATE jobs SET running = 0, crashes = crashes + ? WHERE running = 1
                     RETURNING map_id, crashes",
                )
                .bind(after_crash)
                .fetch_all(&mut *db)
                .await?;
                for &(map_id, crashes) in &released {
                    if crashes >= MAX_CRASHES {
                        let reason =
                            format!("the service crashed {crashes} times while on this map");
                        verdicts::record(db, map_id, &Verdict::Unknown(reason)).await?;
                        verdicts::close(db, map_id).await?;
                        let query = sqlx::query("DELETE FROM jobs WHERE map_id = ?");
                        query.bind(map_id).execute(&mut *db).await?;
                    }
                }
                Ok(released.len())
            })
        })
        .await
    }

    /// Queues a map again if its status is `unknown`.
    pub(crate) async fn retry_unknown(&self, map_id: i64, uploader: String) -> Result<()> {
        self.write(move |db| {
            Box::pin(async move {
                let changed = sqlx::query(
                    "UPDATE maps SET status = 'queued', reason = NULL
                     WHERE id = ? AND status = 'unknown'",
                );
                if changed
                    .bind(map_id)
                    .execute(&mut *db)
                    .await?
                    .rows_affected()
                    > 0
                {
                    enqueue(db, map_id, Round::Glance, &uploader).await?;
                }
                Ok(())
            })
        })
        .await
    }

    /// Queues some maps whose score is from an older formula, and says whether there were any.
    pub(crate) async fn queue_outdated(&self) -> Result<bool> {
        let query = sqlx::query(
            "INSERT INTO jobs (map_id, round, uploader, boxes)
             SELECT id, ?, '', boxes FROM maps INDEXED BY maps_by_formula
             WHERE difficulty_version < ? AND NOT EXISTS (SELECT 1 FROM jobs WHERE map_id = maps.id)
             LIMIT ?",
        );
        let query = query.bind(Round::Polish).bind(sokoban_difficulty::VERSION);
        Ok(self.execute(query.bind(OUTDATED_BATCH)).await? > 0)
    }

    /// Queues the newest map that a weaker solver gave up on, and says whether there was one. It
    /// stays `unknown` meanwhile, so it takes no place in the queue.
    pub(crate) async fn queue_given_up(&self) -> Result<bool> {
        let query = sqlx::query(
            "INSERT INTO jobs (map_id, round, uploader, boxes)
             SELECT id, ?, '', boxes FROM tries CROSS JOIN maps ON id = map_id
             WHERE strength < ? AND status = 'unknown'
               AND NOT EXISTS (SELECT 1 FROM jobs WHERE jobs.map_id = maps.id)
             ORDER BY strength DESC, map_id DESC LIMIT 1",
        );
        let query = query.bind(Round::Glance).bind(sokoban_solver::STRENGTH);
        Ok(self.execute(query).await? > 0)
    }
}
