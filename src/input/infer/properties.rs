//! This module infers the properties of whole arrays and columns: being distinct, sorted or a
//! permutation.

use super::evidence::{WeakProperties, chance_of_all, is_sure};
use super::matched_lines::{ColumnValue, groups};
use std::collections::HashSet;
use std::hash::Hash;

/// Returns the probability that no array or list of `column` would repeat a value, if its values
/// were drawn at random from `choices` possible ones. Returns `None` if one does repeat a value, or
/// if none has two values.
pub fn chance_of_distinct<T: Eq + Hash>(column: &[ColumnValue<T>], choices: f64) -> Option<f64> {
    let mut pairs = 0.0;
    for group in groups(column) {
        let mut seen = HashSet::new();
        group.iter().all(|one| seen.insert(&one.value)).then_some(())?;
        pairs += (group.len() * (group.len() - 1) / 2) as f64;
    }
    (pairs > 0.0).then(|| (-pairs / choices).exp())
}

/// Returns the probability that every array or list of `column` would be in order by accident, or
/// `None` if one is not in order.
fn chance_of_order(
    column: &[ColumnValue<i64>],
    is_in_order: impl Fn(i64, i64) -> bool,
) -> Option<f64> {
    let mut chance = 1.0;
    for group in groups(column) {
        group.is_sorted_by(|a, b| is_in_order(a.value, b.value)).then_some(())?;
        let steps = group.chunk_by(|a, b| a.value == b.value).count().min(20);
        chance /= (1..=steps).product::<usize>() as f64;
    }
    Some(chance)
}

/// Returns the keyword, such as ` distinct` or ` sorted`, that holds for the integer field `name`
/// in all its example values, `column`. Returns an empty string if none holds with enough evidence.
/// `is_whole_list` says that the field is alone in its array or list, where less evidence is needed
/// for these two keywords.
pub fn of_integers(
    name: &str,
    column: &[ColumnValue<i64>],
    is_whole_list: bool,
    weak_properties: &mut WeakProperties,
) -> String {
    let values = column.iter().map(|seen| seen.value);
    let choices =
        values.clone().max().unwrap_or(0) as f64 - values.min().unwrap_or(0).min(1) as f64 + 1.0;
    let mut keeps = |chance: Option<f64>, is_common: bool, word: &str| {
        chance.is_some_and(|chance| {
            // People write samples in order, whether or not the problem asks for it.
            let doubt = if weak_properties.evidence.is_ample() { chance } else { 1.0 };
            (is_common || is_sure(chance))
                && weak_properties.keeps_habit(doubt, format!("{name} {word}"))
        })
    };
    let is_distinct = keeps(chance_of_distinct(column, choices), is_whole_list, "distinct");
    let ascends = chance_of_order(column, |a, b| a <= b).filter(|chance| *chance < 0.3);
    let descends = chance_of_order(column, |a, b| a >= b);
    let word = match (
        keeps(ascends, is_whole_list, "sorted"),
        keeps(descends, false, "descending"),
        is_distinct,
    ) {
        (true, _, true) => " increasing",
        (true, _, false) => " sorted",
        (false, true, true) => " decreasing",
        (false, true, false) => " descending",
        (false, false, true) => " distinct",
        (false, false, false) => "",
    };
    word.into()
}

/// Checks whether each array in `column` is a permutation. If so, returns the number that the
/// permutations start from, 0 or 1, and the probability that the arrays are permutations only by
/// accident.
pub fn permutation(column: &[ColumnValue<i64>]) -> Option<(i64, f64)> {
    let first =
        column.iter().map(|seen| seen.value).min().filter(|first| (0..=1).contains(first))?;
    let is_within = groups(column)
        .all(|group| group.iter().all(|seen| seen.value - first < group.len() as i64));
    chance_of_distinct(column, 1.0).filter(|_| is_within)?;
    Some((first, chance_of_all(0.5, column.len() - groups(column).count())))
}
