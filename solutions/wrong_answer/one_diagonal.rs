//! Wrong on purpose: it forgets one diagonal, the long one from the top left corner, and so prints
//! boards on which queens attack each other along it. The smallest N that shows this is 2.

use std::io::{self, BufWriter, Write};
use std::process;

const MAX_TESTS: usize = 1000;
const MAX_N: usize = 13;

/// The lines of the board that hold a queen, as one bit for each.
#[derive(Clone, Copy, Default)]
struct Taken {
    columns: u32,
    rising: u32,
    /// The falling diagonals below and above the long one.
    below: u32,
    above: u32,
}

impl Taken {
    /// Returns the lines that are taken with one more queen, or `None` if that queen is attacked.
    fn with_queen(self, row: usize, column: usize) -> Option<Self> {
        let (columns, rising) = (1 << column, 1 << (row + column));
        // Splitting the cases avoids a negative difference. The bug: neither covers row == column.
        let below = if row > column { 1 << (row - column) } else { 0 };
        let above = if row < column { 1 << (column - row) } else { 0 };
        let shared = (self.columns & columns)
            | (self.rising & rising)
            | (self.below & below)
            | (self.above & above);
        (shared == 0).then_some(Self {
            columns: self.columns | columns,
            rising: self.rising | rising,
            below: self.below | below,
            above: self.above | above,
        })
    }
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
    taken: Taken,
    out: &mut impl Write,
) -> io::Result<bool> {
    if queen_columns.len() == n {
        print_board(queen_columns, out)?;
        return Ok(true);
    }
    let mut found = false;
    for column in 0..n {
        if let Some(taken) = taken.with_queen(queen_columns.len(), column) {
            queen_columns.push(column);
            found |= search(n, queen_columns, taken, out)?;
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
        let found = search(n, &mut Vec::new(), Taken::default(), &mut out)?;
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
