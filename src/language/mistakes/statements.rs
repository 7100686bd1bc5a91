//! Proposes the mistakes of leaving out a statement. A declaration or a read stays, as the program
//! would not compile without it or would fail on any case.

use super::tokens::{Tokens, is_word};
use super::{Mistake, Syntax};
use crate::model::MistakeKind::DroppedStatement;
use std::collections::HashSet;
use std::ops::Range;

/// The words that start a statement which is never left out.
const NEEDED: &[&str] = &[
    "let", "use", "using", "typedef", "const", "static", "struct", "goto", "throw", "case",
    "default", "while", "import", "from", "package", "def", "class", "global", "nonlocal", "pass",
    "try", "except", "finally", "with", "raise", "@", "",
];
/// The words that show that a statement reads the input.
const READS: &[&str] =
    &["cin", "scanf", "input", "readline", "read_line", "stdin", "getline", "readLine"];

/// A statement that has no other within it.
struct Statement {
    /// The indices of its tokens, without the `;`.
    tokens: Range<usize>,
    /// Whether the statement is in the body of an `if`, and not in a further block within it.
    is_conditional: bool,
}

/// Lists the mistakes of leaving out one statement among the tokens of the source `text`.
/// Statements that the program plainly needs, such as declarations and reads, are passed over.
pub fn dropped(tokens: &Tokens, text: &str) -> Vec<Mistake> {
    let is_python = tokens.syntax == Syntax::Python;
    let statements = if is_python { of_python(tokens, text) } else { between_semicolons(tokens) };
    let (mut mistakes, mut assigned) = (Vec::new(), HashSet::new());
    for Statement { tokens: range, is_conditional } in statements {
        let first = tokens.at(range.start);
        // In Python, the first assignment to a name is its declaration.
        let is_declaration = match is_python {
            true => matches!(tokens.at(range.start + 1), "=" | "," | ":") && assigned.insert(first),
            false => first != "return" && is_declaration(tokens, range.start),
        };
        let is_needed = NEEDED.contains(&first)
            || first.ends_with(['"', '\''])
            || (first == "return" && !is_conditional)
            || range.clone().any(|index| READS.contains(&tokens.at(index)));
        if !range.is_empty() && !is_declaration && !is_needed {
            let span = tokens.span(range.start, range.end - 1);
            mistakes.push(Mistake::new(
                DroppedStatement,
                span,
                if is_python { "pass" } else { "" },
            ));
        }
    }
    mistakes
}

/// Lists the statements in the blocks of a language that has braces.
fn between_semicolons(tokens: &Tokens) -> Vec<Statement> {
    let mut statements = Vec::new();
    let mut conditional_blocks = HashSet::new();
    let blocks = (0..tokens.len()).filter(|index| tokens.at(*index) == "{");
    for block in blocks {
        let mut start = block + 1;
        for index in tokens.same_level(start) {
            let (first, is_below_if) = after_headers(tokens, start);
            match tokens.at(index) {
                ";" => statements.push(Statement {
                    tokens: first.min(index)..index,
                    is_conditional: is_below_if || conditional_blocks.contains(&block),
                }),
                "{" if is_below_if => _ = conditional_blocks.insert(index),
                "{" => {}
                _ => continue,
            }
            start = tokens.partner(index).unwrap_or(index) + 1;
        }
    }
    statements.retain(|it| {
        is_word(tokens.at(it.tokens.start))
            || matches!(tokens.at(it.tokens.start), "++" | "--" | "*")
    });
    statements
}

/// Passes over the headers at `start`, such as `else if (x)` or a macro's `rep(i, n)`. Returns the
/// index after them, and whether one of them was an `if`.
fn after_headers(tokens: &Tokens, mut start: usize) -> (usize, bool) {
    let mut has_if = false;
    loop {
        has_if |= tokens.at(start) == "if";
        let closer = tokens.partner(start + 1).filter(|_| tokens.at(start + 1) == "(");
        let is_header = |closer: &usize| {
            matches!(tokens.at(start), "if" | "for" | "while") || is_word(tokens.at(closer + 1))
        };
        start = match closer.filter(|it| tokens.syntax != Syntax::Rust && is_header(it)) {
            _ if matches!(tokens.at(start), "else" | "do") => start + 1,
            Some(closer) => closer + 1,
            None => return (start, has_if),
        };
    }
}

/// Whether the statement at `start` begins with a type, and so declares something.
fn is_declaration(tokens: &Tokens, start: usize) -> bool {
    let mut after_name = start + 1;
    while matches!(tokens.at(after_name), "::" | ".") {
        after_name += 2;
    }
    let next = tokens.at(after_name);
    let is_array_type = next == "[" && tokens.at(after_name + 1) == "]";
    is_word(tokens.at(start))
        && (is_word(next)
            || tokens.is_angle(after_name)
            || matches!(next, "*" | "&")
            || is_array_type)
}

/// Lists the simple statements of a Python source.
fn of_python(tokens: &Tokens, text: &str) -> Vec<Statement> {
    let mut statements = Vec::new();
    // For each block that is open, the indentation of its header and whether that is an `if`.
    let mut blocks: Vec<(usize, bool)> = Vec::new();
    for PythonLine { tokens: mut range, indentation } in python_lines(tokens, text) {
        blocks.retain(|(outer, _)| *outer < indentation);
        let first = tokens.at(range.start);
        if matches!(
            first,
            "if" | "elif" | "else" | "for" | "while" | "def" | "class" | "with" | "try" | "except"
        ) {
            blocks.push((indentation, matches!(first, "if" | "elif")));
            let colon =
                tokens.same_level(range.start).find(|at| matches!(tokens.at(*at), ":" | "\n"));
            range.start = colon.map_or(range.end, |colon| colon + 1).min(range.end);
        }
        let is_conditional = blocks.last().is_some_and(|(_, is_if)| *is_if);
        statements
            .extend((!range.is_empty()).then_some(Statement { tokens: range, is_conditional }));
    }
    statements
}

/// A logical line of Python that is not empty.
pub struct PythonLine {
    /// The indices of its tokens, without the line's end.
    pub tokens: Range<usize>,
    pub indentation: usize,
}

pub fn python_lines(tokens: &Tokens, text: &str) -> Vec<PythonLine> {
    let (mut lines, mut start) = (Vec::new(), 0);
    for end in (0..tokens.len()).filter(|at| tokens.at(*at) == "\n").chain([tokens.len()]) {
        if start < end {
            let before = &text[..tokens.span(start, start).start];
            let indentation = before.len() - before.rfind('\n').map_or(0, |at| at + 1);
            lines.push(PythonLine { tokens: start..end, indentation });
        }
        start = end + 1;
    }
    lines
}
