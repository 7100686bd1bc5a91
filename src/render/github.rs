//! GitHub Actions: annotations, the step summary, and keeping other text from acting as a command.

use super::markdown;
use super::terminal::{View, case_details, slowdown_text};
use super::text::join;
use crate::model::{Report, SolutionReport, SourceLine, Verdict, Workflow, printable};
use anyhow::{Context, Result};
use std::fs::OpenOptions;
use std::io::Write;

pub const SUMMARY_LIMIT: usize = 1 << 20;
/// GitHub drops the rest.
const MOST_ANNOTATIONS: usize = 10;
const LONGEST_MESSAGE: usize = 4000;

pub fn is_running() -> bool {
    std::env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true")
}

/// The runner obeys `::` at the start of a line, and `##[` anywhere.
pub fn defused(text: &str) -> String {
    let line = |line: &str| {
        if line.trim_start().starts_with("::") {
            line.replacen(':', "\\x3A", 1)
        } else {
            line.into()
        }
    };
    text.split_inclusive(['\n', '\r']).map(line).collect::<String>().replace("##[", "#\\x23[")
}

pub fn append_summary(report: &Report) -> Result<()> {
    let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()) else {
        return Ok(());
    };
    let mut file = OpenOptions::new()
        .append(true)
        .create(true)
        .open(path)
        .context("cannot open the step summary")?;
    let room = SUMMARY_LIMIT.saturating_sub(file.metadata()?.len() as usize);
    file.write_all(markdown::render(report, room).as_bytes())
        .context("cannot write the step summary")
}

/// One for each solution that fails or, against a baseline, has regressed.
pub fn annotations(report: &Report) -> String {
    let mut commands: Vec<_> =
        report.errors.iter().map(|text| annotation(None, None, "cpjudge", text)).collect();
    for problem in &report.problems {
        for solution in report.solutions_of(problem) {
            let is_about =
                |problem: &str, name: &str| (problem, name) == (&solution.problem, &solution.name);
            let counts = |case: Option<&str>| {
                report.baseline.as_ref().is_none_or(|baseline| {
                    let mut regressions =
                        baseline.changes.iter().take_while(|change| change.kind.is_regression());
                    regressions.any(|change| {
                        is_about(&change.problem, &change.solution)
                            && change.case.as_deref() == case
                    })
                })
            };
            let title = |what: &str| format!("{}: {what}", solution.full_name());
            let mut cases = problem.cases.iter().zip(&solution.cases).filter(|(_, case)| {
                solution.is_unexpected(case)
                    && (case.verdict, report.command) != (Verdict::Na, Workflow::Compare)
            });
            if let Some(text) = solution.own_failure().filter(|_| counts(None)) {
                let what = if solution.verdict == Verdict::Ce {
                    Verdict::Ce.meaning()
                } else {
                    "not as expected"
                };
                commands.push(annotation(
                    Some(solution),
                    solution.source_line.as_ref(),
                    &title(what),
                    text,
                ));
            } else if let Some((info, case)) = cases.find(|(_, case)| counts(Some(&case.name))) {
                let line =
                    case.evidence.as_ref().and_then(|evidence| evidence.source_line.as_ref());
                let text = join(&case_details(info, solution, case, View::EMBEDDED), false);
                commands.push(annotation(
                    Some(solution),
                    line,
                    &title(case.verdict.meaning()),
                    &text,
                ));
            }
            let slowdowns = report
                .baseline
                .iter()
                .flat_map(|b| &b.slowdowns)
                .filter(|s| is_about(&s.problem, &s.solution));
            commands.extend(slowdowns.map(|slowdown| {
                annotation(Some(solution), None, &title("slower"), &slowdown_text(slowdown))
            }));
        }
    }
    commands.into_iter().take(MOST_ANNOTATIONS).collect()
}

fn annotation(
    solution: Option<&SolutionReport>,
    line: Option<&SourceLine>,
    title: &str,
    message: &str,
) -> String {
    let data = |text: &str| {
        printable(text).replace("##[", "#\\x23[").replace('%', "%25").replace('\n', "%0A")
    };
    let property = |name: &str, text: &str| {
        format!("{name}={}", data(text).replace(':', "%3A").replace(',', "%2C"))
    };
    let path = solution.and_then(|solution| solution.path.as_deref()).map(std::path::Path::new);
    // A folder's solution is annotated on the file within it.
    let file = path.map(|path| {
        line.filter(|line| !path.ends_with(&line.file))
            .map_or(path.into(), |line| path.join(&line.file))
    });
    let properties = [
        file.map(|file| property("file", &file.to_string_lossy())),
        line.map(|line| property("line", &line.line.to_string())),
        Some(property("title", title)),
    ];
    let message: String = message.trim_end().chars().take(LONGEST_MESSAGE).collect();
    format!(
        "::error {}::{}\n",
        properties.into_iter().flatten().collect::<Vec<_>>().join(","),
        data(&message)
    )
}
