//! A priority queue for small whole numbers.

use std::collections::VecDeque;

use crate::arena::growing_bytes;

/// Keys above this share its bucket.
const MAX_KEY: usize = 1 << 16;

/// The least key goes first, and among equals the oldest, so that a plateau is searched evenly.
pub(super) struct Buckets<T> {
    buckets: Vec<VecDeque<T>>,
    least: usize,
    capacity: usize,
}

impl<T> Default for Buckets<T> {
    fn default() -> Self {
        Self {
            buckets: Vec::new(),
            least: 0,
            capacity: 0,
        }
    }
}

impl<T> Buckets<T> {
    #[inline]
    pub(super) fn push(&mut self, key: usize, item: T) {
        let key = key.min(MAX_KEY);
        if self.buckets.len() <= key {
            self.buckets.resize_with(key + 1, VecDeque::new);
        }
        let bucket = &mut self.buckets[key];
        self.capacity -= bucket.capacity();
        bucket.push_back(item);
        self.capacity += bucket.capacity();
        self.least = self.least.min(key);
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<T> {
        loop {
            let bucket = self.buckets.get_mut(self.least)?;
            if let Some(item) = bucket.pop_front() {
                return Some(item);
            }
            self.least += 1;
        }
    }

    pub(super) fn bytes(&self) -> usize {
        // Any one bucket may double next.
        2 * self.capacity * size_of::<T>() + growing_bytes::<VecDeque<T>>(self.buckets.len())
    }
}
