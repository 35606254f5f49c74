//! Runs a portfolio on each thread, with an equal share of the memory. The first has the same
//! opening as a search on one thread.

use super::{Portfolio, Role, Verdict};
use crate::board::on_sized_board;
use crate::threads::{side_by_side, usable_threads};
use crate::{Cancel, Strategy};

pub(crate) fn run_on_threads(portfolio: Portfolio, threads: usize) -> Verdict {
    let Portfolio {
        layout,
        walls,
        strategy,
        seed,
        budget,
        ..
    } = portfolio;
    if threads == 1 {
        return on_sized_board(layout, portfolio);
    }
    let threads = usable_threads(threads);
    // A* has no settings to vary, only its direction.
    let threads = if strategy == Strategy::Optimal {
        threads.min(2)
    } else {
        threads
    };
    let decided = Cancel::default();
    let verdicts = side_by_side(threads, budget, &decided, |thread, budget| {
        let portfolio = Portfolio {
            layout,
            walls,
            strategy,
            seed: seed.wrapping_add(thread as u32),
            role: match thread % 2 {
                0 if thread + 1 == threads => Role::Alone,
                0 => Role::Persisting,
                _ => Role::Restarting,
            },
            budget,
        };
        let verdict = on_sized_board(layout, portfolio);
        if !matches!(verdict, Verdict::Stopped(_)) {
            decided.cancel();
        }
        verdict
    });
    let is_stopped = |verdict: &Verdict| matches!(verdict, Verdict::Stopped(_));
    let first_decided = verdicts.into_iter().min_by_key(is_stopped);
    first_decided.expect("the caller's own thread has a result")
}
