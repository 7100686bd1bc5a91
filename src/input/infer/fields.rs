//! This module writes the declaration of one field of an inferred format, from the column of words
//! that the example inputs have for it. It decides whether they are integers, decimals, words from
//! a small set, or strings.

use super::column::{Column, ColumnRole};
use super::evidence::{WeakProperties, chance_of_all, is_sure, short, with_offset};
use super::matched_lines::{ColumnValue, ColumnWords, EarlierField, groups, integers};
use super::properties::{self, chance_of_distinct};
use super::shape::{Size, Slot};
use super::text;
use std::collections::HashSet;

/// The state that is carried from one field to the next while an inferred format is written, such
/// as the names in use and the earlier fields that a bound may refer to.
pub struct Context {
    /// The earlier integers that a bound may name at this point.
    pub known: Vec<EarlierField>,
    /// The filter that decides which properties to keep, and collects the weak ones.
    pub weak_properties: WeakProperties,
    pub used_names: HashSet<String>,
    /// Whether an earlier graph numbers its vertices from 0.
    pub counts_from_zero: bool,
    /// Whether each of the repeated lines is a test of its own, so that their order means nothing.
    pub lines_are_tests: bool,
}

/// Where a field stands in the structure of an input, and what it is used for there, such as giving
/// a length or being an array's element.
#[derive(Clone, Copy)]
pub struct ColumnPosition {
    pub slot: Slot,
    pub role: ColumnRole,
    /// The length of the array or list that the column is in, if any.
    pub count: Option<Size>,
    /// Whether the column is all that its array or row holds.
    pub is_alone: bool,
}

impl ColumnPosition {
    /// Returns the position of the earlier number, such as `n`, that gives the length of the array
    /// or list that this field is in. Returns `None` if no number gives it.
    fn count_slot(self) -> Option<Slot> {
        if let Some(Size::Announced { slot, .. }) = self.count { Some(slot) } else { None }
    }
}

impl Context {
    /// Reserves and returns an unused name for a field. It is the first of `letters` that is free,
    /// or else the first letter with a number after it, such as `x2`.
    pub fn new_name(&mut self, letters: &str) -> String {
        let numbered = (2..).map(|number| format!("{letters:.1}{number}"));
        let mut names = letters.chars().map(String::from).chain(numbered);
        names.find(|name| self.used_names.insert(name.clone())).unwrap_or_default()
    }

    /// Returns the length `size` as a format writes it, such as `n-1` or `3`. If the length is
    /// neither constant nor given by a number in the input, the text is a range that covers
    /// `lengths`, the lengths seen in the example inputs.
    pub fn size(&self, size: Size, lengths: impl Iterator<Item = usize> + Clone) -> String {
        match size {
            Size::Announced { slot, factor, offset } => {
                let name = self
                    .known
                    .iter()
                    .find(|known| known.slot == Some(slot))
                    .map_or("?", |known| &known.name);
                with_offset(
                    &if factor == 1 { name.into() } else { format!("{factor}*{name}") },
                    offset,
                )
            }
            Size::Constant(count) => count.to_string(),
            Size::Open => {
                let (min, max) = (lengths.clone().min().unwrap_or(1), lengths.max().unwrap_or(1));
                format!("{}..{}", min.min(1), short(max.max(2) as i64))
            }
        }
    }

    /// Parses one field's `words` as integers, or returns `None` if they are not integers. It also
    /// returns `None` for strings of digits, such as `1011` after an `n` of 4, whose length an
    /// earlier number appears to give. A field whose `role` is a size is never taken for such a
    /// string.
    pub fn numbers(&self, words: &ColumnWords, role: ColumnRole) -> Option<Vec<ColumnValue<i64>>> {
        let lengths = text::lengths(words);
        let is_binary =
            words.iter().all(|word| word.value.bytes().all(|byte| b"01".contains(&byte)));
        let is_telling = is_binary || lengths.iter().filter(|length| length.value > 2).count() > 1;
        let is_string = is_telling
            && !matches!(role, ColumnRole::Size { .. })
            && text::announced_length(&lengths, &self.known, None).is_some();
        // Only one copy of the column should exist at a time.
        drop(lengths);
        if is_string { None } else { integers(words) }
    }

    /// Returns the declaration of a field that is one word of a line, such as `n: 1..100`, inferred
    /// from its example values `words`. An integer is named by the first unused letter of `names`.
    /// The integer, or a string's length, is remembered so that the bounds of later fields can use
    /// it.
    pub fn single(&mut self, words: &ColumnWords, setting: ColumnPosition, names: &str) -> String {
        if let Some(values) = self.numbers(words, setting.role) {
            let name = self.new_name(names);
            let description = self.integers(&name, &values, setting);
            // A field that is written as alternatives, such as `1|5`, cannot be named in a bound.
            if !description.contains('|') {
                let is_header = setting.role != ColumnRole::InRow;
                self.known.push(EarlierField {
                    name: name.clone(),
                    slot: Some(setting.slot),
                    values,
                    is_header,
                });
            }
            return format!("{name}: {description}");
        }
        let lengths = text::lengths(words);
        let announced = text::announced_length(&lengths, &self.known, setting.count_slot());
        let announced = announced.map(|known| known.name.clone());
        if announced.is_none() {
            let name = self.new_name("xyzw");
            if let Some(description) =
                self.decimals(&name, words).or_else(|| text::few_words(words))
            {
                return format!("{name}: {description}");
            }
            self.used_names.remove(&name);
        }
        let name = self.new_name("sw");
        let (alphabet, each) = (text::alphabet(words), text::of_each_string(words));
        let length = announced.clone().unwrap_or_else(|| self.length_of(&name, words));
        if setting.role == ColumnRole::InRow
            && announced.is_none()
            && self.are_distinct(&name, words)
        {
            return format!("{name}: {alphabet}{{{length}}}{each} distinct");
        }
        if length.contains("..") {
            self.known.push(EarlierField {
                name: format!("len({name})"),
                slot: None,
                values: lengths,
                is_header: setting.role != ColumnRole::InRow,
            });
        }
        format!("{name}[{length}]: {alphabet}{each}")
    }

    /// Returns the text after the colon in the declaration of an array or a grid: the range and the
    /// properties of its elements, which are `words`.
    pub fn elements(&mut self, name: &str, words: &ColumnWords, setting: ColumnPosition) -> String {
        if let Some(values) = integers(words) {
            return self.integers(name, &values, setting);
        }
        self.decimals(name, words).or_else(|| text::few_words(words)).unwrap_or_else(|| {
            let length = self.length_of(name, words);
            let distinct =
                if setting.is_alone && self.are_distinct(name, words) { " distinct" } else { "" };
            format!("{}{{{length}}}{distinct}", text::alphabet(words))
        })
    }

    /// Whether to declare the strings of the field `name` as `distinct`. In the examples, `words`,
    /// no array or list may have the same string twice. If that may be chance,
    /// [`WeakProperties::keeps_habit`] decides. The answer is false if each line is a test of its
    /// own.
    fn are_distinct(&mut self, name: &str, words: &ColumnWords) -> bool {
        let short_words = words.iter().filter(|word| word.value.len() <= 2).count();
        let chance = chance_of_all(0.9, short_words);
        !self.lines_are_tests
            && chance_of_distinct(words, 1.0).is_some()
            && self.weak_properties.keeps_habit(chance, format!("{name} distinct"))
    }

    /// Whether to declare the array `name` a permutation, given that it is one in every example.
    /// `chance` is the probability that this is an accident, which is high for short arrays such as
    /// `1 2 3`.
    fn is_permutation(&mut self, name: &str, chance: f64) -> bool {
        let property = format!("{name} is a permutation");
        match chance > 0.1 {
            true => self.weak_properties.keeps_habit(chance, property),
            false => self.weak_properties.keeps(chance, || property),
        }
    }

    /// Returns the range of the decimals `words` of the field `name`, or `None` if they are not
    /// decimals.
    fn decimals(&mut self, name: &str, words: &ColumnWords) -> Option<String> {
        let [low, high] = text::decimals(words, self.weak_properties.evidence)?;
        let range = self.weak_properties.range(name, &low, &high);
        // A range that the user gave in whole numbers needs the examples' places.
        let places = low.split_once('.').map_or(0, |(_, places)| places.len());
        let (low, high) = range.split_once("..")?;
        let low = low.parse::<f64>().map_or(low.into(), |low| format!("{low:.places$}"));
        Some(if range.matches('.').count() > 2 { range.clone() } else { format!("{low}..{high}") })
    }

    /// Returns the lengths that the strings `words` of the field `name` may have: a range such as
    /// `1..100`, or a constant.
    fn length_of(&mut self, name: &str, words: &ColumnWords) -> String {
        let guess = text::length_range(&text::lengths(words), self.weak_properties.evidence);
        match guess.split_once("..") {
            Some((low, high)) => self.weak_properties.range(&format!("len({name})"), low, high),
            None => guess,
        }
    }

    /// Returns the text after the colon for a column of integers: `permutation`, or a range with
    /// its properties.
    fn integers(
        &mut self,
        name: &str,
        values: &[ColumnValue<i64>],
        setting: ColumnPosition,
    ) -> String {
        let is_in_list = matches!(setting.role, ColumnRole::InArray | ColumnRole::InRow);
        if setting.role == ColumnRole::InArray
            && setting.is_alone
            && setting.count != Some(Size::Open)
            && let Some((first, chance)) = properties::permutation(values)
            && self.is_permutation(name, chance)
        {
            let is_sorted = groups(values).all(|group| group.is_sorted_by_key(|seen| seen.value))
                && is_sure(chance_of_all(0.5, groups(values).count()));
            return format!(
                "permutation{}{}",
                if first == 0 { " from 0" } else { "" },
                if is_sorted { " sorted" } else { "" }
            );
        }
        let column = Column {
            name,
            values,
            role: setting.role,
            own_count: setting.count_slot(),
            known: &self.known,
            counts_from_zero: self.counts_from_zero,
        };
        let range = column.range(&mut self.weak_properties);
        let has_properties = is_in_list
            && !self.lines_are_tests
            && !range.contains('|')
            && (setting.is_alone || setting.role == ColumnRole::InRow);
        if has_properties {
            range
                + &properties::of_integers(
                    name,
                    values,
                    setting.is_alone,
                    &mut self.weak_properties,
                )
        } else {
            range
        }
    }
}
