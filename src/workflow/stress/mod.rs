//! `stress`: hunts for a failing input, shrinks it, and saves it as a case.

mod save;
mod search;
mod shape;
mod shrink;
mod trial;

pub use search::Plan;

use super::session::Session;
use crate::build::Program;
use crate::files::{Decoding, Scratch, Stream, TextFile};
use crate::judge::{Judge, Table};
use crate::model::{Bytes, CaseInfo, Expectation, Progress, Report, Workflow};
use crate::problem::{Problem, Solution};
use anyhow::{Result, bail};
use std::time::{Duration, Instant};
use trial::{Failure, Trial, Trials};

const LARGEST_SHRUNK: Bytes = Bytes::mib(16);

#[derive(Default)]
pub struct Hunt {
    /// What happened, a line each.
    pub story: Vec<String>,
    /// The solution on the failing case, or why it could not be run.
    pub report: Option<Report>,
    pub warnings: Vec<String>,
}

pub fn stress(session: &Session, plan: &Plan) -> Result<Hunt> {
    let problem = Problem::load(session.root(), &session.request)?;
    problem.require_solutions()?;
    let [solution] = &problem.solutions[..] else {
        bail!("stress takes one solution: name one of the {}", problem.solutions.len());
    };
    // Whatever its folder expects, a failure is what is looked for.
    let solution = Solution { expected: Expectation::default(), ..solution.clone() };
    let judge = Judge::new(&problem, &[solution], &problem.tests.all(), &session.options)?;
    let built = &judge.programs.solutions[0];
    let report_on = |rows| {
        let table = Table::of_one(built.blank_outcome(0), rows);
        let mut report = session.report(&judge, Workflow::Run, table);
        if problem.tests.store.writable_folder().is_none() {
            // The case is saved outside the package, where `--case` would not find it.
            report.solutions[0].again = None;
        }
        report
    };
    let Some(program) = built.program().filter(|_| judge.runner.faults().is_empty()) else {
        return Ok(Hunt { report: Some(report_on(Vec::new())), ..Hunt::default() });
    };

    // The stored cases are not judged here, so what is amiss with them is only worth a word.
    let warnings = judge.notices.0.iter().map(|notice| notice.text.clone()).collect();
    let mut hunt = Hunt { warnings, ..Hunt::default() };
    if let Some((name, failure)) = find_and_save(&judge, program, plan, &mut hunt)? {
        let mut outcome = judge.runner.explain(program, &failure.case, &failure.judged)?;
        judge.runner.add_transcript(program, &failure.case, &mut outcome)?;
        let info = CaseInfo { name, ..failure.case.info.clone() };
        hunt.report = Some(Report {
            warnings: Vec::new(),
            errors: Vec::new(),
            ..report_on(vec![(info, outcome)])
        });
    }
    Ok(hunt)
}

/// The smallest failure that was found, with the name that it is saved under.
fn find_and_save(
    judge: &Judge,
    program: &Program,
    plan: &Plan,
    hunt: &mut Hunt,
) -> Result<Option<(String, Box<Failure>)>> {
    let (problem, story) = (judge.problem, &mut hunt.story);
    let trials = Trials::new(judge, program)?;
    hunt.warnings.extend(search::probe_generator(&trials, plan.seed)?);
    if problem.reference.is_none() && trials.checks_nothing_unaided(plan.seed)? {
        hunt.warnings.push("with no --reference, answers are not checked: only crashes and broken limits can be found".into());
    }
    let Some((seed, original)) = search::search(judge, &trials, plan, story)? else {
        return Ok(None);
    };
    let shrunk = shrunk(judge, &trials, &original, plan.shrink_for, story)?;
    // In a round, its name says whose case it is.
    let stem = match problem.extent.part() {
        Some(name) => format!("{name}-seed-{seed}"),
        None => format!("seed-{seed}"),
    };
    let name = save::save(problem, &stem, shrunk.as_ref().unwrap_or(&original), story)?;
    if shrunk.is_some() && problem.validators.is_empty() {
        story.push("with no --validator, the shrunk input may break the problem's constraints, so the original is kept too".into());
        save::save(problem, &format!("{stem}-original"), &original, story)?;
    }
    Ok(Some((name, shrunk.unwrap_or(original))))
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
    let before = Bytes(input.len() as u64);
    if before > LARGEST_SHRUNK {
        story.push(format!("not shrunk: the input is larger than {LARGEST_SHRUNK}"));
        return Ok(None);
    }
    judge.options.tell(Progress::Stage("shrinking", None));
    let (wanted, mut best) = (trials.symptom(original)?, None);
    let mut still_fails = |candidate: &[u8]| {
        judge.options.tell(Progress::Step);
        let input = Scratch::holding(candidate)?;
        if trials.refusal(input.path())?.is_some() {
            return Ok(false);
        }
        let Trial::Failed(failure) = trials.run(input)? else { return Ok(false) };
        // A run that only just missed the time limit might pass the next time.
        let was_near_miss = failure.judged.outcome.run().is_some_and(|run| run.rerun_alone);
        let recurs = trials.symptom(&failure)? == wanted && !was_near_miss;
        if recurs {
            best = Some((Bytes(candidate.len() as u64), failure));
        }
        Ok(recurs)
    };
    let is_validated = !judge.problem.validators.is_empty();
    let finished = shrink::shrink(&input, is_validated, Instant::now() + budget, &mut still_fails)?;
    let limit = if finished { "" } else { " when time ran out (--shrink-for)" };
    story.push(match &best {
        Some((size, _)) if *size == before => format!("shrunk to smaller numbers{limit}"),
        Some((size, _)) => format!("shrunk from {before} to {size}{limit}"),
        None => format!("found no smaller input that fails{limit}"),
    });
    Ok(best.map(|(_, failure)| failure))
}
