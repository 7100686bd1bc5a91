//! Finds the macros, functions and types of a source that nothing else in it names. A contestant's
//! template has many, and each mistake in them would cost a build and a search.

use super::Syntax;
use super::statements::python_lines;
use super::tokens::{SplitSource, Tokens, is_name_or_number, is_word};
use std::collections::HashMap;
use std::ops::Range;

/// The functions that a runtime or a library calls, though the source never names them again.
const CALLED_FROM_OUTSIDE: &[&str] = &[
    "main",
    "run",
    "compare",
    "compareTo",
    "equals",
    "hashCode",
    "toString",
    "cmp",
    "partial_cmp",
    "eq",
    "fmt",
    "next",
    "add",
    "sub",
    "mul",
    "index",
];

/// Returns the ranges of bytes of the unused definitions in the source `text`. If the source has no
/// `main`, or in Python prints nothing, a grader may call any function, so only macros count.
pub fn ranges(source: &SplitSource, text: &str) -> Vec<Range<usize>> {
    let code = &source.code;
    let mut uses = HashMap::<&str, Vec<usize>>::new();
    for tokens in [code].into_iter().chain(source.macros.iter().map(|it| &it.body)) {
        for index in (0..tokens.len()).filter(|index| is_word(tokens.at(*index))) {
            uses.entry(tokens.at(index)).or_default().push(tokens.span(index, index).start);
        }
    }
    let mut definitions: Vec<_> =
        source.macros.iter().map(|it| (it.name, it.span.clone())).collect();
    match code.syntax {
        Syntax::Python if ["print", "write"].iter().any(|word| uses.contains_key(word)) => {
            definitions.extend(of_python(code, text));
        }
        Syntax::C | Syntax::Java | Syntax::Rust if uses.contains_key("main") => {
            definitions.extend((0..code.len()).filter_map(|index| with_braces(code, index)));
        }
        _ => {}
    }
    let is_used = |(name, span): &(&str, Range<usize>)| {
        let has_main = uses.get("main").into_iter().flatten().any(|at| span.contains(at));
        let is_named = uses.get(name).into_iter().flatten().any(|at| !span.contains(at));
        is_named || has_main || CALLED_FROM_OUTSIDE.contains(name) || name.starts_with("__")
    };
    definitions.into_iter().filter(|it| !is_used(it)).map(|(_, span)| span).collect()
}

/// Returns the name and the range of the function or type whose name is the token at `index`, if
/// this is its definition.
fn with_braces<'a>(tokens: &Tokens<'a>, index: usize) -> Option<(&'a str, Range<usize>)> {
    let (before, name) = (tokens.before(index), tokens.at(index));
    let follows_type = (is_word(before)
        && !matches!(before, "else" | "return" | "new" | "in" | "if" | "while" | "match"))
        || index.checked_sub(1).is_some_and(|at| tokens.is_angle(at));
    let is_function = tokens.syntax != Syntax::Rust && follows_type && tokens.at(index + 1) == "(";
    if !is_name_or_number(name) || !(is_function || matches!(before, "fn" | "struct" | "class")) {
        return None;
    }
    let body =
        tokens.same_level(index).find(|at| matches!(tokens.at(*at), "{" | ";" | "," | "="))?;
    let end = tokens.partner(body)?;
    // A type may be declared together with its only variable.
    let has_variable =
        before == "struct" && tokens.syntax == Syntax::C && tokens.at(end + 1) != ";";
    (!has_variable).then(|| (name, tokens.span(index, end)))
}

/// Returns the name and the range of each function and class of a Python source.
fn of_python<'a>(tokens: &Tokens<'a>, text: &str) -> Vec<(&'a str, Range<usize>)> {
    let (lines, mut definitions) = (python_lines(tokens, text), Vec::new());
    for (number, header) in lines.iter().enumerate() {
        let first = header.tokens.start;
        if matches!(tokens.at(first), "def" | "class") {
            let body =
                lines[number + 1..].iter().take_while(|line| line.indentation > header.indentation);
            let last = body.last().unwrap_or(header).tokens.end - 1;
            definitions.push((tokens.at(first + 1), tokens.span(first, last)));
        }
    }
    definitions
}
