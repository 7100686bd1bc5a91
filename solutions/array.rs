//! N-Queens row by row on a 2D array, scanning the board to see whether a square is safe.

use std::io::{self, BufWriter, Write};
use std::process;

const MAX_TESTS: usize = 1000;
const MAX_N: usize = 13;

fn is_safe(board: &[Vec<bool>], row: usize, column: usize) -> bool {
    let rows_above = || board[..row].iter().rev();
    let straight_up = rows_above().any(|cells| cells[column]);
    let up_left = || rows_above().zip((0..column).rev()).any(|(cells, c)| cells[c]);
    let up_right = || rows_above().zip(column + 1..board.len()).any(|(cells, c)| cells[c]);
    !(straight_up || up_left() || up_right())
}

fn print_board(board: &[Vec<bool>], out: &mut impl Write) -> io::Result<()> {
    for cells in board {
        for &has_queen in cells {
            out.write_all(if has_queen { b"1 " } else { b"0 " })?;
        }
        writeln!(out)?;
    }
    writeln!(out)
}

/// Prints every way to fill the board from `row` down, and returns whether there is one.
fn search(board: &mut [Vec<bool>], row: usize, out: &mut impl Write) -> io::Result<bool> {
    if row == board.len() {
        print_board(board, out)?;
        return Ok(true);
    }
    let mut found = false;
    for column in 0..board.len() {
        if is_safe(board, row, column) {
            board[row][column] = true;
            found |= search(board, row + 1, out)?;
            board[row][column] = false;
        }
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
    (1..=tests).map(|test| next(&format!("N of test {test}"), 1, MAX_N)).collect()
}

fn print_answers(sizes: &[usize]) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    for &n in sizes {
        let found = search(&mut vec![vec![false; n]; n], 0, &mut out)?;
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
