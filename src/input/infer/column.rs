//! This module defines a column: all the integers that the example inputs have at one position of
//! their format, such as every `n` or every element of `a`. The modules `bounds` and `relations`
//! infer its range.

use super::matched_lines::{ColumnValue, EarlierField};
use super::shape::Slot;

/// All the integers that the example inputs have for one field, with the context that is needed to
/// infer the field's range.
pub struct Column<'a> {
    pub name: &'a str,
    pub values: &'a [ColumnValue<i64>],
    pub role: ColumnRole,
    /// The slot of the number that gives the length of the array or list that the column is in.
    pub own_count: Option<Slot>,
    /// The earlier fields that the column's bounds may name.
    pub known: &'a [EarlierField],
    /// Whether an earlier graph numbers its vertices from 0, so that other indices are likely to
    /// start there too.
    pub counts_from_zero: bool,
}

/// What an integer field is used for in an input: as a length, as a value given once for each test,
/// as a field of repeated rows, or as the elements of an array.
#[derive(Clone, Copy, PartialEq)]
pub enum ColumnRole {
    /// The column gives the length of an array or a list.
    Size {
        /// A lower bound, at least 1, that keeps all those arrays and lists from being empty.
        least: i64,
    },
    /// The column has one value for each input or test, and is not a size.
    Header,
    /// The column is a field of repeated rows, such as queries.
    InRow,
    /// The column is the elements of an array or a grid.
    InArray,
}

impl Column<'_> {
    /// Returns the least and the greatest value of the column, or `(1, 1)` if it is empty.
    pub fn extremes(&self) -> (i64, i64) {
        let values = self.values.iter().map(|seen| seen.value);
        (values.clone().min().unwrap_or(1), values.max().unwrap_or(1))
    }
}
