//! Bounds on how much may be held at once, in all and by one client.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(crate) struct Quota {
    in_all: usize,
    for_a_client: usize,
    /// `None` stands for all the clients that are exempt from their own limit.
    held: Mutex<HashMap<Option<String>, usize>>,
}

/// One unit of a quota, given back on drop.
pub(crate) struct Pass {
    quota: Arc<Quota>,
    client: Option<String>,
}

impl Quota {
    pub(super) fn new(in_all: usize, for_a_client: usize) -> Arc<Self> {
        Arc::new(Self {
            in_all,
            for_a_client,
            held: Mutex::default(),
        })
    }

    fn held(&self) -> MutexGuard<'_, HashMap<Option<String>, usize>> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Pass {
    pub(crate) fn issue(quota: &Arc<Quota>, client: Option<String>) -> Option<Self> {
        let mut held = quota.held();
        let own = held.get(&client).copied().unwrap_or(0);
        if held.values().sum::<usize>() >= quota.in_all
            || (client.is_some() && own >= quota.for_a_client)
        {
            return None;
        }
        held.insert(client.clone(), own + 1);
        let quota = quota.clone();
        Some(Self { quota, client })
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let mut held = self.quota.held();
        if let Some(own @ 2..) = held.remove(&self.client) {
            held.insert(self.client.take(), own - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_limits_hold_until_a_pass_is_given_back() {
        let quota = Quota::new(3, 2);
        let issue = |client: &str| Pass::issue(&quota, Some(client.to_owned()));
        let (first, _second) = (issue("a").unwrap(), issue("a").unwrap());
        assert!(issue("a").is_none());
        let _third = issue("b").unwrap();
        assert!(issue("b").is_none() && Pass::issue(&quota, None).is_none());
        drop(first);
        assert!(issue("a").is_some());
    }
}
