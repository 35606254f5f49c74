//! What happens to every request, whatever its route: connections, time and size limits, logs.

pub(super) mod body;
pub(super) mod buffers;
pub(super) mod client;
pub(super) mod connections;
pub(super) mod cors;
pub(super) mod departure;
pub(super) mod observe;
pub(super) mod rate_limits;
