//! Whitespace, tokens and characters in raw bytes.

/// C's `isspace`. Rust's own test leaves out the vertical tab.
#[inline]
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

pub fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| is_space(*byte)).filter(|token| !token.is_empty())
}

/// Steps back from the middle of a UTF-8 character to its first byte.
pub fn char_start(text: &[u8], index: usize) -> usize {
    let starts = |index: &usize| text.get(*index).is_none_or(|byte| byte & 0xC0 != 0x80);
    (index.saturating_sub(3)..=index).rev().find(starts).unwrap_or(index)
}
