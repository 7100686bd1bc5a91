//! What `compare` found.

use super::failure::{case_details, excerpt};
use super::{View, diff};
use crate::model::{Agreement, Group, ProblemReport, SolutionReport, Verdict, counted};
use crate::render::text::{Line, Style, listed};

pub fn render(
    problem: &ProblemReport,
    solutions: &[&SolutionReport],
    agreement: &Agreement,
    view: View,
) -> Vec<Line> {
    let cases = counted(problem.cases.len(), "case");
    let names = |group: &Group| group.solutions.join(", ");
    let verb = |group: &Group, one, many| if group.solutions.len() == 1 { one } else { many };
    let Some((first, others)) = agreement.groups.split_first() else { return Vec::new() };
    let mut clauses = Vec::new();
    if first.solutions.len() > 1 {
        clauses.push(format!(
            "{} agree{}",
            names(first),
            if others.is_empty() { format!(" on {cases}") } else { String::new() }
        ));
    }
    let from =
        if first.solutions.len() == 1 { format!(" from {}", names(first)) } else { String::new() };
    clauses.extend(others.iter().map(|group| {
        format!(
            "{} {}{from} on {} of {cases}",
            names(group),
            verb(group, "differs", "differ"),
            group.differs_on
        )
    }));
    let mut lines = vec![Line::new(Style::Bold, clauses.join("; "))];
    for group in
        agreement.groups.iter().filter(|group| group.right_on.saturating_add(group.wrong_on) > 0)
    {
        let (subject, checked) = (
            format!("  {} {} ", names(group), verb(group, "is", "are")),
            group.right_on.saturating_add(group.wrong_on),
        );
        lines.push(match group.wrong_on {
            0 => Line::plain(subject)
                .add(Style::Good, "right")
                .add(Style::Plain, format!(" on {}", counted(checked, "case"))),
            wrong => Line::plain(subject)
                .add(Style::Bad, "wrong")
                .add(Style::Plain, format!(" on {wrong} of {}", counted(checked, "case"))),
        });
    }
    if !agreement.differ_yet_accepted.is_empty() {
        lines.push(Line::plain(format!(
            "  outputs differ, yet are all accepted, on {}",
            listed(&agreement.differ_yet_accepted, 3)
        )));
        lines.push(Line::new(Style::Warning, "  hint: ").add(
            Style::Plain,
            "--compare tokens shows the difference, unless a tolerance or --ignore-case hides it",
        ));
    }
    if !agreement.all_failed.is_empty() {
        lines.push(Line::new(
            Style::Bad,
            format!(
                "  no solution gave an output to compare on {}",
                listed(&agreement.all_failed, 3)
            ),
        ));
    }
    if let Some(smallest) = &agreement.smallest {
        lines.extend([
            Line::default(),
            Line::new(Style::Bold, "smallest disagreement")
                .add(Style::Plain, format!(" · {}", smallest.case)),
        ]);
        let input = problem
            .cases
            .iter()
            .find(|case| case.name == smallest.case)
            .and_then(|case| case.input.as_ref());
        lines.extend(input.into_iter().flat_map(|input| excerpt("input", input, view)));
        lines.extend(diff::render(&smallest.diff, view));
    }
    let mut results = solutions
        .iter()
        .flat_map(|s| problem.cases.iter().zip(&s.cases).map(move |(info, case)| (info, s, case)));
    if let Some((info, solution, case)) = results.find(|(.., case)| case.verdict == Verdict::Je) {
        lines.push(Line::default());
        lines.extend(case_details(info, solution, case, view));
    }
    lines
}
