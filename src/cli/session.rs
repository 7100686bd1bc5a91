//! What the judging commands have in common: loading a problem, judging it, finishing the report.

use super::Global;
use super::options::{Judging, Selection};
use crate::build::{Cache, Toolchains};
use crate::exec;
use crate::files::relative_to;
use crate::judge::{Harness, Judge};
use crate::model::{Report, SolutionReport, Verdict};
use crate::problem::{Origin, Problem, Request, Solution};
use crate::render::ProgressDisplay;
use anyhow::{Result, bail};
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

pub struct Session<'a> {
    pub global: &'a Global,
    pub harness: Harness,
    judging: &'a Judging,
    progress: Arc<ProgressDisplay>,
    started: Instant,
}

impl<'a> Session<'a> {
    pub fn new(judging: &'a Judging, global: &'a Global) -> Result<Self> {
        exec::warm_up()?;
        let progress = Arc::new(ProgressDisplay::new(global.stderr()));
        let display = progress.clone();
        let harness = Harness {
            toolchains: Toolchains { cache: Cache::open()? },
            jobs: judging
                .jobs
                .map_or_else(|| num_cpus::get_physical().min(num_cpus::get()), Into::into),
            debug: judging.debug,
            fail_fast: false,
            urgent: Default::default(),
            progress: Box::new(move |event| display.show(event)),
        };
        Ok(Self { global, harness, judging, progress, started: Instant::now() })
    }

    pub fn request(&self, selection: &Selection) -> Request {
        Request {
            settings: self.judging.settings(),
            solutions: selection.solutions.clone(),
            commands: selection.commands.clone(),
        }
    }

    /// The problem in the current folder, narrowed to the selection.
    pub fn problem(&self, selection: &Selection) -> Result<Problem> {
        let mut problem = Problem::load(Path::new("."), &self.request(selection))?;
        problem.require_cases()?;
        problem.require_solutions()?;
        select_cases(std::slice::from_mut(&mut problem), &selection.patterns)?;
        Ok(problem)
    }

    /// Runs a workflow on a problem, with progress shown while it lasts.
    pub fn with_judge<T>(
        &self,
        problem: &Problem,
        work: impl FnOnce(&mut Judge) -> Result<T>,
    ) -> Result<T> {
        let result = Judge::new(problem, &self.harness).and_then(|mut judge| work(&mut judge));
        self.progress.clear();
        self.harness.toolchains.cache.prune();
        result
    }

    /// As [`Self::with_judge`], for a workflow that reports on the problem's solutions.
    pub fn report_on(
        &self,
        problem: &Problem,
        work: impl FnOnce(&mut Judge) -> Result<Report>,
    ) -> Result<Report> {
        let mut report = self.with_judge(problem, work)?;
        self.add_rerun_commands(problem, &mut report);
        Ok(report)
    }

    pub fn add_rerun_commands(&self, problem: &Problem, report: &mut Report) {
        for (entry, solution) in report.solutions.iter_mut().zip(&problem.solutions) {
            entry.again = self.rerun_command(problem, solution);
        }
    }

    fn rerun_command(&self, problem: &Problem, solution: &Solution) -> Option<String> {
        let folder = relative_to(
            &self.global.directory.clone().unwrap_or_default().join(&problem.root),
            Path::new(""),
        );
        let mut words = vec!["cpjudge".to_owned()];
        words.extend(
            folder
                .to_str()
                .filter(|folder| !folder.is_empty())
                .into_iter()
                .flat_map(|folder| ["-C".into(), folder.into()]),
        );
        match &solution.origin {
            Origin::Source { path, .. } => {
                let path = relative_to(path, &problem.root).display().to_string();
                // It must not look like an option or a command.
                words.push(if path.starts_with('-') || !path.contains(['.', '/']) {
                    format!("./{path}")
                } else {
                    path
                });
            }
            Origin::Command(line) => words.extend(["-c".into(), line.clone()]),
        }
        words.extend(self.judging.words());
        shlex::try_join(words.iter().map(String::as_str)).ok()
    }

    pub fn finish(&self, mut report: Report) -> Report {
        let is_skipped = |solution: &SolutionReport| {
            solution.was_not_built() && solution.verdict == Verdict::Skip
        };
        if report.solutions.iter().all(is_skipped) && report.errors.is_empty() {
            report.errors.push("no solution could be run".into());
        }
        Report { elapsed_ms: self.started.elapsed().into(), ..report }
    }
}

/// Every pattern must name a case of some problem.
pub fn select_cases(problems: &mut [Problem], patterns: &[String]) -> Result<()> {
    let example =
        problems.iter().flat_map(|problem| &problem.cases).next().map(|case| case.name.clone());
    let matched = problems
        .iter_mut()
        .map(|problem| problem.select_cases(patterns))
        .collect::<Result<Vec<_>>>()?;
    if let Some(index) =
        (0..patterns.len()).find(|index| matched.iter().all(|problem| !problem[*index]))
    {
        let place = if let [problem] = problems { &*problem.case_origin } else { "any problem" };
        bail!(
            "--case {} matches no case in {place}; names look like {}",
            patterns[index],
            example.unwrap_or_default()
        );
    }
    Ok(())
}
