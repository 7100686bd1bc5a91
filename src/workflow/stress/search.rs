//! Tries seed after seed until one fails.

use super::trial::{Failure, Trial, Trials, set_aside};
use crate::files::Scratch;
use crate::judge::{Judge, until_break};
use crate::model::{Progress, counted};
use anyhow::{Context, Result, bail};
use std::fs::File;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// How many of the first inputs are checked against the validator and against each other.
const PROBES: u64 = 5;

pub struct Plan {
    pub seed: u64,
    pub runs: Option<usize>,
    pub duration: Option<Duration>,
    pub shrink_for: Duration,
}

/// A warning if the generator's output does not follow its seed.
pub fn probe_generator(trials: &Trials, first_seed: u64) -> Result<Option<String>> {
    let digest = |seed: u64| -> Result<blake3::Hash> {
        let input = trials.generate(seed)?;
        trials.require_valid(input.path(), seed)?;
        Ok(blake3::Hasher::new().update_reader(File::open(input.path())?)?.finalize())
    };
    let inputs = (0..PROBES).map(|step| digest(first_seed.wrapping_add(step)));
    let inputs = inputs.collect::<Result<Vec<_>>>()?;
    Ok(if digest(first_seed)? != inputs[0] {
        Some("the generator ignores its seed: one seed gives different inputs, so this run cannot be repeated".into())
    } else if inputs.iter().all(|input| *input == inputs[0]) {
        Some(format!(
            "the generator ignores its seed, which is its first argument: {PROBES} seeds give the same input"
        ))
    } else {
        None
    })
}

enum Stop {
    OutOfTime,
    Failed(u64, Box<Failure>),
    Unusable(u64, String, Scratch),
}

/// The failure with the earliest seed.
pub fn search(
    judge: &Judge,
    trials: &Trials,
    plan: &Plan,
    story: &mut Vec<String>,
) -> Result<Option<(u64, Box<Failure>)>> {
    judge.options.tell(Progress::Stage("hunting", plan.runs));
    let (started, runs) = (Instant::now(), AtomicUsize::new(0));
    let try_seed = |index: usize| {
        let seed = plan.seed.wrapping_add(index as u64);
        if index > 0 && plan.duration.is_some_and(|duration| started.elapsed() > duration) {
            return Ok(Break(Stop::OutOfTime));
        }
        let trial = trials.run(trials.generate(seed)?).with_context(|| format!("seed {seed}"))?;
        runs.fetch_add(1, Relaxed);
        judge.options.tell(Progress::Step);
        match trial {
            Trial::Passed => Ok(Continue(())),
            Trial::Unusable { why, input } => Ok(Break(Stop::Unusable(seed, why, input))),
            Trial::Failed(failure) => {
                trials.require_valid(failure.case.input(), seed)?;
                Ok(Break(Stop::Failed(seed, failure)))
            }
        }
    };
    let found = match until_break(judge.options.jobs, plan.runs.unwrap_or(usize::MAX), try_seed)? {
        Some(Stop::Failed(seed, failure)) => Some((seed, failure)),
        Some(Stop::Unusable(seed, why, input)) => {
            bail!("seed {seed}: {why}\n{}", set_aside(input.path(), seed)?)
        }
        Some(Stop::OutOfTime) | None => None,
    };
    let runs = runs.into_inner();
    let rate = format!("{:.0} runs/s", runs as f64 / started.elapsed().as_secs_f64());
    story.push(match &found {
        Some((seed, failure)) => {
            let (verdict, number) =
                (failure.judged.outcome.verdict(), seed.wrapping_sub(plan.seed) + 1);
            format!("seed {seed} fails with {verdict} (run {number}, {rate})")
        }
        None => {
            let (runs, next) = (counted(runs, "run"), plan.seed.wrapping_add(runs as u64));
            format!("no failure in {runs} ({rate}); --seed {next} goes on from here")
        }
    });
    Ok(found)
}
