//! Which tokens are numbers, and when two are close enough.

use std::fmt;

/// A longer token is text.
pub const LONGEST_NUMBER: usize = if cfg!(test) { 16 } else { 1024 };

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance {
    pub absolute: Option<f64>,
    /// As a share of the expected value.
    pub relative: Option<f64>,
    /// Lets a difference of exactly the tolerance pass although binary rounding pushes it over.
    pub forgives_rounding: bool,
}

impl Tolerance {
    pub fn either_way(error: f64) -> Self {
        Self { absolute: Some(error), relative: Some(error), forgives_rounding: true }
    }

    pub(super) fn accepts(self, expected: f64, got: f64) -> bool {
        let relative = self.relative.map(|share| share * expected.abs());
        let rounding = 2.0 * f64::EPSILON * expected.abs().max(got.abs());
        self.absolute.into_iter().chain(relative).any(|bound| {
            let slack = if self.forgives_rounding { rounding.min(bound / 1e3) } else { 0.0 };
            (got - expected).abs() <= bound + slack
        })
    }

    pub(super) fn accepts_text(self, expected: &[u8], got: &[u8]) -> bool {
        parse(expected).zip(parse(got)).is_some_and(|(expected, got)| self.accepts(expected, got))
    }
}

impl fmt::Display for Tolerance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:e}", self.absolute.or(self.relative).unwrap_or(0.0))
    }
}

/// Decimal and finite only: `nan`, `inf`, `1e999` and `0x10` are text.
pub fn parse(token: &[u8]) -> Option<f64> {
    let text = str::from_utf8(token).ok().filter(|text| text.len() <= LONGEST_NUMBER)?;
    text.parse().ok().filter(|number: &f64| number.is_finite())
}
