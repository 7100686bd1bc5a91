//! Builds a problem's programs, makes its cases, runs solutions on them and decides verdicts.
//! [`Judge`] ties these steps together. Every workflow judges a case through [`CaseRunner::judge`],
//! and nowhere else.

mod ahead;
mod definition;
mod generation;
mod helper;
mod identity;
mod options;
mod outcome;
mod parallel;
mod programs;
mod rank;
mod reuse;
mod runner;
mod scheduler;
#[cfg(test)]
mod tests;
mod time_limit;

pub use ahead::BuiltAhead;
pub use helper::{Helper, HelperRole};
pub use identity::IdentityScope;
pub use options::JudgeOptions;
pub use outcome::{CaseOutcome, Cause, Hint, OutcomeTable, SkipCause, SolutionOutcome};
pub use parallel::{in_parallel, until_break};
pub use programs::Programs;
pub use programs::builder::BuiltSolution;
pub use runner::attached::run_attached;
pub use runner::prepared::PreparedCase;
pub use runner::probes::ToolchainStatus;
pub use runner::{CaseRunner, JudgedRun};
pub use scheduler::{KnownOutcomes, Scheduler, blank_table};

use crate::exec::Processes;
use crate::model::Doubt;
use crate::problem::{Case, Method, Problem, Selection, Solution, TimeLimit};
use anyhow::{Result, bail};
use generation::GenerationResult;
use std::path::PathBuf;

/// A problem that is ready to be judged, with its programs built and its limits settled. Every
/// workflow starts from one.
pub struct Judge<'a> {
    pub problem: &'a Problem,
    pub options: &'a JudgeOptions,
    /// The cases to judge.
    pub cases: Vec<&'a Case>,
    pub programs: Programs<'a>,
    pub runner: CaseRunner<'a>,
    pub doubts: Vec<Doubt>,
    /// The files that generators and references were built from.
    pub generator_inputs: Vec<PathBuf>,
    /// Why some of the generated cases could not be made.
    generation_faults: Vec<String>,
    /// Outcomes that need no new run. They come from measuring the time limit, from `--reuse`, or
    /// from another judge.
    known: KnownOutcomes,
}

impl<'a> Judge<'a> {
    /// Builds the solutions and helpers, makes the selected cases, and settles the time limit. A
    /// case whose checksums are trusted is not made until it is needed.
    pub fn new(
        problem: &'a Problem,
        solutions: &[Solution],
        cases: &Selection,
        options: &'a JudgeOptions,
    ) -> Result<Self> {
        Self::with(Programs::build(problem, solutions, options)?, problem, cases, options)
    }

    /// Like [`Self::new`], for solutions that are already built.
    fn of_built(
        problem: &'a Problem,
        solutions: Vec<BuiltSolution>,
        cases: &Selection,
        options: &'a JudgeOptions,
    ) -> Result<Self> {
        let mut programs = Programs::build(problem, &[], options)?;
        programs.solutions = solutions;
        Self::with(programs, problem, cases, options)
    }

    /// Finishes a judge whose programs are built: makes the cases, tests the checker on those
    /// without an answer, and settles the time limit.
    fn with(
        programs: Programs<'a>,
        problem: &'a Problem,
        cases: &Selection,
        options: &'a JudgeOptions,
    ) -> Result<Self> {
        let mut needed = problem.case_set.selected(&with_timed_cases(problem, cases));
        needed.retain(|case| problem.trusted_checksums(case).is_none());
        let cases = problem.case_set.selected(cases);
        let mut runner =
            CaseRunner::new(problem, programs.helpers.clone(), &Processes, options.debug);
        let GenerationResult {
            faults: generation_faults,
            spoiled,
            inputs: generator_inputs,
            doubts,
        } = generation::make(&needed, &runner, &programs, options)?;
        runner.spoiled = spoiled.into();
        let mut doubts = [problem.doubts.clone(), programs.doubts.clone(), doubts].concat();
        let runner = doubt_unanswered(runner, &cases, &mut doubts)?;
        let (runner, known) = time_limit::settle(runner, &programs, options)?;
        Ok(Self {
            problem,
            options,
            cases,
            programs,
            runner,
            doubts,
            generator_inputs,
            generation_faults,
            known,
        })
    }

    /// Makes and validates cases for a command that judges nothing. Returns the doubts that arose.
    pub fn make_cases(
        problem: &Problem,
        cases: &Selection,
        options: &JudgeOptions,
    ) -> Result<Vec<Doubt>> {
        let programs = Programs::for_making_cases(problem, options)?;
        let runner = CaseRunner::new(problem, programs.helpers.clone(), &Processes, false);
        runner.helpers()?;
        let cases = problem.case_set.selected(cases);
        let doubts = generation::make(&cases, &runner, &programs, options)?.into_doubts()?;
        in_parallel(options.jobs, cases.len(), |index| {
            match runner.prepare(cases[index])?.fault {
                Some(fault) => bail!("{}: {fault}", cases[index].name),
                None => Ok(()),
            }
        })?;
        Ok([&problem.doubts[..], &programs.doubts, &doubts].concat())
    }

    /// Returns the reasons why some or all of the cases cannot be judged: each is a helper's fault.
    pub fn faults(&self) -> impl Iterator<Item = &String> {
        self.runner.faults().iter().chain(&self.generation_faults)
    }

    /// Adds known outcomes, which are then used in place of new runs. An outcome that the judge
    /// already knows is not replaced.
    pub fn remember(&mut self, outcomes: KnownOutcomes) {
        for (cell, outcome) in outcomes {
            self.known.entry(cell).or_insert(outcome);
        }
    }

    /// Makes the cases whose generation was put off, if some solution has no known outcome on them.
    fn make_unknown_cases(&self) -> Result<()> {
        let programs = || self.programs.solutions.iter().filter_map(BuiltSolution::program);
        let is_known = |case: &Case| {
            programs().all(|program| self.known.contains_key(&(program.identity.clone(), case.id)))
        };
        let unknown = self.cases.iter().copied().filter(|case| !is_known(case));
        self.make(&Vec::from_iter(unknown))?;
        // The checker is tried on nonsense in every run, and that takes a case with an answer.
        for case in self.cases.iter().filter(|case| self.problem.trusted_checksums(case).is_some())
        {
            if self.cases.iter().any(|case| case.is_made() && case.wants_an_output()) {
                break;
            }
            self.make(&[case])?;
        }
        Ok(())
    }

    /// Makes those of `cases` that have a recipe and were not tried yet. It fails if one of them
    /// cannot be made.
    pub fn make(&self, cases: &[&Case]) -> Result<()> {
        let mut cases = cases.to_vec();
        cases.retain(|case| !case.is_made() && !self.runner.spoiled.contains_key(&case.id));
        generation::make(&cases, &self.runner, &self.programs, self.options)?
            .into_doubts()
            .map(drop)
    }

    pub fn scheduler(&self) -> Scheduler<'_> {
        Scheduler::new(&self.runner, self.options, &self.known)
    }

    pub fn solutions(&self) -> Vec<&BuiltSolution> {
        self.programs.solutions.iter().collect()
    }
}

/// Adds a doubt if some selected case has no answer and the checker accepts nonsense on such cases.
/// If the checker also relies on the answer, the returned runner accepts no output on a case
/// without one.
fn doubt_unanswered<'a>(
    mut runner: CaseRunner<'a>,
    cases: &[&Case],
    doubts: &mut Vec<Doubt>,
) -> Result<CaseRunner<'a>> {
    let problem = runner.problem;
    // All such cases are tried, selected or not, so that every shard comes to the same view.
    let unanswered = problem.case_set.cases().iter().filter(|case| case.answer.is_none());
    if let (Method::Check(_), Some(case)) =
        (&problem.method, cases.iter().find(|case| case.answer.is_none()))
        && runner.accepts_nonsense(unanswered)?
    {
        let name = case.name.clone();
        if runner.compares_with_answer(case)? {
            runner = runner.needing_answers();
            doubts.push(Doubt::UncheckedWithoutAnswer(name));
        } else {
            doubts.push(Doubt::AnythingPassesWithoutAnswer(name));
        }
    }
    Ok(runner)
}

/// Returns the selection plus the cases that a derived time limit is measured on, since that limit
/// must not depend on the selection.
fn with_timed_cases(problem: &Problem, cases: &Selection) -> Selection {
    let mut needed = cases.clone();
    if let TimeLimit::Derived(derivation) = &problem.limits.time {
        needed.extend(derivation.timed_solutions.iter().flat_map(|(_, timed)| timed));
    }
    needed
}
