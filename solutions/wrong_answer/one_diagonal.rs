//! Wrong on purpose: it forgets one diagonal, the long one from the top left corner, and so prints
//! boards on which queens attack each other along it. The smallest N that shows this is 2.

use std::io::{self, BufWriter, Write};
use std::process;

const MAX_TESTS: usize = 1000;
const MAX_N: usize = 13;

fn share_falling_diagonal(a: (usize, usize), b: (usize, usize)) -> bool {
    let ((row_a, column_a), (row_b, column_b)) = (a, b);
    // Splitting the cases avoids a negative difference. The bug: neither covers row == column.
    if row_a > column_a && row_b > column_b {
        row_a - column_a == row_b - column_b
    } else if row_a < column_a && row_b < column_b {
        column_a - row_a == column_b - row_b
    } else {
        false
    }
}

fn is_safe(queen_columns: &[usize], column: usize) -> bool {
    let row = queen_columns.len();
    let attacks = |(other_row, &other_column)| {
        other_row + other_column == row + column
            || share_falling_diagonal((other_row, other_column), (row, column))
    };
    !queen_columns.contains(&column) && !queen_columns.iter().enumerate().any(attacks)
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

/// Prints every way to extend `queen_columns` to a whole board, and returns whether there is one.
fn search(n: usize, queen_columns: &mut Vec<usize>, out: &mut impl Write) -> io::Result<bool> {
    if queen_columns.len() == n {
        print_board(queen_columns, out)?;
        return Ok(true);
    }
    let mut found = false;
    for column in 0..n {
        if is_safe(queen_columns, column) {
            queen_columns.push(column);
            found |= search(n, queen_columns, out)?;
            queen_columns.pop();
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
        let found = search(n, &mut Vec::new(), &mut out)?;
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
