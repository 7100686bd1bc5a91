//! Runs the steps of `stress` in order: builds the programs, searches for a failing input, shrinks
//! it and saves it as a case.

use super::result::{StressFailure, StressResult};
use crate::files::read_text;
use crate::input::Answers;
use crate::judge::Judge;
use crate::model::{Doubt, InputKind, Progress, Verdict, counted};
use crate::problem::Problem;
use crate::workflow::search::formats::{
    Formats, MOST_SAMPLE_BYTES, Samples, Trust, find_format, read_found_format,
};
use crate::workflow::search::log::SearchRun;
use crate::workflow::search::programs;
use crate::workflow::search::reference_check::ReferenceCheck;
use crate::workflow::search::save::Destination;
use crate::workflow::search::shrinking::{Shrinking, validity_warning};
use crate::workflow::search::trial::{TrialRun, TrialRunner};
use crate::workflow::search::{Finding, Inputs, Search, SearchLimits};
use crate::workflow::session::Session;
use anyhow::{Result, bail};
use std::time::Duration;

/// At most this many of a generator's inputs are read to infer the format by which a failing input
/// is shrunk.
const GENERATED_SAMPLES: u64 = 30;
/// The advice that ends an error message when no format can be inferred.
const OTHER_WAYS: &str = "describe the input with --input-format, or pass --generator: a program that takes a seed as its argument and prints an input";

/// Where the search of `stress` starts, and how long it and the shrinking may go on.
pub struct StressOptions {
    /// The first seed to try.
    pub seed: u64,
    /// How many inputs to try at most.
    pub runs: Option<usize>,
    /// How long to search at most.
    pub duration: Option<Duration>,
    /// How long to shrink a failing input at most. `None` turns shrinking off.
    pub shrink_for: Option<Duration>,
}

/// Searches for an input on which the solution fails, within the limits of `options`. If one is
/// found, it is shrunk where that helps, and saved as a case or else in a temporary folder.
pub fn stress(session: &Session, options: &StressOptions) -> Result<StressResult> {
    let problem = Problem::load(session.root(), session.request())?;
    let solution = programs::sole_solution(&problem, "stress")?;
    let generator = programs::generator_of(&problem, solution.path());
    let judge = Judge::new(&problem, &[solution], &problem.case_set.all(), &session.options)?;
    let mut record = SearchRun::default();
    if !SearchRun::can_begin(&judge) {
        return StressResult::of(record, session, &judge, None);
    }
    let (generator, mut reference) = programs::build(&judge, generator, 1, &mut record)?;
    let formats =
        generator.is_none().then(|| formats_to_draw_by(&judge, &mut record)).transpose()?;
    if let (Some(reference), Some(formats)) = (&mut reference, &formats) {
        programs::cap_time_limit(&judge, reference, Some(&formats.usual))?;
    }
    let runner = judge.runner.for_unanswered_inputs(&judge.cases)?;
    let trials = TrialRunner::new(&runner, judge.programs.solutions[0].program())?;
    let reference_check = ReferenceCheck::new(&judge, programs::reference_of(&judge));
    let trials = TrialRunner {
        reference: reference.as_ref(),
        reference_check: Some(&reference_check),
        ..trials
    };
    if let Some(generator) = &generator {
        record.doubts.extend(generator.probe(&trials, options.seed)?);
    }
    let inputs = Inputs::new(formats.as_ref(), generator.as_ref(), options.seed);
    record.passes_anything = inputs.passes_anything_without_answer(&trials)?;
    if reference.is_none() && record.passes_anything {
        record.doubts.push(Doubt::AnswersNotChecked);
    }

    judge.options.report_progress(Progress::Stage("hunting", options.runs));
    let limits =
        SearchLimits { runs: options.runs, duration: options.duration, ..SearchLimits::default() };
    let finding = Search::new(&judge, trials, &inputs, limits).run(&mut record)?;
    let runs = record.coverage.count();
    let rate = format!("{:.0} runs/s", runs as f64 / record.elapsed.as_secs_f64());
    let Some(finding) = finding else {
        let next = match record.coverage.is_exhausted {
            true => "no new input is left".into(),
            false => format!("--seed {} goes on from here", record.next_seed),
        };
        record.log.push(format!("no failure in {} ({rate}); {next}", counted(runs, "run")));
        return StressResult::of(record, session, &judge, None);
    };
    let (seed, verdict) = (finding.seed, finding.run.verdict());
    let shape = finding.shape().map(|shape| format!(" on the largest input, {shape}"));
    let shape = shape.unwrap_or_default();
    record.log.push(format!("seed {seed} fails with {verdict}{shape} (run {runs}, {rate})"));
    record.log.extend(
        (!finding.is_confirmed)
            .then(|| "it passed when it was run again, so its result varies".into()),
    );
    shrink_and_save(
        session,
        &judge,
        trials.repeating(&finding.run),
        &inputs,
        finding,
        options,
        record,
    )
}

/// Returns the formats from which inputs are made: the declared one, or else one that is found by
/// its name, or else those inferred from the cases. The log says which. Fails if none fits.
fn formats_to_draw_by(judge: &Judge, record: &mut SearchRun) -> Result<Formats> {
    let problem = judge.problem;
    if let Some(declared) = &problem.input_format {
        return Ok(Formats::declared(declared));
    }
    if let Some(path) = find_format(problem, judge.programs.solutions[0].solution.path()) {
        match read_found_format(problem, &path).unwrap_or_else(|error| Err(format!("{error:#}"))) {
            Ok(found) => {
                record.log.push(format!("using the format {}", path.display()));
                return Ok(Formats::declared(&found));
            }
            Err(why) => record.doubts.push(Doubt::FormatNotUsed(path, why)),
        }
    }
    let samples = Samples::of_cases(problem, &judge.cases, MOST_SAMPLE_BYTES)?;
    if samples.texts.is_empty() {
        bail!("stress has no case to learn the input's format from; add one, {OTHER_WAYS}");
    }
    let inferred = Formats::inferred(&samples, judge.runner.has_validator(), &Answers::default());
    let Some((formats, inference)) = inferred.filter(|(formats, _)| formats.trust != Trust::Rough)
    else {
        bail!("no format fits the {}; {OTHER_WAYS}", samples.in_words());
    };
    record.log.push(format!(
        "inputs have this format, inferred from {}; --input-format gives the true limits:",
        samples.in_words()
    ));
    record.log.extend(inference.description.lines().map(|line| format!("  {line}")));
    Ok(formats)
}

/// Shrinks the input of a finding, saves it, and ends `stress` with it.
fn shrink_and_save(
    session: &Session,
    judge: &Judge,
    trials: TrialRunner,
    inputs: &Inputs,
    Finding { run: original, kind, seed, is_confirmed, .. }: Finding,
    options: &StressOptions,
    mut record: SearchRun,
) -> Result<StressResult> {
    let problem = judge.problem;
    // The smallest input that breaks a limit only just breaks it, and shows less.
    let is_about_size =
        kind == InputKind::Largest && matches!(original.verdict(), Verdict::Tle | Verdict::Mle);
    let shrunk = match options.shrink_for.filter(|_| is_confirmed && !is_about_size) {
        Some(budget) => {
            shrunk(&Shrinking { judge, trials, budget }, inputs, &original, &mut record.log)?
        }
        None => None,
    };
    let stem = format!("seed-{seed}");
    let run = shrunk.as_ref().map_or(&original, |(failure, _)| failure);
    let lacks_property = match inputs.formats {
        Some(formats) => formats.property_lacked_by(&read_text(run.case.input())?),
        None => None,
    };
    let saved = Destination::of(problem, lacks_property.is_none())?.save(&stem, run.files())?;
    record.log.push(saved.in_words());
    if let Some(why) = lacks_property {
        record.log.push(format!("unlike in the samples, {why}; so it is not added to the cases"));
    }
    if let Some(formats) = inputs.formats {
        record.log.extend(validity_warning(formats.trust).map(String::from));
    } else if let Some(doubt) = shrunk.as_ref().and_then(|(_, trust)| validity_warning(*trust)) {
        record.log.push(format!("{doubt}; the original is kept too"));
        record.log.push(
            Destination::of(problem, true)?
                .save(&format!("{stem}-original"), original.files())?
                .in_words(),
        );
    }
    let failure = StressFailure { trials, run, name: saved.name, is_case: saved.is_case };
    StressResult::of(record, session, judge, Some(failure))
}

/// Looks for a smaller input on which the solution fails as it does in `original`. Returns the run
/// on that input, and how sure it is that the input is valid. `None` if no smaller one was found.
/// If no input format is known, one is inferred from the generator's inputs or from the cases.
fn shrunk(
    shrinking: &Shrinking,
    inputs: &Inputs,
    original: &TrialRun,
    log: &mut Vec<String>,
) -> Result<Option<(Box<TrialRun>, Trust)>> {
    let Judge { problem, cases, .. } = shrinking.judge;
    let declared = problem.input_format.as_ref().map(Formats::declared);
    let samples = || match inputs.generator {
        Some(generator) => Samples::of_generator(generator, GENERATED_SAMPLES, MOST_SAMPLE_BYTES),
        None => Samples::of_cases(problem, cases, MOST_SAMPLE_BYTES),
    };
    shrinking.shrink(original, inputs.formats.or(declared.as_ref()), samples, log)
}
