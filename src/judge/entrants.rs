//! Builds a problem's programs, and records how each solution's build went.

use super::{Helper, Judge, in_parallel};
use crate::build::{Built, Program};
use crate::files::{name_of, relative_to, repository_of};
use crate::language::Source;
use crate::model::{Progress, SolutionReport, Verdict, counted};
use crate::problem::{Origin, Solution};
use anyhow::{Result, bail};
use std::path::Path;

/// A solution after its build.
pub struct Entrant {
    /// Its report, as yet without cases.
    pub report: SolutionReport,
    pub program: Option<Program>,
    /// It was skipped, and a run without it would look better than it is.
    pub is_missed: bool,
}

impl Judge<'_> {
    pub(super) fn build_all(&mut self) -> Result<()> {
        let problem = self.problem;
        let checkers = problem.checkers.iter().map(|source| ("checker", source));
        let validators = problem.validators.iter().map(|source| ("validator", source));
        let interactor = problem.interactor.iter().map(|source| ("interactor", source));
        let helpers: Vec<_> = checkers.chain(validators).chain(interactor).collect();
        let mut built = self.build(&problem.solutions, &helpers)?.into_iter();
        self.entrants = problem.solutions.iter().zip(&mut built).map(entrant).collect();
        for ((role, source), built) in helpers.into_iter().zip(built) {
            let is_optional =
                problem.is_package && role == "validator" && matches!(built, Built::NoToolchain(_));
            match (helper(role, source, built), role) {
                (Ok(helper), "checker") => self.checkers.push(helper),
                (Ok(helper), "validator") => self.validators.push(helper),
                (Ok(helper), _) => self.interactor = Some(helper),
                (Err(why), _) if is_optional => self.warnings.push(why.to_string()),
                (Err(fault), _) => self.faults.push(fault.to_string()),
            }
        }
        Ok(())
    }

    /// Builds solutions other than the problem's own.
    pub fn enter(&self, solutions: &[Solution]) -> Result<Vec<Entrant>> {
        Ok(solutions.iter().zip(self.build(solutions, &[])?).map(entrant).collect())
    }

    /// Builds helpers, each given with its role, that a workflow cannot do without.
    pub fn hire(&self, helpers: &[(&'static str, &Source)]) -> Result<Vec<Helper>> {
        let built = helpers.iter().zip(self.build(&[], helpers)?);
        built.map(|((role, source), built)| helper(role, source, built)).collect()
    }

    fn build(&self, solutions: &[Solution], helpers: &[(&str, &Source)]) -> Result<Vec<Built>> {
        let count = solutions.len() + helpers.len();
        self.tell(Progress::Stage(&format!("building {}", counted(count, "program")), Some(count)));
        let build = |index: usize| {
            let built = match solutions.get(index).map(|solution| &solution.origin) {
                Some(Origin::Source { source, .. }) => {
                    self.builder.build(source, self.harness.debug)?
                }
                Some(Origin::Command(line)) => Built::Ready(Box::new(self.builder.command(line)?)),
                None => self.builder.build(helpers[index - solutions.len()].1, false)?,
            };
            self.tell(Progress::Step);
            Ok(Some(built))
        };
        in_parallel(self.jobs, count, build, |_| false)
    }
}

fn helper(role: &'static str, source: &Source, built: Built) -> Result<Helper> {
    let name = name_of(&source.path);
    match built {
        Built::Ready(program) => Ok(Helper { role, name, program: *program }),
        Built::Failed { message, .. } => bail!("the {role} {name} does not compile\n{message}"),
        Built::NoToolchain(why) | Built::UnknownLanguage(why) => {
            bail!("the {role} {name} cannot be built: {why}")
        }
    }
}

fn entrant((solution, built): (&Solution, Built)) -> Entrant {
    let mut report = SolutionReport {
        name: solution.name.clone(),
        expected: solution.expected.clone(),
        named: solution.named,
        path: solution.path().map(in_repository),
        ..SolutionReport::default()
    };
    let under_ci = std::env::var_os("CI").is_some_and(|value| !value.is_empty());
    let (program, is_missed) = match built {
        Built::Ready(program) => {
            report.compiler_warnings.clone_from(&program.warnings);
            (Some(*program), false)
        }
        Built::Failed { message, line } => {
            (report.verdict, report.message, report.source_line) =
                (Verdict::Ce, Some(message), line);
            (None, false)
        }
        Built::NoToolchain(why) => {
            report.message = Some(why);
            (None, solution.named || under_ci)
        }
        Built::UnknownLanguage(why) => {
            report.message = Some(why);
            (None, solution.named)
        }
    };
    Entrant { report, program, is_missed }
}

fn in_repository(path: &Path) -> String {
    let real = path.canonicalize().unwrap_or_default();
    repository_of(&real).map_or(path.into(), |top| relative_to(&real, top)).display().to_string()
}
