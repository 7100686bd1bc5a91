//! Right, but slow on purpose: it builds each of the N! permutations in full before testing it.
//! That is 3.6 million boards for N = 10, and 479 million for N = 12.

use std::io::{self, BufWriter, Write};
use std::process;

const MAX_TESTS: usize = 1000;
const MAX_N: usize = 13;

fn is_arrangement(queen_columns: &[usize]) -> bool {
    (1..queen_columns.len()).all(|row| {
        (0..row).all(|above| queen_columns[row].abs_diff(queen_columns[above]) != row - above)
    })
}

fn print_board(queen_columns: &[usize], out: &mut impl Write) -> io::Result<()> {
    for &queen in queen_columns {
        for column in 0..queen_columns.len() {
            out.write_all(if column == queen { b"1 " } else { b"0 " })?;
        }
        writeln!(out)?;
    }
    writeln!(out)
}

/// Steps to the next permutation in lexicographic order, or returns false after the last.
fn next_permutation(items: &mut [usize]) -> bool {
    let Some(pivot) = items.windows(2).rposition(|pair| pair[0] < pair[1]) else {
        return false;
    };
    let larger = items[pivot + 1..].partition_point(|&item| item > items[pivot]);
    items.swap(pivot, pivot + larger);
    items[pivot + 1..].reverse();
    true
}

/// Prints every arrangement, and returns whether there is one.
fn search(n: usize, out: &mut impl Write) -> io::Result<bool> {
    let mut queen_columns: Vec<_> = (0..n).collect();
    let mut found = false;
    loop {
        if is_arrangement(&queen_columns) {
            print_board(&queen_columns, out)?;
            found = true;
        }
        if !next_permutation(&mut queen_columns) {
            return Ok(found);
        }
    }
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

fn print_answers(sizes: &[usize]) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    for &n in sizes {
        let found = search(n, &mut out)?;
        writeln!(out, "{}", if found { "" } else { "-1" })?;
    }
    out.flush()
}

fn main() {
    let result = read_sizes().and_then(|sizes| print_answers(&sizes).map_err(|e| e.to_string()));
    if let Err(message) = result {
        eprintln!("error: {message}");
        process::exit(1);
    }
}
