//! Implements `--base`, which judges the problems as another commit has them, and makes those
//! results the baseline of today's. "Today" means the files in the work tree.

use super::base_run::{self, BaseRun, unjudged};
use super::baseline::baseline;
use super::checkout::Checkout;
use super::old_library;
use super::slowdown::{self, Speed};
use super::{changed_answers, lost_failures};
use crate::files::{RealPath, relative_to};
use crate::judge::{Judge, OutcomeTable};
use crate::model::{Baseline, Definition, Doubt, Report, ReportKind, Slowdown, Verdict};
use crate::problem::library::FoundProblems;
use crate::problem::{Extent, Problem, Request};

use crate::workflow::session::{BaseOptions, Session, is_fatal};
use anyhow::{Result, anyhow};
use std::cell::OnceCell;
use std::path::Path;

/// The commit that `--base` names, checked out in a temporary folder.
pub struct Base {
    checkout: Checkout,
    options: BaseOptions,
    /// The problems and libraries that the commit has, found on first use.
    survey: OnceCell<Result<FoundProblems>>,
}

impl Base {
    /// Checks out the commit that a git reference names into a temporary folder.
    pub fn check_out(options: &BaseOptions) -> Result<Self> {
        Ok(Self {
            checkout: Checkout::of(&options.reference)?,
            options: options.clone(),
            survey: OnceCell::new(),
        })
    }

    /// Returns a text that is equal for runs with the same base and the same allowances.
    pub fn identity(&self) -> String {
        let BaseOptions { reference: _, max_slowdown, allows_changed_answers } = &self.options;
        format!("{} {max_slowdown} {allows_changed_answers}", self.checkout.commit)
    }

    /// Returns the name of the base in reports: its reference and the start of its hash.
    fn label(&self) -> String {
        format!("{} ({:.9})", self.checkout.reference, self.checkout.commit)
    }

    /// Returns the problems and libraries below the commit's version of the current folder. They
    /// are searched for only once.
    fn survey(&self, session: &Session) -> Result<&FoundProblems> {
        let survey = self.survey.get_or_init(|| {
            let (trees, settings) = (&self.checkout.trees, session.request().settings.clone());
            let request =
                Request { settings, tree_copy: Some(trees.clone()), ..Request::default() };
            FoundProblems::below(&trees.place(Path::new(".")), &request)
        });
        survey.as_ref().map_err(|error| anyhow!("{error:#}"))
    }

    /// Judges one problem as the base commit has it, and returns that report. Its `baseline` holds
    /// what was found by running both versions, such as the solutions that have become slower.
    /// `today` and `results` are the judge and the outcomes of the work
    /// tree's version. If a solution of the work tree fails while it is timed, `results` is
    /// updated. With `takes_removed_cases`, cases that only the commit has are judged too. If the
    /// commit cannot be judged, the report holds only a doubt that says so.
    pub fn judge(
        &self,
        session: &Session,
        today: &Judge,
        results: &mut OutcomeTable,
        takes_removed_cases: bool,
    ) -> Result<Report> {
        self.try_judge(session, today, results, takes_removed_cases).or_else(|error| {
            let doubt = Doubt::BaseNotJudged(
                self.checkout.reference.clone(),
                self.checkout.tidy(&format!("{error:#}")),
            );
            if is_fatal(&error) {
                Err(error)
            } else {
                Ok(Report::of_doubts(ReportKind::Run, [doubt]))
            }
        })
    }

    /// Returns `report` with `old`, the report from [`Self::judge`], as its baseline. The doubts of
    /// `old` move into `report`.
    pub fn attach(&self, mut old: Report, mut report: Report) -> Report {
        report.doubts.absorb(std::mem::take(&mut old.doubts));
        let Baseline { slowdowns, rejected_answers, deleted_runs, definitions, .. } =
            old.baseline.take().unwrap_or_default();
        let mut baseline = Baseline {
            slowdowns,
            rejected_answers,
            deleted_runs,
            ..baseline(self.label(), old, &report)
        };
        baseline.definitions.extend(definitions);
        report.baseline = Some(baseline);
        report
    }

    /// Does the work of [`Self::judge`], but returns every error instead of making it a doubt. The
    /// report has no results if the commit lacks the problem, or the solutions that were asked for.
    fn try_judge(
        &self,
        session: &Session,
        today: &Judge,
        results: &mut OutcomeTable,
        takes_removed_cases: bool,
    ) -> Result<Report> {
        let problem = match &today.problem.extent {
            Extent::OfLibrary(path) => {
                old_library::load(self.survey(session)?, path, today.problem, &session.options)?
            }
            _ => base_run::load(&self.checkout, session, today.problem)?,
        };
        let Some(problem) = problem else {
            let root = self.checkout.trees.place(&today.problem.root.real_path()?);
            let is_new = !session.request().names_solutions() || !self.checkout.is_committed(&root);
            let definitions =
                is_new.then(|| (String::new(), Definition::default())).into_iter().collect();
            // The commit lacks the solutions that are named, but its answers can still be compared.
            let is_compared = !is_new && !self.options.allows_changed_answers;
            let whole = is_compared.then(|| {
                base_run::load_with(&self.checkout, session, today.problem, Request::default())
            });
            let rejected = whole
                .and_then(Result::ok)
                .map(|old| changed_answers::rejected_among_all(&old, today));
            let rejected_answers = rejected.transpose()?.unwrap_or_default();
            return Ok(Report {
                baseline: Some(Baseline { definitions, rejected_answers, ..Baseline::default() }),
                ..Report::default()
            });
        };
        let mut base_run = BaseRun::build(&self.checkout, &problem, today, takes_removed_cases)?;
        let old_results = base_run.run(today, results)?;
        let slowdowns = self.slowdowns(&base_run, &old_results, today, results)?;
        let has_every_case = today.cases.len() == today.problem.case_set.cases().len();
        let rejected_answers = match self.options.allows_changed_answers {
            true => Vec::new(),
            false if has_every_case || !base_run.same_rows.contains(&None) => {
                changed_answers::rejected_answers(&base_run.judge, today)?
            }
            false => changed_answers::rejected_among_all(&problem, today)?,
        };
        let deleted_runs = lost_failures::deleted_runs(&base_run.judge, &base_run.removed, today)?;
        let doubts = lost_failures::failures_on_old_cases(&base_run, &old_results, today, results)?;
        let found = Baseline { slowdowns, rejected_answers, deleted_runs, ..Baseline::default() };
        let mut report = Report { baseline: Some(found), ..base_run.report(today, old_results)? };
        report.doubts.extend(doubts);
        Ok(report)
    }

    /// Returns the solutions that have become slower since the base commit. Both versions of a
    /// changed solution are timed on the unchanged cases that both pass. Heuristics and solutions
    /// that are meant to fail are not timed. If the work tree's version fails while it is timed,
    /// the failure is stored in `results`.
    fn slowdowns(
        &self,
        base_run: &BaseRun,
        old_results: &OutcomeTable,
        today: &Judge,
        results: &mut OutcomeTable,
    ) -> Result<Vec<Slowdown>> {
        let mut slowdowns = Vec::new();
        // A heuristic does well to use all the time that it has.
        if today.problem.is_heuristic() {
            return Ok(slowdowns);
        }
        for (old_column, column) in base_run.columns.iter().copied().enumerate() {
            let (old, new) =
                (&base_run.judge.programs.solutions[old_column], &today.programs.solutions[column]);
            let (Some(old_program), Some(program)) = (old.program(), new.program()) else {
                continue;
            };
            let is_timed = program.ready_outputs.is_none() && !new.solution.is_meant_to_fail();
            if old_program.identity == program.identity || !is_timed {
                continue;
            }
            let passed = |table: &OutcomeTable, column: usize, row: usize| {
                table.solutions[column].cases()[row].verdict() == Verdict::Ac
            };
            let passed_before = |row: usize| {
                base_run.same_rows[row]
                    .is_some_and(|old_row| passed(old_results, old_column, old_row))
            };

            let is_broken = |row: usize| passed_before(row) && !passed(results, column, row);
            if today.problem.policy.times_only_passes && (0..today.cases.len()).any(is_broken) {
                continue;
            }
            let both_passed = |row: &usize| passed(results, column, *row) && passed_before(*row);
            let rows: Vec<_> = (0..today.cases.len()).filter(both_passed).collect();
            let cases: Vec<_> = rows.iter().map(|row| today.cases[*row]).collect();
            today.make(&cases)?;
            match slowdown::measure(
                today,
                [old_program, program],
                &cases,
                self.options.max_slowdown,
            )? {
                Speed::NoWorse => {}
                Speed::Slower(found) => {
                    slowdowns.push(Slowdown { solution: new.solution.name.clone(), ..found })
                }
                Speed::Failed { row, outcome } => results.set(column, rows[row], outcome),
            }
        }
        Ok(slowdowns)
    }

    /// Notes in the report the problems that the base commit has but the work tree no longer has. A
    /// solution of such a problem gets a doubt if its file is still there, since it is no longer
    /// judged. Otherwise it is listed as removed, unless `--case` is given.
    pub fn note_lost_problems(
        &self,
        session: &Session,
        today: &FoundProblems,
        report: &mut Report,
    ) {
        let lists_removed = session.arguments.patterns.is_empty();
        let trees = &self.checkout.trees;
        let start = trees.place(Path::new("."));
        let kept: Vec<_> = today
            .search
            .problems
            .iter()
            .filter_map(|root| trees.place(root).real_path().ok())
            .collect();
        let request = Request { tree_copy: Some(trees.clone()), ..Request::default() };
        let mut removed = Vec::new();
        let old = self.survey(session).ok();
        for folder in old.iter().flat_map(|old| &old.search.problems) {
            if folder.real_path().is_ok_and(|real| kept.contains(&real)) {
                continue;
            }
            let Ok(problem) = Problem::load(folder, &request) else { continue };
            let path = relative_to(folder, &start).display().to_string();
            for solution in &problem.solutions {
                let file = relative_to(solution.path().unwrap_or(folder), &start);
                if file.exists() {
                    report.doubts.push(Doubt::LostItsCases(file, self.checkout.reference.clone()));
                } else if lists_removed {
                    removed.push(unjudged(&path, solution.name.clone(), "removed"));
                }
            }
        }
        if let Some(old) = old {
            let lost =
                old_library::lost_tests(old, today, &self.checkout.reference, &mut report.doubts);
            removed.extend(lost.into_iter().filter(|_| lists_removed));
        }
        report.baseline =
            Some(Baseline { label: self.label(), solutions: removed, ..Baseline::default() });
    }
}
