//! Tests the judge itself: whether its helpers reject nonsense, and whether its toolchains work.

use super::CaseRunner;
use crate::build::{Built, Failure, Program};
use crate::files::Scratch;
use crate::judge::helper::feedback::CheckerState;
use crate::judge::helper::{Decision, kept_stderr};
use crate::judge::outcome::{CaseOutcome, Cause};
use crate::judge::programs::Programs;
use crate::judge::rank::{self, RunFacts};
use crate::model::Verdict;
use crate::problem::{Case, Method};
use anyhow::Result;
use std::collections::HashSet;

/// An output that is almost surely wrong. It is given to a checker to see if it accepts anything.
const SENSELESS: &str = "-86868686\n";
/// The most cases on which a deliberately wrong output or program is tried, to test the judging
/// itself. If it is accepted on this many cases, it is assumed to be accepted on all.
const MOST_CASES: usize = 20;

/// Whether a language's toolchain and flags work, as found by building and running a program that
/// does nothing.
pub enum ToolchainStatus {
    Works,
    /// The trivial program does not build. The field is what the compiler said.
    CannotBuild(String),
    /// The trivial program fails when it is run. The fields are the cause and its standard error.
    CannotRun(Cause, Option<String>),
    /// The language defines no trivial program, so nothing could be tried.
    HasNoTrivialProgram,
    /// The solution's dependencies were not built, so no program that needs them would build.
    LacksDependencies,
}

impl CaseRunner<'_> {
    /// Whether an empty output, or else a nonsense number, gets the best possible decision on all
    /// of these cases, of which up to [`MOST_CASES`] are tried. It is false if there are no cases,
    /// and for a built-in comparison without `--ignore`.
    pub fn accepts_nonsense<'c>(
        &self,
        cases: impl Iterator<Item = &'c Case> + Clone,
    ) -> Result<bool> {
        let accepts = |_: &Case, decision: &Decision| decision.is_best_possible(self.problem);
        Ok(self.holds_on_all(cases.clone(), "", accepts)?
            || self.holds_on_all(cases, SENSELESS, accepts)?)
    }

    /// Whether these accepted runs prove nothing, because an empty or nonsense output is accepted
    /// too. That output is tried on up to [`MOST_CASES`] of the problem's cases, the passed ones
    /// first. An acceptance with a score counts only if the score is the best possible or equals
    /// that of the runs in `passes`, and for an empty output only in an interactive problem.
    pub fn passes_mean_nothing(&self, passes: &[(&Case, &CaseOutcome)]) -> Result<bool> {
        let problem = self.problem;
        let has_answers = problem.answers_are_outputs() && !problem.method.is_interactive();
        let mut seen = HashSet::new();
        let mut cases: Vec<_> =
            passes.iter().map(|(case, _)| *case).chain(problem.case_set.cases()).collect();
        // The judge has its own doubt about the cases that lack their answer.
        cases.retain(|case| seen.insert(&case.input) && (!has_answers || case.answer.is_some()));
        let scores_as_solutions = |case: &Case, decision: &Decision| {
            let mut own = passes.iter().filter(|(passed, _)| passed.input == case.input);
            matches!(decision, Decision::Awards(award, _) if own.all(|(_, outcome)| outcome.award() == Some(*award)))
        };
        let does_as_well = |case: &Case, decision: &Decision| {
            decision.is_best_possible(problem) || scores_as_solutions(case, decision)
        };
        // In a heuristic problem, to print nothing may be valid, and all that a solution does.
        let in_silence = |case: &Case, decision: &Decision| match problem.method.is_interactive() {
            true => does_as_well(case, decision),
            false => decision.accepts_outright(),
        };
        let wanting_output =
            cases.iter().copied().filter(|case| !has_answers || case.wants_an_output());
        Ok(self.holds_on_all(wanting_output, "", in_silence)?
            || self.holds_on_all(cases.into_iter(), SENSELESS, does_as_well)?)
    }

    /// Judges `output` as if a solution had printed it, on up to [`MOST_CASES`] of `cases`. Returns
    /// whether every decision satisfies `test`, and false if no case was judged. No case is judged
    /// for a built-in comparison without `--ignore`. An interactive or multi-pass problem judges
    /// only an empty `output`.
    fn holds_on_all<'c>(
        &self,
        cases: impl Iterator<Item = &'c Case>,
        output: &str,
        test: impl Fn(&Case, &Decision) -> bool,
    ) -> Result<bool> {
        let Ok(helpers) = self.helpers() else { return Ok(false) };
        if (matches!(helpers.method, Method::Compare) && self.problem.text_rules.ignore.is_empty())
            || (helpers.silent_solution.is_some() && !output.is_empty())
        {
            return Ok(false);
        }
        let (file, mut holds) = (Scratch::holding(output.as_bytes())?, false);
        for case in cases.filter(|case| case.is_made()).take(MOST_CASES) {
            let prepared = self.prepare_unvalidated(case)?;
            let decision = match &helpers.silent_solution {
                _ if prepared.fault.is_some() => None,
                Some(silent_solution) => {
                    self.attempt(silent_solution, &prepared, &mut CheckerState::default(), false)?
                        .facts
                        .decision
                }
                None => {
                    let answer = match (&helpers.method, &case.answer) {
                        (Method::Compare, Some(answer)) => answer,
                        (_, None) if self.takes_output_as_answer => file.path(),
                        _ => prepared.answer_for_helper()?,
                    };
                    Some(self.decision_against(&prepared, answer, file.path())?)
                }
            };
            holds = decision.is_some_and(|decision| test(case, &decision));
            if !holds {
                break;
            }
        }
        Ok(holds)
    }

    /// Whether `program` is accepted on the cases listed in `passes`, which other solutions passed.
    /// It tries up to [`MOST_CASES`] of them and leaves out those with a blank answer. It is false
    /// if no case remains.
    pub fn passes_in_place_of(
        &self,
        program: &Program,
        passes: &[(&Case, &CaseOutcome)],
    ) -> Result<bool> {
        let mut cases: Vec<_> = passes.iter().map(|(case, _)| *case).collect();
        cases.retain(|case| case.is_made() && (case.answer.is_none() || case.wants_an_output()));
        for case in cases.iter().take(MOST_CASES) {
            if self.judge(program, &self.prepare_unvalidated(case)?)?.outcome.verdict()
                != Verdict::Ac
            {
                return Ok(false);
            }
        }
        Ok(!cases.is_empty())
    }

    /// Whether the checker relies on the answer: given a made-up answer, it accepts that same text
    /// as the output, and not another.
    pub fn compares_with_answer(&self, case: &Case) -> Result<bool> {
        let case = self.prepare_unvalidated(case)?;
        let (answer, other) =
            (Scratch::holding(&b"86868686\n"[..])?, Scratch::holding(&b"1\n"[..])?);
        Ok(case.fault.is_none()
            && self.accepts_against(&case, answer.path(), answer.path())?
            && !self.accepts_against(&case, answer.path(), other.path())?)
    }

    /// Tests a language's toolchain, by building and running a program that does nothing as if it
    /// were a solution.
    pub fn try_toolchain(&self, programs: &Programs, language: &str) -> Result<ToolchainStatus> {
        let program = match programs.build_trivial(language)? {
            None => return Ok(ToolchainStatus::HasNoTrivialProgram),
            Some(Built::Ready(program)) => program,
            Some(
                Built::Failed(Failure { message, .. })
                | Built::NoToolchain(message)
                | Built::UnknownLanguage(message),
            ) => {
                return Ok(ToolchainStatus::CannotBuild(message));
            }
        };
        let folder = Scratch::folder()?;
        let job = program.job(&[] as &[&str], folder.path(), self.limits(0))?;
        let (run, _) = self.executor.run(&job, None)?;
        if run.is_clean() {
            return Ok(ToolchainStatus::Works);
        }
        let stderr = kept_stderr(&program, &run);
        let out_of_memory = program.ran_out_of_memory(&run);
        let facts =
            RunFacts { run, limits: job.limits, decision: None, cut_off: false, out_of_memory };
        Ok(ToolchainStatus::CannotRun(rank::cause(&facts), stderr))
    }
}
