//! Proposes the mistakes that lie within an expression or a type: in a comparison, a bound, a
//! constant, an operator, or the width of a number.

use super::tokens::{Tokens, is_name_or_number};
use super::{Mistake, Syntax};
use crate::model::MistakeKind::{self, Bound, Comparison, Constant, Narrower, Operator};
use regex::regex;

/// The operators between two operands that are mistaken for others.
const OPERATORS: &[(MistakeKind, &str, &str)] = &[
    (Comparison, "<", "<="),
    (Comparison, "<=", "<"),
    (Comparison, ">", ">="),
    (Comparison, ">=", ">"),
    (Comparison, "==", "!="),
    (Comparison, "!=", "=="),
    (Bound, "..", "..="),
    (Bound, "..=", ".."),
    (Operator, "+", "-"),
    (Operator, "-", "+"),
    (Operator, "*", "+"),
    (Operator, "/", "%"),
    (Operator, "//", "/"),
    (Operator, "+=", "="),
    (Operator, "-=", "+="),
    (Operator, "|=", "="),
    (Operator, "^=", "|="),
    (Operator, "&&", "||"),
    (Operator, "||", "&&"),
    (Operator, "and", "or"),
    (Operator, "or", "and"),
];
/// The pairs of functions that are mistaken for each other.
const FUNCTIONS: &[[&str; 2]] = &[
    ["min", "max"],
    ["lower_bound", "upper_bound"],
    ["bisect_left", "bisect_right"],
    ["floor", "ceil"],
    ["any", "all"],
];
const TRUTH_VALUES: &[[&str; 2]] = &[["true", "false"], ["True", "False"]];
/// The usual names of wide numbers in C and C++, each with a narrower type.
const WIDE_IN_C: &[(&[&str], &str)] = &[
    (&["ll", "LL", "lli", "lint", "i64", "int64", "int64_t"], "int"),
    (&["ull", "ULL", "u64", "uint64_t"], "unsigned"),
    (&["__int128", "__int128_t", "i128"], "long"),
];
const WIDE_IN_RUST: &[[&str; 2]] =
    &[["i64", "i32"], ["u64", "u32"], ["i128", "i64"], ["u128", "u64"], ["f64", "f32"]];

/// Lists the mistakes in some tokens of the source `text`.
pub fn changed(tokens: &Tokens, text: &str) -> Vec<Mistake> {
    let mut mistakes = Vec::new();
    for index in 0..tokens.len() {
        let (token, span) = (tokens.at(index), tokens.span(index, index));
        for (kind, _, other) in
            OPERATORS.iter().filter(|it| it.1 == token && tokens.is_binary(index))
        {
            mistakes.push(Mistake::new(*kind, span.clone(), *other));
        }
        // In C++, `all` is the usual macro for a pair of iterators.
        let is_call = tokens.at(index + 1) == "(" && (token != "all" || tokens.syntax != Syntax::C);
        let function = partner_in(FUNCTIONS, token).filter(|_| is_call);
        mistakes.extend(function.map(|other| Mistake::new(Operator, span.clone(), other)));
        let truth = partner_in(TRUTH_VALUES, token).filter(|_| !is_endless_loop(tokens, index));
        mistakes.extend(truth.map(|other| Mistake::new(Constant, span.clone(), other)));
        mistakes.extend(dropped_operation(tokens, index));
        mistakes.extend(shorter_loop(tokens, index, text));
        mistakes.extend(narrower_type(tokens, index));
        if !is_off_by_one(tokens, index)
            && !is_endless_loop(tokens, index)
            && tokens.before(index) != "."
        {
            let others = other_numbers(token).into_iter();
            mistakes.extend(others.map(|(kind, other)| Mistake::new(kind, span.clone(), other)));
        }
    }
    if tokens.syntax == Syntax::Rust {
        mistakes.extend(WIDE_IN_RUST.iter().filter_map(|pair| narrower_everywhere(tokens, *pair)));
    }
    mistakes
}

fn partner_in(pairs: &[[&'static str; 2]], word: &str) -> Option<&'static str> {
    pairs.iter().find_map(|pair| Some(pair[1 - pair.iter().position(|own| *own == word)?]))
}

/// Whether the token at `index` is the whole condition of a `while`.
fn is_endless_loop(tokens: &Tokens, index: usize) -> bool {
    let is_in_brackets = tokens.before(index) == "(" && tokens.at(index + 1) == ")";
    let is_whole = is_in_brackets || tokens.at(index + 1) == ":";
    is_whole && tokens.before(index - usize::from(is_in_brackets)) == "while"
}

/// Whether the token at `index` is the 1 that is added or subtracted in `n + 1` or `n - 1`.
fn is_off_by_one(tokens: &Tokens, index: usize) -> bool {
    tokens.at(index) == "1"
        && matches!(tokens.before(index), "+" | "-")
        && tokens.is_binary(index - 1)
        && !matches!(tokens.at(index + 1), "*" | "/" | "//" | ".")
}

/// Returns the mistake of forgetting the `+ 1`, `- 1`, `% m` or `abs` that starts at `index`.
fn dropped_operation(tokens: &Tokens, index: usize) -> Option<Mistake> {
    let (token, next) = (tokens.at(index), tokens.at(index + 1));
    let is_whole_operand = !matches!(tokens.at(index + 2), "(" | "[" | "." | "::" | "->");
    if is_off_by_one(tokens, index + 1) {
        Some(Mistake::new(Bound, tokens.span(index, index + 1), ""))
    } else if token == "%" && tokens.is_binary(index) && is_name_or_number(next) && is_whole_operand
    {
        Some(Mistake::new(Operator, tokens.span(index, index + 1), ""))
    } else if !matches!(token, "abs" | "llabs" | "fabs") || next != "(" {
        None
    } else if !matches!(tokens.before(index), "." | "::") {
        Some(Mistake::new(Operator, tokens.span(index, index), ""))
    } else if tokens.at(index + 2) == ")" {
        Some(Mistake::new(Operator, tokens.span(index - 1, index + 2), ""))
    } else {
        Some(Mistake::new(Operator, tokens.span(index.checked_sub(2)?, index), ""))
    }
}

/// Returns the mistake of ending the loop or the `range` that starts at `index` one step early.
fn shorter_loop(tokens: &Tokens, index: usize, text: &str) -> Option<Mistake> {
    let inside = || tokens.same_level(index + 2);
    let (first, last) = match (tokens.syntax, tokens.at(index), tokens.at(index + 1)) {
        (Syntax::C | Syntax::Java, "for", "(") => {
            let mut ends = inside().filter(|at| tokens.at(*at) == ";");
            let (start, end) = (ends.next()? + 1, ends.next()?);
            let condition =
                || tokens.same_level(start).take_while(|at| *at < end).map(|at| tokens.at(at));
            let is_simple =
                condition().any(|it| it == "<") && !condition().any(|it| matches!(it, "&&" | "||"));
            is_simple.then_some((start, end - 1))?
        }
        (Syntax::Python, "range", "(") => {
            let end =
                inside().filter(|at| tokens.at(*at) == ",").nth(1).or(tokens.partner(index + 1))?;
            (index, end - 1)
        }
        (Syntax::Rust, "..", _) if tokens.is_binary(index) => {
            let operand = tokens.same_level(index + 1);
            let last = operand
                .take_while(|at| !matches!(tokens.at(*at), "{" | "," | ";" | "=>"))
                .last()?;
            (index, tokens.partner(last).unwrap_or(last))
        }
        _ => return None,
    };
    let span = tokens.span(first, last);
    Some(Mistake::new(Bound, span.clone(), format!("{} - 1", &text[span])))
}

/// Returns the mistake of writing a narrower type for the one that starts at `index`.
fn narrower_type(tokens: &Tokens, index: usize) -> Option<Mistake> {
    let (before, token) = (tokens.before(index), tokens.at(index));
    let words = (index..).take_while(|at| matches!(tokens.at(*at), "long" | "int" | "double"));
    let (last, narrower) = match (tokens.syntax, token) {
        (Syntax::Python | Syntax::Rust, _) => return None,
        (_, "long" | "double") if before != "long" => {
            let last = words.last()?;
            (last, if tokens.at(last) == "double" { "float" } else { "int" })
        }
        // The name of an alias is not a use of it.
        (Syntax::C, _) if before != "using" && tokens.at(index + 1) != ";" => {
            (index, WIDE_IN_C.iter().find(|(names, _)| names.contains(&token))?.1)
        }
        _ => return None,
    };
    let first = if before == "::" { index.checked_sub(2)? } else { index };
    Some(Mistake::new(Narrower, tokens.span(first, last), narrower))
}

/// Returns the mistake of using the narrower of two types throughout. Rust converts no number by
/// itself, so a change in one place would not compile.
fn narrower_everywhere(tokens: &Tokens, [wide, narrow]: [&str; 2]) -> Option<Mistake> {
    let is_use = |token: &str| {
        token == wide || (token.ends_with(wide) && token.starts_with(char::is_numeric))
    };
    let ends =
        (0..tokens.len()).filter(|at| is_use(tokens.at(*at))).map(|at| tokens.span(at, at).end);
    let spans: Vec<_> = ends.map(|end| end - wide.len()..end).collect();
    (!spans.is_empty()).then(|| Mistake { kind: Narrower, spans, replacement: narrow.into() })
}

/// Returns the numbers that could be written for `token` by mistake: a neighbour of a small one, a
/// smaller one for a size or an infinity, a coarser one for a tolerance, and `1` for `1LL`.
fn other_numbers(token: &str) -> Vec<(MistakeKind, String)> {
    if let Some(parts) = regex!(r"^([0-9.]+)[eE]\+?(-?[0-9]+)$").captures(token) {
        let exponent = match parts[2].parse() {
            Ok(..-4) => -3,
            Ok(12..) => 9,
            Ok(exponent @ 3..12) => exponent - 1,
            _ => return Vec::new(),
        };
        return vec![(Constant, format!("{}e{exponent}", &parts[1]))];
    }
    let Some(parts) =
        regex!("^(0|[1-9][0-9_']*)([uUlL]*|_?[iu](8|16|32|64|128|size))$").captures(token)
    else {
        return Vec::new();
    };
    let (digits, suffix) = (&parts[1], &parts[2]);
    let Ok(value) = digits.replace(['_', '\''], "").parse::<u64>() else { return Vec::new() };
    let others = match value {
        0 => vec![1],
        1..1000 => vec![value - 1, value + 1],
        1000..1_000_000_000_000 => vec![value / 2],
        _ => vec![1_000_000_000],
    };
    let mut numbers: Vec<_> =
        others.into_iter().map(|other| (Constant, format!("{other}{suffix}"))).collect();
    if suffix.contains(['l', 'L']) && value <= i32::MAX as u64 {
        numbers.push((Narrower, digits.into()));
    }
    numbers
}
