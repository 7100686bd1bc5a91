//! This module removes some of the items that one size of an input counts, such as the elements of
//! an array or the vertices of a graph. They are dropped from every list that has an entry for each
//! item, and the values that refer to items by number are adjusted.

use crate::input::expr::{Expr, Linear, PartId};
use crate::input::format::{Format, Graph, List, ListRule};
use crate::input::graph::{Edge, neighbours};
use crate::input::value::{Cell, set_values, split_iterations, values_of};
use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::Range;

/// One occurrence of a size in an input, such as the `n` of one test, with what is needed to remove
/// some of the items that it counts.
pub struct Axis<'a> {
    format: &'a Format,
    cells: &'a [Cell],
    /// The part that is the size: a field, or a list whose length is not fixed.
    size: PartId,
    /// The indices of the cells that can depend on the size, starting with the size's own cell.
    reach: Range<usize>,
    /// For each part that refers to a counted item by number, the number of the first item: 0 or 1.
    /// It is `None` for the other parts.
    first_numbers: Vec<Option<i64>>,
}

/// The two ways to treat the edges and indices that refer to an item, such as a vertex, when the
/// item is removed from an input: move them to a neighbouring item, or cut them.
#[derive(Clone, Copy, PartialEq)]
pub enum Links {
    /// References move to a neighbouring item, and later items are renumbered.
    Joined,
    /// The item's edges are removed too. Only graphs and permutations are renumbered.
    Cut,
}

impl<'a> Axis<'a> {
    /// Prepares to remove items that one size counts, such as the elements that `n` counts. `cells`
    /// is the whole input, and `cells[at]` is that size.
    pub fn at(format: &'a Format, cells: &'a [Cell], at: usize) -> Self {
        let size = cells[at].part;
        // The size reaches to the end of the iteration that holds it, which is where a cell no
        // longer belongs to a later part of the same list.
        let around = format.list_around(size).and_then(|list| format.list(list));
        let later = size + 1..around.map_or(format.parts.len(), |list| list.inside.end);
        let end = cells[at + 1..].iter().position(|cell| !later.contains(&cell.part));
        let reach = at..end.map_or(cells.len(), |end| at + 1 + end);
        let first_numbers =
            (0..format.parts.len()).map(|id| first_number(format, size, id)).collect();
        Self { format, cells, size, reach, first_numbers }
    }

    /// Whether any field holds the index of an item that this size counts, as an edge holds the
    /// numbers of two of the `n` vertices.
    pub fn has_links(&self) -> bool {
        self.first_numbers.iter().any(Option::is_some)
    }

    /// Returns a copy of the input without the items, such as array elements or vertices, whose
    /// zero-based indices are in `gone`. The size that counts them is lowered to match. `links`
    /// says whether references to a removed item are moved to a neighbour or cut.
    pub fn without(&self, gone: Range<i64>, links: Links) -> Vec<Cell> {
        let mut edited = self.cells[..self.reach.start].to_vec();
        let mut lost_edges = Vec::new();
        self.copy(
            self.reach.clone(),
            &Removal { gone: gone.clone(), links },
            &mut edited,
            &mut lost_edges,
        );
        edited[self.reach.start].value -= gone.end - gone.start;
        for (count, at, lost) in lost_edges {
            if let Some(cell) = edited[..at].iter_mut().rfind(|cell| cell.part == count) {
                cell.value -= lost;
            }
        }
        edited.extend(&self.cells[self.reach.end..]);
        edited
    }

    /// Returns a copy of the input in which the items that this size counts, such as vertices, are
    /// numbered in the order of their first mention. The edges `7 3` and `3 5` become `1 2` and
    /// `2 3`.
    pub fn renumbered(&self) -> Vec<Cell> {
        let (mut edited, mut numbers) = (self.cells.to_vec(), HashMap::new());
        for cell in &mut edited[self.reach.clone()] {
            if let Some(first) = self.first_numbers[cell.part] {
                let next = numbers.len() as i64;
                cell.value = first + *numbers.entry(cell.value - first).or_insert(next);
            }
        }
        edited
    }

    /// Appends the piece `range` of the input to `edited`, leaving out the items that `removal`
    /// removes and adjusting references to the others. A graph may lose edges, and a field such as
    /// `m` that counts them must then be lowered. For the caller to do that, `lost_edges` gets the
    /// field, the graph's position in `edited`, and the number of edges lost.
    fn copy(
        &self,
        range: Range<usize>,
        removal: &Removal,
        edited: &mut Vec<Cell>,
        lost_edges: &mut Vec<(PartId, usize, i64)>,
    ) {
        let mut at = range.start;
        while at < range.end {
            let (cell, contents) = (self.cells[at], self.format.contents(self.cells, at));
            edited.push(self.renumber(cell, removal));
            let start = edited.len();
            if let Some(list) = self.format.list(cell.part) {
                if let Some(graph) =
                    list.graph().filter(|graph| names(&graph.vertices, self.size).is_some())
                {
                    edited.extend(remaining_edges(graph, &self.cells[contents.clone()], removal));
                    let lost = cell.value - split_iterations(&edited[start..]).count() as i64;
                    let count = list
                        .count
                        .fixed()
                        .and_then(Expr::linear)
                        .filter(|count| count.name != self.size);
                    lost_edges.extend(count.map(|count| (count.name, start, lost)));
                } else {
                    let dropped = self.dropped_iterations(cell, list, &removal.gone);
                    for (_, iteration) in (0..)
                        .zip(self.format.iterations(self.cells, at))
                        .filter(|(index, _)| !dropped.contains(index))
                    {
                        self.copy(iteration, removal, edited, lost_edges);
                    }
                    for field in self.permutations(list) {
                        let old: Vec<_> = values_of(field, &self.cells[contents.clone()]).collect();
                        let first = self.first_numbers[field].unwrap_or_default();
                        set_values(
                            field,
                            &mut edited[start..],
                            remaining_permutation(&old, first, removal),
                        );
                    }
                }
            }
            at = contents.end;
        }
    }

    /// Returns the indices of the entries of `list` that must be dropped when the items in `gone`
    /// are removed. The range is empty if the list's length does not depend on the number of items.
    /// `head` holds the list's id and its current length.
    fn dropped_iterations(&self, head: Cell, list: &List, gone: &Range<i64>) -> Range<i64> {
        if head.part == self.size {
            return gone.clone();
        }
        let Some(Linear { factor, offset, .. }) =
            list.count.fixed().and_then(|count| names(count, self.size))
        else {
            return 0..0;
        };
        // A list of n - 1, such as parents or gaps, has nothing for the first.
        let length = factor.saturating_mul(gone.end - gone.start);
        let start = factor
            .saturating_mul(gone.start)
            .saturating_add(offset.min(0))
            .min(head.value.saturating_sub(length))
            .max(0);
        start..start.saturating_add(length)
    }

    /// Returns the fields of `list` whose values are a permutation of the items that this size
    /// counts, as those of `p[n]: permutation` are for the size `n`.
    fn permutations(&self, list: &List) -> Vec<PartId> {
        let has_one_for_each = list.count.fixed() == Some(&Expr::Name(self.size));
        let field = |rule: &ListRule| match *rule {
            ListRule::Distinct(field) if has_one_for_each && list.body.contains(&field) => {
                self.first_numbers[field].map(|_| field)
            }
            _ => None,
        };
        list.rules.iter().filter_map(field).collect()
    }

    /// Returns `cell`, one value of the input, as it should be after `removal`. If the value is the
    /// index of an item and the removal uses `Links::Joined`, it becomes that item's new index, or
    /// a neighbour's if the item is removed. Any other value is unchanged.
    fn renumber(&self, cell: Cell, removal: &Removal) -> Cell {
        let (Some(first), Links::Joined) = (self.first_numbers[cell.part], removal.links) else {
            return cell;
        };
        // The start of a range moves forwards, and its end or a parent moves back.
        let starts_range = self
            .format
            .field(cell.part + 1)
            .is_some_and(|next| next.range.low.names().contains(&cell.part));
        let index = cell.value.saturating_sub(first);
        let moves_back = removal.gone.contains(&index) && !starts_range;
        Cell { value: first + removal.new_index(index) - i64::from(moves_back), ..cell }
    }
}

/// A request to remove some consecutive items, with what to do about references to them.
struct Removal {
    /// The indices of the items to remove, from 0.
    gone: Range<i64>,
    links: Links,
}

impl Removal {
    /// Returns the index that an item has after the removal. A removed item gets the new index of
    /// the first item after those removed.
    fn new_index(&self, index: i64) -> i64 {
        index - (index.clamp(self.gone.start, self.gone.end) - self.gone.start)
    }
}

/// Returns `expr` as `factor * size + offset`, if it has that form with a positive factor.
fn names(expr: &Expr, size: PartId) -> Option<Linear> {
    expr.linear().filter(|linear| linear.name == size && linear.factor > 0)
}

/// Checks whether the field `id` holds indices of the items that `size` counts. If so, returns the
/// number that the indices start from: 1 for `x: 1..n`, and 0 for `x: 0..n-1`. A field is taken to
/// hold indices if its upper bound is based on the size, or on the counter `i` of a list whose
/// length depends on the size.
fn first_number(format: &Format, size: PartId, id: PartId) -> Option<i64> {
    let field = format.field(id)?;
    let is_counted = |list: PartId| {
        format.list(list).and_then(|list| names(list.count.fixed()?, size)).is_some()
    };
    let mut ceilings = field.range.high.ceilings().into_iter().filter_map(Expr::linear);
    let ceiling = ceilings
        .find(|bound| bound.factor == 1 && (bound.name == size || is_counted(bound.name)))?;
    Some(i64::from(ceiling.offset >= 0))
}

/// Returns the permutation `old`, whose values start at `first`, without the positions that
/// `removal` removes. With `Links::Cut`, the remaining values are renumbered and keep their
/// relative order. With `Links::Joined`, each cycle of the permutation skips the removed items.
fn remaining_permutation(old: &[i64], first: i64, removal: &Removal) -> Vec<i64> {
    let kept =
        (0..).zip(old).filter(|(index, _)| !removal.gone.contains(index)).map(|(_, value)| *value);
    if removal.links == Links::Cut {
        let mut sorted: Vec<_> = kept.clone().collect();
        sorted.sort_unstable();
        return kept
            .map(|value| first + sorted.partition_point(|other| *other < value) as i64)
            .collect();
    }
    // A value that points at a removed item follows its cycle to the next item that stays.
    let next = |index: &i64| old.get(usize::try_from(*index).ok()?).map(|value| value - first);
    let closed = |value: i64| {
        let mut cycle = std::iter::successors(Some(value - first), next).take(old.len());
        first
            + removal
                .new_index(cycle.find(|index| !removal.gone.contains(index)).unwrap_or_default())
    };
    kept.map(closed).collect()
}

/// Returns a graph's list of edges, `cells`, after `removal` has taken out some vertices and the
/// rest are renumbered. With `Links::Cut`, an edge of a removed vertex is dropped. With
/// `Links::Joined`, it moves to the nearest vertex that stays. New loops and forbidden duplicates
/// are dropped.
fn remaining_edges(graph: &Graph, cells: &[Cell], removal: &Removal) -> Vec<Cell> {
    let edges = graph.edges(cells);
    let nearest_kept_vertices = if removal.links == Links::Joined {
        nearest_kept_vertices(&edges, &removal.gone)
    } else {
        HashMap::new()
    };
    let heir = |vertex: i64| {
        if removal.gone.contains(&vertex) {
            nearest_kept_vertices.get(&vertex).copied()
        } else {
            Some(vertex)
        }
    };
    let (mut remaining, mut seen) = (Vec::new(), HashSet::new());
    for (iteration, [u, v]) in split_iterations(cells).zip(edges) {
        let (Some(from), Some(to)) = (heir(u), heir(v)) else { continue };
        let edge = if graph.kind.ordered { [from.min(to), from.max(to)] } else { [from, to] };
        if (from == to && u != v) || (graph.kind.single_edges && !seen.insert(graph.kind.key(edge)))
        {
            continue;
        }
        let start = remaining.len();
        remaining.extend(iteration);
        for (cell, end) in remaining[start..].iter_mut().zip(edge) {
            *cell = Cell { value: graph.first + removal.new_index(end), ..*cell };
        }
    }
    remaining
}

/// Maps each vertex in `gone` to the nearest vertex that stays, which takes over its edges. A
/// vertex with no path to one that stays is left out.
fn nearest_kept_vertices(edges: &[Edge], gone: &Range<i64>) -> HashMap<i64, i64> {
    let neighbours = neighbours(edges);
    let crossing = edges.iter().flat_map(|&[u, v]| [(u, v), (v, u)]);
    let mut pending: VecDeque<_> =
        crossing.filter(|(vertex, heir)| gone.contains(vertex) && !gone.contains(heir)).collect();
    let mut nearest_kept_vertices = HashMap::new();
    while let Some((vertex, heir)) = pending.pop_front() {
        if gone.contains(&vertex) && !nearest_kept_vertices.contains_key(&vertex) {
            nearest_kept_vertices.insert(vertex, heir);
            pending.extend(neighbours[&vertex].iter().map(|next| (*next, heir)));
        }
    }
    nearest_kept_vertices
}
