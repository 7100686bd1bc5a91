//! This module recognises an output that would be right without its prompts or debug lines, and
//! words a hint about them.

use super::text::tokens;
use super::{Comparison, number};
use crate::files::Stream;
use crate::model::visible;
use bstr::ByteSlice;
use regex::bytes::{Regex, regex};
use std::collections::HashSet;

/// The most distinct prompts, such as `Enter n:`, that are removed from an output to test whether
/// it then matches the answer.
const MOST_PROMPTS: usize = 5;
/// The most pieces of an output that are examined as possible prompts.
const MOST_PROMPT_CANDIDATES: usize = 10_000;
/// The most words of the answer that are remembered when looking for debug lines. A line of the
/// output counts as a debug line if it has a word that is not among them.
const MOST_KNOWN_WORDS: usize = 100_000;

/// Returns a hint for the user if the output `got` would match the answer once its prompts, or its
/// debug lines, were removed.
pub fn hint(rules: &Comparison, expected: &Vec<u8>, got: &[u8]) -> Option<String> {
    let passes = |cleaned: &dyn Stream| rules.accepts(expected, cleaned).unwrap_or(false);
    let prompts = prompts(expected, got);
    let pattern = prompts.iter().map(|text| regex::escape(text)).collect::<Vec<_>>().join("|");
    if let Some(first) = prompts.first().map(|text| text.trim())
        && let (Ok(regex), Ok(flag)) = (Regex::new(&pattern), shlex::try_quote(&pattern))
        && passes(&regex.replace_all(got, b"").into_owned())
    {
        return Some(format!(
            "the output holds prompts such as \"{first}\"; remove them, or use --ignore {flag}"
        ));
    }
    if let (Some(first), rest) = split_off_debug_lines(expected, got)
        && passes(&rest)
    {
        let example: String = visible(first.trim()).chars().take(40).collect();
        return Some(format!(
            "the output holds debug lines such as \"{example}\"; print them to standard error"
        ));
    }
    None
}

/// Returns up to [`MOST_PROMPTS`] distinct phrases of the output that look like prompts: they end
/// in `:`, `?` or `>`, and are not in the answer.
fn prompts<'a>(expected: &[u8], got: &'a [u8]) -> Vec<&'a str> {
    let prompt = regex!(r"(?-u)[A-Za-z][A-Za-z ,'()]*[:?>] ?");
    let mut prompts = Vec::new();
    for found in prompt.find_iter(got).take(MOST_PROMPT_CANDIDATES) {
        if let Ok(text) = found.as_bytes().to_str()
            && prompts.len() < MOST_PROMPTS
            && !prompts.contains(&text)
            && !expected.contains_str(text.trim())
        {
            prompts.push(text);
        }
    }
    prompts
}

/// Returns the first debug line of the output, and the output without any debug lines. A debug line
/// has a word, other than a number, that the answer lacks.
fn split_off_debug_lines<'a>(expected: &[u8], got: &'a [u8]) -> (Option<&'a [u8]>, Vec<u8>) {
    let is_word = |token: &&[u8]| number::parse(token).is_none();
    let known: HashSet<&[u8]> = tokens(expected).filter(is_word).take(MOST_KNOWN_WORDS).collect();
    let (mut first, mut rest) = (None, Vec::new());
    for line in got.lines_with_terminator() {
        if tokens(line).filter(is_word).any(|word| !known.contains(word)) {
            first.get_or_insert(line);
        } else {
            rest.extend_from_slice(line);
        }
    }
    (first, rest)
}
