//! One user's imports run one after another, so that each finds what the one before has stored.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use tokio::sync::{Mutex as Turn, OwnedMutexGuard};

/// By the user's id.
#[derive(Default)]
pub(crate) struct Turns(Mutex<HashMap<i64, Weak<Turn<()>>>>);

impl Turns {
    /// The turn lasts until the guard is dropped.
    pub(crate) async fn take(&self, user_id: i64) -> OwnedMutexGuard<()> {
        let turn = {
            let mut turns = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            turns.retain(|_, turn| turn.strong_count() > 0);
            let turn = turns.get(&user_id).and_then(Weak::upgrade);
            let turn = turn.unwrap_or_default();
            turns.insert(user_id, Arc::downgrade(&turn));
            turn
        };
        turn.lock_owned().await
    }
}
