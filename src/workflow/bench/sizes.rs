//! `bench --sizes` times solutions on ever larger inputs of the declared format, up to the largest
//! that it allows, and then on hostile shapes of that size. Each solution goes on until it fails.

use super::crossing::{conclusion, crossing, is_much_worse};
use super::finish;
use super::sampling::sample_of;
use crate::build::Program;
use crate::files::{Scratch, keep_copy};
use crate::input::{Format, GenerationError, Scale};
use crate::judge::{CaseOutcome, CaseRunner, Judge, OutcomeTable, PreparedCase};
use crate::model::{
    CaseInfo, Clock, Curve, Doubt, Growth, Millis, Point, Progress, ReportKind, ShapeResult, Step,
    TimingSample, Verdict,
};
use crate::problem::{InputFormat, Problem};
use crate::report;
use crate::workflow::gate::{self, Concluded};
use crate::workflow::search::formats::{Formats, find_format, read_found_format};
use crate::workflow::search::log::SearchRun;
use crate::workflow::search::save::file_stem_for;
use crate::workflow::search::trial::TrialRunner;
use crate::workflow::search::{Finding, Inputs, Search, SearchLimits};
use crate::workflow::session::Session;
use anyhow::{Context, Result, anyhow, bail};
use std::time::Duration;

/// If the input format allows at most this many different sizes, `bench --sizes` tries every one.
/// If it allows more, each size that is tried is twice the one before.
const MOST_COUNTED_SIZES: i64 = 24;

/// The doubts and failures that come up on the growing inputs, to be added to the report.
#[derive(Default)]
struct Remarks {
    doubts: Vec<Doubt>,
    failed_inputs: Vec<FailedInput>,
}

/// An input on which some solution failed unexpectedly.
struct FailedInput {
    info: CaseInfo,
    /// The index and the outcome of each solution that failed on it.
    failures: Vec<(usize, CaseOutcome)>,
    /// The index and the figures of each solution that ran on it cleanly.
    timed: Vec<(usize, TimingSample)>,
}

/// Times the solutions on growing inputs of the declared format. The report has each solution's
/// times by size, and an estimate of where it reaches the time limit.
pub fn bench_sizes(session: &Session, clock: Clock) -> Result<Concluded> {
    let (problem, cases) = session.problem()?;
    let found = problem.input_format.is_none().then(|| found_format(&problem)).transpose()?;
    let declared =
        problem.input_format.as_ref().or(found.as_ref()).context("there is no format")?;
    let format = &*declared.format;
    let planned = steps_of(format)
        .with_context(|| format!("nothing in {} can grow", declared.path.display()))?;
    let judge = session.judge(&problem, &cases)?;
    let table = judge.scheduler().one_at_a_time().run(&judge.solutions(), &judge.cases)?;

    let mut timed_solutions = timed_solutions(&judge, &table);
    let measure = format.growing_names().join(", ");

    judge.options.report_progress(Progress::Stage("timing growing inputs", Some(planned.len())));
    let (runner, mut steps, mut remarks) =
        (judge.runner.without_checkers(), Vec::new(), Remarks::default());
    let largest = planned.iter().rposition(|step| *step != Step::MostTests).unwrap_or_default();
    let (planned_count, largest_step) = (planned.len(), planned[largest]);
    for (index, step) in planned.into_iter().enumerate() {
        judge.options.report_progress(Progress::Step);
        if !timed_solutions.iter().any(TimedSolution::goes_on) {
            break;
        }
        let (case, _file) = match input_for(&judge, format, step)? {
            Ok(made) => made,
            Err(why) => {
                // Without the largest, the run does not show what was asked.
                let is_final = matches!(why, GenerationError::TooLarge);
                let doubt = Doubt::SizeNotMade(name_of(step), why.to_string());
                remarks.doubts.push(if is_final || index >= largest {
                    Doubt::Error(doubt.to_string())
                } else {
                    doubt
                });
                if is_final { break } else { continue }
            }
        };
        steps.push(step);
        let (mut failures, mut timed) = (Vec::new(), Vec::new());
        for solution in timed_solutions.iter_mut().filter(|solution| solution.goes_on()) {
            let ended = solution.time_next_size(&runner, &case, clock)?;
            timed.extend(ended.as_ref().map(|sample| (solution.column, *sample)));
            let failure = ended.err();
            let expected = &judge.programs.solutions[solution.column].solution.expected;
            let unexpected = failure
                .filter(|outcome| !expected.permits_verdict(&case.info.name, outcome.verdict()));
            failures.extend(unexpected.map(|outcome| (solution.column, outcome)));
        }
        if !failures.is_empty() {
            let copy = keep_copy(case.input(), "bench-", &format!("{}.in", case.info.name))?;
            remarks.doubts.push(Doubt::InputKeptAside(case.info.name.clone(), copy));
            let info =
                CaseInfo { position: problem.case_set.cases().len() + index, ..case.info.clone() };
            remarks.failed_inputs.push(FailedInput { info, failures, timed });
        }
    }

    let (timed, mut curves) = (timed_solutions.len(), Vec::new());
    for solution in timed_solutions {
        let position = problem.case_set.cases().len() + planned_count + curves.len();
        let worst_shape = match solution.goes_on() && steps.contains(&largest_step) {
            true => worst_shape(&judge, declared, &solution, position, &mut remarks)?,
            false => None,
        };
        let TimedSolution { column, points, .. } = solution;
        let crossing = crossing(&steps, &points, judge.runner.time_limit.into());
        // Random inputs say nothing of larger ones if another shape is much slower.
        let crossing = crossing.filter(|_| !is_much_worse(worst_shape.as_ref(), &points));
        let conclusion = conclusion(&measure, &steps, &points, crossing, worst_shape.as_ref());
        let solution = judge.programs.solutions[column].solution.name.clone();
        curves.push(Curve { solution, points, crossing, conclusion, worst_shape });
    }
    let mut report = gate::review(session, &judge, ReportKind::Bench, table)?;
    for FailedInput { info, failures, timed } in remarks.failed_inputs {
        report::append_failures(&mut report, info, &failures, &timed);
    }
    report.doubts.extend(remarks.doubts);
    report.problems[0].growth = Some(Growth { clock, measure, steps, curves });
    Ok(finish(session, report, timed))
}

/// Reads the format file that lies beside the first solution or in the problem's folder.
fn found_format(problem: &Problem) -> Result<InputFormat> {
    let path = find_format(problem, problem.solutions[0].path()).context(
        "--sizes needs --input-format, with the statement's limits; `cpjudge infer` prints one to start from",
    )?;
    read_found_format(problem, &path)?
        .map_err(|why| anyhow!("{} cannot be used, as {why}", path.display()))
}

/// Runs a solution on the largest input in each hostile shape until it fails, and returns its worst
/// run. An unexpected failure is added to `remarks`, with `position` as its place among the cases.
fn worst_shape(
    judge: &Judge,
    declared: &InputFormat,
    solution: &TimedSolution,
    position: usize,
    remarks: &mut Remarks,
) -> Result<Option<ShapeResult>> {
    let (formats, runner, mut record) =
        (Formats::declared(declared), judge.runner.without_checkers(), SearchRun::default());
    let (inputs, trials) =
        (Inputs::new(Some(&formats), None, 1), TrialRunner::new(&runner, Some(solution.program))?);
    let limits =
        SearchLimits { only_hostile_shapes: true, skips_unusable: true, ..SearchLimits::default() };
    judge.options.report_progress(Progress::Stage("timing hostile shapes", None));
    let finding = Search::new(judge, trials, &inputs, limits).run(&mut record)?;
    remarks.doubts.append(&mut record.doubts);
    let expected = &judge.programs.solutions[solution.column].solution.expected;
    if let Some(Finding { run, plan: Some(plan), .. }) = finding {
        let name = format!("largest-{}", file_stem_for(&plan.name));
        if !expected.permits_verdict(&name, run.verdict()) {
            let copy = keep_copy(run.case.input(), "bench-", &format!("{name}.in"))?;
            remarks.doubts.push(Doubt::InputKeptAside(name.clone(), copy));
            let info = CaseInfo { name, position, ..run.case.info.clone() };
            let failures = vec![(solution.column, trials.explain(&run)?)];
            remarks.failed_inputs.push(FailedInput { info, failures, timed: Vec::new() });
        }
    }
    Ok(record.coverage.inputs.iter().find_map(|inputs| inputs.worst_shape()).cloned())
}

/// Plans the inputs to time, with sizes from the least to the greatest that the format allows. If
/// the format allows more tests in an input only when they are smaller, an input with the most
/// tests comes last. `None` if nothing in the format can grow.
fn steps_of(format: &Format) -> Option<Vec<Step>> {
    let (least, most) = format.size_range()?;
    let next = |size: &i64| {
        if most - least < MOST_COUNTED_SIZES { size.checked_add(1) } else { size.checked_mul(2) }
    };
    let smaller = std::iter::successors(Some(least), next).take_while(|size| *size < most);
    let sizes = smaller.chain([most]).map(Step::Size);
    Some(sizes.chain(format.trades_tests_for_size().then_some(Step::MostTests)).collect())
}

/// Returns the case name of a step's input, such as `size-1024`.
fn name_of(step: Step) -> String {
    match step {
        Step::Size(size) => format!("size-{size}"),
        Step::MostTests => "most-tests".into(),
    }
}

/// Generates and validates a step's input, and returns it as a case with the temporary file that
/// holds it. The inner `Err` says why no valid input could be made.
fn input_for(
    judge: &Judge,
    format: &Format,
    step: Step,
) -> Result<Result<(PreparedCase, Scratch), GenerationError>> {
    let scale = match step {
        Step::Size(size) => Scale::Exactly(size),
        Step::MostTests => Scale::MostTests,
    };
    let file = match format.generate(1, scale) {
        Ok(input) => Scratch::holding(input.text.as_bytes())?,
        Err(why) => return Ok(Err(why)),
    };
    let case = judge.problem.case_set.outside_case(&name_of(step), file.path(), None);
    if judge.runner.has_validator()
        && let Some(why) = judge.runner.why_invalid(&case, file.path())?
    {
        return Ok(Err(GenerationError::Invalid(why)));
    }
    Ok(Ok((judge.runner.prepare_unvalidated(&case)?, file)))
}

/// The most runs of a solution on one input. The median is reported.
const RUNS: usize = 3;
/// A run that takes longer than this is not repeated.
const LONG_RUN: Duration = Duration::from_millis(300);

/// A solution that is being timed on growing inputs, with its measurements so far.
pub struct TimedSolution<'a> {
    /// The solution's index among all the judge's solutions.
    pub column: usize,
    program: &'a Program,
    /// The solution's time and memory on each input so far. Only the last can be a failure.
    pub points: Vec<Point>,
}

/// Chooses the solutions to time: those that were built and are not wrong on a stored case. One
/// that only breaks the time or memory limit is kept, since the aim is to find where it does.
pub fn timed_solutions<'a>(judge: &'a Judge, table: &OutcomeTable) -> Vec<TimedSolution<'a>> {
    let is_wrong = |outcome: &CaseOutcome| {
        matches!(outcome.verdict(), Verdict::Wa | Verdict::Re | Verdict::Ole | Verdict::Je)
    };
    let built = judge.programs.solutions.iter().enumerate();
    built
        .filter(|(column, _)| !table.solutions[*column].cases().iter().any(is_wrong))
        .filter_map(|(column, built)| {
            Some(TimedSolution { column, program: built.program()?, points: Vec::new() })
        })
        .collect()
}

impl TimedSolution<'_> {
    /// Whether the solution has not failed yet, and so is run on the next input.
    pub fn goes_on(&self) -> bool {
        self.points.last().is_none_or(|point| point.failure.is_none())
    }

    /// Runs the solution on a case up to [`RUNS`] times, and adds the time and memory of the median
    /// run to `self.points`. It returns that run's figures. If a run fails, that run is added instead, and
    /// its outcome is the inner `Err`.
    pub fn time_next_size(
        &mut self,
        runner: &CaseRunner,
        case: &PreparedCase,
        clock: Clock,
    ) -> Result<Result<TimingSample, CaseOutcome>> {
        let mut points = Vec::new();
        while points.len() < RUNS {
            let judged = runner.judge(self.program, case)?;
            let Some(run) = judged.outcome.run() else {
                bail!("{} could not be run", case.info.name)
            };
            let sample = sample_of(run.usage);
            let failure = Some(run.cause.verdict())
                .filter(|verdict| !matches!(verdict, Verdict::Ac | Verdict::Na));
            let point = Point {
                time_ms: Millis(clock.read(&sample)),
                memory_kib: sample.memory_kib,
                failure,
            };
            if failure.is_some() {
                self.points.push(point);
                return runner.explain(self.program, case, &judged).map(Err);
            }
            points.push((point, sample));
            if run.usage.wall > LONG_RUN {
                break;
            }
        }
        points.sort_by(|a, b| a.0.time_ms.0.total_cmp(&b.0.time_ms.0));
        let (point, sample) = points[(points.len() - 1) / 2];
        self.points.push(point);
        Ok(Ok(sample))
    }
}
