//! The report for a person: results first, then only what helps with the next step.

mod agreement;
mod changes;
mod diff;
mod failure;
pub(super) mod matrix;
mod ranking;

pub(super) use changes::{changes, slowdown_text};
pub(super) use failure::case_details;
pub use failure::failures;

use super::console::notice;
use super::text::{Line, Style};
use crate::model::{Bytes, Outcome, ProblemReport, Report, Standing, Workflow, counted};

#[derive(Clone, Copy)]
pub struct View {
    pub width: usize,
    /// Without colour, differences are marked with carets.
    pub colour: bool,
    pub verbose: bool,
}

impl View {
    /// For text inside other formats.
    pub const EMBEDDED: Self = Self { width: 100, colour: false, verbose: false };
}

pub fn render(report: &Report, view: View) -> Vec<Line> {
    let mut sections = Vec::new();
    for problem in &report.problems {
        let solutions = report.solutions_of(problem);
        sections.push(vec![
            Line::new(Style::Bold, title(problem))
                .add(Style::Plain, format!(" · {}", conditions(report, problem))),
        ]);
        if problem.ranking.as_ref().is_none_or(|ranking| ranking.total.is_empty()) {
            sections.push(matrix::render(problem, &solutions, view));
        }
        sections.push(findings(report, problem, view));
        for solution in solutions
            .iter()
            .filter(|s| report.command != Workflow::Compare || s.was_not_built() || view.verbose)
        {
            sections.push(failures(problem, solution, view));
        }
    }
    sections.push(changes(report, view));
    sections.push([notices(report), vec![summary(report)]].concat());
    sections.retain(|section| !section.is_empty());
    sections.join(&Line::default())
}

/// What `compare` or `bench` found.
pub(super) fn findings(report: &Report, problem: &ProblemReport, view: View) -> Vec<Line> {
    let agreement = problem
        .agreement
        .iter()
        .flat_map(|found| agreement::render(problem, &report.solutions_of(problem), found, view));
    let ranking = problem
        .ranking
        .iter()
        .flat_map(|found| ranking::render(&report.solutions_of(problem), found, view));
    agreement.chain(ranking).collect()
}

pub fn notices(report: &Report) -> Vec<Line> {
    const MOST: usize = 10;
    let mut lines: Vec<_> = report
        .warnings
        .iter()
        .take(MOST)
        .flat_map(|text| notice(Style::Warning, "warning", text))
        .collect();
    if report.warnings.len() > MOST {
        lines.push(Line::new(
            Style::Dim,
            format!("… {}", counted(report.warnings.len() - MOST, "more warning")),
        ));
    }
    lines.extend(report.errors.iter().flat_map(|text| notice(Style::Bad, "error", text)));
    lines
}

pub(super) fn title(problem: &ProblemReport) -> &str {
    [&*problem.path, &problem.name]
        .into_iter()
        .find(|text| !matches!(*text, "" | "."))
        .unwrap_or("report")
}

pub(super) fn conditions(report: &Report, problem: &ProblemReport) -> String {
    let size = format!(
        "{} × {}",
        counted(report.solutions_of(problem).len(), "solution"),
        counted(problem.cases.len(), "case")
    );
    let limits = problem
        .time_limit_ms
        .zip(problem.memory_limit_kib)
        .map(|(time, kib)| format!("{time}, {}", Bytes::kib(kib)));
    let shard = report.shard.as_ref().map(|shard| format!("shard {}/{}", shard.index, shard.count));
    let method = Some(problem.judged_by.clone()).filter(|method| !method.is_empty());
    [Some(size), limits, method, shard].into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

pub(super) fn summary(report: &Report) -> Line {
    let count = |standing| {
        report.solutions.iter().filter(|solution| solution.standing() == standing).count()
    };
    let mut parts = vec![format!("{} passed", counted(count(Standing::Passed), "solution"))];
    let others = [
        (Standing::FailedAsExpected, "failed as expected"),
        (Standing::Failed, "failed"),
        (Standing::Skipped, "skipped"),
    ];
    parts.extend(
        others
            .iter()
            .filter(|other| count(other.0) > 0)
            .map(|(standing, words)| format!("{} {words}", count(*standing))),
    );
    let mut text = match (report.command, report.outcome()) {
        (Workflow::Compare, _) => format!(
            "{} compared",
            counted(report.solutions.iter().filter(|s| !s.was_not_built()).count(), "solution")
        ),
        _ => parts.join(", "),
    };
    if report.problems.len() > 1 {
        text = format!("{}: {text}", counted(report.problems.len(), "problem"));
    }
    let (style, remark) = match (report.outcome(), &report.baseline) {
        (Outcome::Untrusted, _) => (Style::Bad, "; the run cannot be trusted"),
        (Outcome::Failed, Some(_)) => (Style::Bad, "; there are regressions"),
        (Outcome::Passed, Some(_)) => (Style::Good, "; no regressions"),
        (Outcome::Failed, None) if report.command == Workflow::Compare => {
            (Style::Bad, "; they do not agree")
        }
        (Outcome::Failed, None) => (Style::Bad, ""),
        (Outcome::Passed, None) => (Style::Good, ""),
    };
    Line::new(style, text)
        .add(Style::Plain, format!(" in {}", report.elapsed_ms))
        .add(style, remark)
}
