//! Runs a trial of one input. The solution is judged against the reference's answer, if there is
//! one. It may also be compared with itself: with its build that has sanitizers, or with its runs
//! on the input's tests alone.

use super::independence::Independence;
use super::reference_check::ReferenceCheck;
use super::sanitizers::{SanitizedRun, Sanitizers};
use crate::build::Program;
use crate::files::{Scratch, read_text};
use crate::judge::{CaseOutcome, CaseRunner, Cause, Helper, JudgedRun, PreparedCase};
use crate::model::Verdict;
use crate::problem::{Case, Method};
use crate::report;
use anyhow::{Context, Result};
use std::path::Path;
use std::time::Duration;

/// Tries one solution on new inputs, with those of the means of judging it that are given.
#[derive(Clone, Copy)]
pub struct TrialRunner<'a> {
    pub runner: &'a CaseRunner<'a>,
    pub solution: &'a Program,
    pub reference: Option<&'a Helper>,
    /// The test of whether the reference can be believed on an input.
    pub reference_check: Option<&'a ReferenceCheck<'a>>,
    pub sanitizers: Option<&'a Sanitizers>,
    /// The knowledge that the input's tests are independent, if they are.
    pub independence: Option<&'a Independence>,
}

/// The result of trying the solution on one input.
pub enum Trial {
    Passed(Box<TrialRun>),
    Failed(Box<TrialRun>),
    /// The input could not be judged, because the reference or the checker failed on it.
    Unusable {
        why: String,
        input: Scratch,
    },
}

/// A judged run of the solution, with the case that it ran on.
pub struct TrialRun {
    pub case: PreparedCase,
    pub judged: JudgedRun,
    pub basis: Basis,
    /// Whether the reference took part, by giving the answer or by passing the same input.
    uses_reference: bool,
    /// The case's temporary files, which must live as long as the case.
    _files: Vec<Scratch>,
}

/// What the verdict of a trial rests on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Basis {
    /// An ordinary run, against a stored answer or the reference's if the case has one.
    PlainRun,
    /// The build with sanitizers crashed.
    Sanitizers,
    /// The case's answer is the output of the build with sanitizers.
    OtherBuild,
    /// The case's answer is the solution's own outputs on each test alone.
    TestsAlone,
}

/// The way in which a solution fails, which must stay the same while an input shrinks.
#[derive(PartialEq)]
pub enum Symptom {
    /// A failure other than a crash, known by its verdict and what that rests on.
    Verdict(Verdict, Basis),
    /// A crash, with its cause and its source line if that is known. Another cause or another line
    /// would be another bug.
    Crash(Cause, Option<usize>),
}

impl TrialRun {
    pub fn verdict(&self) -> Verdict {
        self.judged.outcome.verdict()
    }

    pub fn cpu_time(&self) -> Duration {
        self.judged.outcome.run().map(|run| run.usage.cpu).unwrap_or_default()
    }

    /// Returns the case's answer, unless that is only the solution's own output.
    pub fn trusted_answer(&self) -> Option<&Path> {
        let is_trusted = matches!(self.basis, Basis::PlainRun | Basis::Sanitizers);
        self.case.case.answer.as_deref().filter(|_| is_trusted)
    }

    /// Returns the files to save: the input, and the answer if it is to be trusted.
    pub fn files(&self) -> (&Path, Option<&Path>) {
        (self.case.input(), self.trusted_answer())
    }

    /// Gives the run the name of the stored case whose input it had.
    pub fn named_after(mut self: Box<Self>, case: &Case) -> Box<Self> {
        self.case.info.name.clone_from(&case.name);
        self
    }

    /// Wraps the run as a pass or a failure, by its verdict.
    fn into_trial(self) -> Trial {
        if self.verdict().is_rejection() {
            Trial::Failed(self.into())
        } else {
            Trial::Passed(self.into())
        }
    }
}

impl<'a> TrialRunner<'a> {
    /// Makes a runner that only runs the solution, and has no answers.
    pub fn new(runner: &'a CaseRunner<'a>, solution: Option<&'a Program>) -> Result<Self> {
        let solution = solution.context("the solution is not built")?;
        Ok(Self {
            runner,
            solution,
            reference: None,
            reference_check: None,
            sanitizers: None,
            independence: None,
        })
    }

    /// Returns this runner with only the means that found `failure`, to try the same again or on a
    /// smaller input.
    pub fn repeating(self, failure: &TrialRun) -> Self {
        let uses_sanitizers = matches!(failure.basis, Basis::Sanitizers | Basis::OtherBuild);
        Self {
            reference: self.reference.filter(|_| failure.uses_reference),
            sanitizers: self.sanitizers.filter(|_| uses_sanitizers),
            independence: self.independence.filter(|_| failure.basis == Basis::TestsAlone),
            ..self
        }
    }

    /// Judges the solution on a stored case, without the reference. The run may be a pass or a
    /// failure.
    pub fn on_stored(&self, case: PreparedCase) -> Result<TrialRun> {
        let judged = self.runner.judge(self.solution, &case)?;
        Ok(TrialRun {
            case,
            judged,
            basis: Basis::PlainRun,
            uses_reference: false,
            _files: Vec::new(),
        })
    }

    /// Makes a case from these files, with the problem's usual rules.
    pub fn case(&self, input: &Path, answer: Option<&Path>) -> Case {
        self.runner.problem.case_set.outside_case("stress", input, answer)
    }

    /// Returns the reason why an input is invalid, or `None` if nothing rejects it. The validators
    /// decide or, if there are none, the declared format.
    pub fn why_invalid(&self, input: &Path) -> Result<Option<String>> {
        self.runner.why_invalid(&self.case(input, None), input)
    }

    /// Tries the solution on an input, with the reference and the sanitizers if this runner has
    /// them, or else test by test if it can. The input is not validated.
    pub fn run(&self, input: Scratch) -> Result<Trial> {
        if let (Some(independence), None, None) =
            (self.independence, self.reference, self.sanitizers)
        {
            return self.against_tests_alone(independence, input);
        }
        match self.answer(input.path())? {
            Ok(answer) => self.with_sanitizers(self.judge(input, answer)?),
            Err(why) => Ok(Trial::Unusable { why, input }),
        }
    }

    /// Returns the reference's answer to an input, or `None` if there is no reference or the
    /// problem is interactive. The inner `Err` says how the reference failed.
    pub fn answer(&self, input: &Path) -> Result<Result<Option<Scratch>, String>> {
        let problem = self.runner.problem;
        let Some(reference) = self.reference.filter(|_| !problem.method.is_interactive()) else {
            return Ok(Ok(None));
        };
        let arguments = &problem.case_set.usual_rules.solution_arguments;
        Ok(self.runner.produce(reference, arguments, Some(input))?.map(Some))
    }

    /// Judges the solution's plain build on an input, against the reference's `answer` if given.
    pub fn judge(&self, input: Scratch, answer: Option<Scratch>) -> Result<Trial> {
        self.judge_on_basis(input, answer, Basis::PlainRun)
    }

    fn judge_on_basis(
        &self,
        input: Scratch,
        answer: Option<Scratch>,
        basis: Basis,
    ) -> Result<Trial> {
        let case = self.case(input.path(), answer.as_ref().map(Scratch::path));
        let case = self.runner.prepare_unvalidated(&case)?;
        let judged = self.runner.judge(self.solution, &case)?;
        let verdict = judged.outcome.verdict();
        if verdict == Verdict::Je {
            let mut why = report::message(&judged.outcome).unwrap_or_default();
            if answer.is_none() && self.runner.takes_output_as_answer {
                why += "\nthe checker got the solution's output as the answer too, so that may be wrong";
            }
            return Ok(Trial::Unusable { why, input });
        }
        if verdict.is_rejection()
            && basis == Basis::PlainRun
            && let Some(why) = self.fault_of_reference(&case)?
        {
            return Ok(Trial::Unusable { why, input });
        }
        let has_its_answer = answer.is_some() && basis == Basis::PlainRun;
        let is_interactive = self.runner.problem.method.is_interactive();
        let uses_reference = self.reference.is_some() && (has_its_answer || is_interactive);
        let _files = [input].into_iter().chain(answer).collect();
        Ok(TrialRun { case, judged, basis, uses_reference, _files }.into_trial())
    }

    /// If `trial` is a pass and this runner has sanitizers, runs the same input with them. The pass
    /// becomes a failure if they find a fault, or if the two builds print different answers.
    pub fn with_sanitizers(&self, trial: Trial) -> Result<Trial> {
        let (Trial::Passed(plain), Some(sanitizers)) = (&trial, self.sanitizers) else {
            return Ok(trial);
        };
        let is_interactive = self.runner.problem.method.is_interactive();
        let is_right = || match (plain.verdict(), self.reference_check) {
            (Verdict::Ac, _) if is_interactive => Ok(true),
            // A brute force may overflow in the same way.
            (Verdict::Ac, Some(check)) if plain.uses_reference => {
                Ok(check.fault_on(&plain.case)?.is_none())
            }
            (verdict, _) => Ok(verdict == Verdict::Ac && plain.trusted_answer().is_some()),
        };
        let sanitized = sanitizers.run(self.runner, &plain.case, plain.cpu_time(), &is_right)?;
        match (sanitized, trial) {
            (SanitizedRun::Fault(judged), Trial::Passed(plain)) => {
                Ok(Trial::Failed(TrialRun { judged, basis: Basis::Sanitizers, ..*plain }.into()))
            }
            (SanitizedRun::Clean(Some(other)), Trial::Passed(plain))
                if self.differs(&plain, &other)? =>
            {
                let input = Scratch::copy_of(plain.case.input())?;
                Ok(match self.judge_on_basis(input, Some(other), Basis::OtherBuild)? {
                    failed @ Trial::Failed(_) => failed,
                    _ => Trial::Passed(plain),
                })
            }
            (_, trial) => Ok(trial),
        }
    }

    /// Whether the output of a run would be rejected if `other` were the answer. It is false for a
    /// problem whose outputs cannot stand as answers.
    fn differs(&self, run: &TrialRun, other: &Scratch) -> Result<bool> {
        let Some(output) = run.judged.output.as_ref().filter(|_| self.compares_outputs()) else {
            return Ok(false);
        };
        Ok(!self.runner.accepts_against(&run.case, other.path(), output.path())?)
    }

    /// Whether one output of the solution can be judged with another as its answer.
    pub fn compares_outputs(&self) -> bool {
        let problem = self.runner.problem;
        problem.answers_are_outputs()
            && (matches!(problem.method, Method::Compare) || self.runner.takes_output_as_answer)
    }

    /// Judges the solution on an input of several tests, and then on them in reverse order, against
    /// its own outputs on each test alone. If the tests cannot be run alone, the input is judged
    /// without an answer.
    pub fn against_tests_alone(
        &self,
        independence: &Independence,
        input: Scratch,
    ) -> Result<Trial> {
        let text = read_text(input.path())?;
        let Some([forwards, backwards]) = independence.joined(self.runner, self.solution, &text)?
        else {
            return Self { reference: None, ..*self }.judge(input, None);
        };
        match self.judge_on_basis(forwards.input, Some(forwards.outputs), Basis::TestsAlone)? {
            Trial::Passed(_) => {
                self.judge_on_basis(backwards.input, Some(backwards.outputs), Basis::TestsAlone)
            }
            other => Ok(other),
        }
    }

    /// Returns the outcome of a failed run, with the evidence that its own output gives.
    pub fn explain(&self, failure: &TrialRun) -> Result<CaseOutcome> {
        let program = match (failure.basis, self.sanitizers) {
            (Basis::Sanitizers, Some(sanitizers)) => &sanitizers.program,
            _ => self.solution,
        };
        self.runner.explain(program, &failure.case, &failure.judged)
    }

    /// Works out how a failed run failed, so that it can be compared with other failures.
    pub fn symptom(&self, failure: &TrialRun) -> Result<Symptom> {
        if failure.verdict() != Verdict::Re {
            return Ok(Symptom::Verdict(failure.verdict(), failure.basis));
        }
        let outcome = self.explain(failure)?;
        let run = outcome.run().context("a crash without a run")?;
        let place = run.evidence.as_ref().and_then(|evidence| evidence.source_line.as_ref());
        Ok(Symptom::Crash(run.cause.clone(), place.map(|place| place.line)))
    }

    /// Returns the reason why the reference itself is not accepted on a case, if it is not. The
    /// solution is blamed only for an input on which the reference is accepted.
    fn fault_of_reference(&self, case: &PreparedCase) -> Result<Option<String>> {
        let Some(reference) = self.reference else { return Ok(None) };
        if !self.runner.problem.method.is_interactive() {
            let is_rejected = self.runner.rejects_answer(case)?;
            return Ok(
                is_rejected.then(|| format!("the checker rejects the output of {reference}"))
            );
        }
        let outcome = self.runner.judge(&reference.program, case)?.outcome;
        let (verdict, message) = (outcome.verdict(), report::message(&outcome).unwrap_or_default());
        Ok((verdict != Verdict::Ac).then(|| format!("{reference} gets {verdict}: {message}")))
    }
}
