//! The lines that open a problem and close a run.

use crate::model::{Bytes, Criterion, Outcome, ProblemReport, Report, Standing, counted};
use crate::render::text::{Line, Style, notice};

const MOST_WARNINGS: usize = 10;

pub fn title(problem: &ProblemReport) -> &str {
    let names = [problem.path.as_str(), &problem.name];
    names.into_iter().find(|name| !matches!(*name, "" | ".")).unwrap_or("report")
}

pub fn conditions(report: &Report, problem: &ProblemReport) -> String {
    let solutions = counted(report.solutions_of(problem).len(), "solution");
    let mut parts = vec![format!("{solutions} × {}", counted(problem.cases.len(), "case"))];
    if let (Some(time), Some(kib)) = (problem.time_limit_ms, problem.memory_limit_kib) {
        parts.push(format!("{time}, {}", Bytes::kib(kib)));
    }
    if !problem.judged_by.is_empty() {
        parts.push(problem.judged_by.clone());
    }
    if let Some(shard) = &report.shard {
        parts.push(format!("shard {}/{}", shard.index, shard.count));
    }
    parts.join(" · ")
}

pub fn notices(report: &Report) -> Vec<Line> {
    let mut lines = Vec::new();
    for warning in report.warnings.iter().take(MOST_WARNINGS) {
        lines.extend(notice(Style::Warning, "warning", warning));
    }
    let hidden = report.warnings.len().saturating_sub(MOST_WARNINGS);
    if hidden > 0 {
        lines.push(Line::new(Style::Dim, format!("… {}", counted(hidden, "more warning"))));
    }
    for error in &report.errors {
        lines.extend(notice(Style::Bad, "error", error));
    }
    lines
}

pub fn summary(report: &Report) -> Line {
    let mut text = match report.criterion() {
        Criterion::Agreement => {
            let built = report.solutions.iter().filter(|solution| !solution.was_not_built());
            format!("{} compared", counted(built.count(), "solution"))
        }
        Criterion::Expectations | Criterion::NoRegression(_) => tally(report),
    };
    if report.problems.len() > 1 {
        text = format!("{}: {text}", counted(report.problems.len(), "problem"));
    }
    let (style, remark) = match (report.outcome(), report.criterion()) {
        (Outcome::Untrusted, _) => (Style::Bad, "; the run cannot be trusted"),
        (Outcome::Failed, Criterion::NoRegression(_)) => (Style::Bad, "; there are regressions"),
        (Outcome::Failed, Criterion::Agreement) => (Style::Bad, "; they do not agree"),
        (Outcome::Failed, Criterion::Expectations) => (Style::Bad, ""),
        (Outcome::Passed, Criterion::NoRegression(_)) => (Style::Good, "; no regressions"),
        (Outcome::Passed, Criterion::Agreement | Criterion::Expectations) => (Style::Good, ""),
    };
    let elapsed = format!(" in {}", report.elapsed_ms);
    Line::new(style, text).add(Style::Plain, elapsed).add(style, remark)
}

fn tally(report: &Report) -> String {
    let count = |standing| report.solutions.iter().filter(|s| s.standing() == standing).count();
    let mut text = format!("{} passed", counted(count(Standing::Passed), "solution"));
    for (standing, words) in [
        (Standing::FailedAsExpected, "failed as expected"),
        (Standing::Failed, "failed"),
        (Standing::Skipped, "skipped"),
    ] {
        if count(standing) > 0 {
            text += &format!(", {} {words}", count(standing));
        }
    }
    text
}
