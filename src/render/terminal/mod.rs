//! Renders a report as styled lines for a person: the conclusion first, then the tables, then
//! whatever else may help. Each child module renders one part, and the other report formats reuse
//! several of them.

mod agreement;
pub(super) mod audit;
mod bands;
mod case;
mod changes;
mod coverage;
mod diff;
pub(super) mod edits;
mod execution;
mod failure;
pub(super) mod findings;
mod folding;
mod growth;
mod leaderboard;
mod matrix;
pub(super) mod overview;
mod ranking;
pub(super) mod rows;
mod score_rows;
mod screen;
mod summary;
mod view;

pub(super) use case::{case_text, why_no_conversation};
pub(super) use changes::{changes, score_change_text, slowdown_text};
pub use execution::execution;
pub use failure::failures;
pub(super) use failure::{leading_failures, other_failures};
use overview::Overview;
pub use screen::{cut_to_screen, fitted};
pub use summary::notices;
pub(super) use summary::{conditions, reuse, summary, tally, title};
pub use view::View;

use super::text::{Line, Style, paragraphs, table};
use crate::model::{CaseResult, Criterion, ProblemResults, Report, ReportKind, RunStatus, counted};

/// The most problems that are shown in full without `-v`. The others get only their line in the
/// overview.
const MOST_PROBLEMS_IN_FULL: usize = 5;
/// The least [`View::part_rows`] with which the matrix is shown below a failure.
const LEAST_ROWS_FOR_MATRIX: usize = 4;
/// The fewest columns to which a problem's name is cut in its heading.
const SHORTEST_CUT_TITLE: usize = 24;

/// Renders the whole report for the terminal.
fn render(report: &Report, view: View) -> Vec<Line> {
    let problems = report.failures_first();
    if let (ReportKind::Check, [results]) = (report.command, &problems[..]) {
        return check(results, view);
    }
    if let (ReportKind::Audit, [results]) = (report.command, &problems[..])
        && results.problem.audit.is_some()
    {
        return audit(results, view);
    }
    if let Some(lines) = single_pass(report, &problems, view).filter(|_| !view.verbose) {
        return lines;
    }
    let overview = Overview::of(problems, view);
    let mut sections = vec![
        changes(report, view),
        [table(overview.rows()), Vec::from_iter(overview.untouched())].concat(),
    ];
    let wanted = overview.in_full();
    let (shown, rest) = wanted.split_at(wanted.len().min(view.at_most(MOST_PROBLEMS_IN_FULL)));
    for results in shown {
        sections.extend(problem_sections(results, view));
    }
    if !rest.is_empty() {
        let more = counted(rest.len(), "more failing problem");
        sections
            .push(vec![Line::new(Style::Dim, format!("… {more}, listed above (-v shows all)"))]);
    }
    sections.push([notices(report), vec![summary(report)]].concat());
    paragraphs(sections)
}

/// Renders a plain run whose only result is a pass: its heading, that result on one line, any
/// notices, and the summary. Returns `None` for any other run.
fn single_pass(report: &Report, problems: &[ProblemResults], view: View) -> Option<Vec<Line>> {
    let [results] = problems else { return None };
    let is_plain =
        report.command == ReportKind::Run && matches!(report.criterion(), Criterion::Expectations);
    let line = matrix::single_pass(results).filter(|_| is_plain)?;
    Some([vec![heading(results, view), line], notices(report), vec![summary(report)]].concat())
}

/// Returns the line that names a problem and says how it was judged. A long name is cut if that keeps
/// the line within the screen.
fn heading(results: &ProblemResults, view: View) -> Line {
    let conditions = Line::plain(format!(" · {}", conditions(results)));
    let room = view.width.saturating_sub(conditions.width());
    let is_cut = room >= SHORTEST_CUT_TITLE && !view.verbose;
    Line::new(Style::Bold, title(results.problem))
        .clipped(if is_cut { room } else { usize::MAX })
        .then(conditions)
}

/// Renders what a search has covered, and the notes on it.
pub fn covered(report: &Report, view: View) -> Vec<Line> {
    let all = report.problems.iter().flat_map(|problem| &problem.coverage);
    all.flat_map(|it| [findings::laid_out(coverage::rows(it, view)), coverage::notes(it)].concat())
        .collect()
}

/// Renders the report of `check`: what was tried, what was found, and the failure in full.
fn check(results: &ProblemResults, view: View) -> Vec<Line> {
    let rows = findings::laid_out(findings::labelled_rows(results.problem, view));
    let details = results.solutions.iter().flat_map(|solution| failures(results, solution, view));
    let (mut details, notices): (Vec<_>, _) = (details.collect(), notices(results.report));
    details.extend(finding_for_editors(results));
    match details.is_empty() {
        true => [rows, notices, findings::conclusions(results)].concat(),
        false => {
            paragraphs(vec![[rows, findings::conclusions(results)].concat(), details, notices])
        }
    }
}

/// Renders the report of `audit`: the solutions that fail, what was found, and the conclusion.
fn audit(results: &ProblemResults, view: View) -> Vec<Line> {
    let failing = leading_failures(results);
    let mut sections = vec![vec![heading(results, view)]];
    sections.extend(failing.iter().map(|solution| failures(results, solution, view)));
    sections.push(findings::tables(results, view));
    let mut end = [notices(results.report), findings::conclusions(results)].concat();
    if !failing.is_empty() || results.report.status() == RunStatus::Untrusted {
        end.push(summary(results.report));
    }
    sections.push(end);
    paragraphs(sections)
}

/// Returns the line by which an editor jumps to a finding of `check` that blames no source line.
fn finding_for_editors(results: &ProblemResults) -> Option<Line> {
    let (finding, solution) =
        (results.problem.coverage.as_ref()?.finding.as_ref()?, results.solutions.first()?);
    let has_line =
        |case: &CaseResult| case.evidence.as_ref().is_some_and(|it| it.source_line.is_some());
    let path = solution.path.as_ref().filter(|_| !solution.cases.iter().any(has_line))?;
    Some(case::for_editors(&format!("{path}:1:1"), &format!("it {finding}")))
}

/// Renders one problem in full, as paragraphs: its heading, conclusions, failures and tables.
fn problem_sections(results: &ProblemResults, view: View) -> Vec<Vec<Line>> {
    let details = |solution| failures(results, solution, view);
    let mut sections = vec![vec![heading(results, view)], findings::conclusions(results)];
    sections.push(findings::disagreement(results, view));
    let mut failing = leading_failures(results);
    // Against a baseline, the table of changes has named every failure already.
    let is_brief = results.is_brief() && !view.verbose;
    let untold = failing.split_off(if is_brief { failing.len().min(1) } else { failing.len() });
    sections.extend(failing.iter().copied().map(details));
    if !untold.is_empty() {
        let more = counted(untold.len(), "more failing solution");
        sections.push(vec![Line::new(Style::Dim, format!("… {more} (-v shows all)"))]);
    }
    sections.push(findings::tables(results, view));
    // On a small screen, the failure matters more than the other cases.
    let has_room = view.part_rows >= LEAST_ROWS_FOR_MATRIX || failing.is_empty();
    if findings::has_matrix(results) && has_room && !is_brief {
        sections.push(matrix::render(results, view));
    }
    // Old failures would push what got worse off the screen.
    if view.verbose || results.regressions.is_empty() {
        sections.extend(other_failures(results, view).into_iter().map(details));
    }
    sections
}
