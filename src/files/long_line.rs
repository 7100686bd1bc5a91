//! Removes a pattern's matches from a line that arrives in parts, with the same result as if the
//! line were whole. Only text that may still turn out to be a match is held back.

use super::too_large::TooLarge;
use crate::model::Bytes;
use regex::bytes::Regex;
use regex_syntax::ParserBuilder;
use regex_syntax::hir::{Hir, HirKind, Look, Repetition};
use std::io;

/// The most text that the `--ignore` filter holds back while it waits to see whether a match is
/// complete. Past that, filtering fails with an error.
const MOST_HELD: Bytes = Bytes::mib(16);
/// The length in bytes of the longest UTF-8 character.
const LONGEST_CHARACTER: usize = 4;

/// A filter that removes one pattern's matches from a line that arrives in parts.
pub struct LongLine {
    pattern: Regex,
    /// A variant of `pattern` that also matches where the text ends part-way through a match.
    partial: Regex,
    /// The text that is held back because it may be part of a match. It is preceded by one
    /// character that is already filtered, for `^` and `\b` to look back at.
    held: Vec<u8>,
    /// The offset in `held` at which the text that is not yet filtered starts.
    start: usize,
    /// How much text was still held after the last search.
    held_after_search: usize,
}

impl LongLine {
    pub fn new(pattern: &Regex) -> io::Result<Self> {
        let Some(partial) = partial_pattern(pattern) else {
            return Err(TooLarge::error(format!(
                "--ignore {pattern} is too complex for a long line"
            )));
        };
        Ok(Self {
            pattern: pattern.clone(),
            partial,
            held: Vec::new(),
            start: 0,
            held_after_search: 0,
        })
    }

    /// Filters a part that does not end the line, and returns the text that is now certain to stay.
    pub fn feed(&mut self, part: &[u8]) -> io::Result<Vec<u8>> {
        if self.held.len() > MOST_HELD.0 as usize {
            return Err(TooLarge::error(format!(
                "--ignore {} is limited to matches of {MOST_HELD}, and a line may hold a longer one",
                self.pattern
            )));
        }
        self.held.extend_from_slice(part);
        // A search reads all the held text again. To keep the time linear, the next search waits
        // until that text is twice as long, or is past the limit.
        if self.held.len() < 2 * self.held_after_search && self.held.len() <= MOST_HELD.0 as usize {
            return Ok(Vec::new());
        }
        // A character that is not yet complete waits for the next part.
        let end = match bstr::decode_last_utf8(&self.held) {
            (Some(_), _) => self.held.len(),
            (None, incomplete) => (self.held.len() - incomplete).max(self.start),
        };
        let (kept, undecided) = remove_matches(&self.partial, &self.held[..end], self.start);
        let dropped = undecided.saturating_sub(LONGEST_CHARACTER);
        self.held.drain(..dropped);
        (self.start, self.held_after_search) = (undecided - dropped, self.held.len());
        Ok(kept)
    }

    /// Filters the last part of the line, and returns all the remaining text that stays.
    pub fn finish(&mut self, part: &[u8]) -> Vec<u8> {
        self.held.extend_from_slice(part);
        let (kept, _) = remove_matches(&self.pattern, &self.held, self.start);
        self.held.clear();
        (self.start, self.held_after_search) = (0, 0);
        kept
    }
}

/// Returns the text from `position` on with the matches removed, and the offset at which it
/// stopped. It stops before a match that reaches the end of the text.
fn remove_matches(pattern: &Regex, text: &[u8], mut position: usize) -> (Vec<u8>, usize) {
    let mut kept = Vec::new();
    while let Some(found) = pattern.find_at(text, position) {
        kept.extend_from_slice(&text[position..found.start()]);
        if found.end() == text.len() {
            return (kept, found.start());
        }
        position = found.end();
        if found.is_empty() {
            kept.push(text[position]);
            position += 1;
        }
    }
    kept.extend_from_slice(&text[position..]);
    (kept, text.len())
}

/// Returns a version of `pattern` that also accepts an unfinished match at the end of the text. For
/// `abc`, it also matches a final `a` or `ab`. Returns `None` if that version cannot be compiled.
fn partial_pattern(pattern: &Regex) -> Option<Regex> {
    let mut parser = ParserBuilder::new().multi_line(true).utf8(false).build();
    let syntax = parser.parse(pattern.as_str()).ok()?;
    Regex::new(&or_end_of_text(&syntax).to_string()).ok()
}

/// Rewrites a pattern so that each byte, class and assertion in it also matches the end of the
/// text.
fn or_end_of_text(syntax: &Hir) -> Hir {
    let or_end = |atom: Hir| Hir::alternation(vec![atom, Hir::look(Look::End)]);
    match syntax.kind() {
        HirKind::Empty => Hir::empty(),
        HirKind::Class(_) | HirKind::Look(_) => or_end(syntax.clone()),
        HirKind::Literal(text) => {
            Hir::concat(text.0.iter().map(|byte| or_end(Hir::literal([*byte]))).collect())
        }
        HirKind::Repetition(repetition) => {
            let sub = Box::new(or_end_of_text(&repetition.sub));
            Hir::repetition(Repetition { sub, ..*repetition })
        }
        HirKind::Capture(group) => or_end_of_text(&group.sub),
        HirKind::Concat(parts) => Hir::concat(parts.iter().map(or_end_of_text).collect()),
        HirKind::Alternation(parts) => Hir::alternation(parts.iter().map(or_end_of_text).collect()),
    }
}
