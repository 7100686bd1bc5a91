//! Runs solutions × cases: case by case, so that all solutions meet the same conditions and few
//! files exist at once.

use super::options::JudgeOptions;
use super::outcome::{CaseOutcome, SolutionOutcome, Table};
use super::parallel::{in_parallel, until_break};
use super::prepared::{Prepared, read_info, unread_info};
use super::runner::CaseRunner;
use super::twins::Twins;
use super::workshop::BuiltSolution;
use crate::files::Scratch;
use crate::model::{CaseInfo, Progress, Stop, Verdict, counted};
use crate::problem::{Case, CaseId};
use anyhow::Result;
use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A second look costs further runs, so only a few of a solution's failures get one.
const MOST_SECOND_LOOKS: usize = 3;

/// Outcomes that need no new run, by the program's identity and the case.
pub type KnownOutcomes = HashMap<(String, CaseId), CaseOutcome>;

#[derive(Clone, Copy)]
pub struct Scheduler<'a> {
    runner: &'a CaseRunner<'a>,
    options: &'a JudgeOptions,
    known: &'a KnownOutcomes,
    jobs: usize,
    looks_again: bool,
}

impl<'a> Scheduler<'a> {
    pub fn new(
        runner: &'a CaseRunner<'a>,
        options: &'a JudgeOptions,
        known: &'a KnownOutcomes,
    ) -> Self {
        Self { runner, options, known, jobs: options.jobs, looks_again: true }
    }

    pub fn one_at_a_time(self) -> Self {
        Self { jobs: 1, ..self }
    }

    pub fn without_second_looks(self) -> Self {
        Self { looks_again: false, ..self }
    }

    fn compares_outputs(self) -> bool {
        self.looks_again && self.options.compares_outputs && self.runner.problem.solutions.len() > 1
    }

    pub fn run(self, solutions: &[&BuiltSolution], cases: &[&Case]) -> Result<Table> {
        let count = solutions.len() * cases.len();
        let size = [counted(solutions.len(), "solution"), counted(cases.len(), "case")];
        self.options.tell(Progress::Stage(&format!("judging {}", size.join(" on ")), Some(count)));
        let mut rows: Vec<usize> = (0..cases.len()).collect();
        rows.sort_by_key(|row| !self.options.urgent.contains(&cases[*row].name));
        let grid = Grid::new(self, solutions, cases);
        until_break(self.jobs, count, |task| {
            if self.options.fail_fast && grid.has_failure.load(Relaxed) {
                return Ok(ControlFlow::Break(()));
            }
            grid.fill(task % solutions.len(), rows[task / solutions.len()])?;
            Ok(ControlFlow::Continue(()))
        })?;
        let mut table = grid.table.into_inner().unwrap_or_else(PoisonError::into_inner);
        if self.looks_again {
            self.look_again(solutions, cases, &mut table)?;
        }
        Ok(table)
    }

    fn look_again(
        self,
        solutions: &[&BuiltSolution],
        cases: &[&Case],
        table: &mut Table,
    ) -> Result<()> {
        let mut cells = Vec::new();
        for (column, built) in solutions.iter().enumerate() {
            let Some(program) = built.program() else { continue };
            let outcomes = table.solutions[column].cases();
            let rows = if self.runner.problem.method.is_interactive() {
                worth_a_transcript(built, cases, outcomes, &table.cases)
            } else {
                worth_locating(built, cases, outcomes, &table.cases)
            };
            cells.extend(rows.into_iter().map(|row| (program, column, row)));
        }
        let replayed = in_parallel(self.jobs, cells.len(), |task| {
            let (program, column, row) = cells[task];
            let mut outcome = table.solutions[column].cases()[row].clone();
            let case = self.runner.prepare_unvalidated(cases[row])?;
            self.runner.look_again(program, &case, &mut outcome)?;
            Ok(outcome)
        })?;
        for ((_, column, row), outcome) in cells.into_iter().zip(replayed) {
            table.set(column, row, outcome);
        }
        Ok(())
    }
}

/// The rows of its smallest failures, unexpected ones first. If all were expected, one is enough.
fn worth_a_transcript(
    built: &BuiltSolution,
    cases: &[&Case],
    outcomes: &[CaseOutcome],
    infos: &[CaseInfo],
) -> Vec<usize> {
    let is_expected = |row: &usize| is_expected(built, cases[*row], &outcomes[*row]);
    let has_failed =
        |row: &usize| outcomes[*row].run().is_some() && outcomes[*row].verdict() != Verdict::Ac;
    let mut rows: Vec<_> = (0..cases.len()).filter(has_failed).collect();
    rows.sort_by_key(|row| (is_expected(row), infos[*row].bytes()));
    rows.truncate(if rows.iter().all(is_expected) { 1 } else { MOST_SECOND_LOOKS });
    rows
}

/// The rows of its smallest failures, if a report will show them.
fn worth_locating(
    built: &BuiltSolution,
    cases: &[&Case],
    outcomes: &[CaseOutcome],
    infos: &[CaseInfo],
) -> Vec<usize> {
    let is_shown = |row: &usize| {
        matches!(outcomes[*row].verdict(), Verdict::Wa | Verdict::Re)
            && (built.solution.named || !is_expected(built, cases[*row], &outcomes[*row]))
    };
    let mut rows: Vec<_> = (0..cases.len()).filter(is_shown).collect();
    rows.sort_by_key(|row| infos[*row].bytes());
    rows.truncate(MOST_SECOND_LOOKS);
    rows
}

fn is_expected(built: &BuiltSolution, case: &Case, outcome: &CaseOutcome) -> bool {
    matches!(outcome, CaseOutcome::NotRun)
        || built.solution.expected.permits_verdict(&case.name, outcome.verdict())
}

/// A table in which nothing has run yet.
pub fn blank_table(solutions: &[&BuiltSolution], cases: &[&Case]) -> Table {
    Table {
        cases: cases.iter().map(|case| unread_info(case)).collect(),
        solutions: solutions.iter().map(|built| built.blank_outcome(cases.len())).collect(),
    }
}

/// The table while it is being filled. A column is a solution, and a row is a case.
struct Grid<'a> {
    scheduler: Scheduler<'a>,
    solutions: &'a [&'a BuiltSolution],
    cases: &'a [&'a Case],
    table: Mutex<Table>,
    shared_cases: Vec<Mutex<SharedCase>>,
    /// For each solution, the rows after which it need not run on some cases.
    stops: Vec<Mutex<Vec<(usize, Stop<'a>)>>>,
    twins: Twins,
    has_failure: AtomicBool,
}

/// A case is prepared by the first task that needs it, and let go when the last has started.
#[derive(Default)]
struct SharedCase {
    prepared: Option<Arc<Prepared>>,
    visits: usize,
    /// Kept until the last solution is done, if they are to be compared. With each one's column.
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
            twins: Twins::among(scheduler.runner.problem, cases),
            shared_cases: cases.iter().map(|_| Mutex::default()).collect(),
            stops: solutions.iter().map(|_| Mutex::default()).collect(),
        }
    }

    fn fill(&self, column: usize, row: usize) -> Result<()> {
        let (built, case) = (self.solutions[column], self.cases[row]);
        let Scheduler { runner, options, known, .. } = self.scheduler;
        let known =
            built.program().and_then(|program| known.get(&(program.identity.clone(), case.id)));
        // A known outcome spares the case its validation too.
        let prepared = self.visit(row, known.is_none())?;
        let spares = |(after, stop): &(usize, Stop)| row > *after && stop.spares(&case.name);
        let is_spared = lock(&self.stops[column]).iter().any(spares);
        let mut output = None;
        let outcome = match (built.program(), &prepared) {
            (Some(program), Some(case)) if !is_spared => {
                self.twins.outcome(program, case, || {
                    let mut judged = runner.judge(program, case)?;
                    if self.scheduler.compares_outputs() {
                        runner.add_digest(&mut judged)?;
                    }
                    let outcome = runner.explain(program, case, &judged);
                    output = judged.output;
                    outcome
                })?
            }
            _ => known.filter(|_| !is_spared).cloned().unwrap_or(CaseOutcome::NotRun),
        };
        let verdict = outcome.verdict();
        let scoring = runner.problem.scoring();
        if let Some(stop) = built.solution.expected.stop_after(&case.name, verdict, scoring) {
            lock(&self.stops[column]).push((row, stop));
        } else if !is_expected(built, case, &outcome) {
            self.has_failure.store(true, Relaxed);
            let failure = format!("{} on {}: {verdict}", built.solution.name, case.name);
            options.tell(Progress::Failure(&failure));
        }
        let info = match prepared {
            Some(prepared) => prepared.info.clone(),
            None if !case.is_made() => unread_info(case),
            None => read_info(runner.problem, case)?,
        };
        let mut table = lock(&self.table);
        table.cases[row] = info;
        table.set(column, row, outcome);
        drop(table);
        if self.scheduler.compares_outputs() {
            self.compare_outputs(column, row, output)?;
        }
        options.tell(Progress::Step);
        Ok(())
    }

    /// The solution that is the last to finish a case does it for all.
    fn compare_outputs(&self, column: usize, row: usize, output: Option<Scratch>) -> Result<()> {
        let mut shared = lock(&self.shared_cases[row]);
        shared.outputs.push((column, output));
        if shared.outputs.len() < self.solutions.len() {
            return Ok(());
        }
        let mut outputs = std::mem::take(&mut shared.outputs);
        outputs.sort_by_key(|(column, _)| *column);
        let outcome_of = |solution: &SolutionOutcome| solution.cases().get(row).cloned();
        let outcomes: Vec<_> = lock(&self.table).solutions.iter().map(outcome_of).collect();
        let printed: Vec<_> = (outcomes.iter().zip(&outputs))
            .filter_map(|(outcome, (_, file))| {
                Some((outcome.as_ref()?, file.as_ref().map(Scratch::path)))
            })
            .collect();
        let differences = self.scheduler.runner.differences(self.cases[row], &printed)?;
        lock(&self.table).cases[row].differences = differences;
        Ok(())
    }

    /// Gives the prepared case, if it is needed.
    fn visit(&self, row: usize, needs_case: bool) -> Result<Option<Arc<Prepared>>> {
        let mut shared = lock(&self.shared_cases[row]);
        if needs_case && shared.prepared.is_none() {
            shared.prepared = Some(Arc::new(self.scheduler.runner.prepare(self.cases[row])?));
        }
        shared.visits += 1;
        let is_last = shared.visits == self.solutions.len();
        let prepared = if is_last { shared.prepared.take() } else { shared.prepared.clone() };
        Ok(prepared.filter(|_| needs_case))
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
