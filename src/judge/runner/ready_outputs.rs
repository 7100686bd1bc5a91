//! Implements `--outputs`, which judges a folder of output files in place of a program.

use super::CaseRunner;
use super::prepared::PreparedCase;
use crate::exec::Run;
use crate::files::{RealPath, Scratch, Stream, is_same_file, name_of};
use crate::judge::helper::Decision;
use crate::judge::helper::feedback::CheckerState;
use crate::judge::rank::RunFacts;
use crate::model::Bytes;
use crate::problem::{Case, Method, Protocol};
use anyhow::Result;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

const ENDINGS: [&str; 4] = [".out", ".txt", ".ans", ""];

impl CaseRunner<'_> {
    /// Finds the case's output file in `folder`, the folder given to `--outputs`, and checks it as
    /// if a program had printed it. Returns the facts of a pretended run that took no time, and a
    /// copy of the output.
    pub(super) fn check_ready_output(
        &self,
        folder: &Path,
        case: &PreparedCase,
        checker_state: &mut CheckerState,
    ) -> Result<(RunFacts, Option<Scratch>)> {
        let limits = self.limits(case.info.answer.as_ref().map_or(0, |answer| answer.bytes));
        let (mut run, mut output) = (Run::of_nothing(), None);
        let is_compared = matches!(self.problem.method, Method::Compare);
        let decision = match &self.files_for(folder, &case.case)[..] {
            [] => Some(Decision::Missing(format!("{}.out", case.case.name))),
            [first, second, ..] => {
                let (first, second) = (first.display(), second.display());
                Some(Decision::Fails(format!("both {first} and {second} could be the output")))
            }
            [file]
                if is_compared
                    && case.case.answer.iter().any(|answer| is_same_file(file, answer)) =>
            {
                Some(Decision::Fails(format!("{} is the answer itself", file.display())))
            }
            [file] if Bytes(file.metadata()?.len()) > limits.output => {
                run.broken_limits.output = true;
                None
            }
            [file] => {
                // An editor may have saved it, so it is cleaned as a case's file is.
                let text = self.problem.text_rules.input(file);
                let copy = output.insert(Scratch::holding(text.open()?)?);
                self.check_with_state(
                    checker_state,
                    case,
                    self.problem.text_rules.output(copy.path()),
                )?
            }
        };
        Ok((RunFacts { run, limits, decision, cut_off: false, out_of_memory: false }, output))
    }

    /// Returns the files in `folder` that could be the case's output. They are named after the case
    /// or its answer, or like its input with `output` in place of `input`.
    fn files_for(&self, folder: &Path, case: &Case) -> Vec<PathBuf> {
        let mut stems = vec![case.name.clone()];
        let mut names = BTreeSet::new();
        if self.problem.case_set.is_short_name_unique(case) {
            let short = case.short_name();
            names.extend(case.answer.as_deref().map(name_of));
            stems.extend([
                short.replacen("input", "output", 1),
                format!("output_{short}"),
                short.into(),
            ]);
            // CMS has contestants hand in `output_000.txt` for the first case.
            stems.extend(
                (self.problem.protocol == Protocol::Cms).then(|| format!("output_{short:0>3}")),
            );
        }
        for stem in stems {
            names.extend(ENDINGS.map(|ending| format!("{stem}{ending}")));
        }
        let files = names.iter().map(|name| folder.join(name));
        // With the sandbox, the files may be a stranger's, and a link could lead to the answer.
        let is_allowed = |file: &PathBuf| {
            let is_inside = || {
                let places = file.real_path().ok().zip(folder.real_path().ok());
                places.is_some_and(|(file, folder)| file.starts_with(folder))
            };
            file.is_file()
                && !is_same_file(file, &case.input)
                && (!self.problem.sandbox || is_inside())
        };
        files.filter(is_allowed).collect()
    }
}
