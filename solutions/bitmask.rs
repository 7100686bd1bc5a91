//! N-Queens row by row, with the attacked squares as bit masks. The board is kept as the text to
//! be printed, so placing a queen changes one byte and printing a board is one copy.

use std::io::{self, BufWriter, Write};
use std::process;

const MAX_TESTS: usize = 1000;
const MAX_N: usize = 13;

/// The squares of the current row that are attacked from above. Bit 0 is the leftmost.
#[derive(Clone, Copy, Default)]
struct Attacked {
    columns: u32,
    rising: u32,
    falling: u32,
}

fn empty_board(n: usize) -> Vec<u8> {
    (("0 ".repeat(n) + "\n").repeat(n) + "\n").into_bytes()
}

/// Prints every way to fill the board from `row` down, and returns whether there is one.
fn search(
    n: usize,
    row: usize,
    attacked: Attacked,
    board: &mut [u8],
    out: &mut impl Write,
) -> io::Result<bool> {
    if row == n {
        out.write_all(board)?;
        return Ok(true);
    }
    let mut found = false;
    let mut free = ((1 << n) - 1) & !(attacked.columns | attacked.rising | attacked.falling);
    while free != 0 {
        let queen = free & free.wrapping_neg();
        free ^= queen;
        let below = Attacked {
            columns: attacked.columns | queen,
            rising: (attacked.rising | queen) >> 1,
            falling: (attacked.falling | queen) << 1,
        };
        let cell = row * (2 * n + 1) + 2 * queen.trailing_zeros() as usize;
        board[cell] = b'1';
        found |= search(n, row + 1, below, board, out)?;
        board[cell] = b'0';
    }
    Ok(found)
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
    (1..=tests)
        .map(|test| next(&format!("N of test {test}"), 1, MAX_N))
        .collect()
}

fn print_answers(sizes: &[usize]) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    for &n in sizes {
        let found = search(n, 0, Attacked::default(), &mut empty_board(n), &mut out)?;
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
