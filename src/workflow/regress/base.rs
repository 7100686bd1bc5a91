//! `--base`: holds today's results against those of another commit.

use super::baseline::baseline;
use super::checkout::Checkout;
use super::old_library;
use super::past::{self, Past, unjudged};
use super::slowdown::{self, Speed};
use crate::files::relative_to;
use crate::judge::{Judge, Table};
use crate::model::{Baseline, Report, Slowdown, Verdict, Workflow};
use crate::problem::library::Survey;
use crate::problem::{Extent, Problem, Request};
use crate::workflow::reuse;
use crate::workflow::session::{Session, is_fatal};
use anyhow::{Result, anyhow};
use std::cell::OnceCell;
use std::path::Path;

pub struct Base {
    checkout: Checkout,
    max_slowdown: f64,
    survey: OnceCell<Result<Survey>>,
}

impl Base {
    pub fn check_out(reference: &str, max_slowdown: f64) -> Result<Self> {
        Ok(Self { checkout: Checkout::of(reference)?, max_slowdown, survey: OnceCell::new() })
    }

    /// Equal for runs that are held against the same thing.
    pub fn identity(&self) -> String {
        format!("{} {}", self.checkout.commit, self.max_slowdown)
    }

    fn label(&self) -> String {
        format!("{} ({:.9})", self.checkout.reference, self.checkout.commit)
    }

    /// Of the commit's version of the current folder.
    fn survey(&self, session: &Session) -> Result<&Survey> {
        let survey = self.survey.get_or_init(|| {
            let (trees, settings) = (&self.checkout.trees, session.request.settings.clone());
            let request =
                Request { settings, tree_copy: Some(trees.clone()), ..Request::default() };
            Survey::below(&trees.place(Path::new(".")), &request)
        });
        survey.as_ref().map_err(|error| anyhow!("{error:#}"))
    }

    /// Today's report of one problem, with the commit's results as its baseline.
    pub fn report(
        &self,
        session: &Session,
        today: &Judge,
        mut table: Table,
        takes_removed_cases: bool,
    ) -> Result<Report> {
        let (mut old, slowdowns) =
            match self.judge_past(session, today, &mut table, takes_removed_cases) {
                Ok(past) => past,
                Err(error) if is_fatal(&error) => return Err(error),
                Err(error) => {
                    let reference = &self.checkout.reference;
                    let warning =
                        format!("{reference} cannot be judged, so it excuses nothing: {error:#}");
                    (Report { warnings: vec![warning], ..Report::default() }, Vec::new())
                }
            };
        let mut report = session.audited_report(today, Workflow::Run, table)?;
        report.warnings.extend(old.warnings.drain(..).map(|text| self.checkout.tidy(&text)));
        report.baseline = Some(Baseline { slowdowns, ..baseline(self.label(), old, &report) });
        Ok(report)
    }

    fn judge_past(
        &self,
        session: &Session,
        today: &Judge,
        results: &mut Table,
        takes_removed_cases: bool,
    ) -> Result<(Report, Vec<Slowdown>)> {
        let problem = match &today.problem.extent {
            Extent::OfLibrary(path) => {
                old_library::load(self.survey(session)?, path, today.problem, &session.options)?
            }
            _ => past::load(&self.checkout, session, today.problem)?,
        };
        let Some(problem) = problem else { return Ok(Default::default()) };
        let mut past = Past::build(&self.checkout, &problem, today, takes_removed_cases)?;
        let old_results = past.run(today, results)?;
        let slowdowns = self.slowdowns(&past, &old_results, today, results)?;
        Ok((past.report(today, old_results)?, slowdowns))
    }

    /// Times each changed solution on the unchanged cases that both versions pass.
    fn slowdowns(
        &self,
        past: &Past,
        old_results: &Table,
        today: &Judge,
        results: &mut Table,
    ) -> Result<Vec<Slowdown>> {
        let mut slowdowns = Vec::new();
        // A heuristic does well to use all the time that it has.
        if today.problem.is_heuristic() {
            return Ok(slowdowns);
        }
        for (old_column, column) in past.columns.iter().copied().enumerate() {
            let (old, new) =
                (&past.judge.programs.solutions[old_column], &today.programs.solutions[column]);
            let (Some(old_program), Some(program)) = (old.program(), new.program()) else {
                continue;
            };
            let is_timed = program.ready_outputs.is_none() && !new.solution.is_meant_to_fail();
            if old_program.identity == program.identity || !is_timed {
                continue;
            }
            let passed = |table: &Table, column: usize, row: usize| {
                table.solutions[column].cases()[row].verdict() == Verdict::Ac
            };
            let passed_before = |row: usize| {
                past.same_rows[row].is_some_and(|old_row| passed(old_results, old_column, old_row))
            };
            // One broken header fails many tests, and timing them too would take minutes.
            let is_broken = |row: usize| passed_before(row) && !passed(results, column, row);
            if today.problem.extent.is_of_library() && (0..today.cases.len()).any(is_broken) {
                continue;
            }
            let both_passed = |row: &usize| passed(results, column, *row) && passed_before(*row);
            let rows: Vec<_> = (0..today.cases.len()).filter(both_passed).collect();
            let cases: Vec<_> = rows.iter().map(|row| today.cases[*row]).collect();
            today.make_deferred(&cases)?;
            match slowdown::measure(today, [old_program, program], &cases, self.max_slowdown)? {
                Speed::NoWorse => {}
                Speed::Slower(found) => {
                    slowdowns.push(Slowdown { solution: new.solution.name.clone(), ..found })
                }
                Speed::Failed { row, outcome } => {
                    results.set(column, rows[row], outcome);
                    reuse::forget_refuted(today, results)?;
                }
            }
        }
        Ok(slowdowns)
    }

    /// Looks for the commit's problems that are not among today's. One whose solutions are gone
    /// was removed. One whose solutions are still there has only dropped out of sight.
    pub fn note_lost_problems(
        &self,
        session: &Session,
        today: &Survey,
        lists_removed: bool,
        report: &mut Report,
    ) {
        let trees = &self.checkout.trees;
        let start = trees.place(Path::new("."));
        let kept: Vec<_> = today
            .search
            .problems
            .iter()
            .filter_map(|root| trees.place(root).canonicalize().ok())
            .collect();
        let request = Request { tree_copy: Some(trees.clone()), ..Request::default() };
        let mut removed = Vec::new();
        let old = self.survey(session).ok();
        for folder in old.iter().flat_map(|old| &old.search.problems) {
            if folder.canonicalize().is_ok_and(|real| kept.contains(&real)) {
                continue;
            }
            let Ok(problem) = Problem::load(folder, &request) else { continue };
            let path = relative_to(folder, &start).display().to_string();
            for solution in &problem.solutions {
                let file = relative_to(solution.path().unwrap_or(folder), &start);
                if file.exists() {
                    let (file, reference) = (file.display(), &self.checkout.reference);
                    report
                        .errors
                        .push(format!("{file} was judged at {reference}, and now has no cases"));
                } else if lists_removed {
                    removed.push(unjudged(&path, solution.name.clone(), "removed"));
                }
            }
        }
        if let Some(old) = old {
            let lost =
                old_library::lost_tests(old, today, &self.checkout.reference, &mut report.errors);
            removed.extend(lost.into_iter().filter(|_| lists_removed));
        }
        report.baseline =
            Some(Baseline { label: self.label(), solutions: removed, ..Baseline::default() });
    }
}
