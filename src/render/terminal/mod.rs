//! The report for a person: results first, then only what helps with the next step.

mod agreement;
mod bands;
mod case;
mod changes;
mod diff;
mod execution;
mod failure;
mod growth;
mod leaderboard;
mod matrix;
mod ranking;
pub(super) mod rows;
mod score_rows;
mod summary;
mod view;

pub(super) use case::case_text;
pub(super) use changes::{changes, score_change_text, slowdown_text};
pub use execution::execution;
pub use failure::failures;
pub use summary::notices;
pub(super) use summary::{conditions, summary, title};
pub use view::View;

use super::text::{Line, Style};
use crate::model::{ProblemReport, Report};

pub fn render(report: &Report, view: View) -> Vec<Line> {
    let mut sections = Vec::new();
    for problem in &report.problems {
        let conditions = format!(" · {}", conditions(report, problem));
        sections.push(vec![Line::new(Style::Bold, title(problem)).add(Style::Plain, conditions)]);
        let is_ranked = problem.ranking.as_ref().is_some_and(|ranking| !ranking.total.is_empty());
        if !is_ranked && problem.growth.is_none() {
            sections.push(matrix::render(report, problem, view));
        }
        sections.push(comparisons(report, problem, view));
        for solution in report.solutions_of(problem) {
            if view.verbose || report.merits_details(solution) {
                sections.push(failures(problem, solution, view));
            }
        }
    }
    sections.push(changes(report, view));
    sections.push([notices(report), vec![summary(report)]].concat());
    sections.retain(|section| !section.is_empty());
    sections.join(&Line::default())
}

/// What `compare` or `bench` found, and how heuristics stand.
pub(super) fn comparisons(report: &Report, problem: &ProblemReport, view: View) -> Vec<Line> {
    let solutions = report.solutions_of(problem);
    let mut lines = Vec::new();
    if let Some(agreement) = &problem.agreement {
        lines.extend(agreement::render(problem, &solutions, agreement, view));
    }
    if let Some(found) = &problem.growth {
        lines.extend(growth::render(&solutions, found, view));
    }
    if let Some(ranking) = &problem.ranking {
        lines.extend(ranking::render(&solutions, ranking, view));
    }
    lines.extend(leaderboard::render(problem, &solutions, view));
    lines
}
