//! Opens up one end of the level and climbs towards that from the other end, both ways round. Then
//! each direction climbs towards where the other has got to, by turns.
//!
//! The ends of a level are packed tight, and only a few orders of moves fill them. An open position
//! can be reached in many, so the distance to it is a true guide.

use std::ops::ControlFlow::{self, Break, Continue};

use super::attempt::{Attempt, AttemptStatus};
use super::schedule::{Lane, SharedState, Status};
use super::{Verdict, or_end};
use crate::board::{Way, scramble};
use crate::climb::{Climb, Summit};
use crate::fess::{Policy, Scatter, Scattering, Search};
use crate::progress::Progress;
use crate::roots::Roots;
use crate::tree::NodeId;

/// Each direction climbs this often before both start afresh.
const CLIMBS_PER_ROUND: usize = 3;

/// The rounds go through these.
const SCATTERINGS: [Scattering; 3] = [Scattering::Spread, Scattering::Spread, Scattering::Apart];

/// The first round's patience in ticks, and the stalls after which a climb ends.
const SCATTER_PATIENCE: u64 = 200_000;
const CLIMB_PATIENCE: u64 = 400_000;
const STALLS: u64 = 2;

/// Patience and stalls grow by their first value in this many rounds.
const ROUNDS_TO_GROW: u64 = 4;

enum Leg<'a, const N: usize> {
    Idle,
    /// Against the direction whose turn it is to climb.
    Scattering(Box<Attempt<'a, N>>),
    Climbing(Box<Climb<'a, N>>),
}

pub(super) struct Converging<'a, const N: usize> {
    seed: u64,
    /// How many climbs have ended, in both directions together.
    climbs: usize,
    /// Where each direction's last climb of this round ended.
    summits: [Option<Summit>; 2],
    leg: Leg<'a, N>,
}

impl<'a, const N: usize> Converging<'a, N> {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            seed,
            climbs: 0,
            summits: [None; 2],
            leg: Leg::Idle,
        }
    }

    fn way(&self) -> Way {
        [Way::Push, Way::Pull][self.climbs % 2]
    }

    fn dice(&self) -> u64 {
        scramble(self.seed << 32 | self.climbs as u64)
    }

    fn round(&self) -> usize {
        self.climbs / (2 * CLIMBS_PER_ROUND)
    }

    /// This round's value of a limit that begins as `first`.
    fn grown(&self, first: u64) -> u64 {
        first + first * self.round() as u64 / ROUNDS_TO_GROW
    }

    fn next_leg(&self, shared: &SharedState<'a, N>) -> ControlFlow<Verdict, Leg<'a, N>> {
        let way = self.way();
        if let [Some(_), Some(_)] = self.summits
            && let Some(theirs) = self.summits[way.reversed() as usize]
        {
            return self.climb_to(shared, theirs.top);
        }
        let back = shared.explored(way.reversed()).problem;
        let scattering = SCATTERINGS[self.round() % SCATTERINGS.len()];
        let guide = Scatter::new(back, shared.explored(way).problem, scattering);
        let policy = Policy {
            weighted: false,
            ..Scatter::<N>::policy(self.dice())
        };
        let search = Search::new(back, guide, policy);
        let attempt = Attempt::new(back.way, search, self.grown(SCATTER_PATIENCE));
        Continue(Leg::Scattering(Box::new(attempt)))
    }

    /// `target` is a position of the opposite direction.
    fn climb_to(
        &self,
        shared: &SharedState<'a, N>,
        target: NodeId,
    ) -> ControlFlow<Verdict, Leg<'a, N>> {
        let way = self.way();
        let own = shared.explored(way);
        // The later part of a climb that stalled is likely to hold its mistake.
        let roots = match self.summits[way as usize] {
            Some(summit) => vec![own.position(summit.foothold)],
            None => Roots::of(own.problem).positions,
        };
        let targets = *shared.explored(way.reversed()).tree.boxes(target);
        let stalls = self.grown(STALLS) as usize;
        let effort = (self.grown(CLIMB_PATIENCE), stalls);
        let climb = or_end(Climb::new(
            own.problem,
            (roots, targets),
            effort,
            self.dice(),
        ))?;
        Continue(Leg::Climbing(Box::new(climb)))
    }

    fn end_climb(&mut self, summit: Option<Summit>) {
        self.summits[self.way() as usize] = summit;
        self.leg = Leg::Idle;
        self.climbs += 1;
        if self.climbs.is_multiple_of(2 * CLIMBS_PER_ROUND) {
            self.summits = [None; 2];
        }
    }
}

impl<'a, const N: usize> Lane<'a, N> for Converging<'a, N> {
    fn advance(&mut self, shared: &mut SharedState<'a, N>) -> ControlFlow<Verdict, Status> {
        let way = self.way();
        match &mut self.leg {
            Leg::Idle => self.leg = self.next_leg(shared)?,
            Leg::Scattering(attempt) => match (attempt.advance(shared)?, attempt.search.best()) {
                (AttemptStatus::Searching, _) => {}
                (_, Some((_, open))) => self.leg = self.climb_to(shared, open)?,
                (_, None) => self.end_climb(None),
            },
            Leg::Climbing(climb) => {
                let (explored, other) = shared.explored_and_opposite(way);
                match climb.advance(explored, other) {
                    Progress::Searching => {}
                    Progress::Solved(moves) => return Break(shared.solved(moves)),
                    Progress::GaveUp => {
                        let summit = climb.summit();
                        self.end_climb(summit);
                    }
                }
            }
        }
        Continue(Status::Working)
    }

    fn release(&mut self) {
        self.end_climb(None);
        self.summits = [None; 2];
    }

    fn bytes(&self) -> usize {
        match &self.leg {
            Leg::Idle => 0,
            Leg::Scattering(attempt) => attempt.search.bytes(),
            Leg::Climbing(climb) => climb.bytes(),
        }
    }
}
