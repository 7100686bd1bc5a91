//! This module keeps the simplest failing input found so far. Every shrinking step proposes its
//! candidates through `ShrinkSearch::offer`, which decides whether one replaces it.

use super::repair::repair;
use crate::input::format::Format;
use crate::input::value::{Cell, Input};
use anyhow::Result;
use std::cmp::Ordering;
use std::collections::HashSet;
use std::time::Instant;

/// A callback that tries the text of a candidate input, and returns whether it causes the same
/// failure as the original input.
pub type StillFails<'a> = &'a mut dyn FnMut(&str) -> Result<bool>;

/// The number of cells above which an input is too long for a person to read, however simple its
/// values are.
const TOO_LONG_TO_READ: usize = 500;
/// Shrinking gives up on an input longer than [`TOO_LONG_TO_READ`] after this many runs that have
/// not made it a tenth shorter. The failure then probably needs a large input, as when the
/// solution's array is too small, and every further run is slow.
const PATIENCE: usize = 40;

/// The state of shrinking one failing input.
pub struct ShrinkSearch<'a, 't> {
    pub format: &'a Format,
    /// The cells of the simplest failing input so far.
    pub best: Vec<Cell>,
    /// How many times `best` has been replaced by a simpler input.
    pub successes: usize,
    /// The hashes of the texts given to `still_fails`, so that none is tried twice.
    tried: HashSet<blake3::Hash>,
    /// The number of runs and the length of `best`, as they were when `best` last became a tenth
    /// shorter.
    last_progress: (usize, usize),
    deadline: Instant,
    still_fails: StillFails<'t>,
}

impl<'a, 't> ShrinkSearch<'a, 't> {
    pub fn new(
        format: &'a Format,
        input: Input,
        deadline: Instant,
        still_fails: StillFails<'t>,
    ) -> Self {
        let (tried, last_progress) = (HashSet::new(), (0, input.0.len()));
        Self { format, best: input.0, successes: 0, tried, last_progress, deadline, still_fails }
    }

    /// Whether there is time left, and the input is short or is still getting shorter.
    pub fn goes_on(&self) -> bool {
        let is_stuck =
            self.best.len() > TOO_LONG_TO_READ && self.runs() > self.last_progress.0 + PATIENCE;
        !is_stuck && Instant::now() < self.deadline
    }

    /// Returns how many candidates have been given to `still_fails`.
    pub fn runs(&self) -> usize {
        self.tried.len()
    }

    /// Repairs the candidate `edited`, and makes it the best input if it is then simpler, valid,
    /// and still fails. Returns whether it became the best.
    pub fn offer(&mut self, edited: &[Cell]) -> Result<bool> {
        let mended =
            repair(self.format, edited).filter(|cells| simplicity(cells, &self.best).is_lt());
        let Some(cells) = mended.filter(|_| self.goes_on()) else { return Ok(false) };
        let text = self.format.print_cells(&cells);
        let is_valid = self.format.read(&text).is_ok_and(|input| input.0 == cells);
        let fails = is_valid
            && self.tried.insert(blake3::hash(text.as_bytes()))
            && (self.still_fails)(&text)?;
        if fails {
            (self.best, self.successes) = (cells, self.successes + 1);
            if 10 * self.best.len() <= 9 * self.last_progress.1 {
                self.last_progress = (self.runs(), self.best.len());
            }
        }
        Ok(fails)
    }
}

/// Compares two inputs, so that the simpler one is less. The shorter input is simpler. At equal
/// length, the first value that differs decides, and the one nearer to zero is simpler.
pub fn simplicity(a: &[Cell], b: &[Cell]) -> Ordering {
    let distance = |cell: &Cell| (cell.value.unsigned_abs(), cell.value < 0);
    a.len().cmp(&b.len()).then_with(|| a.iter().map(distance).cmp(b.iter().map(distance)))
}
