//! `stress`: hunts for a failing input, shrinks it, and saves it as a case.

mod save;
mod shape;
mod shrink;
mod trial;

use crate::files::{Decoding, Scratch, Stream, TextFile};
use crate::judge::{Judge, Table, in_parallel};
use crate::model::{Bytes, Progress, Report, Workflow, counted};
use anyhow::{Context, Result, bail};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};
use trial::{Failure, Trial, Trials};

const LARGEST_SHRUNK: Bytes = Bytes::mib(16);
/// How many of the first inputs are checked against the validator and against each other.
const PROBES: u64 = 5;

pub struct Plan {
    pub seed: u64,
    pub runs: Option<usize>,
    pub duration: Option<Duration>,
    pub shrink_for: Duration,
}

pub struct Hunt {
    /// What happened, a line each.
    pub story: Vec<String>,
    /// The solution on the failing case, or its compile error.
    pub report: Option<Report>,
    pub warnings: Vec<String>,
}

pub fn stress(judge: &Judge, plan: &Plan) -> Result<Hunt> {
    let mut hunt = Hunt { story: Vec::new(), report: None, warnings: judge.warnings.clone() };
    let entrant = &judge.entrants[0];
    let mut table = Table::blank(&[entrant], &[]);
    let Some(program) = entrant.program.as_ref().filter(|_| judge.faults.is_empty()) else {
        return Ok(Hunt {
            report: Some(judge.report(Workflow::Run, table)),
            warnings: Vec::new(),
            ..hunt
        });
    };
    let trials = Trials::new(judge, program)?;
    hunt.warnings.extend(probe_generator(&trials, plan.seed)?);
    if judge.problem.reference.is_none() && trials.checks_nothing_unaided(plan.seed)? {
        hunt.warnings.push("with no --reference, answers are not checked: only crashes and broken limits can be found".into());
    }
    let Some((seed, original)) = search(judge, &trials, plan, &mut hunt.story)? else {
        return Ok(hunt);
    };

    let shrunk = shrunk(judge, &trials, &original, plan.shrink_for, &mut hunt.story)?;
    let failure = shrunk.as_ref().unwrap_or(&original);
    let name = save::save(judge.problem, &format!("seed-{seed}"), failure, &mut hunt.story)?;
    if shrunk.is_some() && !judge.has_validator() {
        hunt.story.push("with no --validator, the shrunk input may break the problem's constraints, so the original is kept too".into());
        save::save(judge.problem, &format!("seed-{seed}-original"), &original, &mut hunt.story)?;
    }
    let mut result = judge.explain(program, &failure.case, &failure.judged)?;
    judge.add_transcript(program, &failure.case, &mut result)?;
    table.cases.push(failure.case.info.clone());
    (result.name, table.cases[0].name) = (name.clone(), name);
    table.solutions[0].cases.push(result);
    // Whatever its folder expects, a failure is what was looked for.
    table.solutions[0].expected = Default::default();
    hunt.report = Some(Report { warnings: Vec::new(), ..judge.report(Workflow::Run, table) });
    Ok(hunt)
}

/// A warning if the generator's output does not follow its seed.
fn probe_generator(trials: &Trials, first_seed: u64) -> Result<Option<String>> {
    let mut inputs = Vec::new();
    for seed in (0..PROBES).chain([0]).map(|step| first_seed.wrapping_add(step)) {
        let input = trials.generate(seed)?;
        trials.require_valid(input.path(), seed)?;
        inputs.push(
            blake3::Hasher::new().update_reader(std::fs::File::open(input.path())?)?.finalize(),
        );
    }
    Ok(if inputs.first() != inputs.last() {
        Some("the generator ignores its seed: one seed gives different inputs, so this run cannot be repeated".into())
    } else if inputs.iter().all(|input| *input == inputs[0]) {
        Some(format!(
            "the generator ignores its seed, which is its first argument: {PROBES} seeds give the same input"
        ))
    } else {
        None
    })
}

/// The failure with the earliest seed.
fn search(
    judge: &Judge,
    trials: &Trials,
    plan: &Plan,
    story: &mut Vec<String>,
) -> Result<Option<(u64, Box<Failure>)>> {
    judge.tell(Progress::Stage("hunting", plan.runs));
    let (started, runs) = (Instant::now(), AtomicUsize::new(0));
    let run = |index: usize| {
        let seed = plan.seed.wrapping_add(index as u64);
        if plan.duration.is_some_and(|duration| started.elapsed() > duration) {
            return Ok(Some(None));
        }
        let trial = trials.run(trials.generate(seed)?).with_context(|| format!("seed {seed}"))?;
        runs.fetch_add(1, Relaxed);
        judge.tell(Progress::Step);
        match trial {
            Trial::Passed => Ok(None),
            Trial::Unusable(why) => bail!("seed {seed}: {why}"),
            Trial::Failed(failure) => {
                trials.require_valid(failure.case.input(), seed)?;
                Ok(Some(Some((seed, failure))))
            }
        }
    };
    let found =
        in_parallel(judge.jobs, plan.runs.unwrap_or(usize::MAX), run, |_| true)?.pop().flatten();
    let runs = runs.into_inner();
    let rate = format!("{:.0} runs/s", runs as f64 / started.elapsed().as_secs_f64());
    story.push(match &found {
        Some((seed, failure)) => {
            let number = seed.wrapping_sub(plan.seed) + 1;
            format!(
                "seed {seed} fails with {} (run {number}, {rate})",
                failure.judged.result.verdict
            )
        }
        None => format!(
            "no failure in {} ({rate}); --seed {} goes on from here",
            counted(runs, "run"),
            plan.seed.wrapping_add(runs as u64)
        ),
    });
    Ok(found)
}

fn shrunk(
    judge: &Judge,
    trials: &Trials,
    original: &Failure,
    budget: Duration,
    story: &mut Vec<String>,
) -> Result<Option<Box<Failure>>> {
    let input =
        TextFile::new(original.case.input(), Decoding::Raw).head(LARGEST_SHRUNK.0 as usize + 1)?;
    if Bytes(input.len() as u64) > LARGEST_SHRUNK {
        story.push(format!("not shrunk: the input is larger than {LARGEST_SHRUNK}"));
        return Ok(None);
    }
    judge.tell(Progress::Stage("shrinking", None));
    let (wanted, mut best) = (trials.symptom(original)?, None);
    let finished =
        shrink::shrink(&input, judge.has_validator(), Instant::now() + budget, &mut |candidate| {
            judge.tell(Progress::Step);
            let input = Scratch::holding(candidate)?;
            if trials.refusal(input.path())?.is_some() {
                return Ok(false);
            }
            let Trial::Failed(failure) = trials.run(input)? else { return Ok(false) };
            // A timeout by a hair would not recur.
            let recurs = trials.symptom(&failure)? == wanted && !failure.judged.result.rerun_alone;
            if recurs {
                best = Some((candidate.len(), failure));
            }
            Ok(recurs)
        })?;
    let limit = if finished { "" } else { " when time ran out (--shrink-for)" };
    let before = Bytes(input.len() as u64);
    story.push(match &best {
        Some((size, _)) if *size == input.len() => format!("shrunk to smaller numbers{limit}"),
        Some((size, _)) => format!("shrunk from {before} to {}{limit}", Bytes(*size as u64)),
        None => format!("found no smaller input that fails{limit}"),
    });
    Ok(best.map(|(_, failure)| failure))
}
