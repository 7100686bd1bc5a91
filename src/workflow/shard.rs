//! Divides a run into shards, so that several machines can each judge a part. Each shard gets a
//! fingerprint, which shows later whether saved shards belong to the same run.

use super::finding::Task;
use super::regress::Earlier;
use crate::files::hash_of;
use crate::judge::Judge;
use crate::model::Shard;
use crate::problem::library::Library;
use anyhow::Result;

/// Deals the tasks' cases out to `count` shards in turn, and leaves in `tasks` only those of shard
/// `index`, counted from 1. A problem that is sharded by solution keeps all its cases, and one with
/// a score grader goes whole to one shard. Returns the shard's description for the report.
/// `libraries`, `earlier` and `debug` go into its fingerprint, and [`add_problem`] adds each
/// problem later.
pub fn split_cases(
    tasks: &mut [Task],
    (index, count): (usize, usize),
    libraries: &[Library],
    earlier: Option<&Earlier>,
    debug: bool,
) -> Shard {
    let is_whole = |task: &&Task| task.cases.len() == task.problem.case_set.cases().len();
    let filtered = !tasks.iter().all(|task| is_whole(&task));
    let unfiltered_problems = tasks
        .iter()
        .filter(|task| filtered && is_whole(task))
        .filter_map(|task| task.path.clone())
        .collect();
    let mut turns = (1..=count).cycle();
    for task in tasks.iter_mut().filter(|task| !task.problem.policy.shards_by_solution) {
        task.unsharded_cases = Some(task.cases.clone());
        // A score grader needs the results of whole groups, so its problem is not split.
        let sole_shard = task.problem.score_grader().and_then(|_| turns.next());
        task.cases.retain(|_| sole_shard.or_else(|| turns.next()) == Some(index));
        task.takes_removed_cases &= sole_shard.unwrap_or(1) == index;
    }
    let libraries: Vec<_> = libraries.iter().map(Library::fingerprint).collect();
    let fingerprint = hash_of(&(libraries, debug, earlier.map(Earlier::identity))).to_string();
    Shard { index, count, fingerprint, filtered, unfiltered_problems }
}

/// Mixes a digest of the task's problem into the shard's fingerprint, the hash by which `merge`
/// checks that shards come from the same run. The problem's programs must be built. It does nothing
/// for a task whose cases were not divided among shards.
pub fn add_problem(shard: &mut Shard, task: &Task, judge: &mut Judge) -> Result<()> {
    let Some(cases) = &task.unsharded_cases else { return Ok(()) };
    let (identity, doubts) = judge.portable_identity_of_run(cases)?;
    shard.fingerprint = hash_of(&(&shard.fingerprint, &task.path, identity)).to_string();
    judge.doubts.extend(doubts);
    Ok(())
}
