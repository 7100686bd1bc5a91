//! What the judging commands share: loading a problem, and finishing its report.

use super::audit;
use super::overwrite::{self, WouldOverwrite};
use crate::exec::{self, Cancelled};
use crate::files::{relative_to, without_dots};
use crate::judge::{Judge, JudgeOptions, Table};
use crate::model::{Report, SolutionReport, Workflow};
use crate::problem::{
    Extent, Home, Origin, PackedPackage, Problem, Request, Selection, Solution, home_of,
};
use crate::report;
use anyhow::{Result, anyhow, bail};
use std::path::{Path, PathBuf};
use std::time::Instant;

pub struct Session {
    pub options: JudgeOptions,
    pub request: Request,
    /// The values of `--case`.
    pub patterns: Vec<String>,
    /// Where reports will be written.
    pub report_files: Vec<PathBuf>,
    /// The results are held against others, now or later.
    pub may_be_compared: bool,
    /// Only what got worse fails the run.
    pub has_baseline: bool,
    /// Where the user asked to start, as seen from where they stand.
    start_folder: PathBuf,
    /// Takes the place of the current folder as the problem.
    pub packed: Option<PackedPackage>,
    home: Home,
    started: Instant,
}

impl Session {
    pub fn new(
        options: JudgeOptions,
        request: Request,
        patterns: Vec<String>,
        start_folder: PathBuf,
    ) -> Result<Self> {
        exec::warm_up()?;
        Ok(Self {
            home: home_of(&request),
            options,
            request,
            patterns,
            report_files: Vec::new(),
            may_be_compared: false,
            has_baseline: false,
            start_folder,
            packed: None,
            started: Instant::now(),
        })
    }

    /// The folder of the problem that was asked for.
    pub(super) fn root(&self) -> &Path {
        match (&self.packed, &self.home) {
            (Some(packed), _) => &packed.root,
            (None, Home::There(root)) => root,
            (None, Home::Here | Home::HereDespite(_)) => Path::new("."),
        }
    }

    /// The problem in a folder or, for a round, its problems. Each has cases and solutions.
    pub(super) fn load(&self, root: &Path) -> Result<Vec<Problem>> {
        let whole = Problem::load(root, &self.request)?;
        let mut problems = Vec::new();
        if let Extent::Parts(names) = &whole.extent {
            for name in names {
                problems.push(Problem::load(
                    root,
                    &Request { part: Some(name.clone()), ..self.request.clone() },
                )?);
            }
        } else {
            problems.push(whole);
        }
        for problem in &problems {
            overwrite::refuse(&self.report_files, || overwrite::files_of(problem))?;
            problem.require_cases()?;
            problem.require_solutions()?;
        }
        Ok(problems)
    }

    /// The problems that were asked for, each with the cases that were.
    pub(super) fn problems(&self) -> Result<Vec<(Problem, Selection)>> {
        let reword = |error: anyhow::Error| match &self.packed {
            Some(packed) => anyhow!(packed.reword(&format!("{error:#}"))),
            None => error,
        };
        self.load(self.root()).and_then(|problems| self.with_cases(problems)).map_err(reword)
    }

    /// For a command that takes only one.
    pub(super) fn problem(&self) -> Result<(Problem, Selection)> {
        let mut problems = self.problems()?;
        if let [(first, _), (second, _), ..] = &problems[..] {
            let [first, second] = [first, second].map(|problem| &problem.solutions[0].name);
            bail!("{first} and {second} solve different problems; name the solutions of one");
        }
        Ok(problems.remove(0))
    }

    /// Leaves out the problems of which no case was asked for.
    pub(super) fn with_cases(&self, problems: Vec<Problem>) -> Result<Vec<(Problem, Selection)>> {
        let selections = self.select_cases(&problems)?;
        Ok(problems.into_iter().zip(selections).filter(|(_, cases)| !cases.is_empty()).collect())
    }

    /// One selection for each problem. Every pattern must name a case of some problem.
    fn select_cases(&self, problems: &[Problem]) -> Result<Vec<Selection>> {
        if self.patterns.is_empty() {
            return Ok(problems.iter().map(|problem| problem.tests.all()).collect());
        }
        let mut selections = vec![Selection::new(); problems.len()];
        for pattern in &self.patterns {
            let mut matches_any = false;
            for (problem, selection) in problems.iter().zip(&mut selections) {
                let matched = problem.tests.matching(pattern)?;
                matches_any |= !matched.is_empty();
                selection.extend(matched);
            }
            if !matches_any {
                let place = if let [one] = problems { &*one.tests.origin } else { "any problem" };
                let example = problems.iter().flat_map(|problem| problem.tests.cases()).next();
                let example = example.map_or("", |case| &case.name);
                bail!("--case {pattern} matches no case in {place}; names look like {example}");
            }
        }
        Ok(selections)
    }

    pub(super) fn judge<'a>(
        &'a self,
        problem: &'a Problem,
        cases: &Selection,
    ) -> Result<Judge<'a>> {
        Judge::new(problem, &problem.solutions, cases, &self.options)
    }

    /// The report of one problem, with a command for each solution that judges it again.
    pub(super) fn report(&self, judge: &Judge, command: Workflow, table: Table) -> Report {
        let mut report = report::assemble(judge, command, table);
        for (entry, built) in report.solutions.iter_mut().zip(&judge.programs.solutions) {
            entry.again = self.rerun_command(judge.problem, &built.solution);
        }
        report
    }

    /// As [`Self::report`], for one that is published.
    pub(super) fn audited_report(
        &self,
        judge: &Judge,
        command: Workflow,
        table: Table,
    ) -> Result<Report> {
        overwrite::refuse(&self.report_files, || judge.programs.inputs().cloned().collect())?;
        let mut report = self.report(judge, command, table);
        report::complete_scores(judge, &mut report)?;
        audit::doubt_helpers(
            judge,
            &mut report,
            command != Workflow::Compare && !self.has_baseline,
        )?;
        if self.may_be_compared {
            audit::record_for_baseline(judge, &mut report)?;
        }
        // A library is one project, so that only all of its tests together must show something.
        let is_empty = report.solutions.iter().all(SolutionReport::is_skipped)
            && !judge.problem.extent.is_of_library();
        if is_empty && report.errors.is_empty() {
            report.errors.push("no solution could be run".into());
        }
        Ok(report)
    }

    fn rerun_command(&self, problem: &Problem, solution: &Solution) -> Option<String> {
        let mut words = vec!["cpjudge".to_owned()];
        // A solution that led to its problem will do so again.
        let is_away = matches!(self.home, Home::There(_)) || problem.extent.is_of_library();
        let start = if is_away { Path::new(".") } else { &problem.root };
        let folder = match &self.packed {
            Some(packed) => packed.archive.clone(),
            None => without_dots(&self.start_folder.join(start)),
        };
        if let Some(folder) = folder.to_str().filter(|folder| !folder.is_empty()) {
            words.extend(["-C".into(), folder.into()]);
        }
        words.extend(problem.extent.is_of_library().then(|| "-r".into()));
        match &solution.origin {
            Origin::Source { path, .. } => {
                let is_same = |typed: &&PathBuf| {
                    is_away && typed.canonicalize().ok() == path.canonicalize().ok()
                };
                let typed = self.request.solutions.iter().find(is_same);
                let path = relative_to(typed.unwrap_or(path), start);
                let path = path.display().to_string();
                let looks_like_option_or_command =
                    path.starts_with('-') || !path.contains(['.', '/']);
                words.push(if looks_like_option_or_command { format!("./{path}") } else { path });
            }
            Origin::Command(line) => words.extend(["-c".into(), line.clone()]),
            Origin::Outputs(path) => words.push(format!("--outputs={}", path.display())),
        }
        words.extend(self.request.settings.words_for_run());
        words.extend(self.options.debug.then(|| "--debug".into()));
        shlex::try_join(words.iter().map(String::as_str)).ok()
    }

    pub(super) fn finish(&self, mut report: Report) -> Report {
        report.explain_missing_evidence();
        if let (Home::HereDespite(home), None) = (&self.home, &self.packed) {
            let home = home.display();
            report.warnings.push(format!(
                "these are this folder's cases; `-C {home}` judges a solution on its own"
            ));
        }
        if let Some(packed) = &self.packed {
            let paths = report.solutions.iter_mut().flat_map(|solution| &mut solution.path);
            for text in report.warnings.iter_mut().chain(&mut report.errors).chain(paths) {
                *text = packed.reword(text);
            }
        }
        Report { elapsed_ms: self.started.elapsed().into(), ..report }
    }
}

/// Whether an error ends the whole run, and not just the work on one problem.
pub(super) fn is_fatal(error: &anyhow::Error) -> bool {
    error.is::<Cancelled>() || error.is::<WouldOverwrite>()
}

impl Drop for Session {
    fn drop(&mut self) {
        self.options.toolchains.cache.prune();
    }
}
