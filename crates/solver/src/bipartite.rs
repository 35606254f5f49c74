//! Whether every box can have a target of its own.

use crate::board::{Bits, Square};

/// `sources` lists each target with the squares from which a box can reach it.
pub(crate) fn each_has_a_target<const N: usize>(
    boxes: Bits<N>,
    sources: &[(Square, Bits<N>)],
) -> bool {
    let mut unmatched = boxes;
    let mut owners = vec![None; sources.len()];
    for target in 0..sources.len() {
        let mut tried = Bits::EMPTY;
        assign(target, sources, &mut unmatched, &mut owners, &mut tried);
    }
    unmatched.is_empty()
}

/// Finds `target` a box, taking it from another target if that one can find a replacement.
fn assign<const N: usize>(
    target: usize,
    sources: &[(Square, Bits<N>)],
    unmatched: &mut Bits<N>,
    owners: &mut [Option<Square>],
    tried: &mut Bits<N>,
) -> bool {
    let (square, candidates) = &sources[target];
    let own = Some(*square).filter(|&square| unmatched.has(square));
    if let Some(free) = own.or_else(|| (*candidates & *unmatched).first()) {
        unmatched.remove(free);
        owners[target] = Some(free);
        return true;
    }
    for rival in 0..owners.len() {
        if let Some(taken) = owners[rival]
            && candidates.has(taken)
            && !tried.has(taken)
        {
            tried.insert(taken);
            if assign(rival, sources, unmatched, owners, tried) {
                owners[target] = Some(taken);
                return true;
            }
        }
    }
    false
}
