//! A mismatch in one line of words.

use super::cursor::Cursor;
use super::place::locate;
use super::{Kind, Mismatch, is_space};
use crate::files::Stream;
use crate::model::visible;
use std::io;

/// How much of a long token is quoted on each side of the difference.
const QUOTED: usize = 24;

impl Mismatch {
    pub fn describe(&self, expected: &dyn Stream, got: &dyn Stream) -> io::Result<String> {
        let (expected_place, mut expected) = locate(expected, self.expected)?;
        let (got_place, mut got) = locate(got, self.got)?;
        let inside = self.kind == Kind::Token && got.follows_token();
        let (wanted, found) = (self.quote(&mut expected)?, self.quote(&mut got)?);
        if let Kind::Unpaired(unit) = self.kind {
            let (name, extra, missing) = (unit.name(), got_place.line, expected_place.line);
            let faults = [
                found.map(|_| {
                    format!("line {extra}: this {name} is not in the answer, or not so often")
                }),
                wanted.map(|_| format!("the {name} at line {missing} of the answer is missing")),
            ];
            return Ok(faults.into_iter().flatten().collect::<Vec<_>>().join("; "));
        }
        let place = if found.is_some() { got_place } else { expected_place };
        let fault = match (wanted, found) {
            (Some(wanted), Some(found)) => format!("expected {wanted}, got {found}"),
            (Some(wanted), None) if self.got == 0 => {
                format!("expected {wanted}, but the output is empty")
            }
            (Some(wanted), None) => format!("expected {wanted}, but the output ends early"),
            (None, found) => {
                format!(
                    "expected the end, but the output goes on with {}",
                    found.unwrap_or_default()
                )
            }
        };
        let token = place.tokens_before + u64::from(!inside);
        Ok(format!("line {}, token {token}: {fault}", place.line))
    }

    /// What stands at the cursor; `None` at the end of the stream.
    fn quote(&self, cursor: &mut Cursor) -> io::Result<Option<String>> {
        Ok(Some(match cursor.peek()? {
            _ if self.kind == Kind::Token => shortened(cursor.token()?),
            None => return Ok(None),
            Some(b'\n') => "a line end".into(),
            Some(b' ') => "a space".into(),
            Some(byte) if is_space(byte) => visible([byte]),
            Some(_) => shortened(cursor.token()?),
        }))
    }
}

fn shortened((token, ahead): (&[u8], usize)) -> String {
    let middle = token.len() - ahead;
    let start = char_start(token, middle.saturating_sub(QUOTED));
    let end = char_start(token, token.len().min(middle + QUOTED));
    let dots = |cut| if cut { "…" } else { "" };
    format!("{}{}{}", dots(start > 0), visible(&token[start..end]), dots(end < token.len()))
}

/// Steps back from the middle of a UTF-8 character to its first byte.
pub fn char_start(text: &[u8], index: usize) -> usize {
    let starts = |index: &usize| text.get(*index).is_none_or(|byte| byte & 0xC0 != 0x80);
    (index.saturating_sub(3)..=index).rev().find(starts).unwrap_or(index)
}
