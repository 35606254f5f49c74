//! Runs a portfolio on each thread, with an equal share of the memory. The first has the same
//! settings as a search on one thread.

use std::thread;

use super::{Portfolio, Verdict};
use crate::board::on_sized_board;
use crate::{Cancel, Strategy};

pub(crate) fn run_on_threads(portfolio: Portfolio, threads: usize) -> Verdict {
    let Portfolio {
        layout,
        walls,
        strategy,
        budget,
        ..
    } = portfolio;
    if threads == 1 {
        return on_sized_board(layout, portfolio);
    }
    let threads = threads.min(thread::available_parallelism().map_or(1, usize::from));
    // A* has no settings to vary, only its direction.
    let threads = if strategy == Strategy::Optimal {
        threads.min(2)
    } else {
        threads
    };
    let decided = Cancel::default();
    let search = |thread, budget| {
        let portfolio = Portfolio {
            layout,
            walls,
            strategy,
            thread,
            budget: &budget,
        };
        let verdict = on_sized_board(layout, portfolio);
        if !matches!(verdict, Verdict::Stopped(_)) {
            decided.cancel();
        }
        verdict
    };
    thread::scope(|scope| {
        // If the system refuses a thread, the search goes on with the others.
        let spawn = |thread| {
            let budget = budget.share(threads, &decided);
            thread::Builder::new()
                .spawn_scoped(scope, move || search(thread, budget))
                .ok()
        };
        let others: Vec<_> = (1..threads).filter_map(spawn).collect();
        let mut verdict = search(0, budget.share(threads, &decided));
        for other in others {
            let other = other
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            if matches!(verdict, Verdict::Stopped(_)) && !matches!(other, Verdict::Stopped(_)) {
                verdict = other;
            }
        }
        verdict
    })
}
