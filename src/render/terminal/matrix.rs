//! Cases down, solutions across. Too many solutions wrap into bands, and too many cases fold into
//! one row, leaving those that failed and the slowest.

use super::View;
use crate::model::{Bytes, CaseResult, ProblemReport, SolutionReport, Standing, Verdict, counted};
use crate::render::text::{Line, Style, table};
use std::cmp::Reverse;

const MOST_ROWS: usize = 30;
/// When there are many bands, or many cases.
const FEW_ROWS: usize = 8;
const LONGEST_CASE_NAME: usize = 28;
const LONGEST_SOLUTION_NAME: usize = 22;

/// A label, and a cell for each solution.
pub type Row = (Line, Vec<Line>);

pub fn render(problem: &ProblemReport, solutions: &[&SolutionReport], view: View) -> Vec<Line> {
    let lay_out = |most_rows| {
        let mut rows = headings(solutions);
        rows.extend(self::rows(problem, solutions, most_rows));
        bands(rows, view.width)
    };
    let mut bands = lay_out(if view.verbose { usize::MAX } else { MOST_ROWS });
    if bands.len() > 2 && !view.verbose {
        bands = lay_out(FEW_ROWS);
    }
    let mut lines = bands.join(&Line::default());
    lines.extend(legend(problem, solutions).map(|text| Line::new(Style::Dim, text)));
    lines
}

pub fn legend(
    problem: &ProblemReport,
    solutions: &[&SolutionReport],
) -> impl Iterator<Item = &'static str> {
    let results = || solutions.iter().flat_map(|solution| &solution.cases);
    let entries = [
        (results().any(|case| problem.is_close(case)), "! close: it used more than 70% of a limit"),
        (
            results().any(|case| case.rerun_alone),
            "* run again alone, since other load may have slowed the first run",
        ),
    ];
    entries.into_iter().filter(|entry| entry.0).map(|entry| entry.1)
}

/// A solution's folder stands above its file name.
fn headings(solutions: &[&SolutionReport]) -> Vec<Row> {
    let split = |solution: &&SolutionReport| match solution
        .name
        .rsplit_once('/')
        .filter(|_| solution.path.is_some())
    {
        Some((folder, file)) => {
            (Line::new(Style::Dim, format!("{folder}/")), Line::new(Style::Bold, file))
        }
        None => (Line::default(), Line::new(Style::Bold, &solution.name)),
    };
    let fitted = |(folder, file): (Line, Line)| {
        (folder.tail(LONGEST_SOLUTION_NAME), file.tail(LONGEST_SOLUTION_NAME))
    };
    let (folders, files) = solutions.iter().map(split).map(fitted).unzip();
    vec![(Line::default(), folders), (Line::new(Style::Dim, "case"), files)]
}

fn bands(rows: Vec<Row>, width: usize) -> Vec<Vec<Line>> {
    let label = |row: &Row| row.0.clone().tail(LONGEST_CASE_NAME.min(width / 2));
    let room = width.saturating_sub(rows.iter().map(|row| label(row).width()).max().unwrap_or(0));
    let column_width =
        |column: usize| 2 + rows.iter().map(|row| row.1[column].width()).max().unwrap_or(0);
    let (mut ranges, mut used): (Vec<std::ops::Range<usize>>, _) = (Vec::new(), 0);
    for column in 0..rows[0].1.len() {
        used += column_width(column);
        match ranges.last_mut().filter(|_| used <= room) {
            Some(range) => range.end += 1,
            None => {
                ranges.push(column..column + 1);
                used = column_width(column);
            }
        }
    }
    let band = |range: std::ops::Range<usize>| {
        let filled =
            rows.iter().filter(|row| row.1[range.clone()].iter().any(|cell| cell.width() > 0));
        table(filled.map(|row| [&[label(row)], &row.1[range.clone()]].concat()).collect())
    };
    ranges.into_iter().map(band).collect()
}

/// The rows of cases, and the totals below them.
pub fn rows(problem: &ProblemReport, solutions: &[&SolutionReport], most_rows: usize) -> Vec<Row> {
    let count = problem.cases.len();
    let mut order: Vec<_> = (0..count).collect();
    if count > most_rows {
        // Each solution's first failure matters most; then other failures, then slowness.
        let firsts: Vec<_> = solutions
            .iter()
            .filter_map(|s| {
                s.cases.iter().position(|c| !matches!(c.verdict, Verdict::Ac | Verdict::Skip))
            })
            .collect();
        order.sort_by_cached_key(|index| {
            let fails =
                solutions.iter().any(|solution| solution.is_unexpected(&solution.cases[*index]));
            let slowest = solutions
                .iter()
                .filter_map(|solution| solution.cases[*index].cpu_ms)
                .map(|ms| ms.duration())
                .max();
            Reverse((firsts.contains(index), fails, slowest.filter(|_| !fails)))
        });
    }
    let (shown, folded) = order.split_at_mut(if count > most_rows {
        FEW_ROWS.max(most_rows / 3).min(count - 2)
    } else {
        count
    });
    shown.sort_unstable();
    let row = |label: Line, cell: &dyn Fn(&SolutionReport) -> Line| {
        (label, solutions.iter().map(|solution| cell(solution)).collect())
    };
    let case_row = |index: &usize| {
        row(Line::plain(&problem.cases[*index].name), &|s| cell(problem, s, &s.cases[*index]))
    };
    let mut rows: Vec<Row> = shown.iter().map(case_row).collect();
    if !folded.is_empty() {
        rows.push(row(
            Line::new(Style::Dim, format!("worst of {} more", folded.len())),
            &|solution| {
                let badness = |case: &&CaseResult| {
                    (
                        solution.is_unexpected(case),
                        case.verdict.is_rejection(),
                        case.cpu_ms.map(|ms| ms.duration()),
                    )
                };
                let worst = folded.iter().map(|index| &solution.cases[*index]).max_by_key(badness);
                worst.map(|case| cell(problem, solution, case)).unwrap_or_default()
            },
        ));
    }
    rows.push(row(Line::new(Style::Dim, "passed"), &passed));
    rows.push(row(Line::new(Style::Dim, "peak memory"), &|solution| {
        solution
            .cases
            .iter()
            .filter_map(|case| case.memory_kib)
            .max()
            .map(|kib| Line::plain(Bytes::kib(kib)))
            .unwrap_or_default()
    }));
    rows.push(row(Line::new(Style::Dim, "expected"), &expected));
    rows.push(row(Line::new(Style::Dim, "compiler"), &|solution| {
        let count =
            solution.compiler_warnings.as_ref().map(|text| text.matches("warning").count().max(1));
        count
            .map(|count| Line::new(Style::Warning, format!("{} (-v)", counted(count, "warning"))))
            .unwrap_or_default()
    }));
    rows
}

fn cell(problem: &ProblemReport, solution: &SolutionReport, case: &CaseResult) -> Line {
    let style = match case.verdict {
        _ if solution.verdict == Verdict::Ce => return Line::new(Style::Bad, Verdict::Ce),
        Verdict::Skip => Style::Dim,
        Verdict::Na => Style::Warning,
        _ if solution.is_unexpected(case) => Style::Bad,
        Verdict::Ac if !problem.is_close(case) => Style::Good,
        _ => Style::Warning,
    };
    let marks = [(problem.is_close(case), "!"), (case.rerun_alone, "*")]
        .into_iter()
        .filter(|mark| mark.0)
        .map(|mark| mark.1);
    let time = match (case.verdict, problem.time_limit_ms, case.cpu_ms) {
        (Verdict::Tle, Some(limit), _) => format!(">{limit}"),
        (_, _, Some(cpu)) if cpu.0 < 10.0 => format!("{:.0} ms", cpu.0.max(1.0)),
        (_, _, cpu) => cpu.map(|cpu| cpu.to_string()).unwrap_or_default(),
    };
    Line::new(style, format!("{:<4}", case.verdict.to_string() + &marks.collect::<String>()))
        .add(Style::Plain, format!("{time:>6}"))
}

fn passed(solution: &SolutionReport) -> Line {
    if solution.cases.iter().all(|case| case.verdict == Verdict::Na) {
        return Line::default();
    }
    let passed = solution.cases.iter().filter(|case| case.verdict == Verdict::Ac).count();
    let style = if solution.standing() == Standing::Failed { Style::Bad } else { Style::Plain };
    Line::new(style, format!("{passed}/{}", solution.cases.len()))
}

fn expected(solution: &SolutionReport) -> Line {
    let Some(wanted) = solution.expected.wanted_failure() else { return Line::default() };
    let wanted = match &*wanted {
        // A package's RTE.
        "RE or MLE or OLE" => "RE",
        several if several.len() > 9 => "a failure",
        few => few,
    };
    match solution.standing() {
        Standing::FailedAsExpected => Line::new(Style::Good, format!("{wanted} ✓")),
        Standing::Failed => Line::new(Style::Bad, format!("{wanted} ✗")),
        Standing::Passed | Standing::Skipped => Line::plain(wanted),
    }
}
