//! Decides which cases get a row of their own in the matrix of cases and solutions, and which share
//! a row.

use super::score_rows::shown_groups;
use crate::model::{Millis, ProblemResults, ResultStatus, SolutionReport, Verdict};
use std::cmp::Reverse;
use std::collections::HashSet;

/// The number of cases that counts as few. A table of cases and solutions that takes too much room
/// is cut down to about this many rows of cases. A leaderboard over more cases than this replaces
/// those rows.
pub const FEW_CASES: usize = 8;

/// The case or cases that one row of the matrix stands for, by their indices.
pub enum CaseRow {
    One(usize),
    /// Several cases on which no solution ran.
    NotRun(Vec<usize>),
    /// The cases for which there is no room. Their row shows each solution's worst result among
    /// them.
    Rest(Vec<usize>),
}

/// Decides which cases go in which row of the table of cases and solutions, aiming at no more than
/// `most` rows. Cases on which nothing ran share rows. If there are still too many, failures and
/// slow cases keep their own rows and the rest share one. If `most` is `usize::MAX`, every case
/// gets its own row.
pub fn folds(results: &ProblemResults, most: usize) -> Vec<CaseRow> {
    let listed = listed_cases(results, most);
    if most == usize::MAX {
        return listed.into_iter().map(CaseRow::One).collect();
    }
    let runs = listed.chunk_by(|a, b| is_idle(results, *a) && is_idle(results, *b));
    let fold = |run: &[usize]| match run {
        [only] => CaseRow::One(*only),
        _ => CaseRow::NotRun(run.to_vec()),
    };
    let folds: Vec<_> = runs.map(fold).collect();
    if folds.len() <= most {
        return folds;
    }
    let (idle, mut shown): (Vec<_>, Vec<_>) =
        listed.iter().partition(|row| is_idle(results, **row));
    sort_by_interest(results, &mut shown);
    let rest = shown.split_off(FEW_CASES.max(most / 3).min(shown.len().saturating_sub(2)));
    shown.sort_unstable();
    let mut folds: Vec<_> = shown.into_iter().map(CaseRow::One).collect();
    folds.push(CaseRow::Rest(rest));
    folds.extend((!idle.is_empty()).then(|| fold(&idle)));
    folds
}

/// Returns the indices of the cases to list in the table of cases and solutions. If `most` is
/// `usize::MAX`, as with `-v`, that is all of them. Otherwise a leaderboard over more than
/// [`FEW_CASES`] cases replaces them all, and a score group's row replaces its cases unless the run
/// is partial.
pub fn listed_cases(
    ProblemResults { report, problem, .. }: &ProblemResults,
    most: usize,
) -> Vec<usize> {
    let is_verbose = most == usize::MAX;
    // A leaderboard says more about many cases than a few of them would.
    if !problem.leaderboard.is_empty() && problem.cases.len() > FEW_CASES && !is_verbose {
        return Vec::new();
    }
    let groups = problem.scoring.iter().flat_map(shown_groups);
    let grouped: HashSet<_> = groups.flat_map(|group| group.cases()).collect();
    let lists_all = report.partial || is_verbose;
    let is_listed = |index: &usize| lists_all || !grouped.contains(&*problem.cases[*index].name);
    (0..problem.cases.len()).filter(is_listed).collect()
}

/// Whether no solution ran on the case at index `row`.
fn is_idle(results: &ProblemResults, row: usize) -> bool {
    results.solutions.iter().all(|solution| {
        let mark = results.case_status(solution, &solution.cases[row]);
        matches!(mark, ResultStatus::Skipped | ResultStatus::NotCompiled)
    })
}

/// Sorts case indices with the most interesting first: each solution's smallest failure, then other
/// failures, then the slowest cases.
fn sort_by_interest(results: &ProblemResults, rows: &mut [usize]) {
    let example = |solution: &&SolutionReport| {
        let has_failed =
            |row: &usize| !matches!(solution.cases[*row].verdict, Verdict::Ac | Verdict::Skip);
        let failed = (0..solution.cases.len()).filter(has_failed);
        let smallest = || failed.min_by_key(|row| results.reading_effort(solution, *row));
        results.first_fault(solution).and_then(|fault| fault.row()).or_else(smallest)
    };
    let examples: Vec<_> = results.solutions.iter().filter_map(example).collect();
    rows.sort_by_cached_key(|row| {
        let mut solutions = results.solutions.iter();
        let times = solutions.clone().filter_map(|solution| solution.cases[*row].fresh_cpu());
        let fails = solutions.any(|solution| {
            results.case_status(solution, &solution.cases[*row]).is_failed_run()
                || results.differing_leader(solution, *row).is_some()
        });
        let slowest = if fails { None } else { times.map(Millis::duration).max() };
        Reverse((examples.contains(row), fails, slowest))
    });
}
