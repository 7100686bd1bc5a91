//! Removes what `--ignore` matches.

use regex::bytes::Regex;
use std::borrow::Cow;
use std::io::{self, BufRead, Cursor, Read};

/// Removes what the patterns match in each line, its line feed included.
pub struct Ignoring<'a, R> {
    lines: R,
    patterns: &'a [Regex],
    line: Cursor<Vec<u8>>,
}

impl<'a, R> Ignoring<'a, R> {
    pub fn new(lines: R, patterns: &'a [Regex]) -> Self {
        Self { lines, patterns, line: Cursor::default() }
    }
}

impl<R: BufRead> Read for Ignoring<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut filled = self.line.read(buffer)?;
        while filled < buffer.len() {
            self.line.set_position(0);
            let line = self.line.get_mut();
            line.clear();
            if self.lines.read_until(b'\n', line)? == 0 {
                break;
            }
            for pattern in self.patterns {
                if let Cow::Owned(rest) = pattern.replace_all(line, b"") {
                    *line = rest;
                }
            }
            filled += self.line.read(&mut buffer[filled..])?;
        }
        Ok(filled)
    }
}
