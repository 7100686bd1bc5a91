//! Is this output right? Asks the checkers, or else the comparison.

use super::feedback::{Feedback, Hearing};
use super::helper::{Helper, Ruling};
use super::prepared::{CleanFile, Prepared};
use super::runner::CaseRunner;
use crate::comparison::Finding;
use crate::files::{Decoding, TextFile, TooLarge};
use crate::problem::{CallFiles, Case, Method};
use anyhow::Result;
use std::path::Path;

impl CaseRunner<'_> {
    /// `None` if there is nothing to check it by.
    pub(super) fn check(&self, case: &Prepared, output: TextFile) -> Result<Option<Ruling>> {
        self.check_in(&mut Hearing::default(), case, output)
    }

    pub(super) fn check_in(
        &self,
        hearing: &mut Hearing,
        case: &Prepared,
        output: TextFile,
    ) -> Result<Option<Ruling>> {
        let checkers = self.helpers()?.method.checkers();
        let ruling = match &case.case.answer {
            _ if !checkers.is_empty() => {
                self.ask_checkers(hearing, case, case.answer_for_helper()?, output)
            }
            Some(answer) => compare(&case.case, self.problem.reading.answer(answer), output),
            None => return Ok(None),
        };
        Ok(Some(match ruling {
            Ok(ruling) if ruling.accepts() && self.needs_answers && case.case.answer.is_none() => {
                Ruling::NeedsAnswer
            }
            Ok(ruling) => ruling,
            // A text past a limit concerns this case alone.
            Err(error)
                if error.chain().filter_map(|cause| cause.downcast_ref()).any(TooLarge::caused) =>
            {
                Ruling::Fails(format!("{error:#}"))
            }
            Err(error) => return Err(error),
        }))
    }

    /// Whether an output would be accepted if another output were the answer.
    pub fn accepts_against(&self, case: &Prepared, answer: &Path, output: &Path) -> Result<bool> {
        let reading = &self.problem.reading;
        let (answer, output) = (reading.output(answer), reading.output(output));
        let checkers = self.helpers()?.method.checkers();
        if checkers.is_empty() {
            return Ok(case.case.rules.comparison.accepts(&answer, &output)?);
        }
        let answer = CleanFile::of(answer)?;
        Ok(self.ask_checkers(&mut Hearing::default(), case, &answer.path, output)?.accepts())
    }

    /// A checker that rejects the answer itself is broken, or else the answer is.
    pub fn rejects_answer(&self, case: &Prepared) -> Result<bool> {
        let (Method::Check(_), Some(answer)) = (&self.problem.method, &case.case.answer) else {
            return Ok(false);
        };
        if let Some(known) = case.answer_is_rejected.get() {
            return Ok(*known);
        }
        let ruling = self.check(case, self.problem.reading.answer(answer))?;
        Ok(*case.answer_is_rejected.get_or_init(|| !ruling.is_some_and(|ruling| ruling.accepts())))
    }

    /// The first ruling that does not accept, or else the last.
    fn ask_checkers(
        &self,
        hearing: &mut Hearing,
        case: &Prepared,
        answer: &Path,
        output: TextFile,
    ) -> Result<Ruling> {
        let output = CleanFile::of(output)?;
        let mut ruling = Ruling::Fails("there is no checker".into());
        let sole = case.case.rules.sole_checker.as_ref();
        let checkers = self.helpers()?.method.checkers();
        for checker in checkers {
            // A checker that the user names takes the place of all the package's.
            if checkers.len() > 1 && sole.is_some_and(|name| !checker.is_called(name)) {
                continue;
            }
            ruling = self.ask_checker(hearing, checker, case, answer, &output.path)?;
            if !ruling.accepts() {
                break;
            }
        }
        Ok(ruling)
    }

    fn ask_checker(
        &self,
        hearing: &mut Hearing,
        checker: &Helper,
        case: &Prepared,
        answer: &Path,
        output: &Path,
    ) -> Result<Ruling> {
        let (protocol, feedback) =
            (self.problem.protocol, Feedback::new(self.problem, checker, hearing)?);
        let files = CallFiles { input: case.input(), answer, output, folder: feedback.folder() };
        let mut call = protocol.checker_call(&files);
        let job = feedback.job(&call.files, &case.case.rules.checker_arguments)?;
        let (run, stdout) = self.executor.run(&job, call.stdin.as_deref())?;
        if run.stderr.is_empty() {
            call.message_files.push(stdout.path().into());
        }
        let printed = TextFile::new(stdout.path(), Decoding::LineEnds).excerpt()?.text;
        feedback.read(checker.ruling(protocol, &run, &call.message_files, &printed), hearing)
    }
}

fn compare(case: &Case, answer: TextFile, output: TextFile) -> Result<Ruling> {
    Ok(match case.rules.comparison.judge(&answer, &output)? {
        Finding::Match(None) => Ruling::Accepts(None),
        Finding::Match(Some(numbers)) => Ruling::AcceptsByTolerance(numbers),
        Finding::Mismatch(mismatch) => Ruling::Rejects(mismatch.describe(&answer, &output)?),
    })
}
