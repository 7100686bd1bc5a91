//! What the matrix holds. Too many cases fold into one row, leaving the failed and the slowest.

use crate::model::{
    Bytes, CLOSE_SHARE, CaseResult, Mark, Millis, ProblemReport, Report, SolutionReport, Standing,
    Verdict, counted,
};
use crate::render::text::{Line, Style};
use std::cmp::Reverse;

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
    let (shown, folded) = fold(&solutions, problem.cases.len(), most_cases);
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
    add(Line::new(Style::Dim, "passed"), &passed);
    add(Line::new(Style::Dim, "peak memory"), &peak_memory);
    add(Line::new(Style::Dim, "expected"), &expected);
    add(Line::new(Style::Dim, "compiler"), &compiler_warnings);
    rows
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

/// The indices of the cases that get a row each, and of those that share one.
fn fold(solutions: &[&SolutionReport], count: usize, most: usize) -> (Vec<usize>, Vec<usize>) {
    let mut shown: Vec<_> = (0..count).collect();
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
        Mark::Passed => Style::Good,
        Mark::Failed => Style::Bad,
        Mark::Skipped => Style::Dim,
        Mark::Close | Mark::FailedAsExpected | Mark::Unchecked | Mark::OnlyCompared => {
            Style::Warning
        }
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
    Line::new(style, format!("{verdict:<4}")).add(Style::Plain, format!("{time:>6}"))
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
    let Some(in_full) = solution.expected.wanted_failure() else { return Line::default() };
    let wanted = match solution.expected.wanted_verdicts() {
        // A Kattis package has one verdict for these three.
        Some([Verdict::Re, Verdict::Mle, Verdict::Ole]) => "RE",
        _ if in_full.len() > LONGEST_WANTED => "a failure",
        _ => &in_full,
    };
    match solution.standing() {
        Standing::FailedAsExpected => Line::new(Style::Good, format!("{wanted} ✓")),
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
