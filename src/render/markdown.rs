//! GitHub-flavoured Markdown: the matrix, with failures folded.

use super::terminal::{self, View, rows};
use super::text::{Line, Style, join};
use crate::model::{Outcome, ProblemReport, Report, Standing, visible};

const MOST_ROWS: usize = 60;
const CUT_NOTICE: &str = "_Some parts are left out, to stay within the size limit._\n\n";

/// At most `limit` bytes.
pub fn render(report: &Report, limit: usize) -> String {
    let sign = if report.outcome() == Outcome::Passed { "✅" } else { "❌" };
    let mut parts = vec![
        format!("## {sign} {}\n\n", escaped(&terminal::summary(report).text(false))),
        fenced(&terminal::changes(report, View::EMBEDDED)),
        fenced(&terminal::notices(report)),
    ];
    for problem in &report.problems {
        parts.extend(problem_parts(report, problem));
    }
    within(limit, &parts)
}

fn problem_parts(report: &Report, problem: &ProblemReport) -> Vec<String> {
    let title = escaped(terminal::title(problem));
    let conditions = escaped(&terminal::conditions(report, problem));
    let mut parts = vec![
        format!("### {title}\n\n{conditions}\n\n{}\n", table(report, problem)),
        fenced(&terminal::comparisons(report, problem, View::EMBEDDED)),
    ];
    for solution in report.solutions_of(problem) {
        if solution.standing() == Standing::Failed && report.merits_details(solution) {
            let heading = format!("{}: {}", escaped(&solution.name), solution.verdict);
            let details = fenced(&terminal::failures(problem, solution, View::EMBEDDED));
            parts.push(format!(
                "<details>\n<summary>{heading}</summary>\n\n{details}</details>\n\n"
            ));
        }
    }
    parts
}

/// A part that does not fit is left out whole, so that the markup stays closed.
fn within(limit: usize, parts: &[String]) -> String {
    let Some(room) = limit.checked_sub(CUT_NOTICE.len()) else { return String::new() };
    let mut text = String::new();
    let mut is_cut = false;
    for part in parts {
        if text.len() + part.len() <= room {
            text += part;
        } else {
            is_cut = true;
        }
    }
    if is_cut {
        text += CUT_NOTICE;
    }
    text
}

fn table(report: &Report, problem: &ProblemReport) -> String {
    let mut headings = vec![rows::corner(report, problem, MOST_ROWS).to_owned()];
    headings.extend(report.solutions_of(problem).iter().map(|solution| escaped(&solution.name)));
    let mut text = table_row(&headings) + &table_row(&vec!["---".into(); headings.len()]);
    for row in rows::body(report, problem, MOST_ROWS) {
        if row.cells.iter().any(|cell| cell.width() > 0) {
            let mut cells = vec![table_cell(&row.label)];
            cells.extend(row.cells.iter().map(table_cell));
            text += &table_row(&cells);
        }
    }
    for entry in rows::legend(report, problem) {
        text += &format!("\n{}\n", escaped(&entry));
    }
    text
}

fn table_row(cells: &[String]) -> String {
    format!("| {} |\n", cells.join(" | "))
}

/// What the terminal shows in red is bold.
fn table_cell(line: &Line) -> String {
    let words = escaped(&line.text(false).split_whitespace().collect::<Vec<_>>().join(" "));
    if line.pieces().any(|(style, _)| style == Style::Bad) { format!("**{words}**") } else { words }
}

/// Uses character references, which mean the same in Markdown, in its tables and in HTML.
fn escaped(text: &str) -> String {
    let mut safe = String::new();
    let mut previous = None;
    let text = visible(text);
    let mut characters = text.chars().peekable();
    while let Some(c) = characters.next() {
        if is_inert(previous, c, characters.peek().copied()) {
            safe.push(c);
        } else {
            safe += &format!("&#{};", u32::from(c));
        }
        previous = Some(c);
    }
    safe
}

fn is_inert(previous: Option<char>, c: char, next: Option<char>) -> bool {
    match c {
        '_' => {
            previous.is_some_and(char::is_alphanumeric) && next.is_some_and(char::is_alphanumeric)
        }
        ':' => next == Some(' '),
        _ => !c.is_ascii_punctuation() || "./-,;()%+='".contains(c),
    }
}

/// Behind a fence longer than any run of backticks inside.
fn fenced(lines: &[Line]) -> String {
    if lines.is_empty() {
        return String::new();
    }
    let text = join(lines, false);
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}text\n{text}{fence}\n\n")
}
