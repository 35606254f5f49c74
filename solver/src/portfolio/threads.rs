//! Runs portfolios side by side. The first does exactly what a lone thread would.

use std::thread;

use super::{Portfolio, Verdict};
use crate::Cancel;
use crate::board::on_sized_board;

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
        // A thread that the system refuses is simply done without.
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
