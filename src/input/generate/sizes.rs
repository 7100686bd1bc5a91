//! This module says how large a generated input is to be, and finds the fields of a format that
//! control its size.

use super::plan::InputPlan;
use crate::input::expr::PartId;
use crate::input::format::{Format, ListRule, Part};
use crate::input::spelling::Spelling;
use crate::input::value::MOST_CELLS;

/// The names that mark a format's first number as the count of its tests.
const TEST_COUNTS: [&str; 5] = ["t", "tc", "tests", "cases", "testcases"];

/// How large a generated input is to be. It sets the input's sizes, which are values such as the
/// length of an array or the number of vertices.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scale<'a> {
    /// Each size is random, up to about `size`. Other numbers stay about as small, unless `is_wide`
    /// lets them use their whole range.
    Random { size: i64, is_wide: bool },
    /// Each size is as near to this number as its bounds allow. There are as many tests as would
    /// fit if each had the largest size.
    Exactly(i64),
    /// The input has as many tests as are allowed, each as large as is then possible.
    MostTests,
    /// A plan gives the sizes, and says how the other values are picked.
    Planned(&'a InputPlan),
}

impl Scale<'_> {
    pub(super) fn is_random(self) -> bool {
        matches!(self, Self::Random { .. })
    }

    /// Returns the most values, lists and lines that an input of this scale may have in all. For a
    /// random scale of size 20 or more, the limit grows with the size. That rejects inputs in which
    /// several sizes multiply, such as a huge grid. Other scales get `MOST_CELLS`.
    pub(super) fn most_cells(self) -> usize {
        match self {
            Self::Random { size: size @ 20.., .. } => {
                (size as usize).saturating_mul(20).saturating_add(10_000).min(MOST_CELLS)
            }
            _ => MOST_CELLS,
        }
    }

    /// Returns the scale to try next, after `attempt` attempts at an input have failed. A random
    /// size of 20 or more is halved, as a field may have too few values to fill so long a list. A
    /// smaller one slowly grows, as the rules may need more room. A scale that is not random stays
    /// the same.
    pub(super) fn after_failure(self, attempt: usize) -> Self {
        match self {
            Self::Random { size: size @ 20.., is_wide } => Self::Random { size: size / 2, is_wide },
            Self::Random { size, is_wide } => Self::Random {
                size: size + i64::from(attempt.is_multiple_of(8)),
                is_wide: is_wide || attempt > 150,
            },
            exact => exact,
        }
    }
}

impl Format {
    /// Returns the field that gives the number of tests in an input, if there is one. The format
    /// must be just a count and a block that is repeated that many times. Also, the count must have
    /// a name such as `t`, or the block must have a size field of its own, such as `n`.
    pub(super) fn test_count(&self) -> Option<PartId> {
        let (count, tests) = self.tests()?;
        let has_own_sizes = || {
            self.list(tests).is_some_and(|list| {
                list.inside.clone().any(|id| self.field(id).is_some() && self.is_size(id))
            })
        };
        (self.names_its_tests() || has_own_sizes()).then_some(count)
    }

    /// Whether an input is a count of tests and that many tests.
    pub fn has_tests(&self) -> bool {
        self.test_count().is_some()
    }

    /// Whether the format has a size, such as a length or a number of vertices that the input
    /// gives.
    pub fn has_sizes(&self) -> bool {
        (0..self.parts.len()).any(|id| self.is_size(id))
    }

    /// Whether the format is a count and that many blocks, and the count has a name such as `t`.
    pub fn names_its_tests(&self) -> bool {
        self.tests()
            .is_some_and(|(count, _)| TEST_COUNTS.contains(&&*self.name(count).to_lowercase()))
    }

    /// Returns the parts that are made larger when a larger input is asked for. They are the sizes,
    /// such as the length of an array, or all the integer fields if the format has no sizes. The
    /// count of tests is never among them.
    pub(super) fn growing(&self) -> Vec<PartId> {
        let tests = self.test_count();
        let others = (0..self.parts.len()).filter(|id| Some(*id) != tests);
        let sizes: Vec<_> = others.clone().filter(|id| self.is_size(*id)).collect();
        if !sizes.is_empty() {
            return sizes;
        }
        others
            .filter(|id| self.field(*id).is_some_and(|field| field.spelling == Spelling::Integer))
            .collect()
    }

    /// Returns the largest value of each field and the largest length of each list, indexed by
    /// `PartId`. A bound that uses an earlier part is worked out with that part at its largest.
    pub(super) fn peaks(&self) -> Vec<i64> {
        let mut scope = self.new_scope();
        for (id, part) in self.parts.iter().enumerate() {
            scope[id] = match part {
                Part::Value(field) => field.range.high.value(&scope),
                Part::List(list) => list.count.high.value(&scope),
                Part::Choice(_) | Part::LineEnd | Part::Join => 0,
            };
        }
        scope
    }

    /// Returns how many tests of the largest size fit within the bounds on sums, and at least 1.
    /// Returns `None` if no sum over the tests is bounded.
    pub(super) fn room_for_largest_tests(&self) -> Option<i64> {
        let (peaks, tests) = (self.peaks(), self.list(self.tests()?.1)?);
        let room = |rule: &ListRule| match rule {
            ListRule::Sum { term, most, .. } => {
                Some((most.value(&peaks) / term.value(&peaks).max(1)).max(1))
            }
            _ => None,
        };
        tests.rules.iter().filter_map(room).min()
    }

    /// Returns the names of the fields and lists that are made larger when a larger input is asked
    /// for, such as `n` and `m`.
    pub fn growing_names(&self) -> Vec<&str> {
        let mut names: Vec<_> = self.growing().into_iter().map(|id| self.name(id)).collect();
        names.dedup();
        names
    }

    /// Returns the least and the greatest input size that can be asked for, such as `(1, 100)` for
    /// a format whose only size is `n: 1..100`. Returns `None` if the format has nothing that can
    /// be made larger.
    pub fn size_range(&self) -> Option<(i64, i64)> {
        let (peaks, growing) = (self.peaks(), self.growing());
        let first = *growing.first()?;
        let bounds = self
            .field(first)
            .map(|field| &field.range)
            .or(self.list(first).map(|list| &list.count))?;
        let most = growing.iter().map(|id| peaks[*id]).max()?;
        Some((bounds.low.value(&self.new_scope()).max(1).min(most), most))
    }

    /// Whether a bound on a sum forces a choice between many tests and large tests. If so,
    /// [`Scale::MostTests`] gives a different input from the largest size.
    pub fn trades_tests_for_size(&self) -> bool {
        let most_tests = self.test_count().map(|count| self.peaks()[count]);
        self.room_for_largest_tests().zip(most_tests).is_some_and(|(room, most)| room < most)
    }
}
