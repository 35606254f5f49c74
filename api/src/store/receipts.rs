//! What became of requests that may be sent again.

use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::SqliteConnection;

use super::{Result, Store, from_json, to_json};

const KEPT_SECONDS: i64 = 7 * 24 * 60 * 60;

/// Names a request. It is stored in the transaction that does the request's work, which fails with
/// a unique violation if another receipt has its key. The hashes are in hex.
#[derive(Clone, Serialize)]
pub(crate) struct Receipt {
    pub(crate) key_hash: String,
    pub(crate) request_hash: String,
    pub(crate) user_id: Option<i64>,
    pub(crate) salt: String,
}

/// What is stored under a receipt's key.
pub(crate) struct Earlier<T> {
    pub(crate) salt: String,
    /// Nothing if the key came with another request.
    pub(crate) outcome: Option<T>,
}

impl Store {
    pub(crate) async fn earlier<T: DeserializeOwned>(
        &self,
        receipt: &Receipt,
    ) -> Result<Option<Earlier<T>>> {
        let query = sqlx::query_as(
            "SELECT salt, iif(request_hash = unhex(?), outcome, NULL)
             FROM receipts WHERE key_hash = unhex(?)",
        );
        let query = query.bind(&receipt.request_hash).bind(&receipt.key_hash);
        let row: Option<(_, Option<String>)> = query.fetch_optional(&self.readers).await?;
        let Some((salt, outcome)) = row else {
            return Ok(None);
        };
        let outcome = outcome.as_deref().map(from_json).transpose()?;
        Ok(Some(Earlier { salt, outcome }))
    }

    /// For work that took several transactions, and is safe to do again.
    pub(crate) async fn keep_receipt(
        &self,
        receipt: Receipt,
        outcome: impl Serialize + Send + Sync + 'static,
    ) -> Result<()> {
        self.write(move |db| Box::pin(async move { keep(db, &[(&receipt, outcome)]).await }))
            .await
    }
}

/// Stores each receipt with its outcome, and forgets the old ones.
pub(super) async fn keep(
    db: &mut SqliteConnection,
    receipts: &[(&Receipt, impl Serialize + Sync)],
) -> sqlx::Result<()> {
    if receipts.is_empty() {
        return Ok(());
    }
    let query = sqlx::query(
        "DELETE FROM receipts WHERE created_at < unixepoch() - ?1;
         INSERT INTO receipts (key_hash, request_hash, user_id, salt, outcome)
         SELECT unhex(value ->> '$[0].key_hash'), unhex(value ->> '$[0].request_hash'),
                value ->> '$[0].user_id', value ->> '$[0].salt', value -> 1 FROM jsonb_each(?2)",
    );
    let query = query.bind(KEPT_SECONDS).bind(to_json(&receipts)?);
    query.execute(db).await.map(drop)
}
