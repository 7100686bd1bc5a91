//! Cuts a few lines out of each stream around a mismatch. For display only.

use super::cursor::Cursor;
use super::describe::char_start;
use super::place::{Place, locate};
use super::{Comparison, Kind, is_space, marks};
use crate::files::Stream;
use crate::model::{Diff, DiffLine, Pane, Span};
use std::io;

const LINES_BEFORE: u64 = 2;
const LINES: u64 = 10;
const LINE_BYTES: usize = 160;
/// How much of a long line is kept before the mismatch.
const LEAD_BYTES: usize = 40;

/// A title and a text.
pub type Side<'a> = (&'a str, &'a dyn Stream);

struct Line {
    number: u64,
    text: Vec<u8>,
    cut_before: bool,
    cut_after: bool,
}

impl Comparison {
    /// Shows where the other sides first part from the first; `None` if none does.
    pub fn diff(&self, sides: &[Side]) -> io::Result<Option<Diff>> {
        let Some((places, before)) = self.first_parting(sides)? else { return Ok(None) };
        let before = places.iter().map(|place| place.line - 1).fold(before, u64::min);
        let windows = sides.iter().zip(places).map(|(side, place)| cut(side.1, place, before));
        let windows = windows.collect::<io::Result<Vec<_>>>()?;
        let pane = |(index, (lines, more_lines)): (usize, &(Vec<Line>, u64))| {
            let marked = |(row, line): (usize, &Line)| {
                let text = |side: usize| windows[side].0.get(row).map_or(&[][..], |l| &l.text);
                let others: Vec<_> = match index {
                    _ if (row as u64) < before => Vec::new(),
                    0 => (1..sides.len()).map(text).collect(),
                    _ => vec![text(0)],
                };
                let dots = |cut: bool| cut.then(|| Span("…".into(), false)).into_iter();
                let spans = dots(line.cut_before).chain(marks::spans(self, &line.text, &others));
                DiffLine { number: line.number, spans: spans.chain(dots(line.cut_after)).collect() }
            };
            let lines = lines.iter().enumerate().map(marked).collect();
            Pane { title: sides[index].0.into(), lines, more_lines: *more_lines }
        };
        Ok(Some(Diff { panes: windows.iter().enumerate().map(pane).collect() }))
    }

    /// A place in each side, and how many lines before it are worth showing.
    fn first_parting(&self, sides: &[Side]) -> io::Result<Option<(Vec<Place>, u64)>> {
        let mut first: Option<(Vec<Place>, u64)> = None;
        for (index, side) in sides.iter().enumerate().skip(1) {
            let Some(mismatch) = self.mismatch(sides[0].1, side.1)? else { continue };
            let (mut ours, mut our_rest) = locate(sides[0].1, mismatch.expected)?;
            let (mut theirs, mut their_rest) = locate(side.1, mismatch.got)?;
            // A few line ends more or less after the last token should not shift the rows.
            if mismatch.kind == Kind::Gap && ours.line.abs_diff(theirs.line) <= LINES_BEFORE {
                match (our_rest.peek()?, their_rest.peek()?) {
                    (None, _) => ours = theirs,
                    (_, None) => theirs = ours,
                    _ => {}
                }
            }
            let mut places = vec![ours; sides.len()];
            places[index] = theirs;
            if first.as_ref().is_none_or(|(earlier, _)| places[0] < earlier[0]) {
                let is_unordered = matches!(mismatch.kind, Kind::Unpaired(_));
                first = Some((places, if is_unordered { 0 } else { LINES_BEFORE }));
            }
        }
        Ok(first)
    }
}

/// The lines around a place, and the number of lines after them.
fn cut(stream: &dyn Stream, place: Place, before: u64) -> io::Result<(Vec<Line>, u64)> {
    let mut cursor = Cursor::new(stream)?;
    let first = place.line - before;
    skip_lines(&mut cursor, first - 1)?;
    let mut lines = Vec::new();
    for number in first..first + LINES {
        let hidden = if number == place.line { place.column as usize } else { 0 };
        let hidden = hidden.saturating_sub(LEAD_BYTES);
        let mut text = Vec::new();
        let length = read_line(&mut cursor, hidden, &mut text)?;
        if length == 0 {
            break;
        }
        let (cut_before, cut_after) = (hidden > 0, length > hidden + LINE_BYTES);
        // Half a token at either edge would look like a difference.
        if cut_after {
            let gap =
                text.iter().rposition(|byte| is_space(*byte)).filter(|gap| *gap > 2 * LEAD_BYTES);
            text.truncate(gap.unwrap_or(char_start(&text, LINE_BYTES - 1)));
        }
        if cut_before {
            let gap = text.iter().take(LEAD_BYTES / 2).position(|byte| is_space(*byte));
            text.drain(..gap.unwrap_or(char_start(&text, text.len().min(3))));
        }
        lines.push(Line { number, text, cut_before, cut_after });
    }
    Ok((lines, skip_lines(&mut cursor, u64::MAX)?))
}

/// Keeps a line's bytes after the first `hidden`, up to the limit, and gives its whole length.
fn read_line(cursor: &mut Cursor, hidden: usize, text: &mut Vec<u8>) -> io::Result<usize> {
    let mut length = 0;
    loop {
        let ahead = cursor.ahead()?;
        let end = memchr::memchr(b'\n', ahead);
        let part = &ahead[..end.map_or(ahead.len(), |end| end + 1)];
        text.extend(part.iter().skip(hidden.saturating_sub(length)).take(LINE_BYTES - text.len()));
        let step = part.len();
        length += step;
        cursor.advance(step);
        if end.is_some() || step == 0 {
            return Ok(length);
        }
    }
}

/// Gives how many lines there were to skip.
fn skip_lines(cursor: &mut Cursor, count: u64) -> io::Result<u64> {
    for skipped in 0..count {
        if read_line(cursor, usize::MAX, &mut Vec::new())? == 0 {
            return Ok(skipped);
        }
    }
    Ok(count)
}
