//! The `Idempotency-Key` header, with which a request whose reply was lost can be sent again.

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};
use utoipa::IntoParams;

use super::auth::Contributor;
use crate::app::App;
use crate::problem::Problem;
use crate::secrets::{hash_token, random_hex};
use crate::store::{Owner, Receipt};

const MAX_KEY: usize = 255;

/// A guest's key is all that stands for them, so one shorter than this holds only on their network.
const UNGUESSABLE_KEY: usize = 16;

/// Marks the reply to a request that had been done already.
pub(crate) const REPLAYED: [(&str, &str); 1] = [("idempotent-replayed", "true")];

#[derive(IntoParams)]
#[into_params(names("Idempotency-Key"), parameter_in = Header)]
pub(crate) struct IdempotencyKey(
    /// A random text. For 7 days, the same request with the same key stores nothing more, and gives
    /// what the first one stored.
    #[param(min_length = 1, max_length = 255, pattern = "^[ -~]*[!-~][ -~]*$")]
    Option<String>,
);

impl<S: Sync> FromRequestParts<S> for IdempotencyKey {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        let Some(key) = parts.headers.get("idempotency-key") else {
            return Ok(Self(None));
        };
        match key.to_str() {
            Ok(key) if (1..=MAX_KEY).contains(&key.len()) => Ok(Self(Some(key.to_owned()))),
            _ => Err(Problem::bad_request(format!(
                "`Idempotency-Key` has 1 to {MAX_KEY} ASCII characters"
            ))),
        }
    }
}

/// A request that stores something, and may have been sent before.
pub(crate) struct Attempt {
    pub(crate) owner: Owner,
    /// A guest's.
    pub(crate) edit_token: Option<String>,
    keyed: Option<(String, Receipt)>,
}

/// What an earlier try of a request stored.
pub(crate) struct Replay<T> {
    pub(crate) outcome: T,
    pub(crate) edit_token: Option<String>,
}

impl IdempotencyKey {
    /// `fields` and `file` together tell this request from any other.
    pub(crate) fn attempt(
        self,
        contributor: &Contributor,
        fields: &impl Serialize,
        file: &[u8],
    ) -> Attempt {
        let (owner, edit_token) = contributor.owner();
        let unkeyed = Attempt {
            owner,
            edit_token,
            keyed: None,
        };
        let Some(key) = self.0 else {
            return unkeyed;
        };
        let user_id = owner.user_id();
        let caller = match user_id {
            None if key.len() >= UNGUESSABLE_KEY => "guest".to_owned(),
            _ => contributor.uploader(),
        };
        let fields = serde_json::to_vec(fields).expect("requests are plain data");
        let request = Sha256::new().chain_update(fields).chain_update(file);
        let receipt = Receipt {
            key_hash: hex::encode(hash_token(&format!("{caller}\n{key}"))),
            request_hash: hex::encode(request.finalize()),
            user_id,
            salt: random_hex::<32>(),
        };
        let edit_token = user_id.is_none().then(|| token_of(&key, &receipt.salt));
        let token = edit_token.as_deref().map(hash_token);
        Attempt {
            owner: token.map_or(owner, Owner::EditToken),
            edit_token,
            keyed: Some((key, receipt)),
        }
    }
}

impl Attempt {
    pub(crate) fn receipt(&self) -> Option<Receipt> {
        self.keyed.as_ref().map(|(_, receipt)| receipt.clone())
    }

    /// Ask before the work, and again if the store refuses it: the first try may have been under way.
    pub(crate) async fn replay<T: DeserializeOwned>(
        &self,
        app: &App,
    ) -> Result<Option<Replay<T>>, Problem> {
        let Some((key, receipt)) = &self.keyed else {
            return Ok(None);
        };
        let Some(earlier) = app.store.earlier(receipt).await? else {
            return Ok(None);
        };
        let outcome = earlier.outcome.ok_or_else(|| {
            Problem::unprocessable(
                "idempotency_key_reused",
                "this `Idempotency-Key` came with another request: use a new key for each",
            )
        })?;
        let edit_token = receipt.user_id.is_none();
        let edit_token = edit_token.then(|| token_of(key, &earlier.salt));
        Ok(Some(Replay {
            outcome,
            edit_token,
        }))
    }
}

/// Neither the key nor the token is stored, so the database alone gives neither.
fn token_of(key: &str, salt: &str) -> String {
    hex::encode(hash_token(&format!("{salt}\n{key}")))
}
