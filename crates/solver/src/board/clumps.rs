//! Which pieces touch, directly or through others, and how a clump falls apart without one of them.

/// A piece of wall or a box, numbered from 1.
pub(super) type Piece = u32;

const END: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Visit {
    /// The first of its links that the search has yet to follow.
    link: u32,
    parent: Piece,
    /// Its place in `order`, where those found through it follow until `end`.
    place: u32,
    end: u32,
    /// The earliest place that it or one of those touches.
    earliest: u32,
    /// The lowest number among it and those.
    lowest: Piece,
}

const UNSEEN: Visit = Visit {
    link: END,
    parent: 0,
    place: END,
    end: 0,
    earliest: 0,
    lowest: 0,
};

/// One depth-first search finds the clumps and, as Hopcroft and Tarjan showed, every piece that
/// holds one together.
#[derive(Clone, Default)]
pub(super) struct Clumps {
    /// For each piece, the lowest of its clump.
    labels: Vec<Piece>,
    visits: Vec<Visit>,
    order: Vec<Piece>,
    /// A touching piece, and the owner's next link.
    links: Vec<(Piece, u32)>,
}

impl Clumps {
    /// Finds the clumps of the pieces up to `last`.
    pub(super) fn find(&mut self, last: Piece, contacts: &[(Piece, Piece)]) {
        self.labels.resize(last as usize + 1, 0);
        self.visits.clear();
        self.visits.resize(last as usize + 1, UNSEEN);
        self.order.clear();
        self.links.clear();
        for &(a, b) in contacts {
            for (owner, other) in [(a, b), (b, a)] {
                let first = &mut self.visits[owner as usize].link;
                self.links.push((other, *first));
                *first = self.links.len() as u32 - 1;
            }
        }
        for root in 1..=last {
            if self.visits[root as usize].place == END {
                self.search_from(root);
            }
        }
    }

    fn search_from(&mut self, root: Piece) {
        let mut piece = root;
        self.enter(root, 0, root);
        while piece != 0 {
            let visit = &mut self.visits[piece as usize];
            if let Some(&(other, next)) = self.links.get(visit.link as usize) {
                visit.link = next;
                let place = self.visits[other as usize].place;
                if place == END {
                    self.enter(other, piece, root);
                    piece = other;
                } else {
                    let earliest = &mut self.visits[piece as usize].earliest;
                    *earliest = place.min(*earliest);
                }
            } else {
                visit.end = self.order.len() as u32;
                let done = *visit;
                piece = done.parent;
                let parent = &mut self.visits[piece as usize];
                parent.earliest = parent.earliest.min(done.earliest);
                parent.lowest = parent.lowest.min(done.lowest);
            }
        }
    }

    #[inline]
    fn enter(&mut self, piece: Piece, parent: Piece, root: Piece) {
        let (visit, place) = (&mut self.visits[piece as usize], self.order.len() as u32);
        (visit.parent, visit.place, visit.earliest, visit.lowest) = (parent, place, place, piece);
        self.order.push(piece);
        self.labels[piece as usize] = root;
    }

    /// The lowest piece of this one's clump.
    #[inline]
    pub(super) fn label(&self, piece: Piece) -> Piece {
        self.labels[piece as usize]
    }

    /// Labels the clumps as they would be without `piece`, until [`Clumps::join_at`].
    #[inline]
    pub(super) fn split_at(&mut self, piece: Piece) {
        self.relabel_parts(piece, |part| part.lowest);
    }

    #[inline]
    pub(super) fn join_at(&mut self, piece: Piece) {
        let whole = self.label(piece);
        self.relabel_parts(piece, |_| whole);
    }

    /// Relabels each part that hangs on `piece` alone.
    #[inline]
    fn relabel_parts(&mut self, piece: Piece, label: impl Fn(&Visit) -> Piece) {
        let Visit { place, end, .. } = self.visits[piece as usize];
        let mut next = place + 1;
        while next < end {
            let part = &self.visits[self.order[next as usize] as usize];
            if part.earliest >= place {
                for &member in &self.order[next as usize..part.end as usize] {
                    self.labels[member as usize] = label(part);
                }
            }
            next = part.end;
        }
    }
}
