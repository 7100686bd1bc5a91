//! This module edits a list whose values were drawn independently, so that the list keeps its
//! rules, such as `distinct` or `sorted`.

use super::edges::{GraphShape, edges};
use super::sizes::Scale;
use crate::input::expr::{PartId, Scope};
use crate::input::format::{Format, Layout, ListRule, ValueRange};
use crate::input::spelling::Spelling;
use crate::input::value::{Cell, set_values, split_iterations, values_of};
use fastrand::Rng;
use std::collections::HashSet;

/// Whether the values of `field` can be replaced or reordered without regard to the rest of `list`.
/// That is so if no other part of the list depends on the field, it has no `!=`, and its bounds are
/// the same throughout the list.
pub fn is_free_standing(format: &Format, list: PartId, field: PartId) -> bool {
    let end = format.list(list).map_or(0, |list| list.inside.end);
    let is_named = (field..end).any(|other| format.names_in(other).contains(&field));
    let is_plain = format.field(field).is_some_and(|field| field.not_equal_to.is_none());
    let has_same_bounds = format.names_in(field).iter().all(|name| *name < list)
        && format.list(list).is_some_and(|list| list.parallel_arrays.is_empty());
    is_plain && !is_named && has_same_bounds
}

/// Edits the randomly drawn values of the list `id`, which are in `cells`, so that they obey the
/// list's rules, such as `sorted`. The caller must see to sums, and to `distinct` on a part that is
/// not free-standing. If `scale` is random, an array that need not be sorted is now and then sorted
/// too. `Err` holds the id of a part whose rule could not be met.
pub fn arrange(
    format: &Format,
    id: PartId,
    cells: &mut [Cell],
    scope: &Scope,
    rng: &mut Rng,
    scale: Scale,
) -> Result<(), PartId> {
    let Some(list) = format.list(id).filter(|_| !cells.is_empty()) else { return Ok(()) };
    let has_order = list.rules.iter().any(|rule| !matches!(rule, ListRule::Distinct(_)));
    for rule in &list.rules {
        match rule {
            ListRule::Distinct(field) if is_free_standing(format, id, *field) => {
                let span = format.field(*field).and_then(|field| field.span(scope));
                let values =
                    span.and_then(|span| distinct(values_of(*field, cells).collect(), span, rng));
                set_values(*field, cells, values.ok_or(*field)?);
            }
            ListRule::Distinct(_) | ListRule::Sum { .. } => {}
            ListRule::Sorted { field, descending } => sort(format, id, *field, *descending, cells),
            ListRule::Once { field, letters } => {
                let alphabet = format.field(*field).and_then(|field| field.span(scope));
                let values = alphabet
                    .and_then(|all| once(values_of(*field, cells).collect(), letters, all, rng));
                set_values(*field, cells, values.ok_or(*field)?);
            }
            ListRule::Balanced(field) => {
                set_values(*field, cells, balanced(values_of(*field, cells).collect()))
            }
            ListRule::Symmetric(field) => {
                set_values(*field, cells, mirrored(values_of(*field, cells).collect()))
            }
            ListRule::Unpadded(field) => {
                let spelling = &format.field(*field).ok_or(*field)?.spelling;
                unpad(cells, spelling, rng).ok_or(*field)?;
            }
            ListRule::Graph(graph) => {
                let (vertices, count) = (graph.vertices.value(scope), scope[id] as usize);
                let shape = match scale {
                    Scale::Random { .. } => (GraphShape::any(rng), rng.u8(..4) > 0),
                    Scale::Planned(plan) => (plan.graph, plan.is_shuffled),
                    // Depth is what slows poor solutions down.
                    _ if graph.kind.connected => (GraphShape::Deep, true),
                    _ => (GraphShape::Random, true),
                };
                let edges = edges(graph.kind, vertices, count, shape, rng).ok_or(id)?;
                for (side, end) in graph.ends.into_iter().enumerate() {
                    set_values(end, cells, edges.iter().map(|edge| edge[side] + graph.first));
                }
            }
        }
    }
    // Sorted arrays often expose bugs, so one in eight is sorted although no rule asks for it.
    let field = list.body[0];
    if list.layout == Layout::Words
        && !has_order
        && scale.is_random()
        && rng.u8(..8) == 0
        && is_free_standing(format, id, field)
    {
        sort(format, id, field, rng.bool(), cells);
    }
    Ok(())
}

/// Sorts the contents of `list`, which are `cells`, by the values of `field`. If the field is
/// independent of the rest of the list, only its values move. Otherwise whole iterations move, so
/// that values such as `l` and `r` stay together.
fn sort(format: &Format, list: PartId, field: PartId, descending: bool, cells: &mut [Cell]) {
    let key = |value: i64| if descending { !value } else { value };
    if is_free_standing(format, list, field) {
        let mut values: Vec<_> = values_of(field, cells).collect();
        values.sort_unstable_by_key(|value| key(*value));
        return set_values(field, cells, values);
    }
    let mut iterations: Vec<_> = split_iterations(cells).collect();
    iterations.sort_by_key(|iteration| values_of(field, iteration).next().map(key));
    let sorted = iterations.concat();
    cells.copy_from_slice(&sorted);
}

/// Returns distinct values of `span` to use in place of `values`, or `None` if the span has too
/// few. Each repeated value is replaced by an unused one near it. If the span is narrow, the result
/// is instead the whole span, shuffled, which may be longer than `values`.
fn distinct(mut values: Vec<i64>, span: ValueRange, rng: &mut Rng) -> Option<Vec<i64>> {
    let count = values.len() as u64;
    if span.last() < count.saturating_sub(1) {
        return None;
    }
    if values.is_sorted_by(|a, b| a < b) || values.is_sorted_by(|a, b| a > b) {
        return Some(values);
    }
    if span.last() < 2 * count {
        let mut all: Vec<_> = (0..=span.last()).map(|steps| span.nth(steps)).collect();
        rng.shuffle(&mut all);
        return Some(all);
    }
    let mut used = HashSet::new();
    for value in &mut values {
        let window = (value.abs_diff(span.low) / span.step.unsigned_abs())
            .saturating_sub(count)
            .min(span.last() - 2 * count);
        while !used.insert(*value) {
            *value = span.nth(window + rng.u64(..=2 * count));
        }
    }
    Some(values)
}

/// Edits `values` so that each of `letters` occurs exactly once, at a random place. Any earlier
/// occurrences are replaced by other letters of `alphabet`. Returns `None` if there are fewer
/// values than letters.
fn once(
    mut values: Vec<i64>,
    letters: &[i64],
    alphabet: ValueRange,
    rng: &mut Rng,
) -> Option<Vec<i64>> {
    let others: Vec<_> = (alphabet.low..=alphabet.high)
        .take(100)
        .filter(|letter| !letters.contains(letter))
        .collect();
    for value in values.iter_mut().filter(|value| letters.contains(value)) {
        *value = rng.choice(&others).copied().unwrap_or(*value);
    }
    let mut places = rng.choose_multiple(0..values.len(), letters.len());
    rng.shuffle(&mut places);
    for (index, letter) in letters.iter().enumerate() {
        values[*places.get(index)?] = *letter;
    }
    Some(values)
}

/// Edits a string so that it spells an integer with no leading zero, which may be negative if the
/// alphabet has a `-`. Returns `None` if the alphabet lacks a digit that is needed.
fn unpad(letters: &mut [Cell], spelling: &Spelling, rng: &mut Rng) -> Option<()> {
    let digits: Vec<_> = (1..=9).filter_map(|digit| spelling.read(&digit.to_string())).collect();
    let (zero, minus, length) = (spelling.read("0"), spelling.read("-"), letters.len());
    let is_negative = minus.is_some() && length > 1 && rng.bool();
    for (place, letter) in letters.iter_mut().enumerate() {
        let may_be_zero = length == 1 || place > usize::from(is_negative);
        let fits = digits.contains(&letter.value) || (may_be_zero && Some(letter.value) == zero);
        if is_negative && place == 0 {
            letter.value = minus?;
        } else if !fits {
            letter.value = *rng.choice(&digits)?;
        }
    }
    Some(())
}

/// Returns `brackets`, where 0 opens and 1 closes, with those turned that could not be matched. The
/// result is balanced if their number is even.
fn balanced(brackets: Vec<i64>) -> Vec<i64> {
    let mut depth = 0;
    let turned = |(left, bracket): (usize, &i64)| {
        let opens = depth == 0 || (depth < left && *bracket == 0);
        depth = if opens { depth + 1 } else { depth - 1 };
        i64::from(!opens)
    };
    (1..=brackets.len()).rev().zip(&brackets).map(turned).collect()
}

/// Makes a square matrix, stored row by row, symmetric by copying its upper triangle to the lower.
fn mirrored(mut square: Vec<i64>) -> Vec<i64> {
    let side = square.len().isqrt();
    for (row, column) in (0..side).flat_map(|row| (0..row).map(move |column| (row, column))) {
        square[row * side + column] = square[column * side + row];
    }
    square
}
