//! The queue of single uploads. Those that arrive during a write share the statements of the next,
//! which halves the work of each on a busy service (see `docs/load.md`).

use std::ops::Range;
use std::sync::Arc;

use futures_util::future::join_all;
use tokio::sync::{mpsc, oneshot};

use super::new_maps::{self, Upload};
use super::writer::{MAX_WAITING, Writer, refusal};
use super::{Inserted, Result};

const MAX_BATCH: usize = 32;

type Waiting = (Upload, oneshot::Sender<Result<Inserted>>);

pub(super) struct Intake(mpsc::Sender<Waiting>);

impl Intake {
    pub(super) fn start(writer: Arc<Writer>) -> Self {
        let (queue, mut waiting) = mpsc::channel::<Waiting>(MAX_WAITING);
        tokio::spawn(async move {
            let mut batch = Vec::new();
            while waiting.recv_many(&mut batch, MAX_BATCH).await > 0 {
                let (uploads, replies): (Vec<_>, Vec<_>) = batch.drain(..).unzip();
                let outcomes = store_batch(&writer, uploads.into()).await;
                for (reply, outcome) in replies.into_iter().zip(outcomes) {
                    // The client may have gone.
                    let _ = reply.send(outcome);
                }
            }
        });
        Self(queue)
    }

    /// Returns when the map is on the disk. Once queued, it is stored even if the caller gives up.
    pub(super) async fn store(&self, upload: Upload) -> Result<Inserted> {
        let (reply, stored) = oneshot::channel();
        self.0.try_send((upload, reply)).map_err(refusal)?;
        stored.await.map_err(|_| sqlx::Error::PoolClosed)?
    }
}

/// If the batch fails, each upload is tried alone, so that one bad row fails no other.
async fn store_batch(writer: &Writer, uploads: Arc<[Upload]>) -> Vec<Result<Inserted>> {
    let write = |part: Range<usize>| {
        let uploads = uploads.clone();
        writer.write(move |db| Box::pin(async move { new_maps::insert(db, &uploads[part]).await }))
    };
    match write(0..uploads.len()).await {
        Ok(inserted) => inserted.into_iter().map(Ok).collect(),
        Err(error) if error.temporary_cause().is_some() => {
            uploads.iter().map(|_| Err(error.clone())).collect()
        }
        Err(_) => {
            let alone = join_all((0..uploads.len()).map(|at| write(at..at + 1))).await;
            alone.into_iter().map(|one| Ok(one?.remove(0))).collect()
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::store::Owner;
    use crate::store::fixtures::{corridor, new_store};

    #[tokio::test]
    async fn a_bad_row_fails_no_other_upload() {
        let (store, _folder) = new_store().await;
        // On this one thread they form one batch. The third repeats a token, which must be unique.
        let uploads = [(1, 1), (2, 2), (3, 1), (4, 4)].map(|(length, token)| {
            store.insert_map(
                corridor(length),
                Owner::EditToken([token; 32]),
                String::new(),
                None,
            )
        });
        let outcomes = super::join_all(uploads).await;
        let stored: Vec<_> = outcomes.iter().map(Result::is_ok).collect();
        assert_eq!(stored, [true, true, false, true]);
        assert_eq!(store.counts().await.unwrap().maps, 3);
    }
}
