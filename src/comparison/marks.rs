//! Marks the parts of a line that differ from its counterparts.

use super::describe::char_start;
use super::{Comparison, Mode, is_space};
use crate::model::{Span, visible};
use similar::{Algorithm, DiffTag, capture_diff_slices};
use std::ops::Range;

/// In a longer token, such as a row of a grid, only the stretch that differs is marked.
const SHORT_TOKEN: usize = 12;

pub fn spans(rules: &Comparison, line: &[u8], others: &[&[u8]]) -> Vec<Span> {
    let mut differs = vec![false; line.len()];
    for range in others.iter().flat_map(|other| differences(rules, line, other)) {
        differs[range].fill(true);
    }
    let (mut spans, mut start) = (Vec::new(), 0);
    for run in differs.chunk_by(|a, b| a == b) {
        let text = &line[start..start + run.len()];
        start += run.len();
        let shown = match (run[0], text.strip_suffix(b"\n")) {
            (true, Some(rest)) => visible(rest).replace(' ', "·") + "¶",
            (true, None) => visible(text).replace(' ', "·"),
            (false, rest) => visible(rest.unwrap_or(text)),
        };
        spans.extend((!shown.is_empty()).then_some(Span(shown, run[0])));
    }
    spans
}

/// The tokens of a line, and its single spaces too where they count, each with its offset.
fn pieces<'a>(rules: &Comparison, line: &'a [u8]) -> (Vec<usize>, Vec<&'a [u8]>) {
    let pieces = line.chunk_by(|a, b| !is_space(*a) && !is_space(*b));
    let placed =
        pieces.scan(0, |end, piece| Some((std::mem::replace(end, *end + piece.len()), piece)));
    placed.filter(|(_, piece)| rules.mode == Mode::Exact || !is_space(piece[0])).unzip()
}

fn differences(rules: &Comparison, line: &[u8], other: &[u8]) -> Vec<Range<usize>> {
    let ((starts, ours), (_, theirs)) = (pieces(rules, line), pieces(rules, other));
    let whole = |index: usize| starts[index]..starts[index] + ours[index].len();
    if ours.len() != theirs.len() {
        let steps = capture_diff_slices(Algorithm::Myers, &ours, &theirs);
        let changed = steps.iter().filter(|step| step.tag() != DiffTag::Equal);
        return changed.flat_map(|step| step.old_range()).map(whole).collect();
    }
    let narrowed = |index: usize| {
        let (token, twin) = (ours[index], theirs[index]);
        let head = token.iter().zip(twin).take_while(|(a, b)| a == b).count();
        let tail = token.iter().rev().zip(twin.iter().rev()).take_while(|(a, b)| a == b).count();
        if token.len() <= SHORT_TOKEN {
            return whole(index);
        }
        let start = char_start(token, head.min(token.len() - 1));
        let end = (token.len() - tail).max(start + 1);
        let end = (end..token.len()).find(|end| char_start(token, *end) == *end);
        starts[index] + start..starts[index] + end.unwrap_or(token.len())
    };
    (0..ours.len())
        .filter(|index| !rules.same_token(ours[*index], theirs[*index]))
        .map(narrowed)
        .collect()
}
