//! A list that grows in blocks, so that it never moves or doubles.

use std::ops::{Index, IndexMut};

const BLOCK_BYTES: usize = 256 << 10;

pub(crate) struct Arena<T> {
    blocks: Vec<Vec<T>>,
    len: usize,
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self {
            blocks: Vec::new(),
            len: 0,
        }
    }
}

impl<T> Arena<T> {
    const BLOCK: usize = 1 << (BLOCK_BYTES / size_of::<T>()).ilog2();

    pub(crate) fn len(&self) -> u32 {
        self.len as u32
    }

    pub(crate) fn push(&mut self, item: T) -> u32 {
        if self.len == self.blocks.len() * Self::BLOCK {
            // The first block starts empty: most searches are tiny.
            let capacity = if self.len == 0 { 0 } else { Self::BLOCK };
            self.blocks.push(Vec::with_capacity(capacity));
        }
        self.blocks[self.len / Self::BLOCK].push(item);
        self.len += 1;
        self.len as u32 - 1
    }

    pub(crate) fn bytes(&self) -> usize {
        self.blocks.len() * Self::BLOCK * size_of::<T>()
    }
}

impl<T> Index<u32> for Arena<T> {
    type Output = T;

    fn index(&self, id: u32) -> &T {
        &self.blocks[id as usize / Self::BLOCK][id as usize % Self::BLOCK]
    }
}

impl<T> IndexMut<u32> for Arena<T> {
    fn index_mut(&mut self, id: u32) -> &mut T {
        &mut self.blocks[id as usize / Self::BLOCK][id as usize % Self::BLOCK]
    }
}

/// The most that a doubling buffer holds at once: the old copy and the new one.
pub(crate) fn growing_bytes<T>(capacity: usize) -> usize {
    3 * capacity * size_of::<T>()
}
