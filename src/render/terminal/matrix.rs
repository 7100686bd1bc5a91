//! Lays out cases down and solutions across. Solutions that do not fit wrap into further bands.

use super::bands::bands;
use super::rows::{self, FEW_CASES, Row};
use super::view::View;
use crate::model::{ProblemReport, Report, SolutionReport};
use crate::render::text::{Line, Style};

const MOST_CASES: usize = 30;
const LONGEST_SOLUTION_NAME: usize = 22;

pub fn render(report: &Report, problem: &ProblemReport, view: View) -> Vec<Line> {
    let lay_out = |most_cases| {
        let mut rows =
            headings(rows::corner(report, problem, most_cases), &report.solutions_of(problem));
        rows.extend(rows::body(report, problem, most_cases));
        bands(rows, view.width)
    };
    let mut bands = lay_out(view.at_most(MOST_CASES));
    if bands.len() > 2 && !view.verbose {
        bands = lay_out(FEW_CASES);
    }
    let mut lines = bands.join(&Line::default());
    for entry in rows::legend(report, problem) {
        lines.push(Line::new(Style::Dim, entry));
    }
    lines
}

/// A solution's folder stands above its file name.
fn headings(corner: &str, solutions: &[&SolutionReport]) -> Vec<Row> {
    let mut folders = Row { label: Line::default(), cells: Vec::new() };
    let mut files = Row { label: Line::new(Style::Dim, corner), cells: Vec::new() };
    for solution in solutions {
        let (folder, file) = match solution.name.rsplit_once('/') {
            // A solution without a path is a command, whose slashes mean nothing.
            Some((folder, file)) if solution.path.is_some() => (format!("{folder}/"), file),
            _ => (String::new(), solution.name.as_str()),
        };
        folders.cells.push(Line::new(Style::Dim, folder).tail(LONGEST_SOLUTION_NAME));
        files.cells.push(Line::new(Style::Bold, file).tail(LONGEST_SOLUTION_NAME));
    }
    vec![folders, files]
}
