//! The queue of single uploads. Those that arrive during a write are stored as one in the next.

use std::sync::Arc;

use tokio::sync::{mpsc, oneshot};

use super::new_maps::{self, Upload};
use super::writer::{MAX_WAITING, Writer, refusal};
use super::{Inserted, Written};

const MAX_BATCH: usize = 32;

type Waiting = (Upload, oneshot::Sender<Written<Inserted>>);

pub(super) struct Intake(mpsc::Sender<Waiting>);

impl Intake {
    pub(super) fn start(writer: Arc<Writer>) -> Self {
        let (queue, mut waiting) = mpsc::channel::<Waiting>(MAX_WAITING);
        tokio::spawn(async move {
            let mut batch = Vec::new();
            while waiting.recv_many(&mut batch, MAX_BATCH).await > 0 {
                let (uploads, replies): (Vec<_>, Vec<_>) = batch.drain(..).unzip();
                let written = writer.write(move |db| Box::pin(new_maps::insert(db, uploads)));
                let outcomes: Vec<_> = match written.await {
                    Ok(inserted) => inserted.into_iter().map(Ok).collect(),
                    Err(error) => replies.iter().map(|_| Err(error.clone())).collect(),
                };
                for (reply, outcome) in replies.into_iter().zip(outcomes) {
                    // The client may have gone.
                    let _ = reply.send(outcome);
                }
            }
        });
        Self(queue)
    }

    /// Returns when the map is on the disk. Once queued, it is stored even if the caller gives up.
    pub(super) async fn store(&self, upload: Upload) -> Written<Inserted> {
        let (reply, stored) = oneshot::channel();
        self.0.try_send((upload, reply)).map_err(refusal)?;
        stored.await.map_err(|_| sqlx::Error::PoolClosed)?
    }
}
