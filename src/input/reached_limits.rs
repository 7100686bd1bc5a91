//! This module records which of a format's limits some inputs reach, so that `audit` can name those
//! that no case does.

use super::expr::{Expr, PartId};
use super::format::{Format, Part};
use super::spelling::Spelling;

/// For each part of a format, which of its limits some inputs have reached. A list's limits are
/// those of its length.
#[derive(Clone, Default)]
pub struct ReachedLimits(Vec<Reached>);

/// What has been seen of one part's values.
#[derive(Clone, Copy, Default)]
struct Reached {
    occurs: bool,
    low: bool,
    high: bool,
    may_be_negative: bool,
    negative: bool,
}

impl ReachedLimits {
    /// Records a value of the part `id`, whose lowest and highest allowed values were `limits`.
    pub(super) fn note(&mut self, id: PartId, value: i64, (low, high): (i64, i64)) {
        self.0.resize(self.0.len().max(id + 1), Reached::default());
        let reached = &mut self.0[id];
        reached.occurs = true;
        reached.low |= value == low;
        reached.high |= value == high;
        reached.may_be_negative |= low < 0;
        reached.negative |= value < 0;
    }

    /// Describes the limits that no input has reached, as `n = 1`, `k = n` or `a negative k`. It
    /// covers the named integer fields and lists that occur in some input.
    pub fn unreached(&self, format: &Format) -> Vec<String> {
        let mut limits = Vec::new();
        for (id, reached) in self.0.iter().enumerate().filter(|(_, reached)| reached.occurs) {
            let (name, bounds) = match &format.parts[id] {
                Part::Value(field)
                    if field.spelling == Spelling::Integer && !format.is_end_of_edge(id) =>
                {
                    (field.name.clone(), &field.range)
                }
                Part::List(list) if !list.name.contains(' ') => {
                    (format!("len({})", list.name), &list.count)
                }
                _ => continue,
            };
            let at = |limit: &Expr, side: &str| match limit {
                Expr::Number(number) => format!("{name} = {number}"),
                Expr::Name(other) if format.field(*other).is_some() => {
                    format!("{name} = {}", format.name(*other))
                }
                _ => format!("{name} at its {side} limit"),
            };
            if reached.may_be_negative && !reached.negative {
                limits.push(format!("a negative {name}"));
            } else if !reached.low {
                limits.push(at(&bounds.low, "lower"));
            }
            if !reached.high {
                limits.push(at(&bounds.high, "upper"));
            }
        }
        limits
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn unreached(description: &str, inputs: &[&str]) -> Vec<String> {
        let (format, mut reached) = (Format::parse(description).unwrap(), ReachedLimits::default());
        inputs.iter().for_each(|input| _ = format.read_noting(input, Some(&mut reached)).unwrap());
        reached.unreached(&format)
    }

    #[test]
    fn a_limit_counts_as_reached_if_any_input_reaches_it() {
        let format = "n: 1..3  k: -5..n\na[n]: 0..n-1";
        assert_eq!(
            unreached(format, &["2 0\n0 0\n"]),
            ["n = 1", "n = 3", "a negative k", "k = n", "a at its upper limit"]
        );
        assert_eq!(unreached(format, &["1 1\n0\n", "3 -1\n1 1 1\n"]), ["k = -5"]);
    }

    #[test]
    fn an_odd_number_reaches_the_last_odd_value() {
        assert_eq!(unreached("n: 2..10 odd", &["3\n", "9\n"]), [""; 0]);
    }

    #[test]
    fn the_length_of_a_string_has_limits_too() {
        assert_eq!(unreached("s[1..4]: \"a-z\"", &["ab\n", "b\n"]), ["len(s) = 4"]);
    }
}
