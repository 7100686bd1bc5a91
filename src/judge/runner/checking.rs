//! Decides whether an output is right, by asking the checkers or else the comparison.

use super::CaseRunner;
use super::prepared::{CleanFile, PreparedCase};
use crate::comparison::Finding;
use crate::files::{TextFile, TooLarge};
use crate::judge::helper::feedback::{CheckerState, Feedback};
use crate::judge::helper::group_options::group_options;
use crate::judge::helper::{Decision, Helper, both_ends};
use crate::problem::{CallFiles, Case, Method};
use anyhow::Result;
use std::path::Path;

impl CaseRunner<'_> {
    /// Checks an output with the checkers, or else compares it with the answer. Returns `None` if
    /// there is nothing to check it by.
    pub(super) fn check(&self, case: &PreparedCase, output: TextFile) -> Result<Option<Decision>> {
        self.check_with_state(&mut CheckerState::default(), case, output)
    }

    /// Checks an output with the checkers, or else compares it with the answer, like
    /// [`Self::check`]. `checker_state` tells the checkers which solution is judged, and collects
    /// their messages.
    pub(super) fn check_with_state(
        &self,
        checker_state: &mut CheckerState,
        case: &PreparedCase,
        output: TextFile,
    ) -> Result<Option<Decision>> {
        let checkers = if self.skips_checkers { &[] } else { self.helpers()?.method.checkers() };
        let decision = match &case.case.answer {
            None if self.takes_output_as_answer && !checkers.is_empty() => {
                let answer = CleanFile::of(self.problem.text_rules.output(output.path))?;
                self.ask_checkers(checker_state, case, &answer.path, output)
            }
            _ if !checkers.is_empty() => {
                self.ask_checkers(checker_state, case, case.answer_for_helper()?, output)
            }
            Some(answer) => compare(&case.case, self.problem.text_rules.answer(answer), output),
            None if case.case.rules.takes_any_output => Ok(Decision::Accepts(None)),
            None => return Ok(None),
        };
        Ok(Some(match decision {
            Ok(decision)
                if decision.accepts() && self.needs_answers && case.case.answer.is_none() =>
            {
                Decision::NeedsAnswer
            }
            Ok(decision) => decision,
            // A text past a limit concerns this case alone.
            Err(error)
                if error.chain().filter_map(|cause| cause.downcast_ref()).any(TooLarge::caused) =>
            {
                Decision::Fails(format!("{error:#}"))
            }
            Err(error) => return Err(error),
        }))
    }

    /// Whether the file `output` would be accepted if the file `answer` were the case's answer.
    pub fn accepts_against(
        &self,
        case: &PreparedCase,
        answer: &Path,
        output: &Path,
    ) -> Result<bool> {
        Ok(self.decision_against(case, answer, output)?.accepts())
    }

    /// Checks `output` as if the file `answer` were the case's answer.
    pub(super) fn decision_against(
        &self,
        case: &PreparedCase,
        answer: &Path,
        output: &Path,
    ) -> Result<Decision> {
        let text_rules = &self.problem.text_rules;
        let (answer, output) = (text_rules.output(answer), text_rules.output(output));
        let checkers = self.helpers()?.method.checkers();
        if checkers.is_empty() {
            let accepts = case.case.rules.comparison.accepts(&answer, &output)?;
            return Ok(if accepts {
                Decision::Accepts(None)
            } else {
                Decision::Rejects(String::new())
            });
        }
        let answer = CleanFile::of(answer)?;
        self.ask_checkers(&mut CheckerState::default(), case, &answer.path, output)
    }

    /// Whether the checker fails to accept the case's own answer, which means that one of the two
    /// is broken. The result is remembered for the case.
    pub fn rejects_answer(&self, case: &PreparedCase) -> Result<bool> {
        let (Method::Check(_), Some(answer)) = (&self.problem.method, &case.case.answer) else {
            return Ok(false);
        };
        if !self.problem.answers_are_outputs() {
            return Ok(false);
        }
        if let Some(known) = case.answer_is_rejected.get() {
            return Ok(*known);
        }
        let decision = self.check(case, self.problem.text_rules.answer(answer))?;
        Ok(*case
            .answer_is_rejected
            .get_or_init(|| !decision.is_some_and(|decision| decision.accepts())))
    }

    /// Whether a solution that printed the text of the file `answer` would not be accepted on a case.
    /// It is false if nothing can check an output there.
    pub fn rejects_as_output(&self, case: &PreparedCase, answer: &Path) -> Result<bool> {
        let decision = self.check(case, self.problem.text_rules.answer(answer))?;
        Ok(decision.is_some_and(|decision| !decision.accepts()))
    }

    /// Runs the case's checkers in turn. Returns the first decision that does not accept, or else
    /// the one with a score, or else the last. A score from more than one checker is a judge error.
    fn ask_checkers(
        &self,
        checker_state: &mut CheckerState,
        case: &PreparedCase,
        answer: &Path,
        output: TextFile,
    ) -> Result<Decision> {
        let output = CleanFile::of(output)?;
        let mut decision = Decision::Fails("there is no checker".into());
        let sole = case.case.rules.sole_checker.as_ref();
        let checkers = self.helpers()?.method.checkers();
        for checker in checkers {
            // A checker that the user names takes the place of all the package's.
            if checkers.len() > 1 && sole.is_some_and(|name| !checker.is_called(name)) {
                continue;
            }
            decision = match (
                decision,
                self.ask_checker(checker_state, checker, case, answer, &output.path)?,
            ) {
                (Decision::Awards(..), Decision::Awards(..)) => {
                    Decision::Fails("more than one checker gives a score".into())
                }
                (scored @ Decision::Awards(..), Decision::Accepts(_)) => scored,
                (_, next) => next,
            };
            if !decision.accepts() {
                break;
            }
        }
        Ok(decision)
    }

    /// Runs one checker on an output, and reads its decision from its exit code and feedback files.
    fn ask_checker(
        &self,
        checker_state: &mut CheckerState,
        checker: &Helper,
        case: &PreparedCase,
        answer: &Path,
        output: &Path,
    ) -> Result<Decision> {
        let (protocol, feedback) =
            (self.problem.protocol, Feedback::new(self.problem, checker, checker_state)?);
        let files = CallFiles { input: case.input(), answer, output, folder: feedback.folder() };
        let mut call = protocol.checker_call(&files);
        let rules = &case.case.rules;
        let options = group_options(checker, rules);
        let [options] = &options[..] else {
            let groups = rules.groups.join(" and ");
            return Ok(Decision::Fails(format!(
                "{checker} asks for the case's group, but it is in {groups}"
            )));
        };
        let job = feedback.job(&call.files, &[&rules.checker_arguments[..], options].concat())?;
        let (run, stdout) = self.executor.run(&job, call.stdin.as_deref())?;
        if run.stderr.is_empty() {
            call.message_files.push(stdout.path().into());
        }
        let printed = both_ends(stdout.path())?;
        feedback.read(
            checker.decision(self.problem, &run, &call.message_files, &printed),
            case.case.rules.allowed_score,
            checker_state,
        )
    }
}

/// Compares an output with an answer by the case's built-in comparison.
fn compare(case: &Case, answer: TextFile, output: TextFile) -> Result<Decision> {
    Ok(match case.rules.comparison.judge(&answer, &output)? {
        Finding::Match(None) => Decision::Accepts(None),
        Finding::Match(Some(numbers)) => Decision::AcceptsByTolerance(numbers),
        Finding::Mismatch(mismatch) => Decision::Rejects(mismatch.describe(&answer, &output)?),
    })
}
