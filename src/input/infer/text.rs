//! This module infers the values of columns that are not integers: decimals, words from a small
//! set, and strings over an alphabet.

use super::evidence::{InferenceBasis, chance_of_all, is_sure, round_up};
use super::matched_lines::{ColumnValue, ColumnWords, EarlierField, groups};
use crate::input::rules::is_balanced;
use crate::input::spelling::{MOST_PLACES, Spelling, decimal, is_usual_integer};
use std::collections::{BTreeMap, BTreeSet};

/// The most different words that a column may have to be described as a set of alternatives.
const MOST_WORDS: usize = 8;
/// If all the example strings of a field have the same length, and it is at most this, the length
/// is declared as fixed. Longer strings may be equally long only because the generator made them
/// so, and need more evidence.
const LONGEST_CONSTANT: i64 = 12;
/// A cap on the guessed limit for a string's length. The longest length seen is rounded up to get
/// that limit, but never past this.
const LONGEST_INFERRED: i64 = 1 << 24;
/// The usual alphabets of four letters, each sorted: DNA bases, moves and compass points.
const SMALL_ALPHABETS: [&str; 3] = ["ACGT", "DLRU", "ENSW"];

/// Returns the ends of a range such as `0.00..5.00` that covers `words`, or `None` if the words are
/// not decimals.
pub fn decimals(words: &ColumnWords, evidence: InferenceBasis) -> Option<[String; 2]> {
    let places = words
        .iter()
        .filter_map(|word| Some(word.value.split_once('.')?.1.len()))
        .max()
        .filter(|places| *places <= MOST_PLACES)? as u32;
    let values =
        words.iter().map(|word| decimal(word.value, places)).collect::<Option<Vec<_>>>()?;
    let (min, max) = (*values.iter().min()?, *values.iter().max()?);
    let limit = |seen: i64| if evidence.is_ample() { seen } else { round_up(seen) };
    let low = if min < 0 { -limit(-min) } else { min.min(1) };
    Some([low, limit(max.max(1))].map(|bound| Spelling::Decimal { places }.written(bound)))
}

/// Returns alternatives such as `add|remove`, if the column has only a few different words, and
/// they recur often or are single letters.
pub fn few_words(words: &ColumnWords) -> Option<String> {
    let mut distinct = BTreeSet::new();
    for word in words {
        if distinct.insert(word.value) && distinct.len() > MOST_WORDS {
            return None;
        }
    }
    let is_vocabulary =
        words.len() >= 3 * distinct.len() || distinct.iter().all(|word| word.chars().count() == 1);
    is_vocabulary.then(|| alternatives(distinct))
}

/// Writes `words` as the alternatives of a field, joined by `|` and quoted where necessary.
pub fn alternatives<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let mut words: Vec<_> = words.into_iter().map(quoted_unless_plain).collect();
    // One word alone would be read as a name.
    words.extend((words.len() == 1).then(|| words[0].clone()));
    words.join("|")
}

/// Returns `word` as it is if it is all letters or all digits, and otherwise in quotes.
fn quoted_unless_plain(word: &str) -> String {
    let is_plain =
        word.chars().all(|c| c.is_ascii_alphabetic()) || word.chars().all(|c| c.is_ascii_digit());
    if is_plain { word.into() } else { quoted(word) }
}

/// Puts `word` in double quotes, and escapes the quotes and backslashes in it.
pub fn quoted(word: &str) -> String {
    format!("\"{}\"", word.replace('\\', "\\\\").replace('"', "\\\""))
}

/// Returns the length of each word of a column, in characters.
pub fn lengths(words: &ColumnWords) -> Vec<ColumnValue<i64>> {
    words.iter().map(|word| word.with(word.value.chars().count() as i64)).collect()
}

/// Finds a field among the earlier fields `known` that always equals the length of a later string,
/// as `m` does for the rows of a grid. `lengths` are the string's lengths in the examples. The
/// field at position `taken` already gives the number of strings, so it is chosen only if no other
/// fits. Returns `None` if none fits, or if every string is a single letter.
pub fn announced_length<'k>(
    lengths: &[ColumnValue<i64>],
    known: &'k [EarlierField],
    taken: Option<usize>,
) -> Option<&'k EarlierField> {
    let is_trivial = lengths.iter().all(|length| length.value == 1);
    let fitting = known
        .iter()
        .filter(|known| !is_trivial && known.beside(lengths).all(|(length, size)| length == size));
    fitting.min_by_key(|known| known.slot.is_some() && known.slot == taken)
}

/// Writes the lengths that a column's strings may have: a range such as `1..100`, or a constant.
pub fn length_range(lengths: &[ColumnValue<i64>], evidence: InferenceBasis) -> String {
    let values = lengths.iter().map(|length| length.value);
    let (min, max) = (values.clone().min().unwrap_or(1), values.max().unwrap_or(1));
    let are_rows = groups(lengths).any(|group| group.len() > 2);
    if min == max
        && lengths.len() > 1
        && (max <= LONGEST_CONSTANT || are_rows || evidence.shows_limits())
    {
        return max.to_string();
    }
    let low = if evidence.shows_limits() && min <= 4 { min } else { 1 };
    let high = if evidence.is_ample() {
        max
    } else {
        round_up(max.max(10)).min(LONGEST_INFERRED.max(max))
    };
    format!("{low}..{high}")
}

/// Writes the alphabet of `words` in quotes, with consecutive letters as a range such as `a-z`. All
/// the digits, or all the letters of one case, are included if seven of them occur. Four are enough
/// if they seldom repeat, as in `LOVE`, and are not one of [`SMALL_ALPHABETS`].
pub fn alphabet(words: &ColumnWords) -> String {
    let all = || words.iter().flat_map(|word| word.value.chars());
    let mut letters: BTreeSet<_> = all().collect();
    for class in ['a'..='z', 'A'..='Z', '0'..='9'] {
        let seen: String = letters.range(class.clone()).collect();
        let seldom_repeat = || all().filter(|it| class.contains(it)).count() < 2 * seen.len();
        let is_small = SMALL_ALPHABETS.contains(&&*seen.to_uppercase());
        if seen.len() >= 7 || (seen.len() >= 4 && !is_small && seldom_repeat()) {
            letters.extend(class);
        }
    }
    let letters: Vec<_> = letters.into_iter().collect();
    let is_next = |a: &char, b: &char| {
        a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric() && *b as u32 == *a as u32 + 1
    };
    let run = |run: &[char]| match run {
        [first, _, _, .., last] => format!("{first}-{last}"),
        [special @ ('"' | '\\' | '-')] => format!("\\{special}"),
        _ => run.iter().collect(),
    };
    format!("\"{}\"", letters.chunk_by(is_next).map(run).collect::<String>())
}

/// Returns a keyword for the declaration of a string field whose example values are `words`. It is
/// ` balanced` if all are balanced brackets, ` unpadded` if all appear to be integers with no
/// leading zero, and otherwise empty.
pub fn of_each_string(words: &ColumnWords) -> &'static str {
    let brackets = |word: &str| {
        word.chars().map(|c| "()".find(c).map(|at| at as i64)).collect::<Option<Vec<_>>>()
    };

    let has_many_digits = words.iter().any(|word| word.value.contains(|c| c > '1'));
    if words.iter().all(|word| brackets(word.value).is_some_and(is_balanced)) {
        " balanced"
    } else if words.iter().all(|word| is_usual_integer(word.value))
        && (has_many_digits || is_sure(chance_of_all(0.5, words.len())))
    {
        " unpadded"
    } else {
        ""
    }
}

/// Returns a property such as ` once "ST"` for the marks, like a start and a goal, that each grid
/// has exactly once. It is empty unless there are one to three such marks.
pub fn once(rows: &ColumnWords) -> String {
    let mut always: Option<Vec<char>> = None;
    for grid in groups(rows) {
        let mut times = BTreeMap::<_, usize>::new();
        grid.iter()
            .flat_map(|row| row.value.chars())
            .for_each(|letter| *times.entry(letter).or_default() += 1);
        let marks = || {
            times
                .keys()
                .copied()
                .filter(|letter| {
                    !".#".contains(*letter) && !letter.is_ascii_digit() && !letter.is_lowercase()
                })
                .collect()
        };
        always.get_or_insert_with(marks).retain(|letter| times.get(letter) == Some(&1));
    }
    let letters: String =
        always.unwrap_or_default().into_iter().filter(|letter| *letter != '-').collect();
    if (1..=3).contains(&letters.len()) {
        format!(" once {}", quoted(&letters))
    } else {
        String::new()
    }
}
