//! Learns which inputs the reference can answer. A brute force may take for ever on a long array or
//! on a large number. It is then given smaller inputs, and the solution gets the others alone.

use crate::input::{Extremes, Format};
use std::time::Duration;

/// The sizes up to which an input counts as small.
pub const SMALL_SIZE: i64 = 8;
/// A reference's run is slow if it takes longer than this plus three times its fastest run.
const SLOW: Duration = Duration::from_millis(100);
/// Values are not blamed for a slow run unless one is above this.
const SMALL_VALUE: u64 = 100;

/// How large an input is, in the two ways that can make a program slow.
#[derive(Clone, Copy, Debug, Default)]
pub struct Measure {
    /// The input's largest size, such as the length of an array.
    pub size: i64,
    /// The largest absolute value of its other integers.
    pub magnitude: u64,
}

impl Measure {
    pub fn of(format: &Format, extremes: &Extremes) -> Self {
        Self { size: extremes.size(format), magnitude: extremes.magnitude(format) }
    }

    /// Whether the input is so small, in its sizes and its values, that any reference should manage it.
    pub fn is_tiny(self) -> bool {
        self.size <= SMALL_SIZE && self.magnitude <= SMALL_VALUE
    }
}

/// What the reference's runs so far say about the inputs that it can answer.
pub struct Reach {
    has_answered: bool,
    fastest: Duration,
    /// The largest size and the largest value that it has answered quickly.
    proven: Measure,
    /// The largest size and the largest value that it may still be given.
    ceiling: Measure,
}

impl Default for Reach {
    fn default() -> Self {
        let ceiling = Measure { size: i64::MAX, magnitude: u64::MAX };
        Self { has_answered: false, fastest: SLOW * 3, proven: Measure::default(), ceiling }
    }
}

impl Reach {
    /// Whether the reference may be given an input of this measure.
    pub fn admits(&self, measure: Measure) -> bool {
        measure.size <= self.ceiling.size && measure.magnitude <= self.ceiling.magnitude
    }

    /// Returns the largest size to make next for the reference. It grows by a quarter at a time, so
    /// that a reference which takes exponential time is not suddenly far too slow.
    pub fn next_size(&self) -> i64 {
        let proven = self.proven.size.max(SMALL_SIZE);
        proven.saturating_add(proven / 4).min(self.ceiling.size)
    }

    /// Whether the reference has answered any input quickly.
    pub fn has_answered(&self) -> bool {
        self.has_answered
    }

    /// Whether a run that took this long is slow.
    pub fn is_slow(&self, took: Duration) -> bool {
        took > SLOW + 3 * self.fastest
    }

    /// Records that the reference has answered an input quickly.
    pub fn note_quick(&mut self, measure: Measure, took: Duration) {
        (self.has_answered, self.fastest) = (true, self.fastest.min(took));
        self.proven.size = self.proven.size.max(measure.size);
        self.proven.magnitude = self.proven.magnitude.max(measure.magnitude);
    }

    /// Records that the reference was slow on an input or could not answer it, and lowers one of
    /// the ceilings. Large values are blamed if the size is very small, or if the reference has
    /// managed that size but only much smaller values. Otherwise the size is blamed.
    pub fn note_too_much(&mut self, Measure { size, magnitude }: Measure) {
        let is_new_magnitude = magnitude > self.proven.magnitude.saturating_mul(2);
        let is_harmless_size =
            size <= SMALL_SIZE / 2 || (size <= self.proven.size && is_new_magnitude);
        if magnitude > SMALL_VALUE && is_harmless_size {
            let lower = magnitude.isqrt().max(self.proven.magnitude.min(magnitude / 4));
            self.ceiling.magnitude = self.ceiling.magnitude.min(lower.max(SMALL_VALUE));
        } else {
            let lower = if size > self.next_size() { size / 2 } else { size - size / 8 - 1 };
            self.ceiling.size = self.ceiling.size.min(lower.max(SMALL_SIZE / 2));
        }
    }

    /// Says in words which inputs the reference was not given, or returns `None` if it got all.
    pub fn limits_in_words(&self) -> Option<String> {
        let Measure { size, magnitude } = self.ceiling;
        let size = (size < i64::MAX).then(|| format!("sizes above {}", size.min(self.proven.size)));
        let values = (magnitude < u64::MAX).then(|| format!("values above {magnitude}"));
        let limits: Vec<_> = size.into_iter().chain(values).collect();
        (!limits.is_empty()).then(|| limits.join(" and "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn measure(size: i64, magnitude: u64) -> Measure {
        Measure { size, magnitude }
    }

    #[test]
    fn a_reference_that_is_slow_on_long_inputs_still_gets_large_values() {
        let mut reach = Reach::default();
        reach.note_quick(measure(8, 10), Duration::from_millis(5));
        reach.note_too_much(measure(10, 1 << 30));
        assert!(reach.admits(measure(8, 1 << 60)) && !reach.admits(measure(9, 1)));
        assert_eq!(
            (reach.next_size(), reach.limits_in_words().unwrap()),
            (8, "sizes above 8".into())
        );
    }

    #[test]
    fn a_reference_that_is_slow_on_large_values_still_gets_long_inputs() {
        let mut reach = Reach::default();
        reach.note_quick(measure(20, 10), Duration::from_millis(5));
        reach.note_too_much(measure(6, 1 << 30));
        assert!(reach.admits(measure(1000, 1 << 15)) && !reach.admits(measure(1, 1 << 16)));
        assert_eq!(reach.next_size(), 25);
    }
}
