//! Builds each of a problem's solutions and helpers once, and holds the results. `builder` does the
//! building.

pub mod builder;

use super::helper::{Helper, HelperRole, Helpers};
use super::options::JudgeOptions;
use crate::build::{Built, Program};
use crate::exec::IDLE_COMMAND;
use crate::language::{BuildOptions, Source};
use crate::model::Doubt;
use crate::problem::{Method, Problem, Solution};
use anyhow::Result;
use builder::{BuiltSolution, ProblemBuilder};
use std::path::PathBuf;
use std::sync::Arc;

/// A problem's built solutions and helpers, with the builder for any further programs.
pub struct Programs<'a> {
    pub solutions: Vec<BuiltSolution>,
    /// The helpers that judge cases, or a message for each one that could not be built.
    pub helpers: Result<Arc<Helpers>, Vec<String>>,
    pub doubts: Vec<Doubt>,
    builder: ProblemBuilder<'a>,
}

impl<'a> Programs<'a> {
    /// Builds these solutions, and the problem's checkers, validators, interactor and score grader.
    pub fn build(
        problem: &'a Problem,
        solutions: &[Solution],
        options: &'a JudgeOptions,
    ) -> Result<Self> {
        Self::with_checkers(problem, solutions, problem.method.checkers(), options)
    }

    /// Builds the problem's helpers for a command that only makes cases: no solutions or checkers.
    pub(super) fn for_making_cases(
        problem: &'a Problem,
        options: &'a JudgeOptions,
    ) -> Result<Self> {
        Self::with_checkers(problem, &[], &[], options)
    }

    /// Builds these solutions and checkers, and the problem's validators, interactor and score
    /// grader.
    fn with_checkers(
        problem: &'a Problem,
        solutions: &[Solution],
        checkers: &[Source],
        options: &'a JudgeOptions,
    ) -> Result<Self> {
        let builder = ProblemBuilder::new(problem, options)?;
        let checkers = checkers.iter().map(|source| (HelperRole::Checker, source));
        let validators = problem.validators.iter().map(|source| (HelperRole::Validator, source));
        let interactor = problem.method.interactor().map(|source| (HelperRole::Interactor, source));
        let grader = problem.score_grader().map(|source| (HelperRole::ScoreGrader, source));
        let sources: Vec<_> = checkers.chain(validators).chain(interactor).chain(grader).collect();
        let (solutions, builds) = builder.build(solutions, &sources)?;

        let (mut helpers, mut faults, mut doubts) = (Vec::new(), Vec::new(), Vec::new());
        for ((role, source), built) in sources.into_iter().zip(builds) {
            let is_optional = problem.validators_are_optional
                && role == HelperRole::Validator
                && matches!(built, Built::NoToolchain(_));
            match builder.helper(role, source, built) {
                Ok(helper) => helpers.push(helper),
                Err(why) if is_optional => doubts.push(Doubt::ValidatorWithoutToolchain(why)),
                Err(fault) => faults.push(fault),
            }
        }
        let needs_silent_solution =
            problem.method.is_interactive() || problem.run_rules.most_passes.is_some();
        let silent_solution = needs_silent_solution
            .then(|| builder.builder.command(IDLE_COMMAND, &BuildOptions::default()))
            .transpose()?;
        let helpers = if faults.is_empty() {
            Ok(Arc::new(by_role(helpers, silent_solution)))
        } else {
            Err(faults)
        };
        Ok(Self { solutions, helpers, doubts, builder })
    }

    /// Builds one solution, and none of the problem's helpers.
    pub(super) fn build_alone(
        problem: &Problem,
        solution: &Solution,
        options: &JudgeOptions,
    ) -> Result<BuiltSolution> {
        let builder = ProblemBuilder::new(problem, options)?;
        Ok(builder.build(std::slice::from_ref(solution), &[])?.0.remove(0))
    }

    /// Builds a solution with sanitizers, whatever `options` say. Returns `None` if its language has
    /// none. The inner `Err` says why the build failed.
    pub fn build_with_sanitizers(
        problem: &Problem,
        solution: &Solution,
        options: &JudgeOptions,
    ) -> Result<Option<Result<Program, String>>> {
        let files = solution.source().map(|source| source.files(&problem.languages)).transpose()?;
        if !files.is_some_and(|files| files.is_ok_and(|files| files.language.has_sanitizers())) {
            return Ok(None);
        }
        Ok(Some(match ProblemBuilder::new(problem, options)?.build_solution(solution, true)? {
            Built::Ready(program) => Ok(*program),
            Built::Failed(failure) => Err(failure.message),
            Built::NoToolchain(why) | Built::UnknownLanguage(why) => Err(why),
        }))
    }

    /// Precompiles the headers that later builds of a solution can use. A build can do without them,
    /// so a failure is ignored.
    pub fn precompile(problem: &Problem, solution: &Solution, debug: bool, options: &JudgeOptions) {
        if let Some(source) = solution.source().filter(|_| problem.grader.is_none())
            && let Ok(ProblemBuilder { builder, .. }) = ProblemBuilder::new(problem, options)
        {
            _ = builder.precompile(source, &problem.build_options, debug);
        }
    }

    /// Builds an extra solution, and reports no progress.
    pub fn build_quietly(&self, solution: &Solution) -> Result<Built> {
        self.builder.build_solution(solution, self.builder.options.debug)
    }

    /// Builds extra solutions and returns them, without adding them to `self.solutions`.
    pub fn build_solutions(&self, solutions: &[Solution]) -> Result<Vec<BuiltSolution>> {
        Ok(self.builder.build(solutions, &[])?.0)
    }

    /// Builds further helpers, such as generators. It fails if any of them cannot be built.
    pub fn build_helpers(&self, sources: &[(HelperRole, &Source)]) -> Result<Vec<Helper>> {
        self.try_helpers(sources)?.into_iter().collect::<Result<_, _>>().map_err(anyhow::Error::msg)
    }

    /// Builds further helpers like [`Self::build_helpers`], but returns each failure to build as
    /// a value, in the helper's place.
    pub(super) fn try_helpers(
        &self,
        sources: &[(HelperRole, &Source)],
    ) -> Result<Vec<Result<Helper, String>>> {
        let (_, builds) = self.builder.build(&[], sources)?;
        let helper = |((role, source), built): (&(HelperRole, &Source), Built)| {
            self.builder.helper(*role, source, built)
        };
        Ok(sources.iter().zip(builds).map(helper).collect())
    }

    /// Builds the language's do-nothing test program, with a solution's flags and without reusing
    /// an earlier build. Returns `None` if the language defines no such program.
    pub(super) fn build_trivial(&self, language: &str) -> Result<Option<Built>> {
        let ProblemBuilder { problem, options, builder } = &self.builder;
        builder.build_trivial(language, &problem.build_options, options.debug)
    }

    /// Returns the files, other than the system's, that the solutions and helpers were built from.
    pub fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        let solutions = self.solutions.iter().flat_map(|solution| solution.built.inputs());
        solutions.chain(self.helper_inputs())
    }

    /// Returns the checkers, the interactor, the validators and the score grader, or nothing if they
    /// could not be built.
    pub fn judging_helpers(&self) -> impl Iterator<Item = &Helper> {
        let helpers = self.helpers.iter();
        helpers.flat_map(|all| all.method.programs().chain(&all.validators).chain(&all.grader))
    }

    /// Returns the files, other than the system's, that the [`Self::judging_helpers`] were built from.
    pub fn helper_inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.judging_helpers().flat_map(|helper| &helper.program.inputs)
    }
}

/// Sorts a list of helpers into the fields of [`Helpers`].
fn by_role(mut helpers: Vec<Helper>, silent_solution: Option<Program>) -> Helpers {
    let mut take = |role| helpers.extract_if(.., |helper| helper.role == role).collect::<Vec<_>>();
    Helpers {
        method: Method::new(take(HelperRole::Interactor).pop(), take(HelperRole::Checker)),
        validators: take(HelperRole::Validator),
        grader: take(HelperRole::ScoreGrader).pop(),
        silent_solution,
    }
}
