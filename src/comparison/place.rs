//! From an offset in a stream to a line, a column and a token.

use super::cursor::Cursor;
use super::text::is_space;
use crate::files::Stream;
use std::io;

/// Lines count from 1, and columns are bytes from 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub line: u64,
    pub column: u64,
    /// How many tokens start on this line before it.
    pub tokens_before: u64,
}

/// Also gives a cursor that stands there.
pub fn locate(stream: &dyn Stream, offset: u64) -> io::Result<(Place, Cursor<'_>)> {
    let mut cursor = Cursor::new(stream)?;
    let mut place = Place { line: 1, column: 0, tokens_before: 0 };
    let mut in_token = false;
    loop {
        let wanted = usize::try_from(offset - cursor.offset()).unwrap_or(usize::MAX);
        let ahead = cursor.ahead()?;
        let chunk = &ahead[..ahead.len().min(wanted)];
        let mut last_line = chunk;
        if let Some(last_break) = memchr::memrchr(b'\n', chunk) {
            let line = place.line + memchr::memchr_iter(b'\n', chunk).count() as u64;
            (place, in_token) = (Place { line, column: 0, tokens_before: 0 }, false);
            last_line = &chunk[last_break + 1..];
        }
        for byte in last_line {
            place.tokens_before += u64::from(!in_token && !is_space(*byte));
            in_token = !is_space(*byte);
        }
        place.column += last_line.len() as u64;
        match chunk.len() {
            0 => return Ok((place, cursor)),
            length => cursor.advance(length),
        }
    }
}
