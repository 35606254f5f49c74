//! The parameters that handlers take, each read from a part of the request.

pub(super) mod auth;
pub(super) mod conditions;
mod cursor;
pub(super) mod extract;
pub(super) mod idempotency;
pub(super) mod ignored;
pub(super) mod page;
mod promises;
pub(super) mod submission;
pub(super) mod viewer;
