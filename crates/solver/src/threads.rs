//! Runs one job on several threads.

use std::thread;

use crate::Cancel;
use crate::budget::Budget;

/// As many of the threads asked for as there are cores.
pub(crate) fn usable_threads(asked: usize) -> usize {
    match asked {
        1 => 1,
        _ => asked.min(thread::available_parallelism().map_or(1, usize::from)),
    }
}

/// Runs `job` with each thread's number and its share of `budget`, which also ends when `done` is
/// cancelled. Thread 0 is the caller's, and its result comes first.
pub(crate) fn side_by_side<T: Send>(
    threads: usize,
    budget: &Budget,
    done: &Cancel,
    job: impl Fn(usize, &Budget) -> T + Sync,
) -> Vec<T> {
    thread::scope(|scope| {
        // If the system refuses a thread, the work goes on with the others.
        let spawn = |thread| {
            let (job, budget) = (&job, budget.share(threads, done));
            let builder = thread::Builder::new();
            builder
                .spawn_scoped(scope, move || job(thread, &budget))
                .ok()
        };
        let others: Vec<_> = (1..threads).filter_map(spawn).collect();
        let own = budget.share(threads, done);
        let mut results = vec![job(0, &own)];
        budget.spend(own.spent() as usize);
        results.extend(others.into_iter().map(|other| {
            let result = other.join();
            result.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        }));
        results
    })
}
