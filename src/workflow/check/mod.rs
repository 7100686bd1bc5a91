//! The `check` command answers "can I submit this?". It judges a solution on the cases, and then
//! searches for an input on which it fails, with sanitizers and with a brute force if there is one.

mod finding;
pub(super) mod limits;

pub use limits::Dialogue;

use super::gate::{self, Concluded};
use super::search::generator::Generator;
use super::search::independence::Independence;
use super::search::log::SearchRun;
use super::search::programs;
use super::search::reference_check::ReferenceCheck;
use super::search::sanitizers::Sanitizers;
use super::search::trial::{Trial, TrialRun, TrialRunner};
use super::search::{Inputs, Search, SearchLimits};
use super::session::Session;
use crate::files::Scratch;
use crate::input::Extremes;
use crate::judge::{Judge, Programs, until_break};
use crate::model::{About, Doubt, InputKind, Progress, Report, ReportKind, Verdict};
use crate::problem::Problem;
use anyhow::{Result, bail};
use finding::FindingReport;
use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

/// The largest case that is also tried with sanitizers and test by test, in bytes. The largest inputs
/// of the search do the same work for larger ones.
const LARGEST_EXAMINED: u64 = 64 << 10;
/// The reference is tested on at most this many of the smallest cases. One is not enough, as a
/// wrong reference may pass it by chance if the answer is `YES` or `NO`.
const SAMPLES_FOR_REFERENCE: usize = 5;
/// The search starts again at most this many times because a finding has been dismissed.
const MOST_RESTARTS: u32 = 4;

/// How `check` is to search.
pub struct CheckOptions<'a> {
    pub seed: u64,
    /// How long the whole command should take. The search gets at least half of this time, and
    /// shrinking gets up to a fifth.
    pub duration: Duration,
    /// The way to ask the user for the problem's limits, if there is one.
    pub dialogue: Option<&'a dyn Dialogue>,
}

/// Judges the one solution on the cases, and then searches for an input on which it fails.
pub fn check(session: &Session, options: &CheckOptions) -> Result<Concluded> {
    let problem = Problem::load(session.root(), session.request())?;
    let solution = programs::sole_solution(&problem, "check")?;
    super::overwrite::require_no_overwrite(&session.arguments.report_files, || {
        problem.named_files()
    })?;
    let mut record = SearchRun::default();
    let options_of_judge = &session.options;
    let report = std::thread::scope(|scope| {
        // The build with sanitizers is the slowest, so all the others are made meanwhile.
        let sanitized = scope.spawn(|| match options_of_judge.debug {
            true => Ok(None),
            false => Programs::build_with_sanitizers(&problem, &solution, options_of_judge),
        });
        let judge = Judge::new(
            &problem,
            std::slice::from_ref(&solution),
            &problem.case_set.all(),
            options_of_judge,
        )?;
        if !SearchRun::can_begin(&judge) {
            return record.review(session, &judge, None);
        }
        let generator = programs::own_generator_of(&problem, solution.path());
        let (generator, mut reference) =
            programs::build(&judge, generator, SAMPLES_FOR_REFERENCE, &mut record)?;
        if let Some(reference) = &mut reference {
            programs::cap_time_limit(&judge, reference, None)?;
        }
        let sanitized =
            sanitized.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        if let Some(Err(why)) = &sanitized {
            record.doubts.push(Doubt::NoSanitizers(why.lines().next().unwrap_or_default().into()));
        }
        let sanitizers = sanitized.and_then(Result::ok).map(Sanitizers::new);
        let runner = judge.runner.for_unanswered_inputs(&judge.cases)?;
        let trials = TrialRunner::new(&runner, judge.programs.solutions[0].program())?;
        let trials = TrialRunner {
            reference: reference.as_ref(),
            sanitizers: sanitizers.as_ref(),
            ..trials
        };
        examine(
            FindingReport { session, judge: &judge, trials, shrinking_time: options.duration / 5 },
            generator.as_ref(),
            options,
            &mut record,
        )
    })?;
    let report = Report { command: ReportKind::Check, ..report };
    Ok(gate::conclude(session, report, &[About::Cases, About::Checking, About::Run]))
}

/// Tries the solution on the cases and then on new inputs, and makes the report.
fn examine(
    reporter: FindingReport,
    generator: Option<&Generator>,
    options: &CheckOptions,
    record: &mut SearchRun,
) -> Result<Report> {
    let FindingReport { session, judge, trials, .. } = reporter;
    if let Some(failure) = first_failing_case(judge, trials, record)? {
        return reporter.of_case(&failure, record);
    }
    // The time that the user takes to answer does not count.
    let time_left = options.duration.saturating_sub(session.started.elapsed());
    let known = limits::formats_of(session, judge, options.dialogue)?;
    if let Err(why) = &known {
        let path = limits::place_for_format(judge);
        if generator.is_none() {
            bail!(
                "{why}; describe the input in {}, with lines such as `n: 1..2e5`",
                path.display()
            );
        }
        record.doubts.push(Doubt::OnlyGeneratedInputs(why.clone(), path));
    }
    let known = known.ok();
    let independence = match known.as_ref().filter(|_| trials.compares_outputs()) {
        Some(known) => {
            Independence::establish(judge, trials.runner, &known.formats.usual, !known.is_guess)?
        }
        None => None,
    };
    let reference_check = ReferenceCheck::lazy(judge, programs::reference_of(judge));
    let trials = TrialRunner {
        independence: independence.as_ref(),
        reference_check: Some(&reference_check),
        ..trials
    };
    let reporter = FindingReport { trials, ..reporter };
    if let Some(failure) = first_case_with_dependent_tests(judge, trials)? {
        return reporter.of_case(&failure, record);
    }

    let formats = known.as_ref().map(|known| &known.formats);
    let duration = time_left.max(options.duration / 2);
    // A finding may turn out to be the reference's fault, or harmless. The search then starts again,
    // and passes over such findings by itself.
    for restarts in 0..=MOST_RESTARTS {
        let duration = Some(duration / (restarts + 1));
        let limits = SearchLimits { duration, skips_unusable: true, ..SearchLimits::default() };
        let inputs = Inputs::new(formats, generator, options.seed);
        record.passes_anything = inputs.passes_anything_without_answer(&trials)?;
        judge.options.report_progress(Progress::Stage("searching", None));
        let search = Search::new(judge, trials, &inputs, limits);
        let Some(finding) = search.run(record)? else { break };
        if let Some(report) = reporter.of_new_input(
            finding,
            known.as_ref(),
            &reference_check,
            restarts < MOST_RESTARTS,
            record,
        )? {
            return Ok(report);
        }
        record.tally.keep_only(InputKind::Samples);
    }
    record.doubts.extend(known.and_then(|known| known.doubt));
    doubt_what_is_unchecked(record);
    record.review(session, judge, None)
}

/// Judges the solution on the cases, smallest first, and on the smaller ones also with sanitizers.
/// Returns the first failure.
fn first_failing_case(
    judge: &Judge,
    trials: TrialRunner,
    record: &mut SearchRun,
) -> Result<Option<Box<TrialRun>>> {
    let mut cases = judge.cases.clone();
    cases.sort_by_cached_key(|case| case.input_size());
    judge.options.report_progress(Progress::Stage("judging the cases", Some(cases.len())));
    let tally = parking_lot::Mutex::new(&mut record.tally);
    until_break(judge.options.jobs, 0..cases.len(), |index| {
        let run = trials.on_stored(judge.runner.prepare(cases[index])?)?;
        tally.lock().add(InputKind::Samples, &run, &Extremes::default());
        if !matches!(run.verdict(), Verdict::Ac | Verdict::Na) {
            return Ok(Break(run.into()));
        }
        let is_sanitized =
            trials.sanitizers.is_some() && cases[index].input_size() <= LARGEST_EXAMINED;
        tally.lock().of(InputKind::Samples).sanitized += usize::from(is_sanitized);
        let plain = Trial::Passed(run.into());
        let trial = if is_sanitized { trials.with_sanitizers(plain)? } else { plain };
        judge.options.report_progress(Progress::Step);
        match trial {
            Trial::Passed(run) => tally.lock().keep_pass(*run),
            Trial::Failed(run) => return Ok(Break(run.named_after(cases[index]))),
            Trial::Unusable { why, .. } => bail!("{}: {why}", cases[index].name),
        }
        Ok(Continue(()))
    })
}

/// Returns the run on the first small case without an answer whose tests give other outputs
/// together than alone. An earlier `check` may have saved the case for that reason.
fn first_case_with_dependent_tests(
    judge: &Judge,
    trials: TrialRunner,
) -> Result<Option<Box<TrialRun>>> {
    let Some(independence) = trials.independence else { return Ok(None) };
    for case in judge
        .cases
        .iter()
        .filter(|case| case.answer.is_none() && case.input_size() <= LARGEST_EXAMINED)
    {
        let input = Scratch::copy_of(judge.runner.prepare_unvalidated(case)?.input())?;
        if let Trial::Failed(run) = trials.against_tests_alone(independence, input)? {
            return Ok(Some(run.named_after(case)));
        }
    }
    Ok(None)
}

/// Adds a doubt if no output was checked: no case or new input had an answer, and the problem
/// cannot check outputs without one. A missing reference alone is no doubt, as the coverage shows
/// it.
fn doubt_what_is_unchecked(record: &mut SearchRun) {
    let coverage = &record.coverage;
    if !coverage.is_checked_without_answers
        && coverage.inputs.iter().all(|inputs| inputs.answered == 0)
    {
        record.doubts.push(Doubt::NoAnswerChecked);
    }
}
