//! Lays out cases down and solutions across. Solutions that do not fit wrap into further bands.

use super::rows::{self, FEW_CASES, Row};
use super::view::View;
use crate::model::{ProblemReport, Report, SolutionReport};
use crate::render::text::{Line, Style, table};
use std::ops::Range;

const MOST_CASES: usize = 30;
const LONGEST_CASE_NAME: usize = 28;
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

fn bands(mut rows: Vec<Row>, width: usize) -> Vec<Vec<Line>> {
    for row in &mut rows {
        row.label = std::mem::take(&mut row.label).tail(LONGEST_CASE_NAME.min(width / 2));
    }
    let label_width = rows.iter().map(|row| row.label.width()).max().unwrap_or(0);
    let ranges = column_ranges(&rows, width.saturating_sub(label_width));
    ranges.into_iter().map(|columns| band(&rows, columns)).collect()
}

/// Splits the columns into runs that each fit in `room`.
fn column_ranges(rows: &[Row], room: usize) -> Vec<Range<usize>> {
    let mut ranges: Vec<Range<usize>> = Vec::new();
    let mut used = 0;
    for column in 0..rows[0].cells.len() {
        let width = 2 + rows.iter().map(|row| row.cells[column].width()).max().unwrap_or(0);
        used += width;
        match ranges.last_mut() {
            Some(range) if used <= room => range.end += 1,
            _ => {
                ranges.push(column..column + 1);
                used = width;
            }
        }
    }
    ranges
}

fn band(rows: &[Row], columns: Range<usize>) -> Vec<Line> {
    let mut filled = Vec::new();
    for row in rows {
        let cells = &row.cells[columns.clone()];
        if cells.iter().any(|cell| cell.width() > 0) {
            filled.push([std::slice::from_ref(&row.label), cells].concat());
        }
    }
    table(filled)
}
