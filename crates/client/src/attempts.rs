//! Uploads that can be repeated safely. Each has an `Idempotency-Key`, for which the service gives
//! its first reply again. The key is on disk until a reply has come, so even a later run of the
//! program gets the edit token of a map whose reply was lost.

use serde::{Deserialize, Serialize};

use crate::storage::digest;
use crate::{Client, Error, Map};

/// Of the unanswered uploads of one puzzle, only the latest are kept.
const MOST_KEPT: usize = 4;

#[derive(Clone, Deserialize, Serialize)]
struct Attempt {
    key: String,
    /// The request's JSON in hexadecimal, since text that is loaded is made printable.
    body: String,
}

/// A key that nobody can guess: whoever has it and the request can get the edit token.
pub(crate) fn new_key() -> String {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).expect("the system gives random numbers");
    hex::encode(bytes)
}

impl Client {
    /// Posts an upload of the map that `puzzle` identifies, and keeps its edit token.
    pub(crate) fn post_map(&self, route: &str, puzzle: &str, body: &[u8]) -> Result<Map, Error> {
        let item = format!("unanswered/{}", digest(format!("{route} {puzzle}")));
        let mut earlier: Vec<Attempt> = self.data.load(&item).ok().flatten().unwrap_or_default();
        let body = hex::encode(body);
        let same = earlier.iter().position(|attempt| attempt.body == body);
        let attempt = match same {
            Some(index) => earlier.remove(index),
            None => Attempt {
                key: new_key(),
                body,
            },
        };
        earlier.truncate(MOST_KEPT - 1);
        // Without a folder to write in, the upload is still worth trying.
        let _ = self.data.save(
            &item,
            Vec::from_iter([&attempt].into_iter().chain(&earlier)),
        );

        let result = match self.make(route, &attempt) {
            // The connection may have broken after the service had the request.
            Err(Error::Down { .. }) => self.make(route, &attempt),
            result => result,
        };
        let is_settled = match &result {
            Ok(_) => true,
            // The stored map may be that of an earlier attempt, which had another title, say.
            Err(error) if error.problem().is_some_and(|it| it.existing_id.is_some()) => earlier
                .iter()
                .all(|it| !self.make(route, it).is_err_and(|e| e.is_unavailable())),
            Err(error @ Error::Refused(_)) if !error.is_unavailable() => {
                same.is_none() && earlier.is_empty()
            }
            Err(_) => false,
        };
        if is_settled {
            let _ = self.data.remove(&item);
        }
        result
    }

    fn make(&self, route: &str, attempt: &Attempt) -> Result<Map, Error> {
        let bytes = hex::decode(&attempt.body).unwrap_or_default();
        let body = ("application/json", &*bytes);
        let reply = self.post_keyed(route, body, &attempt.key, self.timeout)?;
        let map = reply.map()?;
        self.keep_edit_token(&map);
        Ok(self.with_key_learnt(map))
    }
}
