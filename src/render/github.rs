//! Shows a report in GitHub Actions, as error annotations and as the job's step summary.

pub use super::actions_log::is_running;

use super::actions_log::without_bracket_commands;
use super::markdown;
use super::terminal::{View, audit, case_text, edits, score_change_text, slowdown_text};
use crate::model::{
    Fault, ProblemReport, ProblemResults, Report, SolutionReport, SourceLine, Survivor, Verdict,
    full_name, printable,
};
use anyhow::{Context, Result};
use std::fs::OpenOptions;
use std::io::Write;
use std::path::{Path, PathBuf};

/// The largest step summary that GitHub accepts, in bytes.
pub const SUMMARY_LIMIT: usize = 1 << 20;
/// How many error annotations GitHub shows for a step. It drops the rest.
const MOST_ANNOTATIONS: usize = 10;
const LONGEST_MESSAGE: usize = 4000;

/// Appends the report as Markdown to the file that `GITHUB_STEP_SUMMARY` names, if it is set.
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

/// Returns the `::error` commands that annotate a report: its errors, changed answers, each failing
/// solution's smallest failure, the findings of `audit`, lost scores and slowdowns. Those beyond
/// GitHub's limit are dropped.
pub fn annotations(report: &Report) -> String {
    let mut commands = Vec::new();
    for error in report.doubts.errors() {
        commands.push(command(&[("title", "cpjudge".into())], error));
    }
    for results in report.by_problem() {
        if let answers @ [_, ..] = &results.rejected_answers()[..] {
            let title = full_name(&results.problem.path, "answers changed");
            commands.push(command(&[("title", title)], &edits::phrase(answers, View::EMBEDDED)));
        }
        for (solution, fault) in results.failing() {
            commands.push(fault_annotation(results.problem, solution, fault));
        }
        commands.extend(audit_annotations(&results));
        for solution in &results.solutions {
            for loss in results.score_losses_of(solution) {
                commands.push(annotation(solution, None, loss.meaning(), &score_change_text(loss)));
            }
            for slowdown in results.slowdowns_of(solution) {
                commands.push(annotation(solution, None, "slower", &slowdown_text(slowdown)));
            }
        }
    }
    commands.truncate(MOST_ANNOTATIONS);
    commands.concat()
}

/// Returns an annotation for each gap that `audit` has proved, at its line, and one if no time limit
/// is fair.
fn audit_annotations(results: &ProblemResults) -> Vec<String> {
    let Some(found) = &results.problem.audit else { return Vec::new() };
    let window = found.time.iter().filter(|window| !window.has_fair_limit());
    let title = [("title", "no time limit is fair".into())];
    let mut commands: Vec<_> =
        window.map(|window| command(&title, &audit::time_text(window))).collect();
    let changed = found.mistakes.as_ref().map(|mistakes| &mistakes.solution);
    if let Some(solution) =
        results.solutions.iter().find(|solution| Some(&solution.name) == changed)
    {
        let annotate = |gap: &Survivor| {
            annotation(
                solution,
                Some(&gap.place),
                "the cases miss a mistake",
                &audit::gap_text(gap),
            )
        };
        commands.extend(found.gaps().map(annotate));
    }
    commands
}

/// Returns the annotation for a solution's failure, placed at its source line if that is known.
fn fault_annotation(problem: &ProblemReport, solution: &SolutionReport, fault: Fault) -> String {
    let own_line = solution.source_line.as_ref();
    match fault {
        Fault::NotCompiled(text) => annotation(solution, own_line, Verdict::Ce.meaning(), text),
        Fault::Unmet(text) => annotation(solution, own_line, "not as expected", text),
        Fault::Case(index, case) => {
            let line = case.evidence.as_ref().and_then(|evidence| evidence.source_line.as_ref());
            let text = case_text(problem, solution, index);
            annotation(solution, line, case.verdict.meaning(), &text)
        }
    }
}

/// Returns an `::error` command about `solution`, with `what` in its title. It points at `line` if
/// that is in the solution's own code.
fn annotation(
    solution: &SolutionReport,
    mut line: Option<&SourceLine>,
    what: &str,
    message: &str,
) -> String {
    let mut properties = Vec::new();
    if let Some(path) = &solution.path {
        let file = line.and_then(|line| file_of(line, Path::new(path)));
        line = line.filter(|_| file.is_some());
        properties.push(("file", file.unwrap_or(path.into()).display().to_string()));
    }
    if let Some(line) = line {
        properties.push(("line", line.line.to_string()));
    }
    properties.push(("title", format!("{}: {what}", solution.full_name())));
    command(&properties, message)
}

/// Returns the path of the file that `line` is in: the solution itself, or a file within it if it
/// is a folder. Returns `None` for a line elsewhere, such as in a grader.
fn file_of(line: &SourceLine, solution: &Path) -> Option<PathBuf> {
    let (name, shown) = (Path::new(solution.file_name()?), line.path.as_deref().map(Path::new));
    if solution.ends_with(&line.file) || shown.is_some_and(|shown| shown.ends_with(name)) {
        return Some(solution.into());
    }
    let is_within = shown.is_none_or(|shown| shown.ends_with(name.join(&line.file)));
    is_within.then(|| solution.join(&line.file))
}

/// Formats one `::error` command for the Actions runner, escaping its properties and its message.
fn command(properties: &[(&str, String)], message: &str) -> String {
    let mut pairs = Vec::new();
    for (name, value) in properties {
        pairs.push(format!("{name}={}", escaped(value).replace(':', "%3A").replace(',', "%2C")));
    }
    let message: String = message.trim_end().chars().take(LONGEST_MESSAGE).collect();
    format!("::error {}::{}\n", pairs.join(","), escaped(&message))
}

/// Escapes `text` for use inside a command for the Actions runner.
fn escaped(text: &str) -> String {
    without_bracket_commands(&printable(text)).replace('%', "%25").replace('\n', "%0A")
}
