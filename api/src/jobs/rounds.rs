//! What each round of a job may spend, and what follows it.

use std::time::Duration;

use crate::config::Config;
use crate::store::{Round, Task, Verdict};

/// The work spent on shortening by each measure: little while the author waits for the verdict,
/// and more in spare time. Work, unlike time, gives the same result on every machine.
const FIRST_WORK: u64 = 30_000;
const SPARE_WORK: u64 = 1_000_000;

/// It ends the last round on a map for which a unit of work is unusually slow.
const POLISH_TIME: Duration = Duration::from_secs(60);

/// Rounds of like length share a lane, so that a long search never keeps a short one waiting.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Lane {
    Quick,
    Medium,
    Slow,
}

impl Lane {
    pub(super) const ALL: [Self; 3] = [Self::Quick, Self::Medium, Self::Slow];

    pub(super) fn rounds(self) -> &'static [Round] {
        match self {
            Self::Quick => &[Round::Glance, Round::Short],
            Self::Medium => &[Round::Medium],
            Self::Slow => &[Round::Long, Round::Polish],
        }
    }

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
    /// For finding a verdict and, on a large map, for rating and shortening too.
    pub(super) time: Duration,
    /// For shortening a solution.
    pub(super) work: u64,
    pub(super) memory: usize,
    /// No other round or try of the map has it.
    pub(super) seed: u64,
    /// The round to go on with if this one decides nothing.
    pub(super) next: Option<Round>,
}

impl Budget {
    pub(super) fn of(round: Round, task: &Task, config: &Config) -> Self {
        let longest = Duration::from_secs(config.verify_seconds.into());
        let memory = (config.job_memory as usize).saturating_mul(1 << 20);
        let (time, memory, next) = match round {
            Round::Glance => (Duration::from_millis(50), memory / 4, Some(Round::Short)),
            Round::Short => (Duration::from_millis(500), memory / 4, Some(Round::Medium)),
            Round::Medium => (Duration::from_secs(5), memory / 2, Some(Round::Long)),
            Round::Long | Round::Polish => (longest, memory, None),
        };
        // The medium round is left out when the long one is no longer than it.
        let next = match next {
            Some(Round::Medium) if longest <= Duration::from_secs(5) => Some(Round::Long),
            next => next,
        };
        let (time, work) = match round {
            Round::Polish => (POLISH_TIME, SPARE_WORK),
            _ => (time.min(longest), FIRST_WORK),
        };
        Self {
            time,
            work,
            memory,
            seed: u64::from(task.tries) * (Round::Polish as u64 + 1) + round as u64,
            next,
        }
    }

    /// The verdict to store, and the job's next round. A solved map that has no score yet, and had
    /// none before, goes on to the next longer round for it.
    pub(super) fn conclude(
        self,
        round: Round,
        was_rated: bool,
        verdict: Verdict,
    ) -> (Option<Verdict>, Option<Round>) {
        match verdict {
            Verdict::Unknown(_) if self.next.is_some() => (None, self.next),
            Verdict::Solvable(ref solved) if round != Round::Polish => {
                let is_rated = was_rated || solved.difficulty.is_some();
                let next = self.next.filter(|_| !is_rated).unwrap_or(Round::Polish);
                (Some(verdict), Some(next))
            }
            _ => (Some(verdict), None),
        }
    }
}
