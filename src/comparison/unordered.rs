//! `unordered-lines` and `unordered-blocks`, in bounded memory.
//!
//! Each unit is hashed to 128 bits, and the hashes are summed into buckets: equal sums mean equal
//! multisets. Only on a mismatch are single hashes kept, those of a few buckets that differ.

use super::units::{Piece, Unit, split};
use super::{Kind, Mismatch};
use crate::files::Stream;
use std::collections::HashMap;
use std::io;

const BUCKETS: usize = 1024;
const MOST_KEPT: u64 = if cfg!(test) { 2 } else { 200_000 };
/// The hasher is much faster on large pieces than on single tokens.
const HASHED_AT_ONCE: usize = 1 << 14;

#[derive(Clone, Copy, Default)]
struct Bucket {
    /// The answer's hashes less the output's.
    sum: u128,
    units: u64,
}

/// How often one side has a unit, and the offset of the last time.
#[derive(Default)]
struct Seen {
    count: u64,
    offset: u64,
}

pub fn compare(
    unit: Unit,
    ignore_case: bool,
    expected: &dyn Stream,
    got: &dyn Stream,
) -> io::Result<Option<Mismatch>> {
    let mut buckets = vec![Bucket::default(); BUCKETS];
    for (stream, is_output) in [(expected, false), (got, true)] {
        hash_units(unit, ignore_case, stream, |hash, _| {
            let bucket = &mut buckets[bucket_of(hash)];
            bucket.sum =
                bucket.sum.wrapping_add(if is_output { hash.wrapping_neg() } else { hash });
            bucket.units += 1;
        })?;
    }
    if buckets.iter().all(|bucket| bucket.sum == 0) {
        return Ok(None);
    }
    find_unpaired(unit, ignore_case, [expected, got], &to_examine(&buckets)).map(Some)
}

fn bucket_of(hash: u128) -> usize {
    (hash >> 64) as usize % BUCKETS
}

/// Picks buckets that differ, until they hold as many units as may be kept.
fn to_examine(buckets: &[Bucket]) -> Vec<bool> {
    let mut examined = vec![false; buckets.len()];
    let mut kept = 0;
    for (index, bucket) in buckets.iter().enumerate() {
        if bucket.sum != 0 && kept < MOST_KEPT {
            examined[index] = true;
            kept += bucket.units;
        }
    }
    examined
}

fn find_unpaired(
    unit: Unit,
    ignore_case: bool,
    sides: [&dyn Stream; 2],
    examined: &[bool],
) -> io::Result<Mismatch> {
    let mut units: HashMap<u128, [Seen; 2]> = HashMap::new();
    let mut lengths = [0; 2];
    for (side, stream) in sides.into_iter().enumerate() {
        lengths[side] = hash_units(unit, ignore_case, stream, |hash, offset| {
            if examined[bucket_of(hash)] {
                let seen = &mut units.entry(hash).or_default()[side];
                *seen = Seen { count: seen.count + 1, offset };
            }
        })?;
    }
    let [mut expected, mut got] = lengths;
    for [in_answer, in_output] in units.values() {
        if in_answer.count > in_output.count {
            expected = expected.min(in_answer.offset);
        } else if in_output.count > in_answer.count {
            got = got.min(in_output.offset);
        }
    }
    Ok(Mismatch { kind: Kind::Unpaired(unit), expected, got })
}

/// Visits each unit's hash and offset, and gives the length of the stream.
fn hash_units(
    unit: Unit,
    ignore_case: bool,
    stream: &dyn Stream,
    mut visit: impl FnMut(u128, u64),
) -> io::Result<u64> {
    let (mut hasher, mut pending) = (blake3::Hasher::new(), Vec::new());
    split(unit, stream, |piece| {
        if let Piece::Text(text) = piece {
            pending
                .extend(text.iter().map(|b| if ignore_case { b.to_ascii_lowercase() } else { *b }));
        }
        if pending.len() > HASHED_AT_ONCE || matches!(piece, Piece::End(_)) {
            hasher.update(&pending);
            pending.clear();
        }
        if let Piece::End(offset) = piece {
            visit(u128::from_le_bytes(hasher.finalize().as_bytes().as_chunks().0[0]), offset);
            hasher.reset();
        }
    })
}
