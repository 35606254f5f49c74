//! Who may add to the queue.

use std::collections::HashSet;

use axum::http::StatusCode;

use crate::app::App;
use crate::fields::MAX_MAPS;
use crate::problem::Problem;
use crate::store::Round;

/// How long a client is asked to wait when the queue is full.
const RETRY_SECONDS: u64 = 60;

/// Further uploaders in a round make nobody's share smaller.
const MOST_COUNTED: usize = 256;

/// Fails if the queue is full and this uploader has an equal share of it already.
pub(crate) async fn ensure_room(app: &App, uploader: &str) -> Result<(), Problem> {
    let (waiting, most) = (app.store.unverified(), app.config.max_queue);
    if waiting < most.into() {
        return Ok(());
    }
    // Shares can add up to more than the whole, and the two imports that run at once may each
    // bring a file's worth beyond theirs.
    let detail = if waiting >= 2 * (i64::from(most) + MAX_MAPS as i64) {
        "too many maps are waiting for a verdict"
    } else if app
        .store
        .has_undecided(uploader, share(app, uploader).await?)
        .await?
    {
        "too many of your maps are waiting for a verdict"
    } else {
        return Ok(());
    };
    let detail = format!("{detail}: try again later, or upload a map with its solution");
    let full = Problem::new(StatusCode::SERVICE_UNAVAILABLE, "queue_full", detail);
    Err(full.retry_after(RETRY_SECONDS))
}

async fn share(app: &App, uploader: &str) -> Result<u32, Problem> {
    let mut uploaders = HashSet::from([uploader.to_owned()]);
    for round in [Round::Glance, Round::Short, Round::Medium, Round::Long] {
        let heads = app.store.heads(true, round, "", MOST_COUNTED).await?;
        uploaders.extend(heads.into_iter().map(|head| head.job.uploader));
    }
    Ok(app.config.max_queue.div_ceil(uploaders.len() as u32))
}
