//! This module records the least and the greatest value that each part of a format has had in some
//! inputs, so that a search can say what it has covered.

use super::format::Format;
use super::spelling::Spelling;
use super::value::Input;
use crate::model::CoveredRange;

/// The least and the greatest value of each part of a format, in one input or in several. A list's
/// value is its length. A part that did not occur has `None`.
#[derive(Clone, Default)]
pub struct Extremes(Vec<Option<(i64, i64)>>);

impl Extremes {
    pub fn of(format: &Format, Input(cells): &Input) -> Self {
        let mut extremes = Self(vec![None; format.parts.len()]);
        let known = cells.iter().filter(|cell| cell.part < format.parts.len());
        known.for_each(|cell| extremes.widen(cell.part, (cell.value, cell.value)));
        extremes
    }

    /// Widens these extremes to cover `other`, which are those of other inputs of the same format.
    pub fn add(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()), None);
        for (id, range) in other.0.iter().enumerate() {
            range.iter().for_each(|range| self.widen(id, *range));
        }
    }

    fn widen(&mut self, id: usize, (least, most): (i64, i64)) {
        let range = self.0[id].get_or_insert((least, most));
        *range = (range.0.min(least), range.1.max(most));
    }

    /// Returns the largest size, such as the length of an array or the count of tests. It is 0 if
    /// the format has no sizes.
    pub fn size(&self, format: &Format) -> i64 {
        let sizes = self.0.iter().enumerate().filter(|(id, _)| format.is_size(*id));
        sizes.filter_map(|(_, range)| Some(range.as_ref()?.1)).max().unwrap_or(0)
    }

    /// Returns the largest absolute value of any integer that is not a size.
    pub fn magnitude(&self, format: &Format) -> u64 {
        let is_plain = |id: usize| {
            format.field(id).is_some_and(|field| field.spelling == Spelling::Integer)
                && !format.is_size(id)
        };
        let ranges = self.0.iter().enumerate().filter(|(id, _)| is_plain(*id));
        let ends = ranges.filter_map(|(_, range)| *range).flat_map(<[i64; 2]>::from);
        ends.map(i64::unsigned_abs).max().unwrap_or(0)
    }

    /// Returns the range of each size and each number that occurred, except the ends of a graph's
    /// edges.
    pub fn ranges(&self, format: &Format) -> Vec<CoveredRange> {
        let range = |(id, range): (usize, &Option<(i64, i64)>)| {
            let (is_size, name) = (format.is_size(id), format.name(id));
            let (name, spelling) = match format.field(id).map(|field| &field.spelling) {
                _ if format.is_end_of_edge(id) => return None,
                Some(spelling @ (Spelling::Integer | Spelling::Decimal { .. })) => {
                    (name.into(), spelling)
                }
                None if is_size && name.contains(' ') => ("lines".into(), &Spelling::Integer),
                None if is_size => (format!("len({name})"), &Spelling::Integer),
                _ => return None,
            };
            let [least, most] = <[i64; 2]>::from((*range)?).map(|end| spelling.written(end));
            Some(CoveredRange { name, is_size, least, most })
        };
        self.0.iter().enumerate().take(format.parts.len()).filter_map(range).collect()
    }
}
