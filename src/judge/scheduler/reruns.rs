//! Runs a few of each solution's failures again, to record a transcript or to find the failing
//! test.

use crate::judge::outcome::{CaseOutcome, CaseRun, Cause, OutcomeTable};
use crate::judge::parallel::in_parallel;
use crate::judge::programs::builder::BuiltSolution;
use crate::judge::runner::CaseRunner;
use crate::model::{CaseInfo, Verdict};
use crate::problem::Case;
use anyhow::Result;

/// The most failed cases of one solution that are run again, to record a transcript or to find
/// which test in the input fails.
const MOST_RERUNS: usize = 3;

/// Runs each solution again on a few of the smallest cases that it failed, on up to `jobs` threads.
/// This adds evidence to the outcomes in `table`: the transcript of an interaction, or else which
/// test in the input fails. With `records_passes`, an interaction that passed is recorded too. No
/// verdict changes.
pub fn rerun_for_evidence(
    runner: &CaseRunner,
    jobs: usize,
    records_passes: bool,
    solutions: &[&BuiltSolution],
    cases: &[&Case],
    table: &mut OutcomeTable,
) -> Result<()> {
    let mut cells = Vec::new();
    for (column, built) in solutions.iter().enumerate() {
        let Some(program) = built.program() else { continue };
        let outcomes = table.solutions[column].cases();
        let rows = if runner.problem.method.is_interactive() {
            worth_a_transcript(built, cases, outcomes, &table.cases, records_passes)
        } else {
            worth_locating(built, cases, outcomes, &table.cases)
        };
        cells.extend(rows.into_iter().map(|row| (program, column, row)));
    }
    let replayed = in_parallel(jobs, cells.len(), |task| {
        let (program, column, row) = cells[task];
        let mut outcome = table.solutions[column].cases()[row].clone();
        let case = runner.prepare_unvalidated(cases[row])?;
        runner.add_rerun_evidence(program, &case, &mut outcome)?;
        Ok(outcome)
    })?;
    for ((_, column, row), outcome) in cells.into_iter().zip(replayed) {
        table.set(column, row, outcome);
    }
    Ok(())
}

/// Returns the indices of the failed cases on which to run a solution again to record a transcript.
/// It picks up to [`MOST_RERUNS`], unexpected failures first and then by smallest size. If every
/// failure was expected, it picks only one. With `records_passes`, a case may be picked even if it
/// passed.
fn worth_a_transcript(
    built: &BuiltSolution,
    cases: &[&Case],
    outcomes: &[CaseOutcome],
    infos: &[CaseInfo],
    records_passes: bool,
) -> Vec<usize> {
    let is_expected = |row: &usize| is_expected(built, cases[*row], &outcomes[*row]);
    let is_wanted = |row: &usize| {
        let is_recorded = |run: &CaseRun| records_passes && !run.reused;
        outcomes[*row]
            .run()
            .is_some_and(|run| outcomes[*row].verdict() != Verdict::Ac || is_recorded(run))
    };
    let mut rows: Vec<_> = (0..cases.len()).filter(is_wanted).collect();
    rows.sort_by_key(|row| (is_expected(row), infos[*row].bytes()));
    rows.truncate(if rows.iter().all(is_expected) { 1 } else { MOST_RERUNS });
    rows
}

/// Returns the indices of the cases in which to search for the test that a solution fails. These
/// are its smallest cases with WA or RE, up to [`MOST_RERUNS`]. Expected failures are left out,
/// unless the solution was named on the command line.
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
    rows.truncate(MOST_RERUNS);
    rows
}

/// Whether the solution's expectation permits this outcome. A case that was not run counts as
/// expected.
pub fn is_expected(built: &BuiltSolution, case: &Case, outcome: &CaseOutcome) -> bool {
    matches!(outcome, CaseOutcome::NotRun)
        || built.solution.expected.permits_verdict(&case.name, outcome.verdict())
        || (outcome.run().is_some_and(|run| matches!(run.cause, Cause::PartlyRight(..)))
            && built.solution.expected.permits_partial(&case.name))
}
