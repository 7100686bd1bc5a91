//! A problem's programs, each built once.

use super::helper::{Helper, Helpers, Role};
use super::options::JudgeOptions;
use super::outcome::{CaseOutcome, SkipCause, SolutionOutcome};
use super::parallel::in_parallel;
use crate::build::{Builder, Built, Confinement, Failure, Furnishing, Program};
use crate::files::{name_of, read_text, repository_of, scratch_root};
use crate::language::{Source, Tuning};
use crate::model::{Bytes, Progress, counted};
use crate::problem::{Guarantee, Method, Notices, Origin, Problem, Solution, Store};
use anyhow::Result;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Programs<'a> {
    pub solutions: Vec<BuiltSolution>,
    /// Or why some could not be built.
    pub helpers: Result<Arc<Helpers>, Vec<String>>,
    pub notices: Notices,
    workshop: Workshop<'a>,
}

pub struct BuiltSolution {
    pub solution: Solution,
    pub built: Built,
}

impl<'a> Programs<'a> {
    pub fn build(
        problem: &'a Problem,
        solutions: &[Solution],
        options: &'a JudgeOptions,
    ) -> Result<Self> {
        let workshop = Workshop::new(problem, options)?;
        let checkers = problem.method.checkers().iter().map(|source| (Role::Checker, source));
        let validators = problem.validators.iter().map(|source| (Role::Validator, source));
        let interactor = problem.method.interactor().map(|source| (Role::Interactor, source));
        let sources: Vec<_> = checkers.chain(validators).chain(interactor).collect();
        let (solutions, builds) = workshop.build(solutions, &sources)?;

        let (mut helpers, mut faults, mut notices) = (Vec::new(), Vec::new(), Notices::default());
        for ((role, source), built) in sources.into_iter().zip(builds) {
            let is_optional = problem.validators_are_optional
                && role == Role::Validator
                && matches!(built, Built::NoToolchain(_));
            match workshop.helper(role, source, built) {
                Ok(helper) => helpers.push(helper),
                Err(why) if is_optional => notices.add(options.weight_of_missing_toolchain(), why),
                Err(fault) => faults.push(fault),
            }
        }
        let mute = problem
            .method
            .interactor()
            .map(|_| workshop.builder.command("true", &Tuning::default()))
            .transpose()?;
        let helpers =
            if faults.is_empty() { Ok(Arc::new(by_role(helpers, mute))) } else { Err(faults) };
        Ok(Self { solutions, helpers, notices, workshop })
    }

    /// Builds one solution, and none of the problem's helpers.
    pub(super) fn build_alone(
        problem: &Problem,
        solution: &Solution,
        options: &JudgeOptions,
    ) -> Result<BuiltSolution> {
        let workshop = Workshop::new(problem, options)?;
        Ok(workshop.build(std::slice::from_ref(solution), &[])?.0.remove(0))
    }

    /// Builds solutions besides those that are judged.
    pub fn build_solutions(&self, solutions: &[Solution]) -> Result<Vec<BuiltSolution>> {
        Ok(self.workshop.build(solutions, &[])?.0)
    }

    /// Builds further helpers, which a workflow cannot do without.
    pub fn build_helpers(&self, sources: &[(Role, &Source)]) -> Result<Vec<Helper>> {
        let (_, builds) = self.workshop.build(&[], sources)?;
        let mut helpers = Vec::new();
        for ((role, source), built) in sources.iter().zip(builds) {
            helpers.push(self.workshop.helper(*role, source, built).map_err(anyhow::Error::msg)?);
        }
        Ok(helpers)
    }

    /// A program of this language that does nothing, built afresh as a solution would be.
    pub(super) fn build_trivial(&self, language: &str) -> Result<Option<Built>> {
        let Workshop { problem, options, builder } = &self.workshop;
        builder.build_trivial(language, &problem.tuning, options.debug)
    }

    /// The files outside the system that the programs were built from.
    pub fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        let solutions = self.solutions.iter().flat_map(|solution| solution.built.inputs());
        solutions.chain(self.helper_inputs())
    }

    pub fn helper_inputs(&self) -> impl Iterator<Item = &PathBuf> {
        let helpers =
            self.helpers.iter().flat_map(|all| all.method.programs().chain(&all.validators));
        helpers.flat_map(|helper| &helper.program.inputs)
    }
}

fn by_role(mut helpers: Vec<Helper>, mute: Option<Program>) -> Helpers {
    let mut take = |role| helpers.extract_if(.., |helper| helper.role == role).collect::<Vec<_>>();
    Helpers {
        method: Method::new(take(Role::Interactor).pop(), take(Role::Checker)),
        validators: take(Role::Validator),
        mute,
    }
}

impl BuiltSolution {
    pub fn program(&self) -> Option<&Program> {
        match &self.built {
            Built::Ready(program) => Some(program),
            _ => None,
        }
    }

    /// Its outcome before it has been run on any of so many cases.
    pub fn blank_outcome(&self, cases: usize) -> SolutionOutcome {
        match &self.built {
            Built::Ready(_) => SolutionOutcome::Ran(vec![CaseOutcome::NotRun; cases]),
            Built::Failed(Failure { message, line, .. }) => {
                SolutionOutcome::NotBuilt { message: message.clone(), line: line.clone() }
            }
            Built::NoToolchain(why) => {
                SolutionOutcome::Skipped(SkipCause::NoToolchain(why.clone()))
            }
            Built::UnknownLanguage(why) => {
                SolutionOutcome::Skipped(SkipCause::UnknownLanguage(why.clone()))
            }
        }
    }
}

/// Builds for one problem, in parallel and with progress.
struct Workshop<'a> {
    problem: &'a Problem,
    options: &'a JudgeOptions,
    builder: Builder<'a>,
}

impl<'a> Workshop<'a> {
    fn new(problem: &'a Problem, options: &'a JudgeOptions) -> Result<Self> {
        let confinement = problem.sandbox.then(|| confinement(problem, options)).transpose()?;
        let Guarantee { time, memory, .. } = problem.terms.compiler;
        let mut builder = Builder::new(&problem.languages, &options.toolchains, confinement)
            .guaranteeing(time, memory);
        if let Some(trees) = &problem.tree_copy {
            builder = builder.relocated(&trees.original, &trees.copy);
        }
        Ok(Self { problem, options, builder })
    }

    fn build(
        &self,
        solutions: &[Solution],
        helpers: &[(Role, &Source)],
    ) -> Result<(Vec<BuiltSolution>, Vec<Built>)> {
        let count = solutions.len() + helpers.len();
        let stage = format!("building {}", counted(count, "program"));
        self.options.tell(Progress::Stage(&stage, Some(count)));
        let build = |index: usize| {
            let built = match solutions.get(index) {
                Some(solution) => self.build_solution(solution)?,
                None => self.builder.build(helpers[index - solutions.len()].1, false)?,
            };
            self.options.tell(Progress::Step);
            Ok(built)
        };
        let mut builds = in_parallel(self.options.jobs, count, build)?;
        let helper_builds = builds.split_off(solutions.len());
        let pairs = solutions.iter().cloned().zip(builds);
        Ok((
            pairs.map(|(solution, built)| BuiltSolution { solution, built }).collect(),
            helper_builds,
        ))
    }

    fn build_solution(&self, solution: &Solution) -> Result<Built> {
        let (tuning, debug) = (&self.problem.tuning, self.options.debug);
        match &solution.origin {
            Origin::Source { source, path } => {
                if let Some(limit) = self.problem.terms.source_limit
                    && size_of_source(path)? > limit
                {
                    let message = format!("its source is larger than the limit of {limit}");
                    return Ok(Built::failed(message));
                }
                let source = Source { original: Some(path.clone()), ..source.clone() };
                let mut built = self.builder.build_tuned(&source, tuning, debug)?;
                if let Built::Ready(program) = &mut built {
                    program.furnishing = self.furnishing();
                }
                Ok(built)
            }
            Origin::Command(line) => {
                Ok(Built::Ready(Box::new(self.builder.command(line, tuning)?)))
            }
        }
    }

    /// For solutions and validators.
    fn furnishing(&self) -> Furnishing {
        match self.problem.terms.sources_in_working_folder {
            true => Furnishing::AllFiles,
            false => Furnishing::Data,
        }
    }

    fn helper(&self, role: Role, source: &Source, built: Built) -> Result<Helper, String> {
        let (name, time_limit) = (name_of(&source.path), self.problem.limits.helper_time);
        let terms = &self.problem.terms;
        let (guarantee, furnishing) = match role {
            Role::Checker | Role::Interactor if terms.checkers_see_solution => {
                (terms.checker, Furnishing::Nothing)
            }
            Role::Checker | Role::Interactor => (terms.checker, Furnishing::Data),
            Role::Validator => (terms.validator, self.furnishing()),
            Role::Generator | Role::Reference => Default::default(),
        };
        match built {
            // It would exit with 0, which accepts.
            Built::Ready(_) if is_blank(&source.path) => Err(format!("the {role} {name} is empty")),
            Built::Ready(mut program) => {
                program.furnishing = furnishing;
                Ok(Helper { role, name, program: *program, time_limit, guarantee })
            }
            Built::Failed(Failure { message, .. }) => {
                Err(format!("the {role} {name} does not compile\n{message}"))
            }
            Built::NoToolchain(why) | Built::UnknownLanguage(why) => {
                Err(format!("the {role} {name} cannot be built: {why}"))
            }
        }
    }
}

fn size_of_source(path: &Path) -> Result<Bytes> {
    let (folder, files) = Source::at(path).listing()?;
    let sizes = files.iter().filter_map(|file| folder.join(file).metadata().ok());
    Ok(Bytes(sizes.map(|file| file.len()).sum()))
}

fn is_blank(file: &Path) -> bool {
    file.metadata().is_ok_and(|file| file.is_file() && file.len() < 64)
        && read_text(file).is_ok_and(|text| text.trim().is_empty())
}

/// Hides every folder that holds answers, also those of cases that are not selected.
fn confinement(problem: &Problem, options: &JudgeOptions) -> Result<Confinement> {
    let root = problem.root.canonicalize()?;
    // A repository's history holds the answers too.
    let project = match &problem.tree_copy {
        Some(trees) => &trees.original,
        None => repository_of(&root).unwrap_or(&root),
    };
    let around = [project, &root, scratch_root()?, &options.toolchains.cache.folder];
    let mut answers: Vec<_> = problem.tests.cases().iter().flat_map(|case| &case.answer).collect();
    if let Store::Packed { archive, .. } = &problem.tests.store {
        answers.push(archive);
    }
    let mut answer_folders = BTreeSet::new();
    for real in answers.iter().filter_map(|answer| answer.canonicalize().ok()) {
        answer_folders.extend(real.parent().map(PathBuf::from));
    }
    let copy = problem.tree_copy.as_ref().map(|trees| trees.copy.clone());
    let confinement = Confinement::new(project, around.map(PathBuf::from))?;
    Ok(confinement.with_copy(copy).with_answer_folders(answer_folders))
}
