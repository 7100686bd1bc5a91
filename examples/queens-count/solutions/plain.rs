//! Counts N-Queens arrangements with the plain recursive bitmask search: one thread, no symmetry.
//! It is the baseline that `simd.rs` is measured against.

use std::{io, process};

const MAX_TESTS: usize = 1000;
const MAX_N: usize = 20;

/// The masks hold the squares of the current row that are attacked from above.
fn count(full_row: u32, columns: u32, rising: u32, falling: u32) -> u64 {
    if columns == full_row {
        return 1;
    }
    let mut total = 0;
    let mut free = full_row & !(columns | rising | falling);
    while free != 0 {
        let queen = free & free.wrapping_neg();
        free ^= queen;
        total += count(full_row, columns | queen, (rising | queen) >> 1, (falling | queen) << 1);
    }
    total
}

/// Reads T and then T board sizes.
fn read_sizes() -> Result<Vec<usize>, String> {
    let input = io::read_to_string(io::stdin()).map_err(|e| format!("cannot read input: {e}"))?;
    let mut words = input.split_whitespace();
    let mut next = |name: &str, min: usize, max: usize| {
        let word = words.next().ok_or(format!("{name} is missing"))?;
        let number = word.parse().ok().filter(|n| (min..=max).contains(n));
        number.ok_or(format!("{name} must be {min} to {max}, got {word:?}"))
    };
    let tests = next("T", 0, MAX_TESTS)?;
    (1..=tests).map(|test| next(&format!("N of test {test}"), 1, MAX_N)).collect()
}

fn main() {
    let sizes = read_sizes().unwrap_or_else(|message| {
        eprintln!("error: {message}");
        process::exit(1)
    });
    for n in sizes {
        println!("{}", count((1 << n) - 1, 0, 0, 0));
    }
}
