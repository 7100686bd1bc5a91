//! Runs tasks on several threads, with results that do not depend on the number of threads.

use crate::exec::check_cancelled;
use anyhow::Result;
use parking_lot::Mutex;
use std::ops::ControlFlow;

/// Runs the tasks `0..count` on up to `jobs` threads. Returns their results in order, or else the
/// error of the lowest-numbered task that failed.
pub fn in_parallel<T: Send>(
    jobs: usize,
    count: usize,
    task: impl Fn(usize) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let results = Mutex::new(Vec::new());
    until_break(jobs, 0..count, |index| {
        let result = task(index)?;
        results.lock().push((index, result));
        Ok(ControlFlow::<()>::Continue(()))
    })?;
    let mut results = results.into_inner();
    results.sort_unstable_by_key(|(index, _)| *index);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}

/// Starts a task for each of `items` in order, on up to `jobs` threads, until one returns `Break` or
/// an error. Tasks that have started still finish. Returns the `Break` value or the error of the
/// earliest item that gave one, or `None` if no item did.
pub fn until_break<I, T: Send>(
    jobs: usize,
    items: impl Iterator<Item = I> + Send,
    task: impl Fn(I) -> Result<ControlFlow<T>> + Sync,
) -> Result<Option<T>> {
    let threads = jobs.min(items.size_hint().1.unwrap_or(jobs));
    let (waiting, stops) = (Mutex::new(Some(items.enumerate())), Mutex::new(Vec::new()));
    let next = || waiting.lock().as_mut()?.next();
    let work = || {
        while let Some((index, item)) = next() {
            let stop = match check_cancelled().map_err(Into::into).and_then(|()| task(item)) {
                Ok(ControlFlow::Continue(())) => continue,
                Ok(ControlFlow::Break(value)) => Ok(value),
                Err(error) => Err(error),
            };
            *waiting.lock() = None;
            stops.lock().push((index, stop));
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..threads {
            scope.spawn(work);
        }
        work();
    });
    let stops = stops.into_inner();
    stops.into_iter().min_by_key(|(index, _)| *index).map(|(_, stop)| stop).transpose()
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::mpsc::channel;

    #[test]
    fn the_earliest_item_gives_the_result_although_a_later_one_ends_first() {
        let (sender, receiver) = channel();
        let receiver = Mutex::new(receiver);
        let stop = until_break(2, "abcd".chars(), |item| {
            match item {
                'a' => receiver.lock().recv()?,
                'b' => sender.send(())?,
                _ => panic!("{item} was started after a break"),
            }
            Ok(ControlFlow::Break(item))
        });
        assert_eq!(stop.unwrap(), Some('a'));
    }
}
