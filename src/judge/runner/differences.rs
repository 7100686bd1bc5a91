//! Finds whether and where the outputs of several solutions on one case differ. It reads the whole
//! outputs, since a report keeps only their starts.

use super::{CaseRunner, JudgedRun};
use crate::comparison::{Comparison, Mode};
use crate::files::{Stream, TooLarge};
use crate::judge::outcome::{CaseOutcome, CaseRun};
use crate::model::OutputDifference;
use crate::problem::Case;
use anyhow::Result;
use std::collections::HashSet;
use std::io;
use std::path::Path;

/// The most distinct outputs that are compared on one case. Every pair gets a diff, so the work
/// grows as the square.
const MOST_TEXTS: usize = 5;
const DIGEST_LENGTH: usize = 16;
const ROWS_AFTER_THE_FIRST_DIFFERENCE: usize = 2;

/// A solution's outcome on a case, with the file of its output if that still exists.
pub type Printed<'a> = (&'a CaseOutcome, Option<&'a Path>);

impl CaseRunner<'_> {
    /// Stores a digest of the whole output in the outcome, so that equal outputs can be recognised.
    pub fn add_digest(&self, judged: &mut JudgedRun) -> Result<()> {
        if let (Some(run), Some(output)) = (judged.outcome.run_mut(), &judged.output) {
            run.output_digest = digest(&self.problem.text_rules.output(output.path()))?;
        }
        Ok(())
    }

    /// Returns a diff for each pair among the first few distinct outputs on a case. It returns none
    /// for a heuristic problem, and leaves out an output whose whole text is no longer at hand.
    pub fn differences(&self, case: &Case, printed: &[Printed]) -> Result<Vec<OutputDifference>> {
        // The outputs of heuristics are meant to differ everywhere.
        if self.problem.is_heuristic() {
            return Ok(Vec::new());
        }
        let mut runs: Vec<_> = (printed.iter())
            .filter_map(|(outcome, file)| Some((outcome.run()?, *file)))
            .filter_map(|(run, file)| Some((run.output_digest.as_ref()?, run, file)))
            .collect();
        runs.sort_by_key(|(.., file)| file.is_none());
        let mut seen = HashSet::new();
        runs.retain(|(digest, ..)| seen.insert(*digest));
        if runs.len() < 2 {
            return Ok(Vec::new());
        }
        let mut texts = Vec::new();
        for (digest, run, file) in runs.into_iter().take(MOST_TEXTS) {
            texts.extend(self.whole_output(case, run, file)?.map(|text| (digest, text)));
        }
        let mut differences = Vec::new();
        for (index, (first_digest, first)) in texts.iter().enumerate() {
            for (second_digest, second) in &texts[index + 1..] {
                let digests = [first_digest, second_digest].map(|digest| digest.to_string());
                differences.extend(difference(
                    digests,
                    [&**first, &**second],
                    &case.rules.comparison,
                )?);
            }
        }
        Ok(differences)
    }

    /// Returns the whole text of a run's output, read from `file`. A reused run has no file. Then
    /// the run's stored excerpt or the case's answer is returned, if either has the same digest as
    /// the output. Otherwise the result is `None`.
    fn whole_output<'a>(
        &'a self,
        case: &'a Case,
        run: &CaseRun,
        file: Option<&'a Path>,
    ) -> Result<Option<Box<dyn Stream + 'a>>> {
        let text_rules = &self.problem.text_rules;
        if let Some(file) = file {
            return Ok(Some(Box::new(text_rules.output(file))));
        }
        let mut stand_ins: Vec<Box<dyn Stream>> = Vec::new();
        if let Some(excerpt) = &run.output {
            stand_ins.push(Box::new(excerpt.text.clone().into_bytes()));
        }
        if let Some(answer) = &case.answer {
            stand_ins.push(Box::new(text_rules.answer(answer)));
        }
        for text in stand_ins {
            if digest(&*text)? == run.output_digest {
                return Ok(Some(text));
            }
        }
        Ok(None)
    }
}

/// Returns a short digest of a text, or `None` if a size limit keeps it from being read to its end.
fn digest(text: &dyn Stream) -> io::Result<Option<String>> {
    match blake3::Hasher::new().update_reader(text.open()?) {
        Ok(hasher) => Ok(Some(hasher.finalize().to_hex()[..DIGEST_LENGTH].into())),
        Err(error) if TooLarge::caused(&error) => Ok(None),
        Err(error) => Err(error),
    }
}

/// Returns a short diff between two outputs, or `None` if they are equal. It shows the first
/// difference in tokens that `rules` reject, or else the first that they tolerate, or else the
/// first in white space. `digests` are stored in the result to identify the outputs.
fn difference(
    digests: [String; 2],
    outputs: [&dyn Stream; 2],
    rules: &Comparison,
) -> io::Result<Option<OutputDifference>> {
    let plain = |mode| Comparison { mode, ..Comparison::default() };
    let lenient = Comparison { mode: Mode::Tokens, ..*rules };
    let is_lenient = lenient.tolerance.is_some() || lenient.ignore_case;
    let mut steps = vec![(lenient, false)];
    steps.extend(is_lenient.then(|| (plain(Mode::Tokens), true)));
    steps.push((plain(Mode::Exact), false));
    for (comparison, tolerated) in steps {
        if let Some(mut diff) = comparison.diff(&outputs.map(|output| ("", output)))? {
            diff.shorten(ROWS_AFTER_THE_FIRST_DIFFERENCE);
            let spacing_only = comparison.mode == Mode::Exact;
            return Ok(Some(OutputDifference { digests, spacing_only, tolerated, diff }));
        }
    }
    Ok(None)
}
