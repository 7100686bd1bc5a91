//! What changed since the baseline.

use super::View;
use crate::model::{Change, ChangeKind, Report, Slowdown, full_name};
use crate::render::text::{Line, Style, listed, table};

pub fn changes(report: &Report, view: View) -> Vec<Line> {
    let Some(baseline) = &report.baseline else { return Vec::new() };
    let mut rows = Vec::new();
    for slowdown in &baseline.slowdowns {
        let name = full_name(&slowdown.problem, &slowdown.solution);
        rows.push(vec![
            Line::new(Style::Bad, "  slower"),
            Line::plain(format!("{name}: {}", slowdown_text(slowdown))),
        ]);
    }
    let same_row = |a: &Change, b: &Change| {
        (a.kind, &a.problem, &a.solution) == (b.kind, &b.problem, &b.solution)
    };
    for group in baseline.changes.chunk_by(same_row) {
        let style = match group[0].kind {
            ChangeKind::NewlyFailing | ChangeKind::NewAndFailing => Style::Bad,
            ChangeKind::Fixed => Style::Good,
            ChangeKind::StillFailing => Style::Warning,
            ChangeKind::New | ChangeKind::Removed => Style::Plain,
        };
        let results: Vec<_> =
            group.iter().map(result_text).filter(|text| !text.is_empty()).collect();
        let results = listed(&results, if view.verbose { usize::MAX } else { 3 });
        let name = full_name(&group[0].problem, &group[0].solution);
        let text = if results.is_empty() { name } else { format!("{name}: {results}") };
        rows.push(vec![
            Line::new(style, format!("  {}", group[0].kind.meaning())),
            Line::plain(text),
        ]);
    }
    let heading = format!(
        "{} since {}",
        if rows.is_empty() { "no changes" } else { "changes" },
        baseline.label
    );
    [vec![Line::new(Style::Bold, heading)], table(rows)].concat()
}

fn result_text(change: &Change) -> String {
    let verdicts = match (change.kind, change.before, change.after) {
        (ChangeKind::New | ChangeKind::Removed, ..) => None,
        (_, Some(before), Some(after)) if before != after => Some(format!("{before} → {after}")),
        (_, _, after) => after.map(|after| after.to_string()),
    };
    change.case.iter().cloned().chain(verdicts).collect::<Vec<_>>().join(" ")
}

pub fn slowdown_text(slowdown: &Slowdown) -> String {
    let Slowdown { before_ms, after_ms, ratio, .. } = slowdown;
    let place = slowdown.case.as_ref().map_or("in total".into(), |case| format!("on {case}"));
    format!(
        "{before_ms} → {after_ms} {place}, {:.2}× ({:.2}–{:.2})",
        ratio.estimate, ratio.low, ratio.high
    )
}
