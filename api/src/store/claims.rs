//! Giving a guest's map to a user.

use sokoban_wire::Map;

use super::{Result, Store, maps};
use crate::secrets::TokenHash;

impl Store {
    /// Ends the edit token, and removes the user's rating of what is now their own map. Gives
    /// nothing unless `token` is the map's.
    pub(crate) async fn claim_map(
        &self,
        id: i64,
        user_id: i64,
        token: TokenHash,
    ) -> Result<Option<Map>> {
        self.write(move |db| {
            Box::pin(async move {
                let end_token = sqlx::query(
                    "DELETE FROM tokens
                     WHERE hash = ? AND map_id = (SELECT id FROM maps WHERE id = ?)",
                );
                let end_token = end_token.bind(&token[..]).bind(id);
                if end_token.execute(&mut *db).await?.rows_affected() == 0 {
                    return Ok(None);
                }
                let query = sqlx::query(
                    "UPDATE maps SET author_id = ?2 WHERE id = ?1;
                     DELETE FROM ratings WHERE map_id = ?1 AND user_id = ?2",
                );
                query.bind(id).bind(user_id).execute(&mut *db).await?;
                maps::reindex(db, id).await
            })
        })
        .await
    }
}
