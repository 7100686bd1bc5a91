//! Is this output right? Asks the checkers, or else the comparison.

use super::prepared::CleanFile;
use super::{Judge, Prepared, Ruling};
use crate::files::{Scratch, TextFile};
use crate::problem::{Case, Protocol};
use anyhow::Result;
use std::path::Path;

/// A Kattis validator's feedback files, in the order in which they are read.
pub const FEEDBACK_FILES: [&str; 2] = ["judgemessage.txt", "teammessage.txt"];

impl Judge<'_> {
    /// `None` if there is nothing to check it by.
    pub(super) fn check(&self, case: &Prepared, output: TextFile) -> Result<Option<Ruling>> {
        if let Some(answer) = &case.answer {
            return self.ask_checkers(case, &answer.path, output).map(Some);
        }
        let Some(answer) = case.case.answer.as_deref().map(|answer| self.answer_text(answer))
        else {
            return Ok(None);
        };
        Ok(Some(match case.case.rules.comparison.mismatch(&answer, &output)? {
            Some(mismatch) => Ruling::Rejects(mismatch.describe(&answer, &output)?),
            None => Ruling::Accepts(None),
        }))
    }

    /// Whether an output would be accepted if another output were the answer.
    pub fn accepts_against(&self, case: &Prepared, answer: &Path, output: &Path) -> Result<bool> {
        let (answer, output) = (self.output_text(answer), self.output_text(output));
        if !self.has_checker() {
            return Ok(case.case.rules.comparison.accepts(&answer, &output)?);
        }
        Ok(matches!(
            self.ask_checkers(case, &CleanFile::of(answer)?.path, output)?,
            Ruling::Accepts(_)
        ))
    }

    /// A checker that only compares would pass anything against the empty answer that it gets.
    pub fn is_blind_on(&self, unanswered: &Case) -> Result<bool> {
        if !self.has_checker() || self.is_interactive() {
            return Ok(false);
        }
        let case = self.prepare_unvalidated(unanswered)?;
        let nothing = Scratch::holding(std::io::empty())?;
        Ok(case.fault.is_none()
            && matches!(
                self.check(&case, self.output_text(nothing.path()))?,
                Some(Ruling::Accepts(_))
            ))
    }

    /// A checker that rejects the answer itself is broken, or else the answer is.
    pub fn rejects_answer(&self, case: &Prepared) -> Result<bool> {
        let answer =
            case.case.answer.as_deref().filter(|_| self.has_checker() && !self.is_interactive());
        if let (Some(answer), None) = (answer, case.answer_is_rejected.get()) {
            let ruling = self.check(case, self.answer_text(answer))?;
            _ = case.answer_is_rejected.set(!matches!(ruling, Some(Ruling::Accepts(_))));
        }
        Ok(case.answer_is_rejected.get() == Some(&true))
    }

    pub(super) fn ask_checkers(
        &self,
        case: &Prepared,
        answer: &Path,
        output: TextFile,
    ) -> Result<Ruling> {
        let output = CleanFile::of(output)?;
        let mut ruling = Ruling::Accepts(None);
        for checker in &self.checkers {
            let folder = Scratch::folder()?;
            let feedback = folder.path().join("");
            let (files, stdin) = match self.problem.protocol {
                Protocol::Testlib => ([case.input(), &output.path, answer], None),
                Protocol::Kattis => ([case.input(), answer, &feedback], Some(&*output.path)),
            };
            let job = self.helper_job(
                checker,
                &files,
                &case.case.rules.checker_arguments,
                folder.path(),
            )?;
            let (run, stdout) = self.run_helper(&job, stdin)?;
            let [first, second] = FEEDBACK_FILES.map(|name| feedback.join(name));
            let printed = Some(stdout.path()).filter(|_| run.stderr.is_empty());
            let notes: Vec<_> = [&*first, &*second].into_iter().chain(printed).collect();
            ruling = self.ruling(checker, &run, &notes);
            if !matches!(ruling, Ruling::Accepts(_)) {
                break;
            }
        }
        Ok(ruling)
    }
}
