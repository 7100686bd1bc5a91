//! A table that is too wide wraps into bands, each of which repeats the labels.

use super::rows::Row;
use crate::render::text::{Line, table};
use std::ops::Range;

const LONGEST_LABEL: usize = 28;

/// All rows have the same number of cells.
pub fn bands(mut rows: Vec<Row>, width: usize) -> Vec<Vec<Line>> {
    for row in &mut rows {
        row.label = std::mem::take(&mut row.label).tail(LONGEST_LABEL.min(width / 2));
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
