//! Renders what `check` or `stress` has covered, with a row for each kind of input, and what `check`
//! concludes from it.

use super::view::{LABEL_WIDTH, View};
use crate::model::{Bytes, Coverage, CoveredInputs, CoveredRange, InputKind, ShapeResult, counted};
use crate::render::text::{LabelledRow, Line, Style, packed};

/// The width within which the conclusion should fit.
const NARROW: usize = 80;
/// How many shapes are listed without `-v`: the random one, and then the worst.
const MOST_SHAPES: usize = 3;
/// How many numbers have their ranges listed without `-v`.
const MOST_RANGES: usize = 6;

/// Returns the rows that say what was tried.
pub fn rows(coverage: &Coverage, view: View) -> Vec<LabelledRow> {
    let mut rows: Vec<(&'static str, Vec<String>)> = Vec::new();
    // Once a failure is found, it matters little what else was tried.
    let is_brief = coverage.found_among.is_some() && !view.verbose;
    let is_shown =
        |kind| !is_brief || kind == InputKind::Samples || coverage.found_among == Some(kind);
    for inputs in coverage.inputs.iter().filter(|inputs| inputs.count > 0 && is_shown(inputs.kind))
    {
        let tried = format!("{}{}", counted(inputs.count, "input"), largest_sizes(inputs));
        let checked = how_checked(coverage, inputs);
        rows.extend(match inputs.kind {
            InputKind::Samples => vec![("samples", samples(coverage, inputs))],
            InputKind::Generated => {
                vec![(
                    "generated",
                    vec![format!("{tried} of up to {},", Bytes(inputs.most_bytes)), checked],
                )]
            }
            InputKind::Small => vec![("small", vec![format!("{tried},"), checked])],
            InputKind::Medium => vec![("medium", vec![format!("{tried},"), checked])],
            InputKind::Boundary => vec![("boundaries", vec![format!("{tried},"), checked])],
            InputKind::Bisection => {
                let changes = counted(inputs.changes.unwrap_or(0), "change");
                let tried = counted(inputs.count, "input");
                vec![(
                    "bisection",
                    vec![format!("{tried} around {changes} of the output,"), checked],
                )]
            }
            InputKind::Tests => {
                vec![(
                    "tests",
                    vec![format!(
                        "{}, run together, test by test and in reverse",
                        counted(inputs.count, "input")
                    )],
                )]
            }
            InputKind::Largest if is_brief => vec![("largest", shapes(inputs, view))],
            InputKind::Largest => vec![
                ("largest", shapes(inputs, view)),
                ("", vec![format!("{},", breadth(inputs)), checked]),
            ],
        });
    }
    let values: Vec<_> = coverage.ranges.iter().filter(|range| !range.is_size).collect();
    if !values.is_empty() && !is_brief {
        let shown = values.iter().take(view.at_most(MOST_RANGES)).map(|range| whole_range(range));
        rows.push(("values", separated(shown.collect())));
    }
    let width = view.width.saturating_sub(LABEL_WIDTH);
    rows.iter().map(|(label, pieces)| (*label, packed(pieces, " ", width))).collect()
}

/// Returns the sentence that says what `check` has found in the solution `name`, and the notes on
/// the search. `is_trusted` says that the run has no error. Otherwise a solution with no finding is
/// called "not fully checked".
pub fn conclusion(name: &str, coverage: &Coverage, is_trusted: bool) -> Vec<Line> {
    let name = Line::new(Style::Bold, name);
    let inputs = counted(coverage.count(), "input");
    let is_compared = coverage.searched().any(|inputs| inputs.answered > 0);
    let is_checked = coverage.is_checked_without_answers || is_compared;
    let advice =
        |verb: &str| Some(Line::new(Style::Warning, format!("to {verb} answers, add brute.*")));
    let (sentence, addition) = match (&coverage.finding, is_trusted) {
        (Some(finding), _) => (
            name.add(Style::Bad, format!(" {finding}")),
            coverage.saved_as.as_ref().map(|place| Line::plain(format!("saved as {place}"))),
        ),
        (None, false) => (name.add(Style::Bad, " is not fully checked"), None),
        (None, true) if is_checked => (
            name.add(Style::Good, format!(": no failure found in {inputs}")),
            advice("compare").filter(|_| !is_compared && coverage.checks_only_validity),
        ),
        (None, true) => (
            name.add(Style::Good, format!(": no crash or broken limit in {inputs}")),
            advice("check"),
        ),
    };
    let lines = match addition {
        Some(more) if sentence.width() + more.width() < NARROW - 1 => {
            vec![sentence.add(Style::Plain, "; ").then(more)]
        }
        Some(more) => vec![sentence, more.indented(2)],
        None => vec![sentence],
    };
    [lines, notes(coverage)].concat()
}

/// Returns the notes on a search, indented.
pub fn notes(coverage: &Coverage) -> Vec<Line> {
    coverage.notes.iter().map(|note| Line::plain(note).indented(2)).collect()
}

/// Words the row of the problem's own cases.
fn samples(coverage: &Coverage, inputs: &CoveredInputs) -> Vec<String> {
    if coverage.found_among == Some(InputKind::Samples) {
        return vec!["not all pass, so nothing else was tried".into()];
    }
    let unanswered =
        if coverage.is_checked_without_answers { 0 } else { inputs.count - inputs.answered };
    let mut text = format!("{0} of {0}", inputs.count - unanswered);
    if unanswered > 0 {
        text += &format!(", and {unanswered} with no answer");
    }
    vec![text + &with_sanitizers(inputs)]
}

/// Says how many of some inputs had their answers checked, and by what.
fn how_checked(coverage: &Coverage, inputs: &CoveredInputs) -> String {
    let answers = match (&coverage.reference, inputs.answered) {
        (_, 0) if coverage.is_checked_without_answers => match coverage.checks_only_validity {
            true => "checked for validity only".into(),
            false => "checked without an answer".into(),
        },
        (None, _) | (_, 0) => "answers not checked".into(),
        (Some(name), answered) if answered == inputs.count => format!("checked by {name}"),
        (Some(name), answered) => format!("{answered} checked by {name}"),
    };
    answers + &with_sanitizers(inputs)
}

/// Returns the words on sanitizers that end a row, or nothing if they were not used.
fn with_sanitizers(inputs: &CoveredInputs) -> String {
    match inputs.sanitized {
        0 => String::new(),
        all if all >= inputs.count => ", also with sanitizers".into(),
        some => format!(", {some} with sanitizers"),
    }
}

/// Returns words such as ` up to n = 8, m = 8`, or nothing if the inputs have no sizes.
fn largest_sizes(inputs: &CoveredInputs) -> String {
    if inputs.sizes.is_empty() { String::new() } else { format!(" up to {}", sizes(inputs)) }
}

/// Lists the largest value of each size, such as `n = 8, m = 8`.
fn sizes(inputs: &CoveredInputs) -> String {
    let sizes = inputs.sizes.iter().map(|size| format!("{} = {}", size.name, short(&size.most)));
    sizes.collect::<Vec<_>>().join(", ")
}

/// Words the times on the largest inputs, with the worst last.
fn shapes(inputs: &CoveredInputs, view: View) -> Vec<String> {
    let mut shapes: Vec<_> = inputs.shapes.iter().collect();
    let rank = |shape: &ShapeResult| {
        (shape.failure.is_some(), shape.shape != "random", (shape.cpu_ms.0 * 1e3) as u64)
    };
    shapes.sort_by_key(|shape| rank(shape));
    shapes.drain(
        1.min(shapes.len())
            ..shapes.len().saturating_sub(view.at_most(MOST_SHAPES) - 1).max(1.min(shapes.len())),
    );
    let word = |shape: &&ShapeResult| match shape.failure {
        Some(verdict) => format!("{} {verdict}", shape.shape),
        None => format!("{} {}", shape.shape, shape.cpu_ms),
    };
    let sizes = (!inputs.sizes.is_empty()).then(|| format!("{}:", sizes(inputs)));
    sizes.into_iter().chain(separated(shapes.iter().map(word).collect())).collect()
}

/// Says how many of the hostile shapes were tried, and how many variations of them.
fn breadth(inputs: &CoveredInputs) -> String {
    let hostile = inputs.shapes.iter().filter(|shape| !shape.is_variation).count();
    match (inputs.untried_shapes.len(), inputs.count.saturating_sub(hostile)) {
        (0, 0) => counted(hostile, "shape"),
        (0, variations) => {
            format!("{} and {}", counted(hostile, "shape"), counted(variations, "variation"))
        }
        (untried, _) => format!("{hostile} of {} shapes", hostile + untried),
    }
}

fn whole_range(range: &CoveredRange) -> String {
    format!("{} {}..{}", range.name, short(&range.least), short(&range.most))
}

/// Writes a whole number that ends in six or more zeros with an exponent, as in `1e9`.
fn short(number: &str) -> String {
    let digits = number.trim_end_matches('0');
    match number.len() - digits.len() {
        zeros @ 6.. if !number.contains('.') => format!("{digits}e{zeros}"),
        _ => number.into(),
    }
}

/// Puts a dot after each of `pieces` but the last.
fn separated(mut pieces: Vec<String>) -> Vec<String> {
    pieces.iter_mut().rev().skip(1).for_each(|piece| *piece += " ·");
    pieces
}
