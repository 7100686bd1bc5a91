//! Renders a report as GitHub-flavoured Markdown. The conclusion comes first and then the matrix of
//! results. In each problem, all failures but the first are collapsed.

use super::terminal::{self, View, findings, overview, rows};
use super::text::{Line, Style, join};
use crate::model::{ProblemResults, Report, RunStatus, SolutionReport, SolutionStatus, visible};

const VIEW: View = View::EMBEDDED;
const MOST_ROWS: usize = 60;
const CUT_NOTICE: &str = "_Some parts are left out, to stay within the size limit._\n\n";

/// Renders `report` as Markdown of at most `limit` bytes, leaving out parts that do not fit.
pub fn render(report: &Report, limit: usize) -> String {
    let sign = if report.status() == RunStatus::Passed { "✅" } else { "❌" };
    let overview = overview::Overview::of(report.failures_first(), VIEW);
    let mut parts = vec![
        format!("## {sign} {}\n\n", escaped(&terminal::summary(report).text(false))),
        fenced(&terminal::changes(report, VIEW)),
        fenced(&terminal::notices(report)),
        table(&["", "problem", ""], overview.rows()),
        overview.untouched().map(|line| words(&line, &[]) + "\n\n").unwrap_or_default(),
    ];
    for results in overview.in_full() {
        parts.extend(problem_parts(results));
    }
    within(limit, &parts)
}

/// Renders one problem as a list of parts, each of which can be left out without breaking the
/// markup.
fn problem_parts(results: &ProblemResults) -> Vec<String> {
    let title = escaped(terminal::title(results.problem));
    let mut opening = format!("### {title}\n\n{}\n\n", escaped(&terminal::conditions(results)));
    for sentence in findings::conclusions(results) {
        opening += &format!("{}\n\n", words(&sentence, &[Style::Bold, Style::Bad]));
    }
    let mut parts = vec![opening, fenced(&findings::disagreement(results, VIEW))];
    for (place, solution) in terminal::leading_failures(results).into_iter().enumerate() {
        parts.push(failure(results, solution, if place == 0 { " open" } else { "" }));
    }
    parts.push(fenced(&findings::tables(results, VIEW)));
    if findings::has_matrix(results) {
        parts.push(match results.report.baseline {
            Some(_) => format!(
                "<details>\n<summary>all results</summary>\n\n{}</details>\n\n",
                matrix(results)
            ),
            None => matrix(results),
        });
    }
    for solution in terminal::other_failures(results, VIEW) {
        if solution.status() == SolutionStatus::Failed {
            parts.push(failure(results, solution, ""));
        }
    }
    parts
}

/// Renders a solution's failures as a `<details>` element. `attributes` go into its opening tag.
fn failure(results: &ProblemResults, solution: &SolutionReport, attributes: &str) -> String {
    let heading = escaped(&match results.first_fault(solution) {
        Some(fault) => overview::fault_in_short(solution, fault),
        None => format!("{}: {}", solution.name, solution.verdict),
    });
    let details = fenced(&terminal::failures(results, solution, VIEW));
    format!("<details{attributes}>\n<summary>{heading}</summary>\n\n{details}</details>\n\n")
}

/// Joins `parts` into at most `limit` bytes. A part that does not fit is left out whole, so that
/// the markup stays closed, and a notice says so.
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

/// Renders the table of cases against solutions, with its legend.
fn matrix(results: &ProblemResults) -> String {
    let mut headings = vec![rows::corner(results, MOST_ROWS)];
    headings.extend(results.solutions.iter().map(|solution| &*solution.name));
    let mut body = rows::body(results, MOST_ROWS);
    body.retain(|row| row[1..].iter().any(|cell| cell.width() > 0));
    let legend = rows::legend(results).into_iter().map(|entry| escaped(&entry) + "\n\n");
    table(&headings, body) + &legend.collect::<String>()
}

/// Renders a Markdown table, or nothing if there are no rows. Cells that the terminal shows in red
/// are bold.
fn table(headings: &[&str], rows: Vec<Vec<Line>>) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let mut text = line(headings.iter().map(|heading| escaped(heading)).collect());
    text += &line(vec!["---".into(); headings.len()]);
    for row in rows {
        text += &line(row.iter().map(|cell| words(cell, &[Style::Bad])).collect());
    }
    text + "\n"
}

/// Converts a line to Markdown text without its padding. The whole line is bold if any piece has
/// one of the `strong` styles.
fn words(line: &Line, strong: &[Style]) -> String {
    let words = escaped(&line.text(false).split_whitespace().collect::<Vec<_>>().join(" "));
    let is_strong = line.pieces().any(|(style, _)| strong.contains(&style));
    if is_strong { format!("**{words}**") } else { words }
}

/// Escapes `text` so that nothing in it acts as markup. It uses character references, which mean
/// the same in Markdown, in its tables and in HTML.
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

/// Whether `c` has no meaning in Markdown between these neighbours, and so needs no escaping.
fn is_inert(previous: Option<char>, c: char, next: Option<char>) -> bool {
    match c {
        '_' => {
            previous.is_some_and(char::is_alphanumeric) && next.is_some_and(char::is_alphanumeric)
        }
        ':' => next == Some(' '),
        _ => !c.is_ascii_punctuation() || "./-,;()%+='".contains(c),
    }
}

/// Puts `lines` in a code block, whose fence is longer than any run of backticks in them. No lines
/// give no block.
fn fenced(lines: &[Line]) -> String {
    if lines.is_empty() {
        return String::new();
    }
    let text = join(lines, false);
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}text\n{text}{fence}\n\n")
}
