//! Every position that a player can get into, and the pushes between them.
//!
//! Pushes onto a dead square or into a two-by-two jam are left out: people see through those.

use std::ops::Range;

use foldhash::HashMap;
use sokoban_engine::Level;
use sokoban_solver::Limit;

use super::bits::Bits;
use super::room::{Room, bits_needed};
use crate::Limits;

/// The listing is given up after this much work. One round of one word of a walk is 1.
const WORK: usize = 12_000_000;
const PUSH_WORK: usize = 32;

/// What measuring the finished graph takes for each position and each push.
const MEASURING_BYTES: (usize, usize) = (24, 12);

const POSITIONS_BETWEEN_CHECKS: usize = 256;

#[derive(Clone, Copy)]
pub(super) struct Push {
    /// The position that it leads to.
    pub(super) next: u32,
    /// The cells that the box leaves and enters.
    pub(super) from: u16,
    pub(super) to: u16,
    pub(super) is_inviting: bool,
}

impl Push {
    /// Whether this takes the same box on in the same line.
    pub(super) fn continues(&self, before: &Self) -> bool {
        self.from == before.to && self.to + before.from == 2 * self.from
    }
}

/// Positions are numbered from 0, the start.
pub(super) struct Graph {
    pub(super) pushes: Vec<Push>,
    /// Where each position's pushes start, and where the last one's end.
    starts: Vec<u32>,
    pub(super) won: Vec<u32>,
}

impl Graph {
    /// `None` if the level is too large or has too many positions.
    pub(super) fn of(level: &Level, limits: &Limits) -> Result<Option<Self>, Limit> {
        match bits_needed(level).div_ceil(64) {
            1 => Lister::<1>::list(level, limits),
            2 => Lister::<2>::list(level, limits),
            3..=4 => Lister::<4>::list(level, limits),
            5..=8 => Lister::<8>::list(level, limits),
            _ => Ok(None),
        }
    }

    pub(super) fn positions(&self) -> usize {
        self.starts.len() - 1
    }

    /// The places in `pushes` of a position's pushes.
    pub(super) fn range(&self, position: u32) -> Range<usize> {
        let position = position as usize;
        self.starts[position] as usize..self.starts[position + 1] as usize
    }

    pub(super) fn pushes_from(&self, position: u32) -> &[Push] {
        &self.pushes[self.range(position)]
    }
}

#[derive(Clone, Copy)]
struct Position<const WORDS: usize> {
    boxes: Bits<WORDS>,
    /// Where the player can walk.
    area: Bits<WORDS>,
    /// The position before this one that has the same boxes.
    twin: Option<u32>,
}

struct Lister<const WORDS: usize> {
    positions: Vec<Position<WORDS>>,
    /// The latest position with each set of boxes.
    latest: HashMap<Bits<WORDS>, Option<u32>>,
    graph: Graph,
    work: usize,
}

impl<const WORDS: usize> Lister<WORDS> {
    fn list(level: &Level, limits: &Limits) -> Result<Option<Graph>, Limit> {
        let room = Room::new(level);
        let mut lister = Self {
            positions: Vec::new(),
            latest: HashMap::default(),
            graph: Graph {
                pushes: Vec::new(),
                starts: vec![0],
                won: Vec::new(),
            },
            work: 0,
        };
        lister.number(&room, room.boxes, room.player);
        while let Some(&position) = lister.positions.get(lister.graph.positions()) {
            if lister.work > WORK {
                return Ok(None);
            }
            if lister
                .graph
                .positions()
                .is_multiple_of(POSITIONS_BETWEEN_CHECKS)
            {
                limits.check(lister.bytes())?;
            }
            lister.add_pushes(&room, position);
        }
        Ok(Some(lister.graph))
    }

    fn add_pushes(&mut self, room: &Room<WORDS>, Position { boxes, area, .. }: Position<WORDS>) {
        if room.is_won(boxes) {
            self.graph.won.push(self.graph.positions() as u32);
        } else {
            for step in room.steps {
                room.pushable(boxes, area, step).for_each(|from| {
                    let (others, to) = (boxes.toggled(from), from.wrapping_add_signed(step));
                    let after = others.toggled(to);
                    self.work += PUSH_WORK + WORDS;
                    if !room.is_jammed(after) {
                        let push = Push {
                            next: self.number(room, after, from),
                            from: from as u16,
                            to: to as u16,
                            is_inviting: room.is_inviting(others, from, to),
                        };
                        self.graph.pushes.push(push);
                    }
                });
            }
        }
        self.graph.starts.push(self.graph.pushes.len() as u32);
    }

    /// The number of a position, which is listed if it is new.
    fn number(&mut self, room: &Room<WORDS>, boxes: Bits<WORDS>, player: usize) -> u32 {
        let latest = self.latest.entry(boxes).or_default();
        let position = |number: u32| &self.positions[number as usize];
        let mut twins = std::iter::successors(*latest, |&number| position(number).twin);
        if let Some(known) = twins.find(|&number| position(number).area.contains(player)) {
            return known;
        }
        let (area, rounds) = room.area(boxes, player);
        self.work += rounds * WORDS;
        let number = self.positions.len() as u32;
        let twin = latest.replace(number);
        self.positions.push(Position { boxes, area, twin });
        number
    }

    fn bytes(&self) -> usize {
        self.positions.capacity() * (size_of::<Position<WORDS>>() + MEASURING_BYTES.0)
            + self.latest.capacity() * size_of::<(Bits<WORDS>, Option<u32>)>()
            + self.graph.pushes.capacity() * (size_of::<Push>() + MEASURING_BYTES.1)
    }
}
