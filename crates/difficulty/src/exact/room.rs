//! A small level as a person sees it: which pushes are worth a thought, and which look good.

use sokoban_engine::{Level, Point, Walks};

use super::bits::Bits;

/// The bits that a level takes: lines along its shorter side, each with one bit of wall, and a
/// line of wall before the first and after the last.
pub(super) fn bits_needed(level: &Level) -> usize {
    stride(level) * (level.width().max(level.height()) + 2)
}

fn stride(level: &Level) -> usize {
    level.width().min(level.height()) + 1
}

pub(super) struct Room<const WORDS: usize> {
    pub(super) boxes: Bits<WORDS>,
    pub(super) player: usize,
    /// What a step in each direction adds to a cell.
    pub(super) steps: [isize; 4],
    floor: Bits<WORDS>,
    storages: Bits<WORDS>,
    /// Where a lone box could still be stored from.
    live: Bits<WORDS>,
    /// For each cell, the storage locations and the walk to each, nearest first.
    nearest: Vec<Vec<(u16, u16)>>,
}

impl<const WORDS: usize> Room<WORDS> {
    pub(super) fn new(level: &Level) -> Self {
        let stride = stride(level);
        let cell = |at: &Point| match level.width() <= level.height() {
            true => (at.y + 1) * stride + at.x,
            false => (at.x + 1) * stride + at.y,
        };
        let bits = |cells: &[Point]| Bits::of(cells.iter().map(cell));
        let interior = level.interior();
        let floor = level.cell_set(interior.iter().copied());
        let mut nearest = vec![Vec::new(); bits_needed(level)];
        for storage in level.storages() {
            let walks = Walks::new(&floor, *storage);
            for at in walks.cells() {
                let steps = walks.length_to(*at);
                nearest[cell(at)].extend(steps.map(|steps| (steps as u16, cell(storage) as u16)));
            }
        }
        nearest.iter_mut().for_each(|walks| walks.sort_unstable());
        Self {
            boxes: bits(level.boxes()),
            player: cell(&level.player()),
            steps: [-1, 1, -(stride as isize), stride as isize],
            floor: bits(&interior),
            storages: bits(level.storages()),
            live: bits(&interior) & !bits(&level.dead_squares()),
            nearest,
        }
    }

    pub(super) fn is_won(&self, boxes: Bits<WORDS>) -> bool {
        (boxes & !self.storages).is_empty()
    }

    /// The cells that the player can walk to, and the rounds that it took to find them.
    pub(super) fn area(&self, boxes: Bits<WORDS>, player: usize) -> (Bits<WORDS>, usize) {
        let (free, line) = (self.floor & !boxes, self.steps[3].max(1));
        let (mut area, mut rounds) = (Bits::of([player]), 1);
        loop {
            let wider = (area | area.shifted(1) | area.shifted(-1)) & free;
            let wider = (wider | wider.shifted(line) | wider.shifted(-line)) & free;
            if wider == area {
                return (area, rounds);
            }
            (area, rounds) = (wider, rounds + 1);
        }
    }

    /// The boxes that a player in `area` can push by `step`, other than onto a dead square.
    pub(super) fn pushable(
        &self,
        boxes: Bits<WORDS>,
        area: Bits<WORDS>,
        step: isize,
    ) -> Bits<WORDS> {
        boxes & area.shifted(step) & (self.live & !boxes).shifted(-step)
    }

    /// Whether a loose box is held in a block of two by two boxes and walls.
    pub(super) fn is_jammed(&self, boxes: Bits<WORDS>) -> bool {
        let line = self.steps[3].max(1);
        let blocks_with = |cells: Bits<WORDS>| {
            let pairs = cells | cells.shifted(1);
            pairs | pairs.shifted(line)
        };
        let jams = blocks_with(boxes & !self.storages) & !blocks_with(self.floor & !boxes);
        !jams.is_empty()
    }

    /// Whether a push takes its box nearer to a storage location that no other box fills, as the
    /// eye judges it: round walls, through boxes.
    pub(super) fn is_inviting(&self, others: Bits<WORDS>, from: usize, to: usize) -> bool {
        let distance = |at: usize| {
            let mut walks = self.nearest[at].iter();
            let walk = walks.find(|(_, storage)| !others.contains(usize::from(*storage)));
            walk.map(|(steps, _)| steps)
        };
        distance(to) < distance(from)
    }
}
