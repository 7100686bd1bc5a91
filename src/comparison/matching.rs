//! The unordered modes under a tolerance. Closeness is not transitive, so neither hashing nor
//! sorting can decide: this looks for a one-to-one pairing of the units.

use super::pairing::Pairing;
use super::units::{Piece, Unit, split};
use super::{Comparison, Kind, Mismatch, number};
use crate::files::Stream;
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
    let mut pairing = Pairing::new(expected.len());
    let fits = |wanted: usize, found: usize| fits(rules, &expected[wanted], &got[found]);
    let kind = Kind::Unpaired(unit);
    if let Some(extra) = (0..got.len()).find(|found| !pairing.add(*found, fits)) {
        return Ok(Some(Mismatch { kind, expected: expected_end, got: got[extra].offset }));
    }
    let missing = pairing.first_single();
    Ok(missing.map(|index| Mismatch { kind, expected: expected[index].offset, got: got_end }))
}
