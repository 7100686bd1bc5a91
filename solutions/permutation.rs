//! N-Queens column by column, building a permutation of the rows. It finds the boards in another
//! order than the row-by-row solutions, which is why the problem has a checker.

use std::io::{self, BufWriter, Write};
use std::process;

const MAX_TESTS: usize = 1000;
const MAX_N: usize = 13;

/// Whether the next column's queen can stand in `row`. `visited` has already ruled out shared rows.
fn is_safe(queen_rows: &[usize], row: usize) -> bool {
    let column = queen_rows.len();
    let mut queens = queen_rows.iter().enumerate();
    queens.all(|(other_column, other_row)| other_row.abs_diff(row) != column - other_column)
}

fn print_board(queen_rows: &[usize], out: &mut impl Write) -> io::Result<()> {
    for row in 0..queen_rows.len() {
        for &queen in queen_rows {
            out.write_all(if queen == row { b"1 " } else { b"0 " })?;
        }
        writeln!(out)?;
    }
    writeln!(out)
}

/// Prints every way to extend `queen_rows` to a whole board, and returns whether there is one.
fn search(
    queen_rows: &mut Vec<usize>,
    visited: &mut [bool],
    out: &mut impl Write,
) -> io::Result<bool> {
    if queen_rows.len() == visited.len() {
        print_board(queen_rows, out)?;
        return Ok(true);
    }
    let mut found = false;
    for row in 0..visited.len() {
        if !visited[row] && is_safe(queen_rows, row) {
            visited[row] = true;
            queen_rows.push(row);
            found |= search(queen_rows, visited, out)?;
            queen_rows.pop();
            visited[row] = false;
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
        let found = search(&mut Vec::new(), &mut vec![false; n], &mut out)?;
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
