//! Bounds on how much may be held at once, in all and by one client.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(crate) struct Quota {
    in_all: usize,
    for_a_client: usize,
    held: Mutex<Held>,
}

#[derive(Default)]
struct Held {
    in_all: usize,
    by_client: HashMap<IpAddr, usize>,
}

/// A part of a quota, given back on drop.
pub(crate) struct Permit {
    quota: Arc<Quota>,
    client: Option<IpAddr>,
    amount: usize,
}

impl Quota {
    pub(crate) fn new(in_all: usize, for_a_client: usize) -> Arc<Self> {
        Arc::new(Self {
            in_all,
            for_a_client,
            held: Mutex::default(),
        })
    }

    /// With no `client`, only the limit in all applies.
    pub(crate) fn take(self: &Arc<Self>, client: Option<IpAddr>, amount: usize) -> Option<Permit> {
        let mut held = self.held();
        if amount > self.in_all - held.in_all {
            return None;
        }
        if let Some(client) = client {
            let own = held.by_client.get(&client).copied().unwrap_or(0);
            if amount > self.for_a_client - own {
                return None;
            }
            held.by_client.insert(client, own + amount);
        }
        held.in_all += amount;
        Some(Permit {
            quota: self.clone(),
            client,
            amount,
        })
    }

    fn held(&self) -> MutexGuard<'_, Held> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut held = self.quota.held();
        held.in_all -= self.amount;
        if let Some(client) = self.client
            && let Some(own) = held.by_client.remove(&client)
            && own > self.amount
        {
            held.by_client.insert(client, own - self.amount);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_limits_hold_until_a_pass_is_given_back() {
        let quota = Quota::new(30, 20);
        let take = |client, amount| quota.take(Some([192, 0, 2, client].into()), amount);
        let (first, _second) = (take(1, 5).unwrap(), take(1, 15).unwrap());
        assert!(take(1, 1).is_none() && take(2, 11).is_none());
        let _third = take(2, 10).unwrap();
        assert!(take(2, 1).is_none() && quota.take(None, 1).is_none());
        drop(first);
        assert!(take(1, 6).is_none() && take(1, 5).is_some());
    }
}
