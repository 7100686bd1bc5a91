//! Finds where two byte streams differ, and explains it in words, a diff and hints.

mod cursor;
mod describe;
mod diff;
mod hints;
mod marks;
mod matching;
mod number;
mod ordered;
mod pairing;
mod place;
mod stray_text;
#[cfg(test)]
mod tests;
mod text;
mod units;
mod unordered;
mod window;

pub use diff::Side;
pub use hints::{hint, stray_text_hint};
pub use number::Tolerance;

use crate::files::Stream;
use crate::model::visible;
use cursor::Cursor;
use std::{fmt, io, str::FromStr};
use units::Unit;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mode {
    #[default]
    Tokens,
    Lines,
    Exact,
    UnorderedLines,
    UnorderedBlocks,
}

impl Mode {
    pub const NAMES: [&str; 5] =
        ["tokens", "lines", "exact", "unordered-lines", "unordered-blocks"];
    const ALL: [Self; 5] =
        [Self::Tokens, Self::Lines, Self::Exact, Self::UnorderedLines, Self::UnorderedBlocks];

    fn unit(self) -> Option<Unit> {
        match self {
            Self::UnorderedLines => Some(Unit::Line),
            Self::UnorderedBlocks => Some(Unit::Block),
            _ => None,
        }
    }
}

impl FromStr for Mode {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match Self::NAMES.iter().position(|known| known.eq_ignore_ascii_case(name)) {
            Some(index) => Ok(Self::ALL[index]),
            None => Err(format!("`{name}` is not one of {}", Self::NAMES.join(", "))),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub mode: Mode,
    pub tolerance: Option<Tolerance>,
    pub ignore_case: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Finding {
    /// With the first whole number that passed only by the tolerance.
    Match(Option<MissedWholeNumber>),
    Mismatch(Mismatch),
}

/// The answer has a whole number, and the output a number that does not round to it.
#[derive(Clone, Debug, PartialEq)]
pub struct MissedWholeNumber {
    pub expected: String,
    pub got: String,
}

impl MissedWholeNumber {
    fn between(expected: &[u8], got: &[u8]) -> Option<Self> {
        let is_missed = number::parse(expected)?.is_whole_and_missed_by(number::parse(got)?);
        is_missed.then(|| Self { expected: visible(expected), got: visible(got) })
    }
}

/// Where two streams first differ, as offsets into each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mismatch {
    kind: Kind,
    expected: u64,
    got: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    /// The offsets lie in, or just after, two tokens that differ.
    Token,
    /// The whitespace differs, or one side has ended.
    Gap,
    /// The offsets start a unit that has no partner; a side with no such unit gives its end.
    Unpaired(Unit),
}

impl Comparison {
    /// Fails with a [`crate::files::TooLarge`] if a limit prevents a decision.
    pub fn judge(&self, expected: &dyn Stream, got: &dyn Stream) -> io::Result<Finding> {
        let Some(unit) = self.mode.unit() else {
            return ordered::compare(self, Cursor::new(expected)?, Cursor::new(got)?);
        };
        match unordered::compare(unit, self.ignore_case, expected, got)? {
            None => Ok(Finding::Match(None)),
            Some(_) if self.tolerance.is_some() => matching::compare(self, unit, expected, got),
            Some(mismatch) => Ok(Finding::Mismatch(mismatch)),
        }
    }

    pub fn mismatch(
        &self,
        expected: &dyn Stream,
        got: &dyn Stream,
    ) -> io::Result<Option<Mismatch>> {
        Ok(match self.judge(expected, got)? {
            Finding::Match(_) => None,
            Finding::Mismatch(mismatch) => Some(mismatch),
        })
    }

    pub fn accepts(&self, expected: &dyn Stream, got: &dyn Stream) -> io::Result<bool> {
        Ok(self.mismatch(expected, got)?.is_none())
    }

    fn same_token(&self, expected: &[u8], got: &[u8]) -> bool {
        if expected == got || (self.ignore_case && expected.eq_ignore_ascii_case(got)) {
            return true;
        }
        match (self.tolerance, number::parse(expected), number::parse(got)) {
            (Some(tolerance), Some(expected), Some(got)) => tolerance.accepts(expected, got),
            _ => false,
        }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Mode::NAMES[self.mode as usize])?;
        if let Some(tolerance) = self.tolerance {
            write!(f, " ±{tolerance}")?;
        }
        f.write_str(if self.ignore_case { ", any case" } else { "" })
    }
}
