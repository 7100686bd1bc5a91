//! The unordered modes under a tolerance. Closeness is not transitive, so neither hashing nor
//! sorting can decide: this looks for a one-to-one pairing of the units.

use super::unordered::{Piece, Unit, split};
use super::{Comparison, Kind, Mismatch, number};
use crate::files::Stream;
use std::collections::VecDeque;
use std::io;

const MOST_UNITS: usize = 5000;

struct Parsed {
    offset: u64,
    text: Vec<u8>,
    /// Most pairs can be told apart by this alone, without parsing again.
    first_number: Option<f64>,
}

fn parts(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| matches!(byte, b' ' | b'\n'))
}

/// At most `limit` units, and the length of the stream.
fn read(unit: Unit, stream: &dyn Stream, limit: usize) -> io::Result<(Vec<Parsed>, u64)> {
    let (mut units, mut text) = (Vec::new(), Vec::new());
    let length = split(unit, stream, |piece| match piece {
        _ if units.len() == limit => {}
        Piece::Text(part) => text.extend_from_slice(part),
        Piece::End(offset) => {
            let first_number = parts(&text).find_map(number::parse);
            units.push(Parsed { offset, first_number, text: std::mem::take(&mut text) });
        }
    })?;
    Ok((units, length))
}

fn fits(rules: &Comparison, expected: &Parsed, got: &Parsed) -> bool {
    let numbers = expected.first_number.zip(got.first_number).zip(rules.tolerance);
    let is_gap = |byte: &&u8| matches!(byte, b' ' | b'\n');
    numbers.is_none_or(|((expected, got), tolerance)| tolerance.accepts(expected, got))
        && parts(&expected.text).zip(parts(&got.text)).all(|(a, b)| rules.same_token(a, b))
        && expected.text.iter().filter(is_gap).eq(got.text.iter().filter(is_gap))
}

pub fn compare(
    rules: &Comparison,
    unit: Unit,
    expected: &dyn Stream,
    got: &dyn Stream,
) -> io::Result<Option<Mismatch>> {
    let (expected, expected_end) = read(unit, expected, MOST_UNITS + 1)?;
    if expected.len() > MOST_UNITS {
        let name = unit.name();
        return Err(io::Error::other(format!(
            "unordered-{name}s with a tolerance is limited to {MOST_UNITS} {name}s; use a checker"
        )));
    }
    let (got, got_end) = read(unit, got, expected.len() + 1)?;
    let mut partners = vec![None; expected.len()];
    let fits = |wanted: usize, found: usize| fits(rules, &expected[wanted], &got[found]);
    let extra = (0..got.len()).find(|found| !pair_up(*found, &mut partners, fits));
    let missing = partners.iter().position(Option::is_none).filter(|_| extra.is_none());
    Ok(extra.or(missing).map(|_| Mismatch {
        kind: Kind::Unpaired(unit),
        expected: missing.map_or(expected_end, |index| expected[index].offset),
        got: extra.map_or(got_end, |index| got[index].offset),
    }))
}

/// Finds a partner for one more unit, moving earlier pairs along an augmenting path if need be.
fn pair_up(
    newcomer: usize,
    partners: &mut [Option<usize>],
    fits: impl Fn(usize, usize) -> bool,
) -> bool {
    // For each expected unit that was reached: by which unit, and what that one would give up.
    let mut reached = vec![None; partners.len()];
    let mut queue = VecDeque::from([(newcomer, None)]);
    while let Some((found, held)) = queue.pop_front() {
        let mut free = (0..partners.len()).filter(|wanted| partners[*wanted].is_none());
        if let Some(wanted) = free.find(|wanted| fits(*wanted, found)) {
            partners[wanted] = Some(found);
            let mut vacated = held;
            while let Some((wanted, (taker, held))) = vacated.and_then(|w| Some((w, reached[w]?))) {
                partners[wanted] = Some(taker);
                vacated = held;
            }
            return true;
        }
        for (wanted, holder) in partners.iter().enumerate() {
            if let Some(holder) =
                holder.filter(|_| reached[wanted].is_none() && fits(wanted, found))
            {
                reached[wanted] = Some((found, held));
                queue.push_back((holder, Some(wanted)));
            }
        }
    }
    false
}
