//! Makes a failing input smaller by edits that fit its format, and keeps those after which the
//! solution still fails in the same way.

use super::formats::{Formats, Samples, Trust};
use super::run::Finding;
use super::trial::{Trial, TrialRun, TrialRunner};
use crate::exec::Processes;
use crate::files::{Decoding, Scratch, Stream, TextFile, read_text};
use crate::input::{Answers, Format, InputPlan, Scale};
use crate::judge::Judge;
use crate::model::{Bytes, Progress, Verdict};
use anyhow::Result;
use std::time::{Duration, Instant};

/// The size of the largest input that is shrunk.
const LARGEST_SHRUNK: Bytes = Bytes::mib(16);
/// While a finding shrinks, a run gets this much time, plus three times that of the failing run.
const LEAST_RUN_TIME: Duration = Duration::from_millis(250);

/// What is needed to shrink a failing input: the programs to try it on, and the time allowed.
pub struct Shrinking<'a> {
    pub judge: &'a Judge<'a>,
    pub trials: TrialRunner<'a>,
    pub budget: Duration,
}

impl Shrinking<'_> {
    /// Looks for a smaller input of `formats` that fails as a search's finding does. Only a
    /// confirmed wrong answer or crash is shrunk. For a broken limit, each try would be slow, and
    /// the smallest such input would only just break the limit.
    pub fn of_finding(
        &self,
        finding: &Finding,
        formats: &Formats,
    ) -> Result<Option<Box<TrialRun>>> {
        let is_worth_it =
            finding.is_confirmed && matches!(finding.run.verdict(), Verdict::Wa | Verdict::Re);
        let text = read_text(finding.run.case.input())?;
        if !is_worth_it || formats.all().all(|format| format.read(&text).is_err()) {
            return Ok(None);
        }
        // An edit that makes the solution loop for ever must not use up the time.
        let mut runner = self.trials.runner.with_executor(&Processes);
        runner.time_limit = runner.time_limit.min(LEAST_RUN_TIME + 3 * finding.run.cpu_time());
        let trials = TrialRunner { runner: &runner, ..self.trials.repeating(&finding.run) };
        let quick = Shrinking { judge: self.judge, trials, budget: self.budget };
        let of_plan = finding
            .plan
            .as_ref()
            .map(|plan| quick.smaller_of_plan(&finding.run, &formats.usual, plan));
        let of_plan = of_plan.transpose()?.flatten();
        let start = of_plan.as_ref().unwrap_or(&finding.run);
        if start.case.input().metadata()?.len() > LARGEST_SHRUNK.0 {
            return Ok(of_plan);
        }
        let text = read_text(start.case.input())?;
        Ok(quick.by_formats(start, text, formats, &mut Vec::new())?.or(of_plan))
    }

    /// Looks for a smaller input on which the solution fails as it does in `original`. Returns the
    /// run on that input, and how sure it is that the input is valid. If none is found, it returns
    /// `None` and says why in `log`. Shrinking needs the input's format: `known` is used if it
    /// fits, and otherwise one is inferred from `samples`.
    pub fn shrink(
        &self,
        original: &TrialRun,
        known: Option<&Formats>,
        samples: impl FnOnce() -> Result<Samples>,
        log: &mut Vec<String>,
    ) -> Result<Option<(Box<TrialRun>, Trust)>> {
        let Some(text) =
            TextFile::new(original.case.input(), Decoding::Raw).whole_text(LARGEST_SHRUNK)?
        else {
            log.push(format!(
                "not shrunk: the input is larger than {LARGEST_SHRUNK}, or is not text"
            ));
            return Ok(None);
        };
        self.judge.options.report_progress(Progress::Stage("shrinking", None));
        let inferred;
        let formats =
            match known.filter(|known| known.all().any(|format| format.read(&text).is_ok())) {
                Some(known) => Some(known),
                None => {
                    inferred = Formats::inferred(
                        &samples()?.with(&text),
                        self.judge.runner.has_validator(),
                        &Answers::default(),
                    );
                    inferred.as_ref().map(|(formats, _)| formats)
                }
            };
        let Some(formats) = formats else {
            log.push(
                "not shrunk: no format fits the input; describe it with --input-format".into(),
            );
            return Ok(None);
        };
        Ok(self.by_formats(original, text, formats, log)?.map(|failure| (failure, formats.trust)))
    }

    /// Makes the input of `plan` at ever larger sizes, and returns the run on the first that fails as
    /// `original` does. That takes a few quick runs, where editing the largest input takes many slow ones.
    fn smaller_of_plan(
        &self,
        original: &TrialRun,
        format: &Format,
        plan: &InputPlan,
    ) -> Result<Option<Box<TrialRun>>> {
        let (wanted, largest) =
            (self.trials.symptom(original)?, format.size_range().map_or(0, |(_, most)| most));
        let sizes = (1..31).map(|power| 4_i64.pow(power));
        for size in sizes.take_while(|size| format.has_sizes() && *size <= largest / 2) {
            if let Ok(input) = format.generate(1, Scale::Planned(&plan.at_size(size)))
                && let Some(failure) = self.failure_on(&input.text, &mut None)?
                && self.trials.symptom(&failure)? == wanted
            {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }

    /// Shrinks the input `text` by `formats`, until no smaller input is found or time runs out.
    /// Returns the run on the smallest input that still fails in the same way as `original`, or
    /// `None` if there is none. The result is also described in `log`.
    fn by_formats(
        &self,
        original: &TrialRun,
        mut text: String,
        formats: &Formats,
        log: &mut Vec<String>,
    ) -> Result<Option<Box<TrialRun>>> {
        let (before, deadline) = (Bytes(text.len() as u64), Instant::now() + self.budget);
        let (wanted, mut best, mut finished) = (self.trials.symptom(original)?, None, true);
        let mut fault = None;
        // Without a validator, an input that has every property of the samples should keep them.
        let keeps_to_usual = formats.trust != Trust::Certain && formats.usual.read(&text).is_ok();
        for format in formats.all().take(if keeps_to_usual { 1 } else { 2 }) {
            let Ok(input) = format.read(&text) else { continue };
            finished = format.shrink(input, deadline, &mut |candidate| {
                let Some(failure) = self.failure_on(candidate, &mut fault)? else {
                    return Ok(false);
                };
                let recurs = self.trials.symptom(&failure)? == wanted;
                if recurs {
                    (text, best) = (candidate.into(), Some(failure));
                }
                Ok(recurs)
            })?;
        }
        let limit = if finished { "" } else { " when time ran out (--shrink-for)" };
        log.push(match Bytes(text.len() as u64) {
            _ if best.is_none() => format!("found no smaller input that fails{limit}"),
            after if after >= before => format!("shrunk to smaller numbers{limit}"),
            after => format!("shrunk from {before} to {after}{limit}"),
        });
        if let Some(why) = fault.filter(|_| best.is_none()) {
            log.push(format!("some could not be judged: {why}"));
        }
        Ok(best)
    }

    /// Tries the solution on a candidate input, and returns the run if the input is valid and the
    /// solution clearly fails. If the input cannot be judged, `fault` gets the first line of the
    /// reason.
    fn failure_on(&self, text: &str, fault: &mut Option<String>) -> Result<Option<Box<TrialRun>>> {
        self.judge.options.report_progress(Progress::Step);
        let input = Scratch::holding(text.as_bytes())?;
        if self.trials.why_invalid(input.path())?.is_some() {
            return Ok(None);
        }
        let failure = match self.trials.run(input)? {
            Trial::Failed(failure) => failure,
            Trial::Passed(_) => return Ok(None),
            Trial::Unusable { why, .. } => {
                *fault = why.lines().next().map(String::from);
                return Ok(None);
            }
        };
        // A run that only just missed the time limit might pass the next time.
        let was_near_miss = failure.judged.outcome.run().is_some_and(|run| run.rerun_alone);
        Ok((!was_near_miss).then_some(failure))
    }
}

/// Returns the warning that an input may be invalid because its format was only inferred. `None` if
/// `trust` says that the input is sure to be valid.
pub fn validity_warning(trust: Trust) -> Option<&'static str> {
    match trust {
        Trust::Certain => None,
        Trust::Inferred => {
            Some("its format is only inferred, so it may break the problem's constraints")
        }
        Trust::Rough => Some("no format fits the input, so the shrunk one may be invalid"),
    }
}
