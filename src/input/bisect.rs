//! This module finds two neighbouring values of one number in an input between which a program's
//! output changes. A formula that rounds, or compares with `<` for `<=`, is wrong only there.

use super::format::{Format, ValueRange};
use super::shrink::repair;
use super::spelling::Spelling;
use super::value::{Cell, ValidInput};
use fastrand::Rng;

/// A number is bisected only if it can take more values than this. Random inputs cover a narrower
/// range anyway.
const LEAST_VALUES: u64 = 32;

/// A search along one number of an input. It proposes one input at a time, and is told the
/// program's output on each.
pub struct Bisection {
    cells: Vec<Cell>,
    /// The index in `cells` of the number that is moved.
    at: usize,
    span: ValueRange,
    /// The output on the input that the search began with, once it is known.
    first_output: Option<blake3::Hash>,
    /// The furthest value that is known to give the first output, as an index into `span`.
    same: u64,
    /// The nearest value that is known to give another output, or else the end of `span`.
    other: u64,
    /// Whether `other` is known to give another output.
    has_change: bool,
    /// How many inputs have been proposed.
    proposals: usize,
}

/// How a bisection stands after it was told an output.
#[derive(Debug, PartialEq)]
pub enum BisectionState {
    GoesOn,
    /// Both sides of a change have been proposed.
    FoundChange,
    /// The output at the end of the range is the same as at the start, or the first input was not
    /// valid.
    NoChange,
}

impl Bisection {
    /// Starts a search from `input`, along a number that is picked at random, and towards either
    /// end of its range. Sizes are never picked. Returns `None` if no other number has a wide
    /// range.
    pub fn start(format: &Format, input: ValidInput, rng: &mut Rng) -> Option<Self> {
        let (cells, mut scope, mut wide) = (input.values.0, format.new_scope(), Vec::new());
        for (at, cell) in cells.iter().enumerate() {
            if let Some(field) = format.field(cell.part)
                && matches!(field.spelling, Spelling::Integer | Spelling::Decimal { .. })
                && let Some(span) = field.span(&scope).filter(|span| span.last() >= LEAST_VALUES)
                && !format.is_size(cell.part)
            {
                wide.push((at, span));
            }
            scope[cell.part] = cell.value;
        }
        let (at, span) = rng.choice(wide)?;
        let same = span.clamp(cells[at].value).abs_diff(span.low) / span.step.unsigned_abs();
        let goes_up = same == 0 || (same < span.last() && rng.bool());
        let other = if goes_up { span.last() } else { 0 };
        Some(Self {
            cells,
            at,
            span,
            first_output: None,
            same,
            other,
            has_change: false,
            proposals: 0,
        })
    }

    /// Returns the value to try next, as an index into the span.
    fn next_value(&self) -> u64 {
        match self.proposals {
            0 => self.same,
            // Many outputs change at every step, and then there is nothing to search for.
            1 if self.other > self.same => self.same + 1,
            1 => self.same - 1,
            _ if self.has_change => self.same.midpoint(self.other),
            _ => self.other,
        }
    }

    /// Returns the input to try next. One that would not be valid is passed over, as if it gave
    /// another output. Returns `None` if the search ends before a valid input is found.
    pub fn valid_proposal(&mut self, format: &Format) -> Option<ValidInput> {
        loop {
            match self.proposal(format) {
                None if self.observe(None) == BisectionState::GoesOn => {}
                proposal => return proposal,
            }
        }
    }

    /// Returns the input that has the value to try next, or `None` if it would not be valid.
    fn proposal(&self, format: &Format) -> Option<ValidInput> {
        let mut cells = self.cells.clone();
        cells[self.at].value = self.span.nth(self.next_value());
        format.validated(format.print_cells(&repair(format, &cells)?)).ok()
    }

    /// Takes the digest of the output on the latest proposal. `None` stands for an input that was
    /// not valid, and counts as another output.
    pub fn observe(&mut self, output: Option<blake3::Hash>) -> BisectionState {
        let value = self.next_value();
        self.first_output = self.first_output.or(output);
        self.proposals += 1;
        match output {
            None if self.first_output.is_none() => return BisectionState::NoChange,
            Some(_) if output == self.first_output => self.same = value,
            _ => (self.other, self.has_change) = (value, true),
        }
        match self.same.abs_diff(self.other) {
            0 => BisectionState::NoChange,
            1 if self.has_change => BisectionState::FoundChange,
            _ => BisectionState::GoesOn,
        }
    }
}
