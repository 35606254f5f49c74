//! Tokens and passwords. Neither is stored, only its hash.

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use sha2::{Digest, Sha256};

pub(crate) type TokenHash = [u8; 32];

/// A new token.
pub(crate) struct Token {
    pub(crate) text: String,
    pub(crate) hash: TokenHash,
}

impl Token {
    pub(crate) fn new() -> Self {
        let text = random_hex::<32>();
        let hash = hash_token(&text);
        Self { text, hash }
    }
}

/// A token is too long to guess, so a quick hash will do.
pub(crate) fn hash_token(token: &str) -> TokenHash {
    Sha256::digest(token).into()
}

pub(crate) fn random_hex<const BYTES: usize>() -> String {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).expect("the system gives random numbers");
    hex::encode(bytes)
}

/// Argon2id with a random salt, as a PHC string. Call it on a blocking thread.
pub(crate) fn hash_password(password: &str) -> String {
    let hash = Argon2::default().hash_password(password.as_bytes());
    hash.expect("the default parameters are valid").to_string()
}

/// Call it on a blocking thread.
pub(crate) fn is_password(password: &str, hash: &str) -> bool {
    let matches = |hash| {
        Argon2::default()
            .verify_password(password.as_bytes(), &hash)
            .is_ok()
    };
    PasswordHash::new(hash).is_ok_and(matches)
}
