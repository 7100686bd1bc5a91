//! N-Queens row by row, with a flag for each column and diagonal so that testing a square takes
//! constant time.

use std::io::{self, BufWriter, Write};
use std::process;

const MAX_TESTS: usize = 1000;
const MAX_N: usize = 13;

/// The lines that hold a queen.
#[derive(Default)]
struct Taken {
    columns: [bool; MAX_N],
    rising: [bool; 2 * MAX_N],
    falling: [bool; 2 * MAX_N],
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
fn search(
    n: usize,
    queen_columns: &mut Vec<usize>,
    taken: &mut Taken,
    out: &mut impl Write,
) -> io::Result<bool> {
    let row = queen_columns.len();
    if row == n {
        print_board(queen_columns, out)?;
        return Ok(true);
    }
    let mut found = false;
    for column in 0..n {
        let (rising, falling) = (row + column, n + row - column);
        if taken.columns[column] || taken.rising[rising] || taken.falling[falling] {
            continue;
        }
        let mark = |taken: &mut Taken, value| {
            taken.columns[column] = value;
            taken.rising[rising] = value;
            taken.falling[falling] = value;
        };
        mark(taken, true);
        queen_columns.push(column);
        found |= search(n, queen_columns, taken, out)?;
        queen_columns.pop();
        mark(taken, false);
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
        let found = search(n, &mut Vec::new(), &mut Taken::default(), &mut out)?;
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
