//! Recognisable causes of a wrong answer. Each hint is tried before it is given.

use super::{Comparison, Mode, Tolerance, is_space, number, tokens};
use crate::files::Stream;
use crate::model::visible;
use bstr::ByteSlice;
use regex::bytes::Regex;
use std::collections::HashSet;
use std::io;
use std::sync::LazyLock;

/// Hints hold both texts in memory, so larger ones get none.
const LARGEST: usize = 8 << 20;

fn load(expected: &dyn Stream, got: &dyn Stream) -> io::Result<Option<[Vec<u8>; 2]>> {
    let texts = [expected.head(LARGEST + 1)?, got.head(LARGEST + 1)?];
    Ok(texts.iter().all(|text| text.len() <= LARGEST).then_some(texts))
}

pub fn hint(
    rules: &Comparison,
    expected: &dyn Stream,
    got: &dyn Stream,
) -> io::Result<Option<String>> {
    let Some([expected, got]) = load(expected, got)? else { return Ok(None) };
    let passes = |relaxed: Comparison| relaxed.accepts(&expected, &got).unwrap_or(false);
    let in_mode = |mode| passes(Comparison { mode, ..*rules });
    let within =
        |error| passes(Comparison { tolerance: Some(Tolerance::either_way(error)), ..*rules });
    let is_ink = |byte: &&u8| !is_space(**byte);
    let is_fraction = |token: &[u8]| token.find_byteset(".eE").and(number::parse(token)).is_some();
    let has_fractions = || tokens(&expected).chain(tokens(&got)).any(is_fraction);
    let mut errors = [1e-9, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2].into_iter();
    Ok(Some(if in_mode(Mode::Tokens) {
        "only whitespace differs; if it does not matter, use --compare tokens".into()
    } else if expected.iter().filter(is_ink).eq(got.iter().filter(is_ink)) {
        "only whitespace differs: a separator is missing, or splits a token".into()
    } else if passes(Comparison { ignore_case: true, ..*rules }) {
        "only letter case differs; if it does not matter, use --ignore-case".into()
    } else if let Some(error) = errors.find(|error| has_fractions() && within(*error)) {
        format!(
            "only rounding differs; print more digits or, if the problem allows it, use --tolerance {error:e}"
        )
    } else if in_mode(Mode::UnorderedBlocks) {
        "the same blocks in another order; if any order is allowed, use --compare unordered-blocks"
            .into()
    } else if in_mode(Mode::UnorderedLines) {
        "the same lines in another order; if any order is allowed, use --compare unordered-lines"
            .into()
    } else {
        return Ok(stray_text(rules, &expected, &got));
    }))
}

/// The one hint that also holds when a checker decides.
pub fn stray_text_hint(expected: &dyn Stream, got: &dyn Stream) -> io::Result<Option<String>> {
    Ok(load(expected, got)?
        .and_then(|[expected, got]| stray_text(&Comparison::default(), &expected, &got)))
}

fn stray_text(rules: &Comparison, expected: &Vec<u8>, got: &[u8]) -> Option<String> {
    prompts(rules, expected, got).or_else(|| debug_lines(rules, expected, got))
}

fn prompts(rules: &Comparison, expected: &Vec<u8>, got: &[u8]) -> Option<String> {
    static PROMPT: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new(r"(?-u)[A-Za-z][A-Za-z ,'()]*[:?>] ?").ok());
    let mut prompts: Vec<&str> = Vec::new();
    for found in PROMPT.as_ref()?.find_iter(got).take(10_000) {
        let text = found.as_bytes().to_str().ok()?;
        if prompts.len() < 5 && !prompts.contains(&text) && !expected.contains_str(text.trim()) {
            prompts.push(text);
        }
    }
    let first = prompts.first()?.trim();
    let pattern = prompts.iter().map(|text| regex::escape(text)).collect::<Vec<_>>().join("|");
    let without = Regex::new(&pattern).ok()?.replace_all(got, b"").into_owned();
    let flag = shlex::try_quote(&pattern).ok()?;
    rules.accepts(expected, &without).ok()?.then(|| {
        format!("the output holds prompts such as \"{first}\"; remove them, or use --ignore {flag}")
    })
}

fn debug_lines(rules: &Comparison, expected: &Vec<u8>, got: &[u8]) -> Option<String> {
    let is_word = |token: &&[u8]| number::parse(token).is_none();
    let known: HashSet<&[u8]> = tokens(expected).filter(is_word).take(100_000).collect();
    let (mut first, mut rest) = (None, Vec::new());
    for line in got.lines_with_terminator() {
        if tokens(line).filter(is_word).any(|word| !known.contains(word)) {
            first.get_or_insert(line);
        } else {
            rest.extend_from_slice(line);
        }
    }
    let example: String = visible(first?.trim()).chars().take(40).collect();
    rules.accepts(expected, &rest).ok()?.then(|| {
        format!("the output holds debug lines such as \"{example}\"; print them to standard error")
    })
}
