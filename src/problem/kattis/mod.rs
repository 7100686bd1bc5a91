//! Kattis/ICPC problem packages: legacy, the 2023-07 drafts, and 2025-09.

mod data;
mod default_validator;
mod metadata;
mod programs;
mod submissions;
mod yaml;

use super::{Derivation, Origin, Problem, Settings, TimeLimit};
use crate::files::Scratch;
use crate::language::Languages;
use anyhow::{Context, Result, ensure};
use metadata::Metadata;
use std::path::{Path, PathBuf};

pub const PACKAGE_FILE: &str = "problem.yaml";

pub struct Package<'a> {
    root: PathBuf,
    languages: &'a Languages,
    metadata: Metadata,
    /// Its name, limits and conventions, which the user's own settings override.
    pub settings: Settings,
    pub scratch: Vec<Scratch>,
    warnings: Vec<String>,
}

impl<'a> Package<'a> {
    /// `None` if the folder is not a package.
    pub fn open(root: &Path, languages: &'a Languages) -> Result<Option<Self>> {
        let file = root.join(PACKAGE_FILE);
        if !file.is_file() {
            return Ok(None);
        }
        let mut warnings = Vec::new();
        let (metadata, settings) =
            metadata::read(root, &mut warnings).with_context(|| file.display().to_string())?;
        Ok(Some(Self {
            root: root.into(),
            languages,
            metadata,
            settings,
            scratch: Vec::new(),
            warnings,
        }))
    }

    /// Adds the package's programs, where the user has not configured others.
    pub fn complete(
        &mut self,
        problem: &mut Problem,
        derive_time_limit: bool,
        set_checker_aside: bool,
    ) -> Result<()> {
        let mut validators = self.output_validators()?;
        if self.metadata.interactive {
            ensure!(
                validators.len() == 1,
                "an interactive package needs exactly one output validator"
            );
            problem.interactor = problem.interactor.take().or(validators.pop());
        } else if problem.checkers.is_empty() && !set_checker_aside {
            problem.checkers = validators;
        }
        if problem.validators.is_empty() {
            problem.validators = self.input_validators()?;
        }
        let submissions = self.submissions()?;
        if derive_time_limit {
            let setters = submissions.iter().map(|submission| {
                let timed =
                    problem.cases.iter().filter(|case| submission.must_be_in_time_on(&case.name));
                (submission.solution.clone(), timed.map(|case| case.position).collect::<Vec<_>>())
            });
            problem.time_limit = TimeLimit::Derived(Derivation {
                setters: setters.filter(|(_, cases)| !cases.is_empty()).collect(),
                cases: problem.cases.clone(),
                factor: self.metadata.time_factor,
                step: self.metadata.time_step,
            });
        }
        problem.solutions = submissions.into_iter().map(|submission| submission.solution).collect();
        Ok(())
    }

    /// Treats solutions from outside as submissions too, and hands over what the problem needs.
    pub fn close(mut self, problem: &mut Problem) -> Result<()> {
        for solution in &mut problem.solutions {
            if let Origin::Source { source, .. } = &mut solution.origin
                && source.language.is_none()
            {
                *source = self.with_includes(source.clone())?;
            }
            for scope in solution.expected.0.iter().filter_map(|rule| rule.cases.clone()) {
                if !problem.cases.iter().any(|case| scope.covers(&case.name)) {
                    self.warnings
                        .push(format!("submissions.yaml: {} matches no case", String::from(scope)));
                }
            }
        }
        self.warnings.sort();
        self.warnings.dedup();
        problem.warnings.extend(self.warnings);
        problem.scratch.extend(self.scratch);
        Ok(())
    }
}
