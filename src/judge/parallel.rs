//! Runs numbered tasks on several threads, with results that do not depend on the number of
//! threads.

use crate::exec::check_cancelled;
use anyhow::Result;
use parking_lot::Mutex;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Runs the tasks `0..count` on up to `jobs` threads. Returns their results in order, or else the
/// error of the lowest-numbered task that failed.
pub fn in_parallel<T: Send>(
    jobs: usize,
    count: usize,
    task: impl Fn(usize) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let results = Mutex::new(Vec::new());
    until_break(jobs, count, |index| {
        let result = task(index)?;
        results.lock().push((index, result));
        Ok(ControlFlow::<()>::Continue(()))
    })?;
    let mut results = results.into_inner();
    results.sort_unstable_by_key(|(index, _)| *index);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}

/// Starts the tasks `0..count` in order, on up to `jobs` threads, until one returns `Break` or an
/// error. Tasks that have started still finish. Returns the `Break` value or the error of the
/// lowest-numbered task that gave one, or `None` if no task did.
pub fn until_break<T: Send>(
    jobs: usize,
    count: usize,
    task: impl Fn(usize) -> Result<ControlFlow<T>> + Sync,
) -> Result<Option<T>> {
    let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(count));
    let stops = Mutex::new(Vec::new());
    let attempt = |index| {
        check_cancelled()?;
        task(index)
    };
    let work = || {
        loop {
            let index = next.fetch_add(1, Relaxed);
            if index >= end.load(Relaxed) {
                return;
            }
            let stop = match attempt(index) {
                Ok(ControlFlow::Continue(())) => continue,
                Ok(ControlFlow::Break(value)) => Ok(value),
                Err(error) => Err(error),
            };
            end.fetch_min(index, Relaxed);
            stops.lock().push((index, stop));
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..jobs.min(count) {
            scope.spawn(work);
        }
        work();
    });
    let stops = stops.into_inner();
    stops.into_iter().min_by_key(|(index, _)| *index).map(|(_, stop)| stop).transpose()
}
