//! This module recognises common causes of a wrong answer, such as letter case or rounding, and
//! words a hint for the user. A hint is given only after checking that its cause explains the whole
//! mismatch.

use super::number::{self, Tolerance};
use super::text::{is_space, tokens};
use super::{Comparison, Mode, stray_text};
use crate::files::{Stream, TooLarge};
use bstr::ByteSlice;
use std::io;

/// The greatest size, in bytes, of an output or answer that gets a hint. Finding a hint holds both
/// texts in memory.
const LARGEST: usize = 8 << 20;
/// The tolerances that a hint may suggest, strictest first.
const USUAL_TOLERANCES: [f64; 6] = [1e-9, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2];

/// Returns a sentence on the likely reason why the output `got` does not match the answer
/// `expected`. Returns `None` if no common cause explains it, or if a text is too large.
pub fn hint(
    rules: &Comparison,
    expected: &dyn Stream,
    got: &dyn Stream,
) -> io::Result<Option<String>> {
    let Some([expected, got]) = load(expected, got)? else { return Ok(None) };
    Ok(too_strict(rules, &expected, &got).or_else(|| stray_text::hint(rules, &expected, &got)))
}

/// Returns a hint if the output `got` would match the answer `expected` once prompts or debug lines
/// were removed from the output. This is the only hint that is also given when a checker judges the
/// output.
pub fn stray_text_hint(expected: &dyn Stream, got: &dyn Stream) -> io::Result<Option<String>> {
    let Some([expected, got]) = load(expected, got)? else { return Ok(None) };
    Ok(stray_text::hint(&Comparison::default(), &expected, &got))
}

/// Whether the output `got` looks like another construction of the answer `expected`. The two must
/// have equally many lines, and equally many tokens on each line. A line with only one token may
/// differ only if the answer's token is not a number and the output's has the same length.
pub fn could_be_another_answer(expected: &dyn Stream, got: &dyn Stream) -> io::Result<bool> {
    let Some([expected, got]) = load(expected, got)? else { return Ok(false) };
    let [expected, got] = [&expected, &got].map(|text| text.trim_ascii().lines());
    let is_alike = |(expected, got): (&[u8], &[u8])| {
        let count = tokens(expected).count();
        let [expected, got] = [expected, got].map(<[u8]>::trim_ascii);
        let is_text = expected.len() == got.len() && number::parse(expected).is_none();
        count == tokens(got).count() && (count > 1 || expected == got || is_text)
    };
    Ok(expected.clone().count() == got.clone().count() && expected.zip(got).all(is_alike))
}

/// Reads the answer and the output into memory, or returns `None` if either is too large for a
/// hint.
fn load(expected: &dyn Stream, got: &dyn Stream) -> io::Result<Option<[Vec<u8>; 2]>> {
    let mut texts = [Vec::new(), Vec::new()];
    for (text, stream) in texts.iter_mut().zip([expected, got]) {
        match stream.head(LARGEST + 1) {
            Ok(head) if head.len() <= LARGEST => *text = head,
            Err(error) if !TooLarge::caused(&error) => return Err(error),
            _ => return Ok(None),
        }
    }
    Ok(Some(texts))
}

/// Returns a hint if the output differs from the answer only in whitespace, letter case, rounding
/// or order. The hint names the option that would accept the output, if there is one.
fn too_strict(rules: &Comparison, expected: &Vec<u8>, got: &Vec<u8>) -> Option<String> {
    let passes = |looser: Comparison| looser.accepts(expected, got).unwrap_or(false);
    if passes(Comparison { mode: Mode::Tokens, ..*rules }) {
        return Some("only whitespace differs; if it does not matter, use --compare tokens".into());
    }
    if without_spaces(expected).eq(without_spaces(got)) {
        return Some("only whitespace differs: a separator is missing, or splits a token".into());
    }
    if passes(Comparison { ignore_case: true, ..*rules }) {
        return Some("only letter case differs; if it does not matter, use --ignore-case".into());
    }
    if tokens(expected).chain(tokens(got)).any(is_fraction) {
        for error in USUAL_TOLERANCES {
            if passes(Comparison { tolerance: Some(Tolerance::either_way(error)), ..*rules }) {
                return Some(format!(
                    "only rounding differs; print more digits or, if the problem allows it, \
                     use --tolerance {error:e}"
                ));
            }
        }
    }
    for (mode, units) in [(Mode::UnorderedBlocks, "blocks"), (Mode::UnorderedLines, "lines")] {
        if passes(Comparison { mode, ..*rules }) {
            return Some(format!(
                "the same {units} in another order; if any order is allowed, \
                 use --compare unordered-{units}"
            ));
        }
    }
    None
}

fn without_spaces(text: &[u8]) -> impl Iterator<Item = &u8> {
    text.iter().filter(|byte| !is_space(**byte))
}

/// Whether `token` is a number that is written with a decimal point or an exponent.
fn is_fraction(token: &[u8]) -> bool {
    token.find_byteset(".eE").is_some() && number::parse(token).is_some()
}
