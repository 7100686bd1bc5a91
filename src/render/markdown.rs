//! GitHub-flavoured Markdown: the matrix, with failures folded.

use super::terminal::{self, View, matrix};
use super::text::{Line, join};
use crate::model::{Outcome, ProblemReport, Report, SolutionReport, Standing, Workflow, visible};

const MOST_ROWS: usize = 60;
const CUT_NOTICE: &str = "_Some parts are left out, to stay within the size limit._\n\n";

/// At most `limit` bytes. Parts that do not fit are left out whole, so the markup stays closed.
pub fn render(report: &Report, limit: usize) -> String {
    let sign = if report.outcome() == Outcome::Passed { "✅" } else { "❌" };
    let mut parts =
        vec![format!("## {sign} {}\n\n", escaped(&terminal::summary(report).text(false)))];
    parts.push(fenced(&terminal::changes(report, View::EMBEDDED)));
    parts.push(fenced(&terminal::notices(report)));
    for problem in &report.problems {
        let solutions = report.solutions_of(problem);
        let (title, conditions) = (terminal::title(problem), terminal::conditions(report, problem));
        parts.push(format!(
            "### {}\n\n{}\n\n{}\n",
            escaped(title),
            escaped(&conditions),
            table(problem, &solutions)
        ));
        parts.push(fenced(&terminal::findings(report, problem, View::EMBEDDED)));
        for solution in solutions.iter().filter(|s| {
            s.standing() == Standing::Failed
                && (report.command != Workflow::Compare || s.was_not_built())
        }) {
            let details = fenced(&terminal::failures(problem, solution, View::EMBEDDED));
            parts.push(format!(
                "<details>\n<summary>{}: {}</summary>\n\n{details}</details>\n\n",
                escaped(&solution.name),
                solution.verdict
            ));
        }
    }
    let Some(mut room) = limit.checked_sub(CUT_NOTICE.len()) else { return String::new() };
    let count = parts.len();
    parts.retain(|part| room.checked_sub(part.len()).map(|left| room = left).is_some());
    parts.concat() + if parts.len() < count { CUT_NOTICE } else { "" }
}

fn table(problem: &ProblemReport, solutions: &[&SolutionReport]) -> String {
    let row = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let mut text = row(["case".into()]
        .into_iter()
        .chain(solutions.iter().map(|solution| escaped(&solution.name)))
        .collect());
    text += &row(vec!["---".into(); solutions.len() + 1]);
    for (label, cells) in matrix::rows(problem, solutions, MOST_ROWS) {
        let cell = |line: &Line| {
            let words = escaped(&line.text(false).split_whitespace().collect::<Vec<_>>().join(" "));
            if line.pieces().any(|piece| piece.0 == super::Style::Bad) {
                format!("**{words}**")
            } else {
                words
            }
        };
        if cells.iter().any(|cell| cell.width() > 0) {
            text += &row([&label].into_iter().chain(&cells).map(cell).collect());
        }
    }
    matrix::legend(problem, solutions)
        .fold(text, |text, entry| format!("{text}\n{}\n", escaped(entry)))
}

/// Character references mean the same in Markdown, in its tables and in HTML.
fn escaped(text: &str) -> String {
    let text: Vec<char> = visible(text).chars().collect();
    let escape = |(index, c): (usize, &char)| {
        let inside_word = index > 0
            && text[index - 1].is_alphanumeric()
            && text.get(index + 1).is_some_and(|c| c.is_alphanumeric());
        let is_inert =
            !c.is_ascii_punctuation() || "./-,;()%+='".contains(*c) || (*c == '_' && inside_word);
        let ends_label = *c == ':' && text.get(index + 1) == Some(&' ');
        if is_inert || ends_label { c.to_string() } else { format!("&#{};", *c as u32) }
    };
    text.iter().enumerate().map(escape).collect()
}

/// Behind a fence longer than any run of backticks inside.
fn fenced(lines: &[Line]) -> String {
    let text = join(lines, false);
    let fence = "`".repeat(text.split(|c| c != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
    if lines.is_empty() { text } else { format!("{fence}text\n{text}{fence}\n\n") }
}
