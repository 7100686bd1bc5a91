//! `unordered-lines` and `unordered-blocks`, in bounded memory.
//!
//! Each unit is hashed to 128 bits, and the hashes are summed into buckets: equal sums mean equal
//! multisets. Only on a mismatch are single hashes kept, those of a few buckets that differ.

use super::cursor::Cursor;
use super::{Kind, Mismatch, is_space};
use crate::files::Stream;
use std::collections::HashMap;
use std::io;

const BUCKETS: usize = 1024;
const MOST_KEPT: u64 = if cfg!(test) { 2 } else { 200_000 };

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Line,
    /// Lines between empty lines.
    Block,
}

impl Unit {
    pub fn name(self) -> &'static str {
        if self == Self::Line { "line" } else { "block" }
    }
}

pub enum Piece<'a> {
    /// Part of a unit, with each gap reduced to one space or one line feed.
    Text(&'a [u8]),
    /// The unit that started at this offset is complete.
    End(u64),
}

/// Gives the length of the stream.
pub fn split(unit: Unit, stream: &dyn Stream, mut visit: impl FnMut(Piece)) -> io::Result<u64> {
    let mut cursor = Cursor::new(stream)?;
    let mut start = None;
    loop {
        let mut breaks = 0;
        while let Some(space) = cursor.peek()?.filter(|byte| is_space(*byte)) {
            breaks += u64::from(space == b'\n');
            cursor.advance(1);
        }
        let ended = cursor.peek()?.is_none();
        match start.take_if(|_| ended || breaks > u64::from(unit == Unit::Block)) {
            Some(offset) => visit(Piece::End(offset)),
            None if start.is_some() => visit(Piece::Text(if breaks > 0 { b"\n" } else { b" " })),
            None => {}
        }
        if ended {
            return Ok(cursor.offset());
        }
        start.get_or_insert(cursor.offset());
        while cursor.peek()?.is_some_and(|byte| !is_space(byte)) {
            let ahead = cursor.ahead()?;
            let length = ahead.iter().take_while(|byte| !is_space(**byte)).count();
            visit(Piece::Text(&ahead[..length]));
            cursor.advance(length);
        }
    }
}

fn hash_units(
    unit: Unit,
    fold: bool,
    stream: &dyn Stream,
    mut visit: impl FnMut(u128, u64),
) -> io::Result<u64> {
    let (mut hasher, mut pending) = (blake3::Hasher::new(), Vec::new());
    split(unit, stream, |piece| {
        if let Piece::Text(text) = piece {
            pending.extend(text.iter().map(|b| if fold { b.to_ascii_lowercase() } else { *b }));
        }
        if pending.len() > 1 << 14 || matches!(piece, Piece::End(_)) {
            hasher.update(&pending);
            pending.clear();
        }
        if let Piece::End(offset) = piece {
            visit(u128::from_le_bytes(hasher.finalize().as_bytes().as_chunks().0[0]), offset);
            hasher.reset();
        }
    })
}

pub fn compare(
    unit: Unit,
    fold: bool,
    expected: &dyn Stream,
    got: &dyn Stream,
) -> io::Result<Option<Mismatch>> {
    let bucket = |hash: u128| (hash >> 64) as usize % BUCKETS;
    let (mut sums, mut sizes) = (vec![0u128; BUCKETS], vec![0u64; BUCKETS]);
    let sides = [(expected, 1), (got, -1)];
    for (stream, sign) in sides {
        hash_units(unit, fold, stream, |hash, _| {
            sums[bucket(hash)] = sums[bucket(hash)].wrapping_add(hash.wrapping_mul(sign as u128));
            sizes[bucket(hash)] += 1;
        })?;
    }
    let mut kept = 0;
    let keep = |(sum, size): (&u128, &u64)| {
        let fits = *sum != 0 && kept < MOST_KEPT;
        kept += if fits { *size } else { 0 };
        fits
    };
    let examined: Vec<bool> = sums.iter().zip(&sizes).map(keep).collect();
    if kept == 0 {
        return Ok(None);
    }
    // For each hash: how many more the answer has, and where each side last has it.
    let mut units: HashMap<u128, (i64, [u64; 2])> = HashMap::new();
    let mut offsets = [0; 2];
    for (side, (stream, sign)) in sides.into_iter().enumerate() {
        offsets[side] = hash_units(unit, fold, stream, |hash, offset| {
            if examined[bucket(hash)] {
                let (surplus, places) = units.entry(hash).or_default();
                *surplus += sign;
                places[side] = offset;
            }
        })?;
    }
    for (surplus, places) in units.values().filter(|(surplus, _)| *surplus != 0) {
        let side = usize::from(*surplus < 0);
        offsets[side] = offsets[side].min(places[side]);
    }
    Ok(Some(Mismatch { kind: Kind::Unpaired(unit), expected: offsets[0], got: offsets[1] }))
}
