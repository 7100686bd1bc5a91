//! This module finds how a column of integers relates to earlier values of the input: which of them
//! it never exceeds, never falls below, or never equals.

use super::column::{Column, ColumnRole};
use super::evidence::{WeakProperties, chance_of_all, is_sure, with_offset};
use super::matched_lines::{EarlierField, groups};

/// The greatest number of earlier fields that an inferred upper bound such as `min(n, m)` may use.
/// There is a limit because a small number is below many others only by chance.
const MOST_CEILINGS: usize = 3;

/// A constraint that compares a column with an earlier field plus an offset, as in `x <= n-1`.
pub struct Relation<'a> {
    /// The earlier field.
    pub to: &'a EarlierField,
    pub offset: i64,
    /// The estimated probability that the constraint held by accident.
    pub chance: f64,
}

impl Column<'_> {
    /// Returns the earlier fields that are likely upper bounds of this field, as `n` is for an
    /// index. In the examples, this field never exceeds them. It must also come near them, unless
    /// it occurs just once in each test and is not a size.
    pub fn ceilings(&self) -> Vec<Relation<'_>> {
        let mut ceilings: Vec<Relation> = Vec::new();
        for known in self.known {
            let pairs = known.beside(self.values);
            let Some(slack) =
                least(pairs.clone().map(|(value, bound)| bound.saturating_sub(value)))
            else {
                continue;
            };
            let nearness = pairs
                .clone()
                .map(|(value, bound)| (value as f64 + 1.0) / bound.max(1) as f64)
                .fold(0.0, f64::max);
            let is_near = !is_sure(chance_of_all(nearness, self.values.len()));
            let is_same_as_earlier = ceilings
                .iter()
                .any(|earlier| earlier.to.beside(&known.values).all(|(a, b)| a == b));
            let is_in_same_row = !known.is_header;
            let varies = known.values.iter().any(|seen| seen.value != known.values[0].value);
            let is_wanted = match self.role {
                ColumnRole::Header => true,
                // Two sizes that a generator makes alike still have nothing to do with each other.
                ColumnRole::Size { .. } => is_near && varies,
                ColumnRole::InRow | ColumnRole::InArray => {
                    is_near && (!is_in_same_row || self.values.len() >= 7)
                }
            };
            if is_wanted && !is_same_as_earlier {
                let is_strict = slack >= 1
                    && (self.counts_from_zero
                        || self.extremes().0 == 0
                        || (slack == 1 && self.values.len() >= 20));
                let chance = if varies || self.role == ColumnRole::InRow {
                    chance_of_all(0.6, self.values.len())
                } else {
                    1.0
                };
                // The edges of a tree, numbered from 0, end at n - 2.
                let is_one_fewer = is_strict && slack == 2 && self.values.len() >= 20;
                let offset = -i64::from(is_strict) - i64::from(is_one_fewer);
                ceilings.push(Relation { to: known, offset, chance });
            }
        }
        ceilings.truncate(MOST_CEILINGS);
        // The number of queries does not bound their values, if another header can.
        let is_own = |ceiling: &Relation| {
            self.role == ColumnRole::InRow
                && ceiling.to.slot.is_some()
                && ceiling.to.slot == self.own_count
        };
        if ceilings.iter().any(|ceiling| ceiling.to.is_header && !is_own(ceiling)) {
            ceilings.retain(|ceiling| !is_own(ceiling));
        }
        ceilings
    }

    /// Whether no value of this field is below minus the earlier field `bound`, as in `x >= -n`. It
    /// is false unless `bound` has just one value for each input or test.
    pub fn stays_above_minus(&self, bound: &EarlierField) -> bool {
        bound.is_header
            && bound.beside(self.values).all(|(value, bound)| value >= bound.saturating_neg())
    }

    /// Returns the expression for a constraint `!= i` or `!= i-1`, if the column is an array in
    /// which no value equals its own index, and that is unlikely to be chance.
    pub fn unequal_index(&self, weak_properties: &mut WeakProperties) -> Option<String> {
        let (offset, lists) = (self.extremes().0.clamp(0, 1) - 1, groups(self.values).count());
        let never_own = self.values.iter().all(|seen| seen.value != seen.index + offset);
        let has_later = self.values.iter().any(|seen| seen.value > seen.index + 1);
        // About one random list in three has no value that equals its index.
        let chance = chance_of_all(0.37, lists);
        let place = with_offset("i", offset);
        let is_likely =
            self.role == ColumnRole::InArray && never_own && has_later && is_sure(chance);
        (is_likely && weak_properties.keeps(chance, || format!("{} != {place}", self.name)))
            .then_some(place)
    }

    /// Returns an upper bound in terms of the index `i`, such as `i-1`, if each value is bounded by
    /// its position in its list, as in an array of parents.
    pub fn index_upper_bound(&self, weak_properties: &mut WeakProperties) -> Option<String> {
        let slack =
            least(self.values.iter().map(|seen| (seen.index + 1).saturating_sub(seen.value)))?;
        let max = self.extremes().1;
        let telling = self.values.iter().filter(|seen| seen.index < max).count();
        let is_identity = self.values.iter().all(|seen| {
            seen.value.wrapping_sub(seen.index) == self.values[0].value.wrapping_sub(1)
        });
        let chance = chance_of_all(0.5, telling);
        let bound = with_offset("i", 1 - slack.min(3));
        let is_likely =
            self.role == ColumnRole::InArray && slack > 0 && !is_identity && telling >= 2;
        let is_plausible = matches!(self.role, ColumnRole::InArray | ColumnRole::InRow)
            && (is_likely || is_sure(chance));
        (is_plausible && weak_properties.keeps(chance, || format!("{} <= {bound}", self.name)))
            .then_some(bound)
    }

    /// Returns the earlier fields that are likely lower bounds of this field, as `l` is for `r` in
    /// a range. `ceilings` are this field's upper bounds. If there are none, a field of repeated
    /// rows is not taken for an index, and so gets no index as its lower bound.
    pub fn floors(&self, ceilings: &[Relation]) -> Vec<Relation<'_>> {
        let mut floors = Vec::new();
        for known in self
            .known
            .iter()
            .rev()
            .filter(|known| known.is_header != (self.role == ColumnRole::InRow))
            .take(2)
        {
            let gaps = known
                .beside(self.values)
                .map(|(value, bound)| value.saturating_sub(bound).saturating_add(1));
            let Some(slack) = least(gaps).map(|slack| slack - 1) else { continue };
            let chance = chance_of_all(0.5, self.values.len());
            let is_wanted = match self.role {
                // A position and a value have nothing to do with each other.
                ColumnRole::InRow => slack >= 0 && (!ceilings.is_empty() || !self.is_index(known)),
                _ => {
                    slack <= 0
                        && is_sure(chance)
                        && known.beside(self.values).any(|(value, bound)| value != bound)
                }
            };
            if is_wanted {
                let is_strict = slack > 0 && self.values.len() >= 3;
                floors.push(Relation {
                    to: known,
                    offset: if is_strict { 1 } else { slack.min(0) },
                    chance,
                });
            }
        }
        floors
    }

    /// Whether the earlier field `known` looks like an index. It does if its values are bounded by
    /// a number, such as `n`, that is given once for each input or test.
    fn is_index(&self, known: &EarlierField) -> bool {
        let column = Column { name: "", values: &known.values, role: ColumnRole::InRow, ..*self };
        column.ceilings().iter().any(|ceiling| ceiling.to.is_header)
    }

    /// Returns a constraint such as `v != u`, which says that this field differs from the field
    /// just before it. Both must be indices on the same lines that are never equal, like the ends
    /// of an edge. `ceilings` are this field's upper bounds; without one, it is not taken for an
    /// index.
    pub fn unequal_neighbour(&self, ceilings: &[Relation]) -> Option<Relation<'_>> {
        let known =
            self.known.last().filter(|known| !ceilings.is_empty() && self.is_index(known))?;
        let is_beside = known
            .values
            .iter()
            .map(|seen| seen.place)
            .eq(self.values.iter().map(|seen| seen.place));
        let chance = chance_of_all(1.0 - 1.0 / self.extremes().1.max(1) as f64, self.values.len());
        let is_its_bound = ceilings.iter().any(|ceiling| ceiling.to.name == known.name);
        let differs = is_beside
            && (is_sure(chance) || !is_its_bound)
            && self.role != ColumnRole::InArray
            && known.beside(self.values).all(|(a, b)| a != b);
        differs.then_some(Relation { to: known, offset: 0, chance })
    }
}

/// Returns the least of `numbers`, or `None` if there are none or any is negative.
fn least(numbers: impl Iterator<Item = i64>) -> Option<i64> {
    let mut least = None;
    for number in numbers {
        least = Some(least.unwrap_or(number).min(number)).filter(|least| *least >= 0);
        least?;
    }
    least
}
