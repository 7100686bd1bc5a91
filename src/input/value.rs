//! One input, as the values of its format's parts in the order in which they are written.

use super::expr::PartId;
use super::format::{Format, Layout, Part};
use std::ops::Range;

/// The most values, lists and lines that an input may have.
pub const MOST_CELLS: usize = 16_000_000;

/// A field with its value, a list with its length, a choice with the kind chosen, or a line's end.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub struct Cell {
    pub part: PartId,
    pub value: i64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Input(pub(super) Vec<Cell>);

pub fn values_of(field: PartId, cells: &[Cell]) -> impl Iterator<Item = i64> {
    cells.iter().filter(move |cell| cell.part == field).map(|cell| cell.value)
}

pub fn set_values(field: PartId, cells: &mut [Cell], values: impl IntoIterator<Item = i64>) {
    for (cell, value) in cells.iter_mut().filter(|cell| cell.part == field).zip(values) {
        cell.value = value;
    }
}

/// The rounds of a list, given the cells inside it. Each starts with the same part.
pub fn split_rounds(cells: &[Cell]) -> impl Iterator<Item = &[Cell]> {
    cells.chunk_by(|_, next| next.part != cells[0].part)
}

impl Format {
    /// The cells inside the list that starts at `at`; none for another part.
    pub(super) fn contents(&self, cells: &[Cell], at: usize) -> Range<usize> {
        let inside = self.list(cells[at].part).map_or(0..0, |list| list.inside.clone());
        let length = cells[at + 1..].iter().take_while(|cell| inside.contains(&cell.part)).count();
        at + 1..at + 1 + length
    }

    pub(super) fn rounds(&self, cells: &[Cell], at: usize) -> Vec<Range<usize>> {
        let mut end = at + 1;
        let place = |round: &[Cell]| {
            end += round.len();
            end - round.len()..end
        };
        split_rounds(&cells[self.contents(cells, at)]).map(place).collect()
    }

    /// With one space between values, and a line feed after each line.
    pub fn print(&self, input: &Input) -> String {
        self.print_cells(&input.0)
    }

    /// The text of each test, if the format is a count and then that many.
    pub fn split_tests(&self, text: &str) -> Option<Vec<String>> {
        let (_, tests) = self.tests()?;
        let Input(cells) = self.read(text).ok()?;
        let at = cells.iter().position(|cell| cell.part == tests)?;
        Some(
            self.rounds(&cells, at)
                .into_iter()
                .map(|test| self.print_cells(&cells[test]))
                .collect(),
        )
    }

    pub(super) fn print_cells(&self, cells: &[Cell]) -> String {
        let mut text = String::new();
        let (mut needs_space, mut letters_left) = (false, 0);
        for cell in cells {
            match &self.parts[cell.part] {
                Part::Value(field) => {
                    text.extend(needs_space.then_some(' '));
                    field.spelling.write(cell.value, &mut text);
                    letters_left -= 1;
                    needs_space = letters_left <= 0;
                }
                Part::List(list) if list.layout == Layout::Letters => letters_left = cell.value,
                Part::List(_) | Part::Choice(_) => {}
                Part::LineEnd => {
                    text.push('\n');
                    needs_space = false;
                }
            }
        }
        text
    }
}
