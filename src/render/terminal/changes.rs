//! Renders what changed since the baseline: the problems' edits, and then verdicts, scores and speed.

use super::edits;
use super::leaderboard::{margin, won_tied_lost};
use super::summary::title;
use super::view::View;
use crate::model::{
    Change, ChangeKind, Report, Score, ScoreChange, ScoreChangeKind, Slowdown, counted, full_name,
};
use crate::render::text::{Line, Style, listed, table};

/// The most rows that are shown, without `-v`, for changes that are not regressions.
const MOST_OTHER_ROWS: usize = 12;
/// The most problems whose edits are shown without `-v`.
const MOST_EDITED_PROBLEMS: usize = 20;

/// Renders the edits since the baseline, and then the table of changes, with regressions first.
/// Without a baseline there are no lines.
pub fn changes(report: &Report, view: View) -> Vec<Line> {
    let Some(baseline) = &report.baseline else { return Vec::new() };
    let (mut worse, mut others) = (Vec::new(), Vec::new());
    let untold: Vec<_> = report.untold_changes().cloned().collect();
    for results in report.by_problem() {
        if let cases @ [_, ..] = &results.unjudged_cases()[..] {
            let text = format!("{}: {}", title(results.problem), listed(cases, view.at_most(3)));
            worse.push(vec![Line::new(Style::Bad, "  not judged"), Line::plain(text)]);
        }
    }
    for group in untold.chunk_by(share_a_row) {
        let rows = if group[0].kind.is_regression() { &mut worse } else { &mut others };
        rows.push(change_row(group, view));
    }
    let (losses, gains): (Vec<_>, Vec<_>) =
        baseline.score_changes.iter().partition(|change| change.is_regression());
    worse.extend(losses.into_iter().map(score_row));
    others.splice(..0, gains.into_iter().map(score_row));
    for slowdown in &baseline.slowdowns {
        let name = full_name(&slowdown.problem, &slowdown.solution);
        let text = format!("{name}: {}", slowdown_text(slowdown));
        worse.push(vec![Line::new(Style::Bad, "  slower"), Line::plain(text)]);
    }
    let edited = edit_rows(report, view);
    let has_edits = !edited.is_empty();
    let is_same = worse.is_empty() && others.is_empty() && !has_edits;
    let what = if is_same { "no changes" } else { "changes" };
    let hidden = others.len().saturating_sub(view.at_most(MOST_OTHER_ROWS));
    others.truncate(others.len() - hidden);
    let mut lines = vec![Line::new(Style::Bold, format!("{what} since {}", baseline.label))];
    lines.extend(table(edited));
    if has_edits && worse.len() + others.len() > 0 {
        lines.push(Line::default());
    }
    lines.extend(table([worse, others].concat()));
    if hidden > 0 {
        lines.push(Line::new(Style::Dim, format!("  … {hidden} more, none worse (-v shows all)")));
    }
    lines
}

/// Returns the rows that say what was edited, with each problem's name in its first row.
fn edit_rows(report: &Report, view: View) -> Vec<Vec<Line>> {
    let mut rows = Vec::new();
    let problems = edits::by_problem(report, view);
    let hidden = problems.len().saturating_sub(view.at_most(MOST_EDITED_PROBLEMS));
    for (mut name, lines) in problems.into_iter().take(view.at_most(MOST_EDITED_PROBLEMS)) {
        for line in lines {
            rows.push(vec![Line::new(Style::Bold, std::mem::take(&mut name)).indented(2), line]);
        }
    }
    if hidden > 0 {
        let more = format!("{} (-v shows all)", counted(hidden, "more edited problem"));
        rows.push(vec![Line::new(Style::Dim, "  …"), Line::new(Style::Dim, more)]);
    }
    rows
}

fn score_row(change: &ScoreChange) -> Vec<Line> {
    let style = match change.kind {
        ScoreChangeKind::Worse => Style::Bad,
        ScoreChangeKind::Better => Style::Good,
        ScoreChangeKind::Unclear => Style::Plain,
    };
    let name = full_name(&change.problem, &change.solution);
    let text = format!("{name}: {}", score_change_text(change));
    vec![Line::new(style, format!("  {}", change.meaning())), Line::plain(text)]
}

/// Whether two changes go in one row, being of the same kind and of the same solution.
fn share_a_row(a: &Change, b: &Change) -> bool {
    a.meaning() == b.meaning() && a.problem == b.problem && a.solution == b.solution
}

/// Returns the cells of the row for some changes of one kind to one solution.
fn change_row(group: &[Change], view: View) -> Vec<Line> {
    let Change { kind, problem, solution, .. } = &group[0];
    let style = match kind {
        _ if kind.is_regression() => Style::Bad,
        ChangeKind::Fixed => Style::Good,
        ChangeKind::StillFailing => Style::Warning,
        _ => Style::Plain,
    };
    let results: Vec<_> = group.iter().map(result_text).filter(|text| !text.is_empty()).collect();
    let mut text = full_name(problem, solution);
    if !results.is_empty() {
        text += &format!(": {}", listed(&results, view.at_most(3)));
    }
    vec![Line::new(style, format!("  {}", group[0].meaning())), Line::plain(text)]
}

/// Words one change as its case and its verdicts, such as `big AC → TLE`.
fn result_text(change: &Change) -> String {
    let mut words = Vec::from_iter(change.case.clone());
    match (change.kind, change.before, change.after) {
        (ChangeKind::New | ChangeKind::Removed, ..) | (_, _, None) => {}
        (_, Some(before), Some(after)) if before != after => {
            words.push(format!("{before} → {after}"))
        }
        (_, _, Some(after)) => words.push(after.to_string()),
    }
    words.join(" ")
}

/// Words a slowdown: the times before and after, the case, and the ratio with its interval.
pub fn slowdown_text(slowdown: &Slowdown) -> String {
    let Slowdown { before_ms, after_ms, ratio, .. } = slowdown;
    let place = slowdown.case.as_ref().map_or("in total".into(), |case| format!("on {case}"));
    format!(
        "{before_ms} → {after_ms} {place}, {:.2}× ({:.2}–{:.2})",
        ratio.estimate, ratio.low, ratio.high
    )
}

/// Words a change of score: the scores before and after, and the group or the case-by-case
/// comparison if there is one.
pub fn score_change_text(change: &ScoreChange) -> String {
    let after = change.after.map_or("none".into(), |score| Score(score).to_string());
    let mut text = format!("{} → {after}", Score(change.before));
    if let Some(group) = &change.group {
        text += &format!(" in {group}");
    }
    if let Some(comparison) = &change.comparison {
        text += &format!(", won-tied-lost {}", won_tied_lost(comparison));
        text.extend(margin(comparison).map(|margin| format!(", {margin}")));
    }
    text
}
