//! This module has the shrinking steps that move an input's values towards zero and put its lists
//! in order.

use super::search::{ShrinkSearch, simplicity};
use crate::input::expr::PartId;
use crate::input::spelling::Spelling;
use crate::input::value::{set_values, split_iterations, values_of};
use anyhow::Result;
use std::collections::BTreeMap;

/// To lower a value, shrinking tries each number from 0 up to this one, and only then uses a binary
/// search. A binary search would miss failures that only one particular small number causes.
const SMALL: u64 = 12;
/// Above this, a value in a list is lowered only to numbers with two significant digits.
const LARGE: u64 = 1_000_000;

impl ShrinkSearch<'_, '_> {
    /// Moves the values of the simplest failing input so far towards zero, keeping each change with
    /// which the input still fails. Sizes are left alone. It first tries [`Self::flatten`] on each
    /// field, and returns if that helps. Otherwise it lowers whole fields, then sets of equal
    /// values, then single values, and tries to sort each list.
    pub fn lower_values(&mut self) -> Result<()> {
        let format = self.format;
        let fields = format
            .fields()
            .filter(|(id, field)| !format.is_size(*id) && field.as_fixed_word().is_none());
        let fields: Vec<_> = fields.map(|(id, _)| id).collect();
        let before = self.successes;
        for field in &fields {
            self.flatten(*field)?;
        }
        // Items that could not be removed before often can be now, and then need no lowering.
        if self.successes > before {
            return Ok(());
        }
        let mut equal = BTreeMap::<_, Vec<_>>::new();
        for field in &fields {
            self.lower(&self.places_of(*field))?;
        }
        for (at, cell) in
            self.best.iter().enumerate().filter(|(_, cell)| fields.contains(&cell.part))
        {
            equal.entry(cell.value).or_default().push(at);
        }
        for places in equal.values().filter(|places| places.len() > 1) {
            self.lower(places)?;
        }
        for at in 0..self.best.len() {
            if self.best.get(at).is_some_and(|cell| fields.contains(&cell.part)) {
                self.lower(&[at])?;
            }
            self.sort_iterations(at)?;
        }
        Ok(())
    }

    /// Returns the indices at which the values of `field` stand in the simplest failing input so
    /// far.
    fn places_of(&self, field: PartId) -> Vec<usize> {
        (0..self.best.len()).filter(|at| self.best[*at].part == field).collect()
    }

    /// Tries to simplify all the values of `field` at once, and keeps the change if the input still
    /// fails. It first sets them all to zero. Failing that, it uses the smallest numbers with the
    /// same order and signs: `50 -7 900` becomes `1 -1 2`.
    fn flatten(&mut self, field: PartId) -> Result<()> {
        let mut sorted: Vec<_> = values_of(field, &self.best).collect();
        sorted.sort_unstable();
        sorted.dedup();
        let negatives = sorted.partition_point(|value| *value < 0) as i64;
        let has_zero = sorted.contains(&0);
        let rank = |value: i64| {
            sorted.partition_point(|other| *other < value) as i64 - negatives
                + i64::from(value > 0 && !has_zero)
        };
        let ranks: Vec<_> = values_of(field, &self.best).map(rank).collect();
        for values in [vec![0; ranks.len()], ranks] {
            let mut edited = self.best.clone();
            set_values(field, &mut edited, values);
            if self.offer(&edited)? {
                break;
            }
        }
        Ok(())
    }

    /// Moves the input's values at the indices `places` towards zero, all by the same amount, as
    /// far as it can while the input still fails.
    fn lower(&mut self, places: &[usize]) -> Result<()> {
        let is_value = |at: &usize| {
            self.best.get(*at).is_some_and(|cell| {
                self.format.field(cell.part).is_some() && !self.format.is_size(cell.part)
            })
        };
        if places.is_empty() || !self.goes_on() || !places.iter().all(is_value) {
            return Ok(());
        }
        let start = self.best.clone();
        let least = places.iter().map(|at| start[*at].value.unsigned_abs()).min().unwrap_or(0);
        let unit = match self.format.field(start[places[0]].part).map(|field| &field.spelling) {
            Some(Spelling::Decimal { places }) => 10_u64.pow(*places),
            _ => 1,
        };
        let moved_to = |search: &mut Self, target: u64| {
            let mut edited = start.clone();
            for at in places {
                let value = start[*at].value;
                edited[*at].value =
                    value.signum() * (value.unsigned_abs() - (least - target)) as i64;
            }
            search.offer(&edited)
        };
        for target in (0..=SMALL).map(|small| small * unit).take_while(|target| *target < least) {
            if moved_to(self, target)? {
                return Ok(());
            }
        }
        // Where one value decides, its exact threshold is a clue. Among many large values, such as those
        // whose sum overflows, it is none, and finding it would take thirty runs for each.
        let is_among_many =
            least > LARGE && values_of(start[places[0]].part, &start).nth(1).is_some();
        let (mut low, mut high) = (if unit == 1 { SMALL + 1 } else { 1 }, least);
        while low < high && self.goes_on() {
            let middle = low.midpoint(high);
            let middle = if is_among_many { with_two_digits(middle) } else { middle };
            if middle < low {
                break;
            }
            if moved_to(self, middle)? { high = middle } else { low = middle + 1 }
        }
        Ok(())
    }

    /// Sorts the entries of the list that starts at index `at` of the input, simplest first, and
    /// keeps the change if the input still fails. It does nothing if no list starts there.
    fn sort_iterations(&mut self, at: usize) -> Result<()> {
        if self.goes_on()
            && self
                .best
                .get(at)
                .is_some_and(|cell| cell.value > 1 && self.format.list(cell.part).is_some())
        {
            let contents = self.format.contents(&self.best, at);
            let mut iterations: Vec<_> = split_iterations(&self.best[contents.clone()]).collect();
            iterations.sort_by(|a, b| simplicity(a, b));
            self.offer(
                &[&self.best[..contents.start], &iterations.concat(), &self.best[contents.end..]]
                    .concat(),
            )?;
        }
        Ok(())
    }
}

/// Rounds a number down to two significant digits.
fn with_two_digits(number: u64) -> u64 {
    let unit = 10_u64.pow(number.max(1).ilog10().saturating_sub(1));
    number / unit * unit
}
