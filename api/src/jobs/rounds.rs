//! What each round of a job may spend, and what follows it.

use std::time::Duration;

use crate::config::Config;
use crate::store::{Round, Verdict};

/// The work spent on shortening by each measure: little while the author waits for the verdict,
/// and more in spare time. Work, unlike time, gives the same result on every machine.
const FIRST_WORK: u64 = 30_000;
const SPARE_WORK: u64 = 1_000_000;

/// Rounds of like length share a lane, so that a long search never keeps a short one waiting. Each
/// lane runs as many jobs at once as there are workers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lane {
    Quick,
    Medium,
    Slow,
}

impl Lane {
    pub(super) fn of(round: Round) -> Self {
        match round {
            Round::Glance | Round::Short => Self::Quick,
            Round::Medium => Self::Medium,
            Round::Long | Round::Polish => Self::Slow,
        }
    }

    /// How far the lane's threads give way to others, as `nice` counts it.
    pub(super) fn niceness(self) -> i32 {
        match self {
            Self::Quick => 0,
            Self::Medium => 5,
            Self::Slow => 10,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Budget {
    /// For finding a verdict.
    pub(super) time: Duration,
    /// For shortening a solution.
    pub(super) work: u64,
    pub(super) memory: usize,
    /// The round to go on with if this one decides nothing.
    pub(super) next: Option<Round>,
}

impl Budget {
    pub(super) fn of(round: Round, config: &Config) -> Self {
        let longest = Duration::from_secs(config.verify_seconds.into());
        let memory = (config.job_memory as usize).saturating_mul(1 << 20);
        let (time, memory, next) = match round {
            Round::Glance => (Duration::from_millis(50), memory / 4, Some(Round::Short)),
            Round::Short => (Duration::from_millis(500), memory / 4, Some(Round::Medium)),
            Round::Medium => (Duration::from_secs(5), memory / 2, Some(Round::Long)),
            Round::Long | Round::Polish => (longest, memory, None),
        };
        let time = time.min(longest);
        // The medium round is left out when the long one is no longer than it.
        let next = match next {
            Some(Round::Medium) if longest <= Duration::from_secs(5) => Some(Round::Long),
            next => next,
        };
        let work = if round == Round::Polish {
            SPARE_WORK
        } else {
            FIRST_WORK
        };
        Self {
            time,
            work,
            memory,
            next,
        }
    }

    /// The verdict to store, and the job's next round.
    pub(super) fn conclude(
        self,
        round: Round,
        verdict: Verdict,
    ) -> (Option<Verdict>, Option<Round>) {
        match verdict {
            Verdict::Unknown(_) if self.next.is_some() => (None, self.next),
            Verdict::Solvable(_) if round != Round::Polish => (Some(verdict), Some(Round::Polish)),
            _ => (Some(verdict), None),
        }
    }
}
