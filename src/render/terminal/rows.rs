//! What the matrix holds. Too many cases fold into one row, leaving the failed and the slowest.

use super::score_rows::{group_cell, shown_groups, style_of, total_cell};
use crate::model::{
    Bytes, CLOSE_SHARE, CaseResult, Mark, Millis, ProblemReport, Report, Score, SolutionReport,
    Standing, Verdict, counted,
};
use crate::render::text::{Line, Style};
use std::cmp::Reverse;
use std::collections::HashSet;

/// The fewest cases that a matrix is cut down to.
pub const FEW_CASES: usize = 8;
/// A longer list of wanted verdicts would widen its column.
const LONGEST_WANTED: usize = 9;

pub struct Row {
    pub label: Line,
    /// One for each solution.
    pub cells: Vec<Line>,
}

/// The rows of cases, and the totals below them.
pub fn body(report: &Report, problem: &ProblemReport, most_cases: usize) -> Vec<Row> {
    let solutions = report.solutions_of(problem);
    let mut rows = Vec::new();
    let mut add = |label: Line, cell: &dyn Fn(&SolutionReport) -> Line| {
        rows.push(Row { label, cells: solutions.iter().map(|solution| cell(solution)).collect() });
    };
    let groups = Vec::from_iter(problem.scoring.iter().flat_map(shown_groups));
    let (shown, folded) = fold(&solutions, listed_cases(report, problem, most_cases), most_cases);
    for index in shown {
        let label = Line::plain(&problem.cases[index].name);
        add(label, &|solution| cell(report, problem, solution, &solution.cases[index]));
    }
    if !folded.is_empty() {
        let label = Line::new(Style::Dim, format!("worst of {} more", folded.len()));
        add(label, &|solution| match worst(solution, &folded) {
            Some(case) => cell(report, problem, solution, case),
            None => Line::default(),
        });
    }
    for group in &groups {
        let has_score = |s: &&SolutionReport| s.result_in(group).is_some_and(|r| r.score.is_some());
        if !report.partial || solutions.iter().any(has_score) {
            add(Line::plain(&group.name), &|solution| group_cell(report, solution, group));
        }
    }
    if let Some(scoring) = &problem.scoring {
        add(Line::new(Style::Dim, "score"), &|solution| total_cell(scoring, solution));
        add(Line::new(Style::Dim, "slowest AC"), &slowest_accepted);
    }
    add(Line::new(Style::Dim, "passed"), &passed);
    add(Line::new(Style::Dim, "peak memory"), &peak_memory);
    add(Line::new(Style::Dim, "expected"), &expected);
    add(Line::new(Style::Dim, "compiler"), &compiler_warnings);
    rows
}

/// The heading of the column of labels.
pub fn corner(report: &Report, problem: &ProblemReport, most_cases: usize) -> &'static str {
    match &problem.scoring {
        Some(scoring) if listed_cases(report, problem, most_cases).is_empty() => {
            if scoring.heuristic { "" } else { "group" }
        }
        _ => "case",
    }
}

/// Explains the signs that the cells use.
pub fn legend(report: &Report, problem: &ProblemReport) -> Vec<String> {
    let solutions = report.solutions_of(problem);
    let cases = || solutions.iter().flat_map(|solution| &solution.cases);
    let mut entries = Vec::new();
    if cases().any(|case| problem.is_close(case)) {
        entries.push(format!("! close: it used more than {:.0}% of a limit", 100.0 * CLOSE_SHARE));
    }
    if cases().any(|case| case.rerun_alone) {
        entries.push("* run again alone, since other load may have slowed the first run".into());
    }
    entries
}

/// The indices of the cases that no group's row stands for. Those that were asked for are listed.
fn listed_cases(report: &Report, problem: &ProblemReport, most: usize) -> Vec<usize> {
    let is_verbose = most == usize::MAX;
    // A leaderboard says more about many cases than a few of them would.
    if !problem.leaderboard.is_empty() && problem.cases.len() > FEW_CASES && !is_verbose {
        return Vec::new();
    }
    let groups = problem.scoring.iter().flat_map(shown_groups);
    let grouped: HashSet<_> = groups.flat_map(|group| group.cases()).collect();
    let lists_all = report.partial || is_verbose;
    let is_listed = |index: &usize| lists_all || !grouped.contains(&*problem.cases[*index].name);
    (0..problem.cases.len()).filter(is_listed).collect()
}

/// The indices of the cases that get a row each, and of those that share one.
fn fold(
    solutions: &[&SolutionReport],
    mut shown: Vec<usize>,
    most: usize,
) -> (Vec<usize>, Vec<usize>) {
    let count = shown.len();
    if count <= most {
        return (shown, Vec::new());
    }
    // Each solution's first failure matters most; then other failures, then slowness.
    let first_failures: Vec<_> = solutions.iter().filter_map(|s| first_failure(s)).collect();
    shown.sort_by_cached_key(|index| {
        let fails = solutions.iter().any(|s| s.is_unexpected(&s.cases[*index]));
        let times = solutions.iter().filter_map(|solution| solution.cases[*index].cpu_ms);
        let slowest = if fails { None } else { times.map(Millis::duration).max() };
        Reverse((first_failures.contains(index), fails, slowest))
    });
    let folded = shown.split_off(FEW_CASES.max(most / 3).min(count - 2));
    shown.sort_unstable();
    (shown, folded)
}

fn first_failure(solution: &SolutionReport) -> Option<usize> {
    solution.cases.iter().position(|case| !matches!(case.verdict, Verdict::Ac | Verdict::Skip))
}

fn worst<'a>(solution: &'a SolutionReport, indices: &[usize]) -> Option<&'a CaseResult> {
    indices.iter().map(|index| &solution.cases[*index]).max_by_key(|case| {
        let time = case.cpu_ms.map(Millis::duration);
        (solution.is_unexpected(case), case.verdict.is_rejection(), time)
    })
}

fn cell(
    report: &Report,
    problem: &ProblemReport,
    solution: &SolutionReport,
    case: &CaseResult,
) -> Line {
    let style = match report.case_mark(solution, case) {
        Mark::NotCompiled => return Line::new(Style::Bad, Verdict::Ce),
        mark => style_of(mark),
    };
    let mut verdict = case.verdict.to_string();
    if problem.is_close(case) {
        verdict.push('!');
    }
    if case.rerun_alone {
        verdict.push('*');
    }
    let time = match (case.verdict, problem.time_limit_ms, case.cpu_ms) {
        (Verdict::Tle, Some(limit), _) => format!(">{limit}"),
        (_, _, Some(cpu)) if cpu.0 < 10.0 => format!("{:.0} ms", cpu.0.max(1.0)),
        (_, _, Some(cpu)) => cpu.to_string(),
        (_, _, None) => String::new(),
    };
    let cell = Line::new(style, format!("{verdict:<4}")).add(Style::Plain, format!("{time:>6}"));
    match case.telling_score() {
        Some(score) => cell.add(Style::Bold, format!(" {}", Score(score))),
        None => cell,
    }
}

fn slowest_accepted(solution: &SolutionReport) -> Line {
    let accepted = solution.cases.iter().filter(|case| case.verdict == Verdict::Ac);
    let slowest = accepted.filter_map(|case| case.cpu_ms).map(Millis::duration).max();
    slowest.map(|time| Line::plain(Millis::from(time))).unwrap_or_default()
}

fn passed(solution: &SolutionReport) -> Line {
    if solution.cases.iter().all(|case| case.verdict == Verdict::Na) {
        return Line::default();
    }
    let passed = solution.cases.iter().filter(|case| case.verdict == Verdict::Ac).count();
    let style = if solution.standing() == Standing::Failed { Style::Bad } else { Style::Plain };
    Line::new(style, format!("{passed}/{}", solution.cases.len()))
}

fn peak_memory(solution: &SolutionReport) -> Line {
    match solution.cases.iter().filter_map(|case| case.memory_kib).max() {
        Some(kib) => Line::plain(Bytes::kib(kib)),
        None => Line::default(),
    }
}

fn expected(solution: &SolutionReport) -> Line {
    let score = solution.expected.wanted_score().map(|score| score.in_short());
    let Some(in_full) = solution.expected.wanted_failure().or(score.clone()) else {
        return Line::default();
    };
    let wanted = match solution.expected.wanted_verdicts() {
        // A Kattis package has one verdict for these three.
        Some([Verdict::Re, Verdict::Mle, Verdict::Ole]) => "RE",
        Some(_) if in_full.len() > LONGEST_WANTED => "a failure",
        _ => &in_full,
    };
    match solution.standing() {
        Standing::FailedAsExpected => Line::new(Style::Good, format!("{wanted} ✓")),
        Standing::Passed if solution.score.is_some() && score.is_some() => {
            Line::new(Style::Good, format!("{wanted} ✓"))
        }
        Standing::Failed => Line::new(Style::Bad, format!("{wanted} ✗")),
        Standing::Passed | Standing::Skipped => Line::plain(wanted),
    }
}

fn compiler_warnings(solution: &SolutionReport) -> Line {
    match solution.compiler_warning_count() {
        0 => Line::default(),
        count => Line::new(Style::Warning, format!("{} (-v)", counted(count, "warning"))),
    }
}
