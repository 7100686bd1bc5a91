//! Why a solution failed.

use super::case::{case_details, labelled};
use super::view::View;
use crate::model::{
    CaseInfo, CaseResult, Fault, ProblemReport, SolutionReport, Standing, Verdict, counted,
};
use crate::render::text::{Line, Style, listed};
use std::collections::HashMap;

const COMPILER_LINES: usize = 30;
const COMPILER_WIDTH: usize = 300;

/// The smallest failure of each kind in full, and the others by name. With `-v`, everything.
pub fn failures(problem: &ProblemReport, solution: &SolutionReport, view: View) -> Vec<Line> {
    let heading = |what: &str, style| {
        Line::new(Style::Bold, &solution.name).add(Style::Plain, " · ").add(style, what)
    };
    let mut sections = Vec::new();
    match solution.own_fault() {
        Some(Fault::NotCompiled(text)) => {
            sections.push(compiler_text(heading(Verdict::Ce.meaning(), Style::Bad), text, view));
        }
        Some(Fault::Unmet(text)) => sections.push(vec![heading(text, Style::Bad)]),
        Some(Fault::Case(..)) | None => {}
    }
    sections.extend(case_sections(problem, solution, view));
    // A warning often is the bug.
    if let Some(text) = &solution.compiler_warnings
        && (view.verbose || solution.standing() == Standing::Failed)
    {
        sections.push(compiler_text(heading("compiler warnings", Style::Warning), text, view));
    }
    sections.join(&Line::default())
}

fn case_sections(problem: &ProblemReport, solution: &SolutionReport, view: View) -> Vec<Vec<Line>> {
    let mut shown: Vec<_> = problem.cases.iter().zip(&solution.cases).collect();
    shown.retain(|(_, case)| is_shown(solution, case, view));
    let mut examples = HashMap::new();
    for (index, (info, case)) in shown.iter().enumerate() {
        let candidate = (reading_effort(info, case), index);
        let best = examples.entry(case.verdict).or_insert(candidate);
        *best = candidate.min(*best);
    }
    let mut sections = Vec::new();
    let mut others = Vec::new();
    for (index, (info, case)) in shown.iter().enumerate() {
        let (_, example) = examples[&case.verdict];
        if view.verbose || index == example {
            sections.push(case_details(info, solution, case, view));
        } else {
            others.push(&case.name);
        }
    }
    if let Some(last) = sections.last_mut()
        && !others.is_empty()
    {
        last.push(labelled("also", &format!("{} (-v shows all)", listed(&others, 5))));
    }
    sections
}

fn is_shown(solution: &SolutionReport, case: &CaseResult, view: View) -> bool {
    match case.verdict {
        _ if solution.is_unexpected(case) => true,
        Verdict::Skip => false,
        Verdict::Ac => view.verbose && case.stderr.is_some(),
        _ => view.verbose || solution.named,
    }
}

/// A failure with a transcript is the easiest to follow; after that, the one with the least data.
fn reading_effort(info: &CaseInfo, case: &CaseResult) -> (bool, u64) {
    let has_transcript = case.evidence.as_ref().is_some_and(|found| found.transcript.is_some());
    (!has_transcript, info.bytes())
}

pub(super) fn compiler_text(heading: Line, text: &str, view: View) -> Vec<Line> {
    let most = view.at_most(COMPILER_LINES);
    let mut lines = vec![heading];
    for line in text.lines().take(most) {
        lines.push(Line::plain(line).indented(2).clipped(view.at_most(COMPILER_WIDTH)));
    }
    let hidden = text.lines().count().saturating_sub(most);
    if hidden > 0 {
        let note = format!("  … {} (-v shows all)", counted(hidden, "more line"));
        lines.push(Line::new(Style::Dim, note));
    }
    lines
}
