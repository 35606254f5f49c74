//! Why a level scores as it does, in words that give away no push.

use std::fmt;

use crate::model::{EXACT_WEIGHTS, Measures, Trips};

/// One reason for a score. It prints as a clause in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Reason {
    Direct,
    Blocking,
    Shuffling,
    Misleading,
    FatalPushes,
    FatalFirstPushes,
    Detours,
    Crowded,
}

impl Reason {
    /// The reason in plain words.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Direct => "the boxes can be stored one at a time",
            Self::Blocking => "the boxes get in each other's way",
            Self::Shuffling => "the boxes have to take turns many times",
            Self::Misleading => "the inviting pushes rarely lead to a win",
            Self::FatalPushes => "many pushes that look safe are fatal",
            Self::FatalFirstPushes => "most first pushes are fatal",
            Self::Detours => "the boxes have to go a long way round",
            Self::Crowded => "the boxes leave each other little room",
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// A term is a reason above these values, where its words become true.
const MISLEADING_CHANCE: f64 = 0.05;
const FEW_WINNABLE: f64 = 0.4;
const MANY_DETOURS: f64 = 3.0;
const MANY_RETURNS: usize = 5;

/// The terms of a plain level of three boxes. A reason weighs what its term adds to these.
const PLAIN_TERMS: [f64; 3] = [1.1, 1.0, 0.0];

/// One or two reasons, the weightier first.
pub(crate) fn weightiest(measures: &Measures) -> [Option<Reason>; 2] {
    match measures {
        Measures::Exact(exact) => {
            let traps = match exact.are_most_first_pushes_fatal {
                true => Some(Reason::FatalFirstPushes),
                false => (exact.winnable < FEW_WINNABLE).then_some(Reason::FatalPushes),
            };
            let luck = (exact.chance < MISLEADING_CHANCE).then_some(Reason::Misleading);
            let reasons = [of_trips(exact.trips), luck, traps];
            let terms = exact.terms();
            let weight = |term: usize| EXACT_WEIGHTS[term] * (terms[term] - PLAIN_TERMS[term]);
            let mut order = [0, 1, 2];
            order.sort_by(|&a, &b| weight(b).total_cmp(&weight(a)));
            first_two(order.into_iter().filter_map(|term| reasons[term]))
        }
        Measures::Estimate(estimate) if estimate.is_sketched && estimate.trips.returns > 0 => {
            [Some(Reason::Crowded), None]
        }
        Measures::Estimate(estimate) => {
            let detours = (estimate.detours > MANY_DETOURS).then_some(Reason::Detours);
            let order = (estimate.knots > 0).then_some(Reason::Blocking);
            first_two(
                of_trips(estimate.trips)
                    .or(order)
                    .into_iter()
                    .chain(detours),
            )
        }
    }
}

fn of_trips(trips: Trips) -> Option<Reason> {
    match trips.returns {
        0 => None,
        1..MANY_RETURNS => Some(Reason::Blocking),
        _ => Some(Reason::Shuffling),
    }
}

fn first_two(mut reasons: impl Iterator<Item = Reason>) -> [Option<Reason>; 2] {
    [reasons.next().or(Some(Reason::Direct)), reasons.next()]
}
