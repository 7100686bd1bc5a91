//! Gathers the results that go beyond verdicts: what `check`, `audit`, `compare` and `bench` found, and the
//! leaderboard of a heuristic problem.

use super::view::{LABEL_WIDTH, View};
use super::{agreement, audit, coverage, growth, leaderboard, ranking};
use crate::model::{ProblemReport, ProblemResults, RunStatus};
use crate::render::text::{LabelledRow, Line, Style, paragraphs};

/// Returns a few sentences with the main result of `check`, `audit`, `compare`, `bench` or a leaderboard. They
/// come first in a problem's part of the terminal, Markdown and HTML reports.
pub fn conclusions(results: &ProblemResults) -> Vec<Line> {
    let ProblemResults { problem, solutions, .. } = results;
    let mut lines = Vec::new();
    if let (Some(found), Some(solution)) = (&problem.coverage, solutions.first()) {
        let is_trusted = results.report.status() != RunStatus::Untrusted;
        lines.extend(coverage::conclusion(&solution.name, found, is_trusted));
    }
    if let Some(found) = &problem.audit {
        lines.extend(audit::conclusion(found, results.report.status() == RunStatus::Passed));
    }
    if let Some(found) = &problem.agreement {
        lines.extend(agreement::conclusion(found, problem.cases.len()));
    }
    if let Some(found) = &problem.growth {
        lines.extend(growth::conclusion(solutions, found));
    }
    if let Some(found) = &problem.ranking {
        lines.extend(ranking::conclusion(solutions, found));
    }
    lines.extend(leaderboard::conclusion(&problem.leaderboard));
    lines
}

/// Renders the smallest disagreement and the first judge error that `compare` found, if any.
pub fn disagreement(results: &ProblemResults, view: View) -> Vec<Line> {
    let found = results.problem.agreement.as_ref();
    found.map(|found| agreement::evidence(results, found, view)).unwrap_or_default()
}

/// Returns the rows that say what `check` has tried, or what `audit` has found.
pub fn labelled_rows(problem: &ProblemReport, view: View) -> Vec<LabelledRow> {
    let covered = problem.coverage.iter().flat_map(|found| coverage::rows(found, view));
    let audited =
        problem.audit.iter().flat_map(|found| audit::rows(found, problem.time_limit_ms, view));
    covered.chain(audited).collect()
}

/// Lays out rows with their labels in a column at the left.
pub fn laid_out(rows: Vec<LabelledRow>) -> Vec<Line> {
    let mut all = Vec::new();
    for (mut label, lines) in rows {
        for line in lines {
            all.push(
                Line::new(Style::Dim, std::mem::take(&mut label)).padded(LABEL_WIDTH).then(line),
            );
        }
    }
    all
}

/// Renders the rows of `check` and `audit`, the tables of times that `bench` measured, and the
/// tables of a leaderboard's scores, as far as the problem has them.
pub fn tables(results: &ProblemResults, view: View) -> Vec<Line> {
    let problem = results.problem;
    let mut sections = Vec::new();
    sections.push(laid_out(labelled_rows(problem, view)));
    sections.extend(problem.growth.as_ref().map(|found| growth::render(found, view)));
    sections.extend(problem.ranking.as_ref().map(|found| ranking::render(found, view)));
    sections.push(leaderboard::render(problem, &results.solutions, view));
    paragraphs(sections)
}

/// Whether to show the table of cases and solutions. It is left out for `check` and `audit`. It is
/// also left out when `bench` has measured times, since its own times come from the warm-up runs
/// and would mislead.
pub fn has_matrix(ProblemResults { problem, .. }: &ProblemResults) -> bool {
    problem.growth.is_none()
        && problem.coverage.is_none()
        && problem.audit.is_none()
        && !problem.is_ranked()
}
