//! Finds the failures that the work tree no longer shows: those of deleted wrong solutions, and those
//! on cases that were changed or removed. "Today" means the files in the work tree.

use super::base_run::BaseRun;
use crate::judge::{Judge, OutcomeTable};
use crate::model::{DeletedRun, Doubt, Verdict};
use crate::problem::Solution;
use anyhow::Result;
use std::collections::HashSet;

/// Builds those of the base's `deleted` solutions that were meant to fail, and runs them on today's
/// cases. One that cannot be built is left out.
pub fn deleted_runs(base: &Judge, deleted: &[Solution], today: &Judge) -> Result<Vec<DeletedRun>> {
    let wrong: Vec<_> = deleted.iter().filter(|it| it.is_meant_to_fail()).cloned().collect();
    let mut runs = Vec::new();
    for built in base.programs.build_solutions(&wrong)?.iter().filter(|it| it.program().is_some()) {
        let table = today.scheduler().without_reruns().run(&[built], &today.cases)?;
        let passes = table.solutions[0].cases().iter().all(|case| case.verdict() == Verdict::Ac);
        runs.push(DeletedRun {
            problem: String::new(),
            solution: built.solution.name.clone(),
            passes,
        });
    }
    Ok(runs)
}

/// Runs each changed solution that passes today on the base's cases that have since been changed or
/// removed, and that its old version passed. Returns a doubt for each solution that now fails one.
pub fn failures_on_old_cases(
    base: &BaseRun,
    old_results: &OutcomeTable,
    today: &Judge,
    results: &OutcomeTable,
) -> Result<Vec<Doubt>> {
    let (unchanged, mut doubts): (HashSet<_>, _) =
        (base.same_rows.iter().flatten().collect(), Vec::new());
    for (old_column, column) in base.columns.iter().copied().enumerate() {
        let [old, new] =
            [&base.judge.programs.solutions[old_column], &today.programs.solutions[column]];
        let is_changed =
            old.program().zip(new.program()).is_some_and(|(old, new)| old.identity != new.identity);
        if !is_changed || results.solutions[column].verdict() != Verdict::Ac {
            continue;
        }
        let passed =
            old_results.solutions[old_column].cases().iter().map(|it| it.verdict() == Verdict::Ac);
        let rows = passed.enumerate().filter(|(row, passed)| *passed && !unchanged.contains(row));
        let cases: Vec<_> = rows.map(|(row, _)| base.judge.cases[row]).collect();
        if cases.is_empty() {
            continue;
        }
        let table = base.judge.scheduler().without_reruns().run(&[new], &cases)?;
        let verdicts = table.solutions[0].cases().iter().map(|outcome| outcome.verdict());
        if let Some((case, verdict)) =
            cases.iter().zip(verdicts).find(|(_, verdict)| verdict.is_rejection())
        {
            doubts.push(Doubt::FailsOldCase(
                new.solution.name.clone(),
                verdict.to_string(),
                case.name.clone(),
            ));
        }
    }
    Ok(doubts)
}
