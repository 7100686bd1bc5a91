//! Fits a table to the width of the screen. A table that is too wide has its long names cut, and is
//! split into bands: narrower tables, one below another, that each repeat the row labels.

use super::view::View;
use crate::render::text::{Line, Style, table};
use std::ops::Range;

const LONGEST_LABEL: usize = 28;
const LONGEST_HEADING: usize = 22;

/// Lays out `rows` as a table. If that is too wide for the view, its columns are split among
/// several tables (bands), each of which repeats the row labels. Returns the lines of each table.
///
/// The first cell of a row is its label, and a row may have fewer cells than others. The first
/// `headings` rows name the columns.
pub fn bands(mut rows: Vec<Vec<Line>>, headings: usize, view: View) -> Vec<Vec<Line>> {
    let length = rows.iter().map(Vec::len).max().unwrap_or(0);
    rows.iter_mut().for_each(|row| row.resize(length, Line::default()));
    let whole = band(&rows, 1..length);
    if whole.iter().all(|line| line.width() <= view.width) {
        return vec![whole];
    }
    let is_cut = !view.verbose && cut_names(&mut rows, headings, view.width);
    let mut bands: Vec<_> =
        column_ranges(&rows, view.width).into_iter().map(|columns| band(&rows, columns)).collect();
    if let (true, Some(last)) = (is_cut, bands.last_mut()) {
        last.push(note_on_cut_names());
    }
    bands
}

pub fn note_on_cut_names() -> Line {
    Line::new(Style::Dim, "… a long name is cut (-v shows it whole)")
}

/// Shortens the row labels and column headings that are too long, and returns whether there were
/// any.
fn cut_names(rows: &mut [Vec<Line>], headings: usize, width: usize) -> bool {
    let mut is_cut = false;
    for (row, cells) in rows.iter_mut().enumerate() {
        let names = if row < headings { cells.len() } else { 1 };
        for (column, name) in cells.iter_mut().enumerate().take(names) {
            let most = if column == 0 { LONGEST_LABEL.min(width / 2) } else { LONGEST_HEADING };
            is_cut |= name.width() > most;
            *name = std::mem::take(name).tail(most);
        }
    }
    is_cut
}

/// Splits the columns into consecutive ranges that fit in `width` beside the row labels. A column
/// that is too wide by itself gets a range of its own.
fn column_ranges(rows: &[Vec<Line>], width: usize) -> Vec<Range<usize>> {
    let width_of = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let room = width.saturating_sub(width_of(0));
    let mut ranges: Vec<Range<usize>> = Vec::new();
    let mut used = 0;
    for column in 1..rows[0].len() {
        let needed = 2 + width_of(column);
        used += needed;
        match ranges.last_mut() {
            Some(range) if used <= room => range.end += 1,
            _ => {
                ranges.push(column..column + 1);
                used = needed;
            }
        }
    }
    ranges
}

/// Lays out the row labels and the given `columns` as a table, without the rows that are empty in
/// those columns.
fn band(rows: &[Vec<Line>], columns: Range<usize>) -> Vec<Line> {
    let mut filled = Vec::new();
    for row in rows {
        let cells = &row[columns.clone()];
        if cells.iter().any(|cell| cell.width() > 0) {
            filled.push([&row[..1], cells].concat());
        }
    }
    table(filled)
}
