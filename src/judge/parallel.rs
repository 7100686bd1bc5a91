use crate::exec::check_cancelled;
use anyhow::Result;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

/// Does tasks `0..count` on up to `jobs` threads, starting them in order, and gives what they
/// return in order. The first result that `is_last` accepts, or the first error, ends the list;
/// since every earlier task still finishes, where it ends does not depend on `jobs`.
pub fn in_parallel<T: Send>(
    jobs: usize,
    count: usize,
    task: impl Fn(usize) -> Result<Option<T>> + Sync,
    is_last: impl Fn(&T) -> bool + Sync,
) -> Result<Vec<T>> {
    let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(count));
    let results = Mutex::new(Vec::new());
    let work = || {
        while let Some(index) =
            Some(next.fetch_add(1, Relaxed)).filter(|index| *index < end.load(Relaxed))
        {
            let result = check_cancelled().map_err(Into::into).and_then(|()| task(index));
            let Some(result) = result.transpose() else { continue };
            if result.as_ref().map_or(true, &is_last) {
                end.fetch_min(index + 1, Relaxed);
            }
            results.lock().unwrap_or_else(PoisonError::into_inner).push((index, result));
        }
    };
    std::thread::scope(|scope| {
        (1..jobs.min(count)).for_each(|_| _ = scope.spawn(work));
        work();
    });
    let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
    results.sort_unstable_by_key(|(index, _)| *index);
    let end = end.into_inner();
    results.into_iter().take_while(|(index, _)| *index < end).map(|(_, result)| result).collect()
}
