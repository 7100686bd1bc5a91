//! `tokens`, `lines` and `exact`: race through equal bytes, and think only where they differ.

use super::cursor::Cursor;
use super::{Comparison, Kind, Mismatch, Mode, is_space};
use std::io;

pub fn compare(
    rules: &Comparison,
    mut expected: Cursor,
    mut got: Cursor,
) -> io::Result<Option<Mismatch>> {
    loop {
        let (left, right) = (expected.ahead()?, got.ahead()?);
        let same = common_prefix(left, right);
        let exhausted = same > 0 && (same == left.len() || same == right.len());
        let (wanted, found) = (left.get(same).copied(), right.get(same).copied());
        expected.advance(same);
        got.advance(same);
        if exhausted {
            continue;
        }
        if wanted.is_none() && found.is_none() {
            return Ok(None);
        }
        let in_gap = [wanted, found].map(|byte| byte.is_none_or(is_space));
        if in_gap == [true; 2] || (in_gap != [false; 2] && !expected.follows_token()) {
            if let Some(mismatch) = pass_gap(rules.mode, &mut expected, &mut got)? {
                return Ok(Some(mismatch));
            }
        } else if !pass_token(rules, &mut expected, &mut got)? {
            return Ok(Some(at(Kind::Token, &expected, &got)));
        }
    }
}

fn at(kind: Kind, expected: &Cursor, got: &Cursor) -> Mismatch {
    Mismatch { kind, expected: expected.offset(), got: got.offset() }
}

#[inline]
fn pass_gap(mode: Mode, expected: &mut Cursor, got: &mut Cursor) -> io::Result<Option<Mismatch>> {
    if mode == Mode::Exact {
        return Ok(Some(at(Kind::Gap, expected, got)));
    }
    let mut unmatched_break = None;
    while mode == Mode::Lines && unmatched_break.is_none() {
        let is_blank = |byte| byte != b'\n' && is_space(byte);
        match [expected.skip(is_blank)?, got.skip(is_blank)?].map(|next| next == Some(b'\n')) {
            [true, true] => {
                expected.advance(1);
                got.advance(1);
            }
            [false, false] => break,
            _ => unmatched_break = Some(at(Kind::Gap, expected, got)),
        }
    }
    Ok(match (expected.skip(is_space)?, got.skip(is_space)?) {
        (None, None) => None,
        (Some(_), Some(_)) => unmatched_break,
        _ => Some(at(Kind::Gap, expected, got)),
    })
}

/// Moves past a difference inside two tokens, if the rules forgive it.
fn pass_token(rules: &Comparison, expected: &mut Cursor, got: &mut Cursor) -> io::Result<bool> {
    let pairs = expected.ahead()?.iter().zip(got.ahead()?);
    let folded = pairs.take_while(|(a, b)| rules.ignore_case && a.eq_ignore_ascii_case(b)).count();
    let steps = match rules.tolerance {
        _ if folded > 0 => (folded, folded),
        None => return Ok(false),
        Some(tolerance) => {
            let ((wanted, wanted_rest), (found, found_rest)) = (expected.token()?, got.token()?);
            if !tolerance.accepts_text(wanted, found) {
                return Ok(false);
            }
            (wanted_rest, found_rest)
        }
    };
    expected.advance(steps.0);
    got.advance(steps.1);
    Ok(true)
}

#[inline]
fn common_prefix(left: &[u8], right: &[u8]) -> usize {
    let mut same = 0;
    for (a, b) in left.as_chunks().0.iter().zip(right.as_chunks().0) {
        let difference = u128::from_le_bytes(*a) ^ u128::from_le_bytes(*b);
        if difference != 0 {
            return same + difference.trailing_zeros() as usize / 8;
        }
        same += 16;
    }
    same + left[same..].iter().zip(&right[same..]).take_while(|(a, b)| a == b).count()
}
