//! Runs every solution on every case, on several threads. It goes case by case, so that all
//! solutions meet the same conditions and few files exist at once. `duplicates` avoids running one
//! case twice, and `reruns` repeats some failures for more evidence.

mod duplicates;
mod reruns;

use super::options::JudgeOptions;
use super::outcome::{CaseOutcome, OutcomeTable, SolutionOutcome};
use super::parallel::until_break;
use super::programs::builder::BuiltSolution;
use super::runner::CaseRunner;
use super::runner::prepared::{PreparedCase, read_info, unread_info};
use crate::files::Scratch;
use crate::model::{Progress, Stop, counted};
use crate::problem::{Case, CaseId};
use anyhow::Result;
use duplicates::Duplicates;
use parking_lot::Mutex;
use reruns::{is_expected, rerun_for_evidence};
use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

/// Outcomes that are already known, so that the program need not be run on the case again. The key
/// is the program's identity and the case's id.
pub type KnownOutcomes = HashMap<(String, CaseId), CaseOutcome>;

/// Runs solutions on cases in parallel, and collects the outcomes in a table.
#[derive(Clone, Copy)]
pub struct Scheduler<'a> {
    runner: &'a CaseRunner<'a>,
    options: &'a JudgeOptions,
    known: &'a KnownOutcomes,
    jobs: usize,
    /// Whether to gather extra evidence, by running some failures again and comparing outputs.
    gathers_evidence: bool,
}

impl<'a> Scheduler<'a> {
    pub fn new(
        runner: &'a CaseRunner<'a>,
        options: &'a JudgeOptions,
        known: &'a KnownOutcomes,
    ) -> Self {
        Self { runner, options, known, jobs: options.jobs, gathers_evidence: true }
    }

    /// Returns a scheduler that judges only one solution on one case at a time.
    pub fn one_at_a_time(self) -> Self {
        Self { jobs: 1, ..self }
    }

    /// Returns a scheduler that skips two extra steps: running failed cases again to explain them,
    /// and comparing the solutions' outputs with each other.
    pub fn without_reruns(self) -> Self {
        Self { gathers_evidence: false, ..self }
    }

    /// Whether the solutions' outputs on each case are compared with each other.
    fn compares_outputs(self) -> bool {
        self.gathers_evidence
            && self.options.compares_outputs
            && self.runner.problem.solutions.len() > 1
    }

    /// Judges every solution on every case, and returns the table of outcomes. Outcomes that are
    /// already known are reused. After an expected failure, a solution skips the cases that can no
    /// longer affect its result. `--fail-fast` stops at the first unexpected failure.
    pub fn run(self, solutions: &[&BuiltSolution], cases: &[&Case]) -> Result<OutcomeTable> {
        let count = solutions.len() * cases.len();
        let size = [counted(solutions.len(), "solution"), counted(cases.len(), "case")];
        self.options.report_progress(Progress::Stage(
            &format!("judging {}", size.join(" on ")),
            Some(count),
        ));
        let mut rows: Vec<usize> = (0..cases.len()).collect();
        rows.sort_by_key(|row| !self.options.urgent.contains(&cases[*row].name));
        let grid = Grid::new(self, solutions, cases);
        until_break(self.jobs, 0..count, |task| {
            if self.options.fail_fast && grid.has_failure.load(Relaxed) {
                return Ok(ControlFlow::Break(()));
            }
            grid.fill(task % solutions.len(), rows[task / solutions.len()])?;
            Ok(ControlFlow::Continue(()))
        })?;
        let mut table = grid.table.into_inner();
        if self.gathers_evidence {
            let records_passes = self.options.records_passes && cases.len() == 1;
            rerun_for_evidence(
                self.runner,
                self.jobs,
                records_passes,
                solutions,
                cases,
                &mut table,
            )?;
        }
        Ok(table)
    }
}

/// Makes a table of these solutions and cases in which nothing has run yet.
pub fn blank_table(solutions: &[&BuiltSolution], cases: &[&Case]) -> OutcomeTable {
    OutcomeTable {
        cases: cases.iter().map(|case| unread_info(case)).collect(),
        solutions: solutions.iter().map(|built| built.blank_outcome(cases.len())).collect(),
    }
}

/// The table of outcomes while threads fill it, with the state that they share. A column is a
/// solution, and a row is a case.
struct Grid<'a> {
    scheduler: Scheduler<'a>,
    solutions: &'a [&'a BuiltSolution],
    cases: &'a [&'a Case],
    table: Mutex<OutcomeTable>,
    shared_cases: Vec<Mutex<SharedCase>>,
    /// For each solution, the rows of its expected failures, each with the later cases that it lets
    /// the solution skip.
    stops: Vec<Mutex<Vec<(usize, Stop<'a>)>>>,
    duplicates: Duplicates,
    has_failure: AtomicBool,
}

/// The state that the threads share for one case while they judge the solutions on it. The case is
/// prepared once, when the first solution needs it. This struct lets go of the prepared case when
/// the last solution starts on it.
#[derive(Default)]
struct SharedCase {
    prepared: Option<Arc<PreparedCase>>,
    /// How many solutions' tasks have started on this case.
    visits: usize,
    /// Each finished solution's column and output, kept until the last is done if they are to be
    /// compared.
    outputs: Vec<(usize, Option<Scratch>)>,
}

impl<'a> Grid<'a> {
    fn new(scheduler: Scheduler<'a>, solutions: &'a [&BuiltSolution], cases: &'a [&Case]) -> Self {
        let table = blank_table(solutions, cases);
        let is_unbuilt = |outcome| matches!(outcome, &SolutionOutcome::NotBuilt { .. });
        Self {
            scheduler,
            solutions,
            cases,
            has_failure: AtomicBool::new(table.solutions.iter().any(is_unbuilt)),
            table: Mutex::new(table),
            duplicates: Duplicates::among(scheduler.runner.problem, cases),
            shared_cases: cases.iter().map(|_| Mutex::default()).collect(),
            stops: solutions.iter().map(|_| Mutex::default()).collect(),
        }
    }

    /// Judges the solution with index `column` on the case with index `row`, and stores the outcome
    /// in the table. The solution is not run if the outcome is already known, or if an earlier
    /// expected failure lets it skip this case.
    fn fill(&self, column: usize, row: usize) -> Result<()> {
        let (built, case) = (self.solutions[column], self.cases[row]);
        let Scheduler { runner, options, known, .. } = self.scheduler;
        let known =
            built.program().and_then(|program| known.get(&(program.identity.clone(), case.id)));
        // With a known outcome, the case need not be validated either.
        let prepared = self.visit(row, known.is_none())?;
        let makes_needless =
            |(after, stop): &(usize, Stop)| row > *after && stop.makes_needless(&case.name);
        let is_needless = self.stops[column].lock().iter().any(makes_needless);
        let mut output = None;
        let outcome = match (built.program(), &prepared) {
            (Some(program), Some(case)) if !is_needless => {
                self.duplicates.outcome(program, case, || {
                    let mut judged = runner.judge(program, case)?;
                    if self.scheduler.compares_outputs() {
                        runner.add_digest(&mut judged)?;
                    }
                    let outcome = runner.explain(program, case, &judged);
                    output = judged.output;
                    outcome
                })?
            }
            _ => known.filter(|_| !is_needless).cloned().unwrap_or(CaseOutcome::NotRun),
        };
        // An outcome copied from a duplicate case has not been through the runner.
        built.program().inspect(|program| runner.note_outcome(program, case, &outcome));
        let verdict = outcome.verdict();
        let scoring = runner.problem.scoring();
        let stop = built.solution.expected.stop_after(&case.name, verdict, scoring);
        if let Some(stop) = stop.filter(|_| !outcome.is_starved()) {
            self.stops[column].lock().push((row, stop));
        } else if !is_expected(built, case, &outcome) {
            self.has_failure.store(true, Relaxed);
            let failure = format!("{} on {}: {verdict}", built.solution.name, case.name);
            options.report_progress(Progress::Failure(&failure));
        }
        let info = match prepared {
            Some(prepared) => prepared.info.clone(),
            None if !case.is_made() => unread_info(case),
            None => read_info(runner.problem, case)?,
        };
        let mut table = self.table.lock();
        table.cases[row] = info;
        table.set(column, row, outcome);
        drop(table);
        if self.scheduler.compares_outputs() {
            self.compare_outputs(column, row, output)?;
        }
        options.report_progress(Progress::Step);
        Ok(())
    }

    /// Stores one solution's output on a case. Once all solutions have finished the case, it
    /// records where their outputs differ.
    fn compare_outputs(&self, column: usize, row: usize, output: Option<Scratch>) -> Result<()> {
        let mut shared = self.shared_cases[row].lock();
        shared.outputs.push((column, output));
        if shared.outputs.len() < self.solutions.len() {
            return Ok(());
        }
        let mut outputs = std::mem::take(&mut shared.outputs);
        outputs.sort_by_key(|(column, _)| *column);
        let outcome_of = |solution: &SolutionOutcome| solution.cases().get(row).cloned();
        let outcomes: Vec<_> = self.table.lock().solutions.iter().map(outcome_of).collect();
        let printed: Vec<_> = (outcomes.iter().zip(&outputs))
            .filter_map(|(outcome, (_, file))| {
                Some((outcome.as_ref()?, file.as_ref().map(Scratch::path)))
            })
            .collect();
        let differences = self.scheduler.runner.differences(self.cases[row], &printed)?;
        self.table.lock().cases[row].differences = differences;
        Ok(())
    }

    /// Records that one more solution has reached the case with index `row`, so that the prepared
    /// case can be released after the last one. If `needs_case` is set, it returns the case,
    /// preparing and validating it on first use. Otherwise it returns `None`.
    fn visit(&self, row: usize, needs_case: bool) -> Result<Option<Arc<PreparedCase>>> {
        let mut shared = self.shared_cases[row].lock();
        if needs_case && shared.prepared.is_none() {
            shared.prepared = Some(Arc::new(self.scheduler.runner.prepare(self.cases[row])?));
        }
        shared.visits += 1;
        let is_last = shared.visits == self.solutions.len();
        let prepared = if is_last { shared.prepared.take() } else { shared.prepared.clone() };
        Ok(prepared.filter(|_| needs_case))
    }
}
