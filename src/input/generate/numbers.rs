//! This module finds numbers that are hard for programs: boundary values, primes, numbers with many
//! divisors, and keys that collide in the usual hash tables.

use crate::input::format::ValueRange;
use fastrand::Rng;

/// The numbers of buckets that GCC's `std::unordered_map` has as it grows from empty, from 541 on.
/// It moves to the next when it has more keys than buckets.
const CPP_BUCKETS: [i64; 11] =
    [541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172_933, 351_061, 712_697];
const MODULI: [i64; 2] = [998_244_353, 1_000_000_007];
/// The primes that decide the Miller–Rabin test for every number of 64 bits.
const WITNESSES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

/// The place of a value in its list.
#[derive(Clone, Copy)]
pub struct Position {
    /// How many values come before it.
    pub index: u64,
    pub length: u64,
}

/// Picks a value at or next to a limit of `span`, zero, a power of two or ten, a square, a cube or
/// a usual modulus. The value may lie outside the span.
pub fn boundary(span: ValueRange, rng: &mut Rng) -> i64 {
    let size = span.high.saturating_abs().max(span.low.saturating_abs()).max(1);
    let value = match rng.u8(..12) {
        0 | 1 => span.low,
        2..=4 => span.high,
        5 => 0,
        6 => 1 << size.ilog2(),
        7 | 8 => 1 << rng.u32(..=size.ilog2()),
        9 => 10_i64.pow(rng.u32(..=size.ilog10())),
        10 if rng.bool() => rng.i64(0..=size).isqrt().pow(2),
        10 => rng.i64(0..=(size as f64).cbrt() as i64).saturating_pow(3),
        _ => rng.choice(MODULI).filter(|modulus| *modulus <= size).unwrap_or(size / 2),
    };
    let value = if value > 0 && span.low < 0 && rng.u8(..3) == 0 { -value } else { value };
    value.saturating_add(rng.choice([-1, 0, 0, 1]).unwrap_or_default())
}

/// Returns the largest prime that is at most `most`, or 2 if there is none.
pub fn largest_prime(most: i64) -> i64 {
    (3..=most).rev().find(|number| is_prime(number.unsigned_abs())).unwrap_or(2)
}

/// Whether `number`, which is at least 3, is prime.
fn is_prime(number: u64) -> bool {
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(number)) as u64;
    let halvings = (number - 1).trailing_zeros();
    let passes = |witness: u64| {
        let exponent = (number - 1) >> halvings;
        let step =
            |power, bit: u32| times(times(power, power), witness.pow((exponent >> bit & 1) as u32));
        let power = (0..64).rev().fold(1, step);
        let squares = std::iter::successors(Some(power), |power| Some(times(*power, *power)));
        power == 1 || squares.take(halvings as usize).any(|square| square == number - 1)
    };
    WITNESSES.contains(&number) || WITNESSES.into_iter().all(passes)
}

/// Returns a number that is at most `most` and has very many divisors.
pub fn with_many_divisors(most: i64) -> i64 {
    let factors = [2, 3, 2, 5, 2, 3, 7, 2, 11, 13, 2, 3, 5, 17, 19, 2, 23, 7, 29, 3, 31, 2, 37, 41];
    let grow = |product: i64, factor| {
        product.checked_mul(factor).filter(|larger| *larger <= most).unwrap_or(product)
    };
    factors.into_iter().fold(1, grow)
}

/// Returns the key at `position` of a list that is slow to put into `std::unordered_map`. The first
/// keys only make the table grow to a certain number of buckets, and the others are multiples of
/// that number. The keys are chosen to be at most `most`, but a small `most` may be exceeded.
pub fn colliding_in_cpp(most: i64, Position { index, length }: Position) -> i64 {
    let chain = |[smaller, buckets]: [i64; 2]| (most / buckets).min(buckets - smaller - 1).max(1);
    let work = |step: &[i64; 2]| chain(*step) * (length as i64 - step[0]);
    let step = CPP_BUCKETS.array_windows().copied().max_by_key(work).unwrap_or_default();
    match index as i64 {
        index if index <= step[0] => index + 1,
        index => step[1] * (1 + index % chain(step)),
    }
}

/// Returns the key at `position` of a list that is slow to count in a Python `dict`. The first keys
/// take the slots in which the table looks for the key 1, in order, and all the others are 1. The
/// keys are chosen to be at most `most`, but may exceed it slightly.
pub fn colliding_in_python(most: i64, Position { index, length }: Position) -> i64 {
    // A table of this many slots holds from a third to two thirds as many keys.
    let slots = 1_u64 << (3 * length / 2).min(most.max(0) as u64 / 2 * 2).max(8).ilog2();
    match index {
        0 => slots as i64 + 1,
        // After slot s, the table looks in slot 5 s + 1.
        _ if index <= slots / 3 + 1 => (5_u64.wrapping_pow(index as u32 + 1) / 4 % slots) as i64,
        _ => 1,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_primes_below_the_usual_limits_are_found() {
        let limits = [1, 4, 100, 561, 1_000_000_000, 3_215_031_751, 10_i64.pow(18)];
        let primes = [2, 3, 97, 557, 999_999_937, 3_215_031_749, 999_999_999_999_999_989];
        assert_eq!(limits.map(largest_prime), primes);
    }

    #[test]
    fn a_number_with_many_divisors_stays_within_its_limit() {
        assert_eq!([1, 100, 1_000_000].map(with_many_divisors), [1, 60, 720_720]);
    }
}
