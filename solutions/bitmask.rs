//! N-Queens row by row, with the attacked squares as bit masks. The board is kept as the text to
//! be printed, so placing a queen changes one byte and printing a board is one copy.

use std::io::{self, BufWriter, Write};
use std::process;

const MAX_TESTS: usize = 1000;
const MAX_N: usize = 13;

struct Search<W> {
    n: usize,
    board: Vec<u8>,
    out: W,
    found: bool,
}

impl<W: Write> Search<W> {
    /// Prints every way to fill the board from `row` down. The masks hold the squares of that row
    /// that are attacked from above; bit 0 is the leftmost.
    fn fill(&mut self, row: usize, columns: u32, rising: u32, falling: u32) -> io::Result<()> {
        if row == self.n {
            self.found = true;
            return self.out.write_all(&self.board);
        }
        let full_row = (1 << self.n) - 1;
        let mut free = full_row & !(columns | rising | falling);
        while free != 0 {
            let queen = free & free.wrapping_neg();
            free ^= queen;
            let columns = columns | queen;
            let (rising, falling) = ((rising | queen) >> 1, (falling | queen) << 1);
            // A board with no free square in the next row is not worth a call.
            if (row + 1 < self.n) & (full_row & !(columns | rising | falling) == 0) {
                continue;
            }
            let cell = row * (2 * self.n + 1) + 2 * queen.trailing_zeros() as usize;
            self.board[cell] = b'1';
            self.fill(row + 1, columns, rising, falling)?;
            self.board[cell] = b'0';
        }
        Ok(())
    }
}

/// Prints every arrangement, and returns whether there is one.
fn print_boards(n: usize, out: impl Write) -> io::Result<bool> {
    let board = (("0 ".repeat(n) + "\n").repeat(n) + "\n").into_bytes();
    let mut search = Search { n, board, out, found: false };
    search.fill(0, 0, 0, 0)?;
    Ok(search.found)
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
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    for &n in sizes {
        let found = print_boards(n, &mut out)?;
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
