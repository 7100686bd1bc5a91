//! Runs solutions on cases and decides verdicts. Every workflow judges a case through
//! [`CaseRunner::judge`], and nowhere else.

mod attached;
mod checking;
mod explain;
mod feedback;
mod helper;
mod interaction;
mod options;
mod outcome;
mod parallel;
mod prepared;
mod programs;
mod rank;
mod runner;
mod scheduler;
#[cfg(test)]
mod tests;
mod time_limit;
mod validation;

pub use attached::run_attached;
pub use helper::{Helper, Role};
pub use options::JudgeOptions;
pub use outcome::{CaseOutcome, Cause, Hint, SkipCause, SolutionOutcome, Table};
pub use parallel::{in_parallel, until_break};
pub use prepared::Prepared;
pub use programs::{BuiltSolution, Programs};
pub use runner::{CaseRunner, Judged};
pub use scheduler::{KnownOutcomes, Scheduler, blank_table};

use crate::exec::Processes;
use crate::problem::{Case, Notices, Problem, Selection, Solution, Weight};
use anyhow::Result;

/// A problem with its programs built and its limits settled: what every workflow starts from.
pub struct Judge<'a> {
    pub problem: &'a Problem,
    pub options: &'a JudgeOptions,
    /// The cases to judge.
    pub cases: Vec<&'a Case>,
    pub programs: Programs<'a>,
    pub runner: CaseRunner<'a>,
    pub notices: Notices,
    /// From measuring the time limit.
    known: KnownOutcomes,
}

impl<'a> Judge<'a> {
    pub fn new(
        problem: &'a Problem,
        solutions: &[Solution],
        cases: &Selection,
        options: &'a JudgeOptions,
    ) -> Result<Self> {
        let cases = problem.tests.selected(cases);
        let programs = Programs::build(problem, solutions, options)?;
        let runner = CaseRunner::new(problem, programs.helpers.clone(), &Processes, options.debug);
        let mut notices = problem.notices.clone();
        notices.append(programs.notices.clone());
        if let Some(unanswered) = cases.iter().find(|case| case.answer.is_none())
            && runner.is_blind_on(unanswered)?
        {
            notices.add(
                Weight::Advice,
                format!(
                    "{} has no answer, and there the checker accepts even an empty output, \
                 so a pass may mean nothing",
                    unanswered.name
                ),
            );
        }
        let (runner, known) = time_limit::settle(runner, &programs, options)?;
        Ok(Self { problem, options, cases, programs, runner, notices, known })
    }

    pub fn scheduler(&self) -> Scheduler<'_> {
        Scheduler::new(&self.runner, self.options, &self.known)
    }

    pub fn solutions(&self) -> Vec<&BuiltSolution> {
        self.programs.solutions.iter().collect()
    }
}
