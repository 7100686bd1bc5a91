//! Trials of the judge itself: do its helpers reject anything, and do its toolchains work?

use super::feedback::Hearing;
use super::helper::kept_stderr;
use super::outcome::Cause;
use super::prepared::Prepared;
use super::programs::Programs;
use super::rank::{self, Facts};
use super::runner::CaseRunner;
use crate::build::{Built, Failure};
use crate::files::Scratch;
use crate::problem::{Case, Method};
use anyhow::Result;

/// No solution that is right prints the same one of these on every case.
const NONSENSE: [&str; 2] = ["", "-86868686\n"];
/// A helper that accepts nonsense on this many cases is taken to accept it on all.
const MOST_CASES: usize = 20;

/// What a trivial program shows about its language's toolchain and flags.
pub enum Toolchain {
    Works,
    /// With what the compiler said.
    CannotBuild(String),
    /// With how it ended and its standard error.
    CannotRun(Cause, Option<String>),
    HasNoTrivialProgram,
    /// No program that needs the same libraries would build.
    LacksDependencies,
}

impl CaseRunner<'_> {
    /// Whether the checker or the interactor lets one and the same nonsense pass on all of these
    /// cases. False if there are none, or if a comparison decides.
    pub fn accepts_nonsense<'c>(
        &self,
        cases: impl Iterator<Item = &'c Case> + Clone,
    ) -> Result<bool> {
        let cases = cases.filter(|case| case.is_made()).take(MOST_CASES);
        let Ok(helpers) = self.helpers() else { return Ok(false) };
        match &helpers.method {
            // A first pass may well accept anything.
            _ if self.problem.terms.most_passes.is_some() => Ok(false),
            Method::Compare => Ok(false),
            Method::Interact { interactor, .. } => self.holds_on_all(cases, |case| {
                let Some(mute) = &helpers.mute else { return Ok(false) };
                let (facts, _) =
                    self.judge_interaction(mute, interactor, case, &mut Hearing::default(), false)?;
                Ok(facts.ruling.is_some_and(|ruling| ruling.accepts_outright()))
            }),
            Method::Check(_) => {
                for text in NONSENSE {
                    let output = Scratch::holding(text.as_bytes())?;
                    let accepts = |case: &Prepared| {
                        let answer = case.answer_for_helper()?;
                        Ok(self.ruling_against(case, answer, output.path())?.accepts_outright())
                    };
                    if self.holds_on_all(cases.clone(), accepts)? {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
        }
    }

    /// Whether the checker goes by the answer: given one, it accepts that and not another output.
    pub(super) fn compares_with_answer(&self, case: &Case) -> Result<bool> {
        let case = self.prepare_unvalidated(case)?;
        let (answer, other) =
            (Scratch::holding(&b"86868686\n"[..])?, Scratch::holding(&b"1\n"[..])?);
        Ok(case.fault.is_none()
            && self.accepts_against(&case, answer.path(), answer.path())?
            && !self.accepts_against(&case, answer.path(), other.path())?)
    }

    fn holds_on_all<'c>(
        &self,
        cases: impl Iterator<Item = &'c Case>,
        test: impl Fn(&Prepared) -> Result<bool>,
    ) -> Result<bool> {
        let mut holds = false;
        for case in cases {
            let case = self.prepare_unvalidated(case)?;
            holds = case.fault.is_none() && test(&case)?;
            if !holds {
                break;
            }
        }
        Ok(holds)
    }

    /// Builds a program that does nothing as a solution would be built, and runs it as one.
    pub fn try_toolchain(&self, programs: &Programs, language: &str) -> Result<Toolchain> {
        let program = match programs.build_trivial(language)? {
            None => return Ok(Toolchain::HasNoTrivialProgram),
            Some(Built::Ready(program)) => program,
            Some(
                Built::Failed(Failure { message, .. })
                | Built::NoToolchain(message)
                | Built::UnknownLanguage(message),
            ) => {
                return Ok(Toolchain::CannotBuild(message));
            }
        };
        let folder = Scratch::folder()?;
        let job = program.job(&[] as &[&str], folder.path(), self.limits(0))?;
        let (run, _) = self.executor.run(&job, None)?;
        if run.is_clean() {
            return Ok(Toolchain::Works);
        }
        let stderr = kept_stderr(&program, &run);
        let out_of_memory = program.ran_out_of_memory(&run);
        let facts = Facts { run, limits: job.limits, ruling: None, cut_off: false, out_of_memory };
        Ok(Toolchain::CannotRun(rank::cause(&facts), stderr))
    }
}
