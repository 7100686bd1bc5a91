//! One input, as the values of its format's parts in the order in which they are written.

use super::expr::PartId;
use super::format::{Format, Layout, Part, Spelling};
use std::fmt::Write;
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

impl Spelling {
    fn write(&self, value: i64, text: &mut String) {
        match self {
            Self::Integer => _ = write!(text, "{value}"),
            Self::Decimal { places } => {
                let (unit, width) = (10_u64.pow(*places), *places as usize);
                let (sign, size) = (if value < 0 { "-" } else { "" }, value.unsigned_abs());
                _ = write!(text, "{sign}{}.{:0width$}", size / unit, size % unit);
            }
            Self::Letter(alphabet) => text.push(alphabet[value as usize]),
            Self::Word(words) => text.push_str(&words[value as usize]),
        }
    }

    pub fn written(&self, value: i64) -> String {
        let mut text = String::new();
        self.write(value, &mut text);
        text
    }

    pub fn read(&self, token: &str) -> Option<i64> {
        match self {
            Self::Integer => integer(token),
            Self::Decimal { places } => decimal(token, *places),
            Self::Letter(alphabet) => {
                let letter: char = token.parse().ok()?;
                Some(alphabet.iter().position(|known| *known == letter)? as i64)
            }
            Self::Word(words) => Some(words.iter().position(|word| word == token)? as i64),
        }
    }
}

/// Of any length. `007`, `+7` and `-0` are not.
pub fn is_usual_integer(token: &str) -> bool {
    match token.strip_prefix('-').unwrap_or(token).as_bytes() {
        [b'1'..=b'9', rest @ ..] => rest.iter().all(u8::is_ascii_digit),
        _ => token == "0",
    }
}

pub fn integer(token: &str) -> Option<i64> {
    token.parse().ok().filter(|_| is_usual_integer(token))
}

/// In units of the last of `places`. It may be written with fewer.
pub fn decimal(token: &str, places: u32) -> Option<i64> {
    let (whole, fraction) = token.split_once('.').unwrap_or((token, "0"));
    let (sign, whole) = whole.strip_prefix('-').map_or((1, whole), |digits| (-1, digits));
    if !fraction.bytes().all(|byte| byte.is_ascii_digit()) || whole.starts_with('-') {
        return None;
    }
    let missing_places = places.checked_sub(fraction.len().try_into().ok()?)?;
    let whole = integer(whole)?.checked_mul(10_i64.checked_pow(places)?)?;
    let fraction = fraction.parse::<i64>().ok()? * 10_i64.pow(missing_places);
    Some(sign * whole.checked_add(fraction)?)
}
