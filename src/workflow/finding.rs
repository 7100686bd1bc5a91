//! Finds the problems of a run, and notes in its report what it could not load.

use super::library;
use super::regress::Base;
use super::session::{Session, is_fatal};
use crate::model::Report;
use crate::problem::library::{Library, Survey};
use crate::problem::{Problem, Selection};
use anyhow::{Context, Result, ensure};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// Problems, each with the cases to judge.
type Selected = Vec<(Problem, Selection)>;

pub struct Finder<'a> {
    pub session: &'a Session,
    pub recursive: bool,
    pub shard: Option<(usize, usize)>,
    pub base: Option<&'a Base>,
    pub report: &'a mut Report,
}

impl Finder<'_> {
    pub fn problems(&mut self) -> Result<(Selected, Vec<Library>)> {
        let (request, recursive) = (&self.session.request, self.recursive);
        let (mut problems, libraries) = match (recursive, request.names_solutions()) {
            (true, false) => self.all_problems()?,
            (_, true) => (Vec::new(), Survey::of_named(request, !recursive)?),
            (false, false) => Default::default(),
        };
        if libraries.is_empty() && (request.names_solutions() || !recursive) {
            ensure!(!recursive, "with --recursive, only a library's test files can be named");
            return Ok((self.session.problems()?, libraries));
        }
        let (tests, notices) =
            library::load(self.session, &libraries, self.shard, !problems.is_empty())?;
        let (warnings, errors) = notices.warnings_and_errors(self.session.options.strict);
        self.report.warnings.extend(warnings);
        self.report.errors.extend(errors);
        problems.extend(tests);
        Ok((self.session.with_cases(problems)?, libraries))
    }

    /// A problem that cannot be loaded is an error of the run, but the others are still judged.
    fn all_problems(&mut self) -> Result<(Vec<Problem>, Vec<Library>)> {
        let survey = Survey::below(Path::new("."), &self.session.request)?;
        let found = &survey.search;
        ensure!(
            !(found.problems.is_empty()
                && found.errors.is_empty()
                && found.caseless.is_empty()
                && survey.libraries.is_empty()),
            "no problem below {}: a problem is a folder with solutions and cases",
            std::env::current_dir()?.display()
        );
        self.report.errors.clone_from(&found.errors);
        let is_caseless =
            |folder: &PathBuf| format!("{} has solutions but no cases", folder.display());
        self.report.errors.extend(found.caseless.iter().map(is_caseless));
        let mut problems = Vec::new();
        for folder in &found.problems {
            match self.session.load(folder).with_context(|| folder.display().to_string()) {
                Ok(loaded) => problems.extend(loaded),
                Err(error) if is_fatal(&error) => return Err(error),
                Err(error) => self.report.errors.push(format!("{error:#}")),
            }
        }
        // A library's tests name their own cases, so none of them can have lost these.
        let is_only_library = found.problems.is_empty() && !survey.libraries.is_empty();
        let list =
            if is_only_library { &mut self.report.warnings } else { &mut self.report.errors };
        list.extend(unused_cases(&found.stray_inputs, &problems));
        if let Some(base) = self.base {
            let lists_removed = self.session.patterns.is_empty();
            base.note_lost_problems(self.session, &survey, lists_removed, self.report);
        }
        Ok((problems, survey.libraries))
    }
}

/// An error for each of these inputs that is not a case of any problem.
fn unused_cases(inputs: &[PathBuf], problems: &[Problem]) -> Vec<String> {
    if inputs.is_empty() {
        return Vec::new();
    }
    let cases = problems.iter().flat_map(|problem| problem.tests.cases());
    let used: HashSet<_> = cases.map(|case| case.input.canonicalize().ok()).collect();
    let unused = inputs.iter().filter(|input| !used.contains(&input.canonicalize().ok()));
    let error = |input: &PathBuf| {
        format!("{} is a case, but there are no solutions for it", input.display())
    };
    unused.map(error).collect()
}
