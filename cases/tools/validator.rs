//! Validates an N-Queens input on standard input: T, then exactly T values of N, separated by any
//! whitespace. Exits 0 if it is valid, and otherwise 3 with the reason, as testlib validators do.

use std::{io, process};

const MAX_TESTS: usize = 1000;
const MAX_N: usize = 13;

fn validate() -> Result<(), String> {
    let input = io::read_to_string(io::stdin()).map_err(|e| format!("cannot read input: {e}"))?;
    let mut words = input.split_ascii_whitespace();
    let mut next = |name: &str, min: usize, max: usize| {
        let word = words.next().ok_or(format!("{name} is missing"))?;
        // Printing the number back rules out a sign and leading zeros.
        let is_valid = |n: &usize| (min..=max).contains(n) && n.to_string() == word;
        let number = word.parse().ok().filter(is_valid);
        number.ok_or(format!("{name} must be {min} to {max}, got {word:?}"))
    };
    let tests = next("T", 0, MAX_TESTS)?;
    for test in 1..=tests {
        next(&format!("N of test {test}"), 1, MAX_N)?;
    }
    match words.next() {
        Some(word) => Err(format!("T is {tests}, but the input goes on with {word:?}")),
        None => Ok(()),
    }
}

fn main() {
    if let Err(message) = validate() {
        eprintln!("FAIL {message}");
        process::exit(3);
    }
}
