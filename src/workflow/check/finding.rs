//! Turns the failure that `check` has found into its report: shrinks the input where that makes
//! sense, saves it, finds the source line, and says in plain words what went wrong.

use super::limits::KnownFormat;
use crate::files::{Scratch, quote_word, read_text, stem_of};
use crate::judge::{CaseOutcome, Hint, Judge};
use crate::model::{CaseInfo, Doubt, InputKind, Progress, Report, Verdict};
use crate::workflow::search::Finding;
use crate::workflow::search::log::SearchRun;
use crate::workflow::search::reference_check::ReferenceCheck;
use crate::workflow::search::sanitizers::SanitizedRun;
use crate::workflow::search::save::{Destination, Saved, file_stem_for};
use crate::workflow::search::shrinking::Shrinking;
use crate::workflow::search::trial::{Basis, Trial, TrialRun, TrialRunner};
use crate::workflow::session::Session;
use anyhow::Result;
use std::time::Duration;

/// The size in bytes of the largest input without an answer for which the reference is asked again.
const LARGEST_ANSWERED_LATE: u64 = 256;

/// What is needed to report a failure of the solution.
#[derive(Clone, Copy)]
pub struct FindingReport<'a> {
    pub session: &'a Session,
    pub judge: &'a Judge<'a>,
    pub trials: TrialRunner<'a>,
    /// How long a failing input is shrunk at most.
    pub shrinking_time: Duration,
}

impl FindingReport<'_> {
    /// Reports a failure on one of the problem's own cases.
    pub fn of_case(&self, failure: &TrialRun, record: &mut SearchRun) -> Result<Report> {
        let name = failure.case.info.name.clone();
        record.describe(&self.trials, None);
        record.coverage.found_among = Some(InputKind::Samples);
        record.coverage.finding = Some(format!("{} on the case {name}", what_it_does(failure)));
        self.report(failure, name, None, record)
    }

    /// Shrinks and saves the input of a finding, and reports it. An input that rests on a guess is
    /// not added to the cases. With `may_dismiss`, it returns `None` if the finding is only a fault
    /// of the reference, or a sanitizer's report that the reference shows to be harmless.
    pub fn of_new_input(
        &self,
        finding: Finding,
        known: Option<&KnownFormat>,
        reference_check: &ReferenceCheck,
        may_dismiss: bool,
        record: &mut SearchRun,
    ) -> Result<Option<Report>> {
        let is_tiny = |text: &str| known.is_some_and(|known| known.formats.is_tiny(text));
        let is_against_answer =
            |run: &TrialRun| run.verdict() == Verdict::Wa && run.trusted_answer().is_some();
        let has_faulty_answer = |run: &TrialRun| -> Result<bool> {
            Ok(is_against_answer(run)
                && !is_tiny(&read_text(run.case.input())?)
                && reference_check.fault_on(&run.case)?.is_some())
        };
        let shrunk = match self.shrunk(&finding, known)? {
            Some(run) if has_faulty_answer(&run)? => None,
            shrunk => shrunk,
        };
        let failure = shrunk.as_ref().unwrap_or(&finding.run);
        let is_faulty = shrunk.is_none() && has_faulty_answer(failure)?;
        if may_dismiss && (is_faulty || self.is_harmless(failure)?) {
            return Ok(None);
        }
        let is_guess = finding.kind != InputKind::Generated && known.is_some_and(|it| it.is_guess);
        let text = read_text(failure.case.input())?;
        let answer = match is_against_answer(failure) && !is_faulty {
            true => self.answer(failure)?,
            false => self.answer_if_safe(failure, is_tiny(&text), reference_check)?,
        };
        let files = (failure.case.input(), answer.as_ref().map(Scratch::path));
        let saved = Destination::of(self.judge.problem, !is_guess)?
            .save(&self.stem_for(&finding, shrunk.is_some()), files)?;

        let input = match (finding.shape(), finding.kind) {
            (Some(shape), _) if shrunk.is_none() => format!("the largest input ({shape})"),
            _ if failure.case.info.input.as_ref().is_some_and(|input| input.cut) => {
                "a large input".into()
            }
            (_, InputKind::Generated) => "a generated input".into(),
            _ => "a small input".to_owned(),
        };
        let coverage = &mut record.coverage;
        coverage.finding = Some(format!("{} on {input}", what_it_does(failure)));
        coverage.saved_as = Some(saved.place());
        coverage.rests_on_guess = is_guess;
        if !finding.is_confirmed {
            coverage.notes.push("it passed when it was run again, so its result varies".into());
        }
        if let Some(known) = known.filter(|_| is_guess) {
            let lacked = known.formats.property_lacked_by(&text);
            coverage.notes.extend(lacked.map(|why| format!("unlike in the samples, {why}")));
            coverage.notes.push(
                "the format is a guess, so the input may be invalid, and is not added to the cases"
                    .into(),
            );
            if let Some(Doubt::FormatSaysItGuesses(file)) = &known.doubt {
                let advice = "if its limits are the statement's, delete the comment that calls them guesses in";
                coverage.notes.push(format!("{advice} {}", file.display()));
            }
        } else if saved.is_case
            && !saved.has_answer
            && self.judge.problem.answers_are_outputs()
            && !self.judge.problem.method.is_interactive()
        {
            coverage
                .notes
                .push("the case has no answer; after the fix, `cpjudge accept` writes one".into());
        }
        self.report(failure, saved.name.clone(), Some(&saved), record).map(Some)
    }

    /// Whether a fault that the sanitizers found on an input without an answer does no harm, now that
    /// the input is small enough for the reference.
    fn is_harmless(&self, failure: &TrialRun) -> Result<bool> {
        let input = failure.case.input();
        let can_be_answered = self.trials.reference.is_some()
            && failure.trusted_answer().is_none()
            && input.metadata()?.len() <= LARGEST_ANSWERED_LATE;
        if failure.basis != Basis::Sanitizers || !can_be_answered {
            return Ok(false);
        }
        let again = self.trials.run(Scratch::copy_of(input)?)?;
        Ok(matches!(again, Trial::Passed(_)))
    }

    /// Looks for a smaller input that fails in the same way.
    fn shrunk(
        &self,
        finding: &Finding,
        known: Option<&KnownFormat>,
    ) -> Result<Option<Box<TrialRun>>> {
        // What a generator has made is valid, and shrinking by a guess would lose that.
        let known = known.filter(|known| !(known.is_guess && finding.kind == InputKind::Generated));
        let Some(known) = known else { return Ok(None) };
        self.judge.options.report_progress(Progress::Stage("shrinking", None));
        let shrinking =
            Shrinking { judge: self.judge, trials: self.trials, budget: self.shrinking_time };
        shrinking.of_finding(finding, &known.formats)
    }

    /// Returns the reference's answer to a failing input. If the failure was found without one, the
    /// reference is asked now, unless the input is long.
    fn answer(&self, failure: &TrialRun) -> Result<Option<Scratch>> {
        let input = failure.case.input();
        Ok(match failure.trusted_answer() {
            Some(answer) => Some(Scratch::copy_of(answer)?),
            None if input.metadata()?.len() <= LARGEST_ANSWERED_LATE => {
                self.trials.answer(input)?.ok().flatten()
            }
            None => None,
        })
    }

    /// Like [`Self::answer`], for a failure that does not depend on the answer. A wrong answer in a
    /// saved case would fail every right solution, so none is returned if the reference goes wrong
    /// on the input, or if it would take seconds to find that out.
    fn answer_if_safe(
        &self,
        failure: &TrialRun,
        is_tiny: bool,
        reference_check: &ReferenceCheck,
    ) -> Result<Option<Scratch>> {
        let Some(reference) = self.trials.reference else { return Ok(None) };
        if !is_tiny && reference_check.needs_build(reference) {
            return Ok(None);
        }
        let answer = self.answer(failure)?;
        let is_faulty =
            answer.is_some() && !is_tiny && reference_check.fault_on(&failure.case)?.is_some();
        Ok(answer.filter(|_| !is_faulty))
    }

    /// Returns the stem of a finding's files, such as `a-sorted`. In a round, its first part says
    /// which problem the case belongs to.
    fn stem_for(&self, finding: &Finding, is_shrunk: bool) -> String {
        let source = self.judge.programs.solutions[0].solution.path().map(stem_of);
        let owner = self.judge.problem.owner().or(source);
        let what = match (finding.shape(), finding.run.basis, finding.run.verdict()) {
            (Some(shape), ..) if !is_shrunk => shape,
            (_, Basis::Sanitizers | Basis::OtherBuild, _) => "undefined",
            (_, Basis::TestsAlone, _) => "tests",
            (.., Verdict::Wa) => "wrong",
            (.., Verdict::Re) => "crash",
            _ => "limit",
        };
        owner.map(|owner| format!("{owner}-")).unwrap_or_default() + &file_stem_for(what)
    }

    /// Makes the report of a failure whose case is called `name`. `saved` says where its input is,
    /// unless it was one of the cases already.
    fn report(
        &self,
        failure: &TrialRun,
        name: String,
        saved: Option<&Saved>,
        record: &mut SearchRun,
    ) -> Result<Report> {
        let info = CaseInfo { name, ..failure.case.info.clone() };
        let mut report =
            record.review(self.session, self.judge, Some((info, self.explain(failure)?)))?;
        let again = &mut report.solutions[0].again;
        match failure.basis {
            // Only `check` compares a solution with itself.
            Basis::OtherBuild | Basis::TestsAlone => *again = None,
            Basis::Sanitizers => again.iter_mut().for_each(|command| *command += " --debug"),
            Basis::PlainRun => {}
        }
        if let Some(folder) =
            saved.filter(|saved| !saved.is_case).and_then(|saved| saved.input.parent())
        {
            let folder = quote_word(&folder.to_string_lossy());
            again.iter_mut().for_each(|command| *command += &format!(" --cases {folder}"));
        }
        Ok(report)
    }

    /// Returns the outcome of a failure with its evidence. If the plain build has failed, the one
    /// with sanitizers is asked for the line.
    fn explain(&self, failure: &TrialRun) -> Result<CaseOutcome> {
        let (trials, case) = (self.trials, &failure.case);
        let mut outcome = trials.explain(failure)?;
        if failure.basis == Basis::PlainRun {
            trials.runner.add_rerun_evidence(trials.solution, case, &mut outcome)?;
        }
        let Some(run) = outcome.run_mut() else { return Ok(outcome) };
        // The hint and the source line say all that the sanitizers' long report does.
        run.stderr.take_if(|_| failure.basis == Basis::Sanitizers);
        let evidence = run.evidence.get_or_insert_default();
        let titles = match failure.basis {
            Basis::OtherBuild => ["with sanitizers", "without"],
            Basis::TestsAlone => ["each test alone", "together"],
            Basis::PlainRun | Basis::Sanitizers => ["", ""],
        };
        let panes = evidence.diff.iter_mut().flat_map(|diff| &mut diff.panes);
        panes
            .zip(titles)
            .filter(|(_, title)| !title.is_empty())
            .for_each(|(pane, title)| pane.title = title.into());
        match (failure.basis, failure.verdict(), trials.sanitizers) {
            (Basis::OtherBuild, ..) => evidence.hints = vec![Hint::BuildsDiffer],
            (Basis::TestsAlone, ..) => evidence.hints = vec![Hint::TestsInterfere],
            (Basis::PlainRun, Verdict::Wa | Verdict::Re, Some(sanitizers)) => {
                evidence.hints.retain(|hint| *hint != Hint::TryDebugBuild);
                if let SanitizedRun::Fault(judged) =
                    sanitizers.run(trials.runner, case, failure.cpu_time(), &|| Ok(false))?
                    && let Some(found) =
                        trials.runner.explain(&sanitizers.program, case, &judged)?.run_mut()
                    && let Some(found) = found.evidence.take()
                {
                    evidence.source_line = found.source_line.or(evidence.source_line.take());
                    evidence.hints.retain(|hint| !matches!(hint, Hint::FailedCheck(_)));
                    evidence.hints.splice(..0, found.hints);
                }
            }
            _ => {}
        }
        Ok(outcome)
    }
}

/// Says what a solution does wrong in a failure, in words that follow its name.
fn what_it_does(failure: &TrialRun) -> &'static str {
    match (failure.basis, failure.verdict()) {
        (Basis::Sanitizers, _) => "fails a run-time check",
        (_, Verdict::Re) => "crashes",
        (_, Verdict::Tle) => "is too slow",
        (_, Verdict::Mle) => "uses too much memory",
        (_, Verdict::Ole) => "prints too much",
        (_, Verdict::Je) => "cannot be judged",
        (Basis::OtherBuild, _) => "answers differently with sanitizers",
        (Basis::TestsAlone, _) => "answers tests differently together and alone",
        (Basis::PlainRun, _) => "gives a wrong answer",
    }
}
