//! The store's one error type, so that no other module names sqlx.

use std::sync::Arc;

pub(crate) type Result<T> = std::result::Result<T, Error>;

const LOCKED: &str = "the database is locked";

/// It is shared by all the writes of a commit that failed.
#[derive(Clone, Debug, thiserror::Error)]
#[error(transparent)]
pub(crate) struct Error(Arc<sqlx::Error>);

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        Self(Arc::new(error))
    }
}

impl Error {
    pub(crate) fn is_unique_violation(&self) -> bool {
        let error = self.0.as_database_error();
        error.is_some_and(|error| error.is_unique_violation())
    }

    pub(super) fn is_locked(&self) -> bool {
        self.temporary_cause() == Some(LOCKED)
    }

    /// Names the cause of a failure that may pass by itself, unlike a fault in the service.
    pub(crate) fn temporary_cause(&self) -> Option<&'static str> {
        const SQLITE_BUSY: u32 = 5;
        const SQLITE_IOERR: u32 = 10;
        const SQLITE_FULL: u32 = 13;
        match &*self.0 {
            sqlx::Error::Database(error) if error.is_foreign_key_violation() => {
                Some("an account or a map that the request needs was deleted meanwhile")
            }
            sqlx::Error::PoolTimedOut => Some("the service is overloaded"),
            sqlx::Error::PoolClosed => Some("the service is stopping"),
            // The low byte of an extended result code is the primary one.
            sqlx::Error::Database(error) => match error.code()?.parse::<u32>().ok()? & 0xFF {
                SQLITE_BUSY => Some(LOCKED),
                // A quota or a limit on file sizes gives this one.
                SQLITE_IOERR => Some("the service's disk is full or failing"),
                SQLITE_FULL => Some("the service's disk is full"),
                _ => None,
            },
            _ => None,
        }
    }
}
