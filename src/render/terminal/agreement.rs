//! What `compare` found.

use super::case::{case_details, excerpt, hint};
use super::diff;
use super::view::View;
use crate::model::{
    Agreement, Disagreement, Group, ProblemReport, SolutionReport, Verdict, counted,
};
use crate::render::text::{Line, Style, listed};

pub fn render(
    problem: &ProblemReport,
    solutions: &[&SolutionReport],
    agreement: &Agreement,
    view: View,
) -> Vec<Line> {
    let Some((first, others)) = agreement.groups.split_first() else { return Vec::new() };
    let mut lines = vec![Line::new(Style::Bold, headline(first, others, problem.cases.len()))];
    lines.extend(agreement.groups.iter().filter_map(correctness));
    if !agreement.differ_yet_accepted.is_empty() {
        let cases = listed(&agreement.differ_yet_accepted, 3);
        lines.push(Line::plain(format!("  outputs differ, yet are all accepted, on {cases}")));
        lines.push(hint(
            "--compare tokens shows the difference, unless a tolerance or --ignore-case hides it",
        ));
    }
    if !agreement.all_failed.is_empty() {
        let cases = listed(&agreement.all_failed, 3);
        let text = format!("  no solution gave an output to compare on {cases}");
        lines.push(Line::new(Style::Bad, text));
    }
    if let Some(smallest) = &agreement.smallest {
        lines.extend(disagreement(problem, smallest, view));
    }
    lines.extend(first_judge_error(problem, solutions, view));
    lines
}

fn headline(first: &Group, others: &[Group], case_count: usize) -> String {
    let cases = counted(case_count, "case");
    let mut clauses = Vec::new();
    let mut from = String::new();
    match first.solutions.as_slice() {
        [] => {}
        [only] => from = format!(" from {only}"),
        several if others.is_empty() => {
            clauses.push(format!("{} agree on {cases}", several.join(", ")));
        }
        several => clauses.push(format!("{} agree", several.join(", "))),
    }
    for group in others {
        let differ = subject_and_verb(group, "differs", "differ");
        clauses.push(format!("{differ}{from} on {} of {cases}", group.differs_on));
    }
    clauses.join("; ")
}

fn subject_and_verb(group: &Group, singular: &str, plural: &str) -> String {
    let verb = if group.solutions.len() == 1 { singular } else { plural };
    format!("{} {verb}", group.solutions.join(", "))
}

/// `None` if none of the group's outputs could be checked.
fn correctness(group: &Group) -> Option<Line> {
    let checked = group.right_on.saturating_add(group.wrong_on);
    if checked == 0 {
        return None;
    }
    let cases = counted(checked, "case");
    let start = Line::plain(format!("  {} ", subject_and_verb(group, "is", "are")));
    Some(match group.wrong_on {
        0 => start.add(Style::Good, "right").add(Style::Plain, format!(" on {cases}")),
        wrong => {
            start.add(Style::Bad, "wrong").add(Style::Plain, format!(" on {wrong} of {cases}"))
        }
    })
}

fn disagreement(problem: &ProblemReport, smallest: &Disagreement, view: View) -> Vec<Line> {
    let heading = Line::new(Style::Bold, "smallest disagreement")
        .add(Style::Plain, format!(" · {}", smallest.case));
    let mut lines = vec![Line::default(), heading];
    if let Some(case) = problem.cases.iter().find(|case| case.name == smallest.case)
        && let Some(input) = &case.input
    {
        lines.extend(excerpt("input", input, view));
    }
    lines.extend(diff::render(&smallest.diff, view));
    lines
}

fn first_judge_error(
    problem: &ProblemReport,
    solutions: &[&SolutionReport],
    view: View,
) -> Vec<Line> {
    for solution in solutions {
        for (info, case) in problem.cases.iter().zip(&solution.cases) {
            if case.verdict == Verdict::Je {
                return [vec![Line::default()], case_details(info, solution, case, view)].concat();
            }
        }
    }
    Vec::new()
}
