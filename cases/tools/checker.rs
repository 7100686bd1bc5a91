//! Checks N-Queens output, with the testlib protocol: `checker INPUT OUTPUT ANSWER`.
//!
//! The boards of one N may come in any order. The checker finds the arrangements itself and never
//! reads ANSWER. Each row is a line; empty lines and the amount of space within a line do not matter.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

const MAX_TESTS: usize = 1000;
const MAX_N: usize = 13;
/// Bytes of a faulty line that a message shows.
const QUOTE_LIMIT: usize = 40;

/// The column of each row's queen.
type Board = Vec<u8>;

enum Fault {
    WrongAnswer(String),
    Unreadable(String),
    /// The judge's side is at fault, not the solution.
    Judge(String),
}

impl Fault {
    fn at(mut self, place: &str) -> Fault {
        let (Fault::WrongAnswer(text) | Fault::Unreadable(text) | Fault::Judge(text)) = &mut self;
        *text = format!("{place}: {text}");
        self
    }
}

fn quote(bytes: &[u8]) -> String {
    let shown = &bytes[..bytes.len().min(QUOTE_LIMIT)];
    let more = if shown.len() < bytes.len() { "..." } else { "" };
    format!("\"{}{more}\"", shown.escape_ascii())
}

/// The solution's output, read a line at a time.
#[derive(Clone)]
struct Output<'a> {
    rest: &'a [u8],
    /// The number of the line read last.
    line_number: usize,
}

impl<'a> Output<'a> {
    /// The next line that is not empty, without its outer spaces. It is empty only at the end.
    fn next_line(&mut self) -> &'a [u8] {
        loop {
            let mut parts = self.rest.splitn(2, |&byte| byte == b'\n');
            let line = parts.next().unwrap_or_default().trim_ascii();
            self.rest = parts.next().unwrap_or_default();
            self.line_number += 1;
            if !line.is_empty() || self.rest.is_empty() {
                return line;
            }
        }
    }

    fn peek(&self) -> &'a [u8] {
        self.clone().next_line()
    }

    /// Reads the next line only if it is `wanted`.
    fn skip(&mut self, wanted: &[u8]) -> bool {
        let mut ahead = self.clone();
        let matches = ahead.next_line() == wanted;
        if matches {
            *self = ahead;
        }
        matches
    }

    /// The fault for `line`, which was read last.
    fn unexpected(&self, expected: &str, line: &[u8]) -> Fault {
        let got = match line {
            [] => "the end of the output".to_string(),
            _ => quote(line),
        };
        Fault::Unreadable(format!("expected {expected} on line {}, got {got}", self.line_number))
    }

    /// Reads a row and returns its queen's column.
    fn row(&mut self, n: usize) -> Result<u8, Fault> {
        let line = self.next_line();
        let cells = line.split(u8::is_ascii_whitespace).filter(|cell| !cell.is_empty());
        let cells: Vec<_> = cells.take(n + 1).collect();
        if cells.len() != n || !cells.iter().all(|cell| matches!(cell, [b'0' | b'1'])) {
            return Err(self.unexpected(&format!("a 0/1 row of width {n}"), line));
        }
        let queens: Vec<_> = (0..n).filter(|&column| cells[column] == b"1").collect();
        match queens[..] {
            [column] => Ok(column as u8),
            _ => Err(Fault::WrongAnswer(format!(
                "the row on line {} has {} queens",
                self.line_number,
                queens.len()
            ))),
        }
    }

    fn board(&mut self, n: usize) -> Result<Board, Fault> {
        (0..n).map(|_| self.row(n)).collect()
    }
}

/// Every arrangement, in lexicographic order.
fn arrangements(n: usize) -> Vec<Board> {
    fn extend(n: usize, board: &mut Board, attacked: [u32; 3], found: &mut Vec<Board>) {
        if board.len() == n {
            found.push(board.clone());
            return;
        }
        let [columns, rising, falling] = attacked;
        let mut free = ((1 << n) - 1) & !(columns | rising | falling);
        while free != 0 {
            let queen = free & free.wrapping_neg();
            free ^= queen;
            board.push(queen.trailing_zeros() as u8);
            let below = [columns | queen, (rising | queen) >> 1, (falling | queen) << 1];
            extend(n, board, below, found);
            board.pop();
        }
    }
    let mut found = Vec::new();
    extend(n, &mut Vec::new(), [0; 3], &mut found);
    found
}

fn check_no_attack(board: &Board) -> Result<(), Fault> {
    let queens = || (1u8..).zip(board.iter().map(|column| column + 1));
    for (row, column) in queens() {
        for (row_above, column_above) in queens().take_while(|queen| queen.0 < row) {
            let line = match column.abs_diff(column_above) {
                0 => "column",
                distance if distance == row - row_above => "diagonal",
                _ => continue,
            };
            return Err(Fault::WrongAnswer(format!(
                "the queens at row {row_above}, column {column_above} and row {row}, column \
                 {column} attack each other along a {line}"
            )));
        }
    }
    Ok(())
}

fn width(line: &[u8]) -> usize {
    line.split(u8::is_ascii_whitespace).filter(|cell| !cell.is_empty()).count()
}

struct Test<'a> {
    n: usize,
    expected: &'a [Board],
    /// The N of the test after it.
    next_n: Option<usize>,
}

impl Test<'_> {
    /// Whether `line`, which follows this many boards, starts another board of this test.
    fn goes_on(&self, boards: usize, line: &[u8]) -> bool {
        if line.is_empty() || line == b"-1" {
            return false;
        }
        let may_start_next_test = Some(width(line)) == self.next_n;
        if boards < self.expected.len() {
            width(line) == self.n || !may_start_next_test
        } else {
            width(line) == self.n && !may_start_next_test
        }
    }
}

/// Reads the boards of one test, and returns each with its 1-based position.
fn read_boards(output: &mut Output, test: &Test) -> Result<HashMap<Board, usize>, Fault> {
    let mut positions = HashMap::new();
    while test.goes_on(positions.len(), output.peek()) {
        let position = positions.len() + 1;
        let mut start = output.clone();
        start.next_line();
        let place = || format!("board {position} (line {})", start.line_number);
        let board = output.board(test.n).map_err(|fault| fault.at(&format!("board {position}")))?;
        check_no_attack(&board).map_err(|fault| fault.at(&place()))?;
        if let Some(earlier) = positions.insert(board, position) {
            return Err(Fault::WrongAnswer(format!("duplicate of board {earlier}")).at(&place()));
        }
    }
    Ok(positions)
}

fn check_test(output: &mut Output, test: &Test) -> Result<(), Fault> {
    let (expected, total) = (test.expected, test.expected.len());
    if output.skip(b"-1") {
        return match total {
            0 => Ok(()),
            1 => Err(Fault::WrongAnswer("got -1, but there is 1 board".into())),
            _ => Err(Fault::WrongAnswer(format!("got -1, but there are {total} boards"))),
        };
    }
    let printed = read_boards(output, test)?;
    if printed.is_empty() {
        let line = output.next_line();
        return Err(output.unexpected(if total == 0 { "-1" } else { "a board" }, line));
    }
    let Some(missing) = expected.iter().find(|&board| !printed.contains_key(board)) else {
        return Ok(());
    };
    let columns: Vec<_> = missing.iter().map(|column| (column + 1).to_string()).collect();
    Err(Fault::WrongAnswer(format!(
        "{} of {total} boards missing, such as the one with queens in columns {}",
        total - printed.len(),
        columns.join(" ")
    )))
}

fn read_sizes(path: &Path) -> Result<Vec<usize>, String> {
    let input = fs::read_to_string(path).map_err(|e| e.to_string())?;
    let mut words = input.split_whitespace();
    let mut next = |name: &str, min: usize, max: usize| {
        let word = words.next().ok_or(format!("{name} is missing"))?;
        let number = word.parse().ok().filter(|n| (min..=max).contains(n));
        number.ok_or(format!("{name} must be {min} to {max}, got {}", quote(word.as_bytes())))
    };
    let tests = next("T", 0, MAX_TESTS)?;
    (1..=tests).map(|test| next(&format!("N of test {test}"), 1, MAX_N)).collect()
}

/// Returns the number of boards checked.
fn check() -> Result<usize, Fault> {
    let paths: Vec<_> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [input, output, _answer, ..] = &paths[..] else {
        return Err(Fault::Judge("usage: checker INPUT OUTPUT ANSWER".into()));
    };
    let sizes = read_sizes(input).map_err(|message| Fault::Judge(message).at("input file"))?;
    let bytes = fs::read(output).map_err(|e| Fault::Unreadable(e.to_string()).at("output file"))?;
    let mut output = Output { rest: &bytes, line_number: 0 };

    let mut arrangements_by_n = HashMap::new();
    let mut boards = 0;
    for (number, &n) in (1..).zip(&sizes) {
        let expected = arrangements_by_n.entry(n).or_insert_with(|| arrangements(n));
        let test = Test { n, expected, next_n: sizes.get(number).copied() };
        check_test(&mut output, &test)
            .map_err(|fault| fault.at(&format!("test {number} (N = {n})")))?;
        boards += expected.len();
    }
    match output.next_line() {
        [] => Ok(boards),
        extra => Err(output.unexpected("the end of the output", extra)),
    }
}

fn main() -> ExitCode {
    let (code, message) = match check() {
        Ok(1) => (0, "ok 1 board".to_string()),
        Ok(boards) => (0, format!("ok {boards} boards")),
        Err(Fault::WrongAnswer(text)) => (1, format!("wrong answer {text}")),
        Err(Fault::Unreadable(text)) => (2, format!("wrong output format {text}")),
        Err(Fault::Judge(text)) => (3, format!("FAIL {text}")),
    };
    eprintln!("{message}");
    ExitCode::from(code)
}
