//! Which of the shared positions one search has taken up.

use crate::arena::growing_bytes;
use crate::tree::NodeId;

#[derive(Default)]
pub(crate) struct Visited(Vec<u64>);

impl Visited {
    /// Whether `node` is new to this search.
    pub(crate) fn insert(&mut self, node: NodeId) -> bool {
        let (word, bit) = (node as usize / 64, 1 << (node % 64));
        if self.0.len() <= word {
            self.0.resize(word + 1, 0);
        }
        let is_new = self.0[word] & bit == 0;
        self.0[word] |= bit;
        is_new
    }

    pub(crate) fn has(&self, node: NodeId) -> bool {
        let word = self.0.get(node as usize / 64);
        word.is_some_and(|word| word >> (node % 64) & 1 == 1)
    }

    pub(crate) fn bytes(&self) -> usize {
        growing_bytes::<u64>(self.0.len())
    }
}
