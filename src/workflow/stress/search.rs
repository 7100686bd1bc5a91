//! Tries seed after seed until one fails.

use super::drawing::Drawing;
use super::formats::Trust;
use super::generator::Generator;
use super::save::set_aside;
use super::story::Hunt;
use super::trial::{Failure, Trial, Trials};
use crate::files::Scratch;
use crate::judge::{Judge, until_break};
use crate::model::{Progress, counted};
use anyhow::{Context, Result, bail};
use std::collections::BTreeMap;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// With more skipped inputs than this for each one that was judged, a pass shows too little.
const MOST_SKIPPED_FOR_A_RUN: usize = 20;

pub struct Plan {
    pub seed: u64,
    pub runs: Option<usize>,
    pub duration: Option<Duration>,
    /// `None` turns shrinking off.
    pub shrink_for: Option<Duration>,
}

pub enum Inputs<'a> {
    Generated(Box<Generator<'a>>),
    Drawn(Drawing),
}

enum Attempt {
    Tried(Trial),
    /// An input of our own that is invalid, or too much for the reference.
    Skipped(String),
}

enum Stop {
    OutOfTime,
    Failed(u64, Box<Failure>),
    Unusable(u64, String, Scratch),
}

impl Inputs<'_> {
    pub fn make(&self, seed: u64) -> Result<Scratch> {
        match self {
            Self::Generated(generator) => generator.generate(seed),
            Self::Drawn(drawing) => Ok(drawing.draw(seed)?.0),
        }
    }

    fn attempt(&self, trials: &Trials, seed: u64) -> Result<Attempt> {
        let run = |input| trials.run(input).with_context(|| format!("seed {seed}"));
        match self {
            Self::Generated(generator) => {
                let trial = run(generator.generate(seed)?)?;
                if let Trial::Failed(failure) = &trial {
                    generator.require_valid(trials, failure.case.input(), seed)?;
                }
                Ok(Attempt::Tried(trial))
            }
            Self::Drawn(drawing) => {
                let (input, scale) = drawing.draw(seed)?;
                if let Some(why) = trials.refusal(input.path())? {
                    return Ok(Attempt::Skipped(why));
                }
                let started = Instant::now();
                let trial = run(input)?;
                let is_slow = drawing.learn(scale, started.elapsed());
                let may_be_invalid = drawing.formats.trust != Trust::Certain;
                Ok(match trial {
                    Trial::Unusable { why, .. } if is_slow || may_be_invalid => {
                        Attempt::Skipped(why)
                    }
                    trial => Attempt::Tried(trial),
                })
            }
        }
    }
}

/// The failure with the earliest seed.
pub fn search(
    judge: &Judge,
    trials: &Trials,
    inputs: &Inputs,
    plan: &Plan,
    hunt: &mut Hunt,
) -> Result<Option<(u64, Box<Failure>)>> {
    judge.options.tell(Progress::Stage("hunting", plan.runs));
    let (started, runs, skipped) =
        (Instant::now(), AtomicUsize::new(0), Mutex::new(BTreeMap::new()));
    let try_seed = |index: usize| {
        let seed = plan.seed.wrapping_add(index as u64);
        if index > 0 && plan.duration.is_some_and(|duration| started.elapsed() > duration) {
            return Ok(Break(Stop::OutOfTime));
        }
        let attempt = inputs.attempt(trials, seed)?;
        judge.options.tell(Progress::Step);
        runs.fetch_add(matches!(attempt, Attempt::Tried(_)).into(), Relaxed);
        Ok(match attempt {
            Attempt::Skipped(why) => {
                let first_lines = why.lines().take(3).collect::<Vec<_>>().join("\n");
                skipped
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .insert(seed, format!("{first_lines:.300}"));
                Continue(())
            }
            Attempt::Tried(Trial::Passed) => Continue(()),
            Attempt::Tried(Trial::Unusable { why, input }) => {
                Break(Stop::Unusable(seed, why, input))
            }
            Attempt::Tried(Trial::Failed(failure)) => Break(Stop::Failed(seed, failure)),
        })
    };
    let found = match until_break(judge.options.jobs, plan.runs.unwrap_or(usize::MAX), try_seed)? {
        Some(Stop::Failed(seed, failure)) => Some((seed, failure)),
        Some(Stop::Unusable(seed, why, input)) => {
            bail!("seed {seed}: {why}\n{}", set_aside(input.path(), seed)?)
        }
        Some(Stop::OutOfTime) | None => None,
    };
    let (runs, skipped) =
        (runs.into_inner(), skipped.into_inner().unwrap_or_else(PoisonError::into_inner));
    let rate = format!("{:.0} runs/s", runs as f64 / started.elapsed().as_secs_f64());
    if let Some((seed, failure)) = &found {
        let (verdict, number) =
            (failure.judged.outcome.verdict(), seed.wrapping_sub(plan.seed) + 1);
        hunt.story.push(format!("seed {seed} fails with {verdict} (run {number}, {rate})"));
        return Ok(found);
    }
    tell_of_no_failure(plan, runs, &rate, &skipped, hunt)?;
    Ok(None)
}

/// `skipped` has, by seed, why an input could not be judged.
fn tell_of_no_failure(
    plan: &Plan,
    runs: usize,
    rate: &str,
    skipped: &BTreeMap<u64, String>,
    hunt: &mut Hunt,
) -> Result<()> {
    let tried = runs + skipped.len();
    if let Some((seed, why)) = skipped.first_key_value() {
        let text = format!(
            "{} of {tried} inputs could not be judged, such as seed {seed}: {why}",
            skipped.len()
        );
        if skipped.len() > MOST_SKIPPED_FOR_A_RUN * runs {
            bail!("{text}\ndescribe the input with --input-format, or pass --generator");
        }
        hunt.warnings.push(text);
    }
    let (runs, next) = (counted(runs, "run"), plan.seed.wrapping_add(tried as u64));
    hunt.story.push(format!("no failure in {runs} ({rate}); --seed {next} goes on from here"));
    Ok(())
}
