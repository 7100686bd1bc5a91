//! A report's warnings and errors, from the judge's notices and from doubtful outcomes.

use super::words;
use crate::judge::{
    BuiltSolution, CaseOutcome, Cause, Hint, Judge, SkipCause, SolutionOutcome, Table,
};
use crate::model::{Report, SolutionReport};
use crate::problem::{Notices, Weight};

/// The report has the table's solutions already.
pub fn add(judge: &Judge, table: &Table, report: &mut Report) {
    let mut notices = judge.notices.clone();
    for (built, outcome) in judge.programs.solutions.iter().zip(&table.solutions) {
        if let SolutionOutcome::Skipped(cause) = outcome {
            note_skip(judge, built, cause, &mut notices);
        }
    }
    let (warnings, errors) = notices.warnings_and_errors(judge.options.strict);
    report.errors = [judge.runner.faults(), &errors].concat();
    report.warnings = warnings;
    report.warnings.extend(suspect_checker(&report.solutions));
    report.warnings.extend(passes_by_tolerance(&report.solutions, table));
}

fn note_skip(judge: &Judge, built: &BuiltSolution, cause: &SkipCause, notices: &mut Notices) {
    let (why, weight) = match cause {
        SkipCause::NoToolchain(why) => (why, judge.options.weight_of_missing_toolchain()),
        SkipCause::UnknownLanguage(why) => (why, Weight::MissedSolution),
    };
    let weight = if built.solution.named { Weight::Error } else { weight };
    notices.add(weight, format!("{} is skipped: {why}", built.solution.name));
}

/// A warning for the first unexpected failure on a case whose answer the checker rejects too.
fn suspect_checker(entries: &[SolutionReport]) -> Option<String> {
    let mut failures = entries.iter().flat_map(SolutionReport::unexpected_cases);
    let case = failures.find(|case| case.answer_rejected)?;
    Some(format!("{}: {}", case.name, words::hint(&Hint::CheckerRejectsAnswer)))
}

/// For each solution, a warning about the first whole number that it got only nearly right.
fn passes_by_tolerance(entries: &[SolutionReport], table: &Table) -> Vec<String> {
    let is_loose = |outcome: &CaseOutcome| {
        outcome.run().is_some_and(|run| matches!(run.cause, Cause::AcceptedByTolerance(_)))
    };
    let mut warnings = Vec::new();
    for (entry, outcome) in entries.iter().zip(&table.solutions) {
        if let Some(row) = outcome.cases().iter().position(is_loose) {
            let message = words::message(&outcome.cases()[row]).unwrap_or_default();
            warnings.push(format!("{} on {}: {message}", entry.name, table.cases[row].name));
        }
    }
    warnings
}
