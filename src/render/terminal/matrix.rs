//! Lays out the matrix of results, with a row for each case and a column for each solution. Columns
//! that do not fit wrap into further tables below.

use super::bands::bands;
use super::folding::FEW_CASES;
use super::rows;
use super::view::View;
use crate::model::{ProblemResults, ProblemStatus, SolutionReport, SolutionStatus, Verdict};
use crate::render::text::{Line, Style, paragraphs};

const MOST_CASES: usize = 30;
/// The most rows of cases in the matrix of a problem that failed, without `-v`. It is lower than
/// the usual limit, so that the failure that is printed above the matrix stays on the screen.
const MOST_CASES_BELOW_A_FAILURE: usize = 15;

pub fn render(results: &ProblemResults, view: View) -> Vec<Line> {
    let lay_out = |most_cases| {
        let mut rows = headings(rows::corner(results, most_cases), &results.solutions);
        rows.extend(rows::body(results, most_cases));
        bands(rows, 2, view)
    };
    let has_failed = results.status() == ProblemStatus::Failed;
    let mut bands =
        lay_out(view.rows(if has_failed { MOST_CASES_BELOW_A_FAILURE } else { MOST_CASES }));
    if bands.len() > 2 && !view.verbose {
        bands = lay_out(FEW_CASES);
    }
    let mut lines = paragraphs(bands);
    lines.extend(rows::legend(results).into_iter().map(|entry| Line::new(Style::Dim, entry)));
    lines
}

/// Renders the matrix as one line, if its only result is a pass that needs no score or legend.
pub fn single_pass(results: &ProblemResults) -> Option<Line> {
    let ([solution], [case]) = (&results.solutions[..], &results.problem.cases[..]) else {
        return None;
    };
    let is_plain = results.problem.scoring.is_none() && rows::legend(results).is_empty();
    if !is_plain
        || solution.status() != SolutionStatus::Passed
        || solution.cases[0].verdict != Verdict::Ac
    {
        return None;
    }
    let line =
        Line::new(Style::Bold, &solution.name).add(Style::Plain, format!(" · {} · ", case.name));
    let details = [rows::peak_memory(solution), rows::compiler_warnings(solution)];
    let details = details.into_iter().filter(|detail| detail.width() > 0);
    let line = line.then(rows::cell(results, solution, &solution.cases[0]));
    Some(details.fold(line, |line, detail| line.add(Style::Plain, ", ").then(detail)))
}

/// Returns the matrix's two rows of headings, with each solution's folder above its file name.
/// `corner` heads the column of labels.
fn headings(corner: &str, solutions: &[&SolutionReport]) -> Vec<Vec<Line>> {
    let (mut folders, mut files) = (vec![Line::default()], vec![Line::new(Style::Dim, corner)]);
    for solution in solutions {
        let (folder, file) = match solution.name.rsplit_once('/') {
            // A solution without a path is a command, whose slashes mean nothing.
            Some((folder, file)) if solution.path.is_some() => (format!("{folder}/"), file),
            _ => (String::new(), solution.name.as_str()),
        };
        folders.push(Line::new(Style::Dim, folder));
        files.push(Line::new(Style::Bold, file));
    }
    vec![folders, files]
}
