//! Builds each mutant, and runs it on the cases until one catches it. The cases that have caught the
//! most mutants in each second of running go first.

use super::subject::{Mutant, Subject};
use crate::judge::{CaseOutcome, Judge, PreparedCase, until_break};
use crate::model::{Advice, AdviceSubject, MistakeResults, Progress, Verdict};
use crate::report;
use anyhow::Result;
use parking_lot::Mutex;
use std::ops::ControlFlow::{Break, Continue};
use std::time::{Duration, Instant};

/// The time that is added to a run's own for starting it and checking its output.
const OVERHEAD: Duration = Duration::from_millis(3);

/// What has come of running the mistakes on the cases.
#[derive(Default)]
pub struct Tried {
    /// The counts, without the survivors.
    pub counts: MistakeResults,
    /// The mistakes that pass every case, each with its number.
    pub survivors: Vec<(usize, Mutant)>,
    pub advice: Option<Advice>,
    /// Whether some mistake timed out only because the machine was busy.
    pub is_starved: bool,
}

/// One case that mistakes are run on, with its record of catching them.
struct RankedCase {
    /// The case's index among the judge's.
    row: usize,
    case: PreparedCase,
    cost: Duration,
    /// How many mistakes it has caught, and on how many it was run.
    record: Mutex<(u32, u32)>,
}

impl RankedCase {
    /// Estimates how many mistakes the case catches in a second.
    fn catches_per_second(&self) -> f64 {
        let (caught, tried) = *self.record.lock();
        (f64::from(caught) + 1.0) / (f64::from(tried) + 2.0) / self.cost.as_secs_f64()
    }
}

/// Tries the subject's mistakes in order, until `deadline`. It stops earlier by `time_for_each` for
/// each survivor, so that there is time to search for an input on which it fails.
pub fn run_on_cases(
    judge: &Judge,
    subject: &Subject,
    deadline: Instant,
    time_for_each: Duration,
) -> Result<Tried> {
    let ranked_cases = ranked_cases(judge, subject)?;
    let (count, name) = (subject.mistakes.len(), &subject.reference.name);
    judge
        .options
        .report_progress(Progress::Stage(&format!("making mistakes in {name}"), Some(count)));
    let counts =
        MistakeResults { solution: name.clone(), untried: count, ..MistakeResults::default() };
    let tried = Mutex::new(Tried { counts, ..Tried::default() });
    let whole_run = subject.judged.total_time();
    until_break(judge.options.jobs, 0..count, |index| {
        let reserved = time_for_each * tried.lock().survivors.len() as u32 + whole_run;
        if index >= judge.options.jobs && Instant::now() + reserved >= deadline {
            return Ok(Break(()));
        }
        let mutant = subject.build(judge, index)?;
        let result = mutant
            .as_ref()
            .map(|mutant| run_mutant(judge, subject, mutant, &ranked_cases, deadline))
            .transpose()?;
        let mut tried = tried.lock();
        tried.counts.untried -= 1;
        match result.zip(mutant) {
            None => tried.counts.discarded += 1,
            Some((MutantResult::Survives, mutant)) => tried.survivors.push((index, mutant)),
            Some((MutantResult::Unfinished, _)) => tried.counts.unfinished += 1,
            Some((MutantResult::Caught(outcome), _)) if outcome.is_starved() => {
                tried.counts.unfinished += 1;
                tried.is_starved = true;
            }
            Some((MutantResult::Caught(outcome), _)) => {
                tried.counts.caught += 1;
                if outcome.verdict() == Verdict::Je {
                    tried.advice.get_or_insert_with(|| on_judge_error(subject, index, &outcome));
                }
            }
        }
        judge.options.report_progress(Progress::Step);
        Ok(Continue(()))
    })?;
    Ok(tried.into_inner())
}

/// Prepares the cases on which a failure costs a solution something.
fn ranked_cases(judge: &Judge, subject: &Subject) -> Result<Vec<RankedCase>> {
    let worthless =
        judge.problem.scoring().map(|scoring| scoring.worthless_cases()).unwrap_or_default();
    let cases = judge.cases.iter().enumerate().filter(|(_, case)| !worthless.contains(&*case.name));
    let ranked = |(row, case): (usize, &&_)| {
        let (case, cost) =
            (judge.runner.prepare_unvalidated(case)?, subject.judged.time_on(row) + OVERHEAD);
        Ok(RankedCase { row, case, cost, record: Mutex::default() })
    };
    cases.map(ranked).collect()
}

/// How a mutant's runs on the cases ended.
enum MutantResult {
    /// A case has caught it, with this outcome.
    Caught(CaseOutcome),
    Survives,
    /// The time was up before it had met every case.
    Unfinished,
}

/// Runs a mutant on the cases, the likeliest to catch it first, until one gives it another verdict or
/// score than the solution got.
fn run_mutant(
    judge: &Judge,
    subject: &Subject,
    mutant: &Mutant,
    ranked_cases: &[RankedCase],
    deadline: Instant,
) -> Result<MutantResult> {
    let mut order: Vec<_> =
        ranked_cases.iter().map(|ranked| (ranked.catches_per_second(), ranked)).collect();
    order.sort_by(|a, b| b.0.total_cmp(&a.0));
    // A mutant that has been built gets a moment, or a very short audit would finish none.
    let deadline = deadline.max(Instant::now() + Duration::from_secs(1));
    for (_, ranked) in order {
        if Instant::now() >= deadline {
            return Ok(MutantResult::Unfinished);
        }
        let outcome = judge.runner.judge(&mutant.program, &ranked.case)?.outcome;
        let is_caught = outcome.verdict() != Verdict::Ac
            || outcome.award() != subject.judged.outcomes[ranked.row].award();
        let mut record = ranked.record.lock();
        *record = (record.0 + u32::from(is_caught), record.1 + 1);
        if is_caught {
            return Ok(MutantResult::Caught(outcome));
        }
    }
    Ok(MutantResult::Survives)
}

/// Words the advice that a helper failed on the output of the mistake number `index`.
fn on_judge_error(subject: &Subject, index: usize, outcome: &CaseOutcome) -> Advice {
    let (place, message) =
        (subject.survivor(index).place, report::message(outcome).unwrap_or_default());
    let message = message.lines().next().unwrap_or_default();
    let text = format!("a mistake at {}:{} gets JE, and not WA: {message}", place.file, place.line);
    Advice { about: AdviceSubject::Checker, text }
}
