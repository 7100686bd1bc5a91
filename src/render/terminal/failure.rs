//! Why a solution failed.

use super::{View, diff};
use crate::model::{
    Bytes, CaseInfo, CaseResult, Excerpt, ProblemReport, SolutionReport, SourceLine, Standing,
    Verdict, counted,
};
use crate::render::text::{Line, Style, listed};
use std::collections::HashMap;

const EXCERPT_LINES: usize = 6;
const LOG_LINES: usize = 16;
const COMPILER_LINES: usize = 30;

/// The smallest failure of each kind in full, and the others by name. With `-v`, everything.
pub fn failures(problem: &ProblemReport, solution: &SolutionReport, view: View) -> Vec<Line> {
    let mut sections = Vec::new();
    let heading = |what: &str, style| {
        Line::new(Style::Bold, &solution.name).add(Style::Plain, " · ").add(style, what)
    };
    match solution.own_failure() {
        Some(text) if solution.verdict == Verdict::Ce => {
            sections.push(
                [vec![heading(Verdict::Ce.meaning(), Style::Bad)], compiler_text(text, view)]
                    .concat(),
            );
        }
        Some(text) => sections.push(vec![heading(text, Style::Bad)]),
        None => {}
    }
    let is_shown = |case: &CaseResult| match case.verdict {
        Verdict::Skip => false,
        Verdict::Ac if !solution.is_unexpected(case) => view.verbose && case.stderr.is_some(),
        _ => view.verbose || solution.named || solution.is_unexpected(case),
    };
    let shown: Vec<_> =
        problem.cases.iter().zip(&solution.cases).filter(|(_, case)| is_shown(case)).collect();
    let size = |(info, case): &(&CaseInfo, &CaseResult)| {
        let bytes = info
            .input
            .iter()
            .chain(&info.answer)
            .map(|text| text.bytes)
            .fold(0, u64::saturating_add);
        // Only some failures have a transcript.
        (case.evidence.as_ref().is_none_or(|evidence| evidence.transcript.is_none()), bytes)
    };
    let mut smallest = HashMap::new();
    for entry in &shown {
        let best = smallest.entry(entry.1.verdict).or_insert(entry);
        *best = if size(entry) < size(best) { entry } else { best };
    }
    let mut others = Vec::new();
    for (info, case) in &shown {
        if view.verbose || smallest[&case.verdict].1.name == case.name {
            sections.push(case_details(info, solution, case, view));
        } else {
            others.push(&case.name);
        }
    }
    if let Some(last) = sections.last_mut().filter(|_| !others.is_empty()) {
        last.push(labelled("also", listed(&others, 5) + " (-v shows all)"));
    }
    // A warning often is the bug.
    if let Some(text) = solution
        .compiler_warnings
        .as_ref()
        .filter(|_| view.verbose || solution.standing() == Standing::Failed)
    {
        sections.push(
            [vec![heading("compiler warnings", Style::Warning)], compiler_text(text, view)]
                .concat(),
        );
    }
    sections.join(&Line::default())
}

pub fn case_details(
    info: &CaseInfo,
    solution: &SolutionReport,
    case: &CaseResult,
    view: View,
) -> Vec<Line> {
    let (style, remark) = match (solution.is_unexpected(case), case.verdict) {
        (false, Verdict::Ac) => (Style::Good, ""),
        (false, _) => (Style::Warning, ", as expected"),
        (true, Verdict::Ac) => (Style::Bad, ", but it should not be"),
        (true, _) => (Style::Bad, ""),
    };
    let heading =
        Line::new(Style::Bold, &solution.name).add(Style::Plain, format!(" · {} · ", case.name));
    let mut lines = vec![heading.add(style, format!("{}{remark}", case.verdict.meaning()))];
    lines.extend(
        case.message.iter().flat_map(|text| text.lines()).map(|line| Line::plain(line).indented(2)),
    );
    if case.rerun_alone {
        lines.push(Line::new(Style::Dim, "  it was run again alone, to rule out other load"));
    }
    let evidence = case.evidence.as_deref().cloned().unwrap_or_default();
    lines.extend(evidence.source_line.as_ref().map(source_line));
    lines.extend(info.input.iter().flat_map(|input| excerpt("input", input, view)));
    match (&evidence.diff, &case.output) {
        (Some(found), _) => lines.extend(diff::render(found, view)),
        (None, Some(output)) if output.bytes > 0 && case.verdict != Verdict::Ac => {
            lines.extend(excerpt("output", output, view))
        }
        _ => {}
    }
    if let Some(transcript) = &evidence.transcript {
        lines.push(Line::new(
            Style::Dim,
            "  conversation (→ from the solution, ← from the interactor):",
        ));
        lines.extend(
            transcript.lines().map(|line| Line::plain(line).indented(4).clipped(view.width)),
        );
    }
    if let Some(stderr) = &case.stderr {
        lines.push(Line::new(Style::Dim, "  stderr:"));
        lines.extend(both_ends(stderr, view));
    }
    lines.extend(
        evidence
            .hints
            .iter()
            .map(|hint| Line::new(Style::Warning, "  hint: ").add(Style::Plain, hint)),
    );
    let selector = shlex::try_quote(&case.name)
        .ok()
        .map(|name| format!("--case{}{name}", if case.name.starts_with('-') { "=" } else { " " }));
    lines.extend(
        solution
            .again
            .as_ref()
            .zip(selector)
            .map(|(command, selector)| labelled("again", format!("{command} {selector}"))),
    );
    lines
}

fn labelled(label: &str, text: String) -> Line {
    Line::new(Style::Dim, format!("  {label}: ")).add(Style::Plain, text)
}

fn source_line(place: &SourceLine) -> Line {
    Line::new(Style::Dim, "  at ")
        .add(Style::Bold, format!("{}:{}", place.file, place.line))
        .add(Style::Plain, format!(": {}", place.text))
}

pub fn excerpt(label: &str, excerpt: &Excerpt, view: View) -> Vec<Line> {
    let most = if view.verbose { usize::MAX } else { EXCERPT_LINES };
    let all: Vec<_> = excerpt.text.trim_end().lines().collect();
    if let ([] | [_], false) = (&all[..], excerpt.cut) {
        return vec![
            labelled(label, all.first().copied().unwrap_or("(empty)").into()).clipped(view.width),
        ];
    }
    let mut lines = vec![Line::new(Style::Dim, format!("  {label}:"))];
    lines.extend(
        all.iter().take(most).map(|line| Line::plain(line).indented(4).clipped(view.width)),
    );
    if excerpt.cut || all.len() > most {
        lines.push(Line::new(Style::Dim, format!("    … {} in all", Bytes(excerpt.bytes))));
    }
    lines
}

fn both_ends(text: &str, view: View) -> Vec<Line> {
    let width = if view.verbose { usize::MAX } else { 2 * view.width };
    let mut lines: Vec<_> =
        text.lines().map(|line| Line::plain(line).indented(4).clipped(width)).collect();
    if lines.len() > LOG_LINES && !view.verbose {
        let end = lines.len() - LOG_LINES / 3;
        lines.splice(2 * LOG_LINES / 3..end, [Line::new(Style::Dim, "    … (-v shows more)")]);
    }
    lines
}

fn compiler_text(text: &str, view: View) -> Vec<Line> {
    let most = if view.verbose { usize::MAX } else { COMPILER_LINES };
    let mut lines: Vec<_> = text
        .lines()
        .take(most)
        .map(|line| Line::plain(line).indented(2).clipped(most.saturating_mul(10)))
        .collect();
    if let more @ 1.. = text.lines().count() - lines.len() {
        lines.push(Line::new(
            Style::Dim,
            format!("  … {} (-v shows all)", counted(more, "more line")),
        ));
    }
    lines
}
