//! A diff in columns or, where they would not fit, as a unified diff.

use super::View;
use crate::model::{Diff, DiffLine, counted};
use crate::render::text::{Line, Style};

const NARROWEST_COLUMN: usize = 22;
const GAP: usize = 3;
const MOST_DIFFERING_ROWS: usize = 4;

pub fn render(diff: &Diff, view: View) -> Vec<Line> {
    let row_at = |row: usize| diff.panes.iter().map(move |pane| pane.lines.get(row));
    let mut differing =
        (0..diff.rows()).filter(|row| row_at(*row).flatten().any(DiffLine::differs));
    let rows = differing.nth(MOST_DIFFERING_ROWS).filter(|_| !view.verbose).unwrap_or(diff.rows());
    // Empty lines at the end of the window say nothing.
    let rows = (0..rows)
        .rfind(|row| row_at(*row).flatten().any(|line| !line.spans.is_empty()))
        .map_or(0, |last| last + 1);
    let mut lines = columns(diff, rows, view).unwrap_or_else(|| unified(diff, rows, view));
    let more = diff
        .panes
        .iter()
        .map(|pane| pane.more_lines.saturating_add(pane.lines.len().saturating_sub(rows) as u64));
    let is_cut = diff.panes.iter().any(|pane| {
        pane.more_lines > 0 || pane.lines.iter().skip(rows).any(|line| !line.spans.is_empty())
    });
    if let Some(more) = more.max().filter(|_| is_cut) {
        lines.push(Line::new(Style::Dim, format!("  … {} left out", counted(more, "more line"))));
    }
    lines
}

fn is_mark(style: Style) -> bool {
    matches!(style, Style::Wanted | Style::Found)
}

fn styled(line: &DiffLine, pane: usize) -> Line {
    let mark = if pane == 0 { Style::Wanted } else { Style::Found };
    line.spans.iter().fold(Line::default(), |text, span| {
        text.add(if span.1 { mark } else { Style::Plain }, &span.0)
    })
}

/// Scrolls a line until its first difference is in view.
fn fitted(line: Line, width: usize) -> Line {
    let before: usize =
        line.pieces().take_while(|piece| !is_mark(piece.0)).map(|piece| piece.1).sum();
    let whole = line.width();
    if whole > width && before < whole && before > 2 * width / 3 {
        line.tail(whole - before + width / 3)
    } else {
        line
    }
    .clipped(width)
}

/// What colour would show.
fn carets(line: &Line, view: View) -> Option<Line> {
    let under = line
        .pieces()
        .map(|(style, width)| if is_mark(style) { "^" } else { " " }.repeat(width))
        .collect::<String>();
    (!view.colour && under.contains('^')).then(|| Line::plain(under))
}

fn columns(diff: &Diff, rows: usize, view: View) -> Option<Vec<Line>> {
    let numbers = diff.panes.iter().flat_map(|pane| &pane.lines).map(|line| line.number);
    let gutter = numbers.max().unwrap_or(0).to_string().len() + 2;
    let start = |pane: usize| diff.panes[pane].lines.first().map(|line| line.number);
    let has_numbers = |pane: usize| pane == 0 || (start(pane).is_some() && start(pane) != start(0));
    let margin = |pane: usize| if has_numbers(pane) { gutter } else { 0 };
    let count = diff.panes.len();
    let room = view
        .width
        .checked_sub(2 + GAP * count.checked_sub(1)? + (0..count).map(margin).sum::<usize>())?;
    let content = |pane: usize| {
        diff.panes[pane]
            .lines
            .iter()
            .take(rows)
            .map(|line| styled(line, pane).width())
            .max()
            .unwrap_or(0)
    };
    let wanted: Vec<_> = (0..count)
        .map(|pane| content(pane).max(Line::plain(&diff.panes[pane].title).width()).max(5))
        .collect();
    // The widest cap under which all the panes fit.
    let cap = (0..=room)
        .rev()
        .find(|cap| wanted.iter().map(|width| width.min(cap)).sum::<usize>() <= room)?;
    if cap < NARROWEST_COLUMN && wanted.iter().any(|width| *width > cap) {
        return None;
    }
    let row = |cell: &dyn Fn(usize, usize) -> (String, Line)| {
        (0..count).fold(Line::plain("  "), |line, pane| {
            let width = wanted[pane].min(cap);
            let (number, text) = cell(pane, width);
            let number = Line::new(Style::Dim, format!("{number:>0$}", gutter - 2)).padded(gutter);
            line.then(if has_numbers(pane) { number } else { Line::default() })
                .then(text.padded(width))
                .add(Style::Plain, " ".repeat(GAP))
        })
    };
    let mut lines =
        vec![row(&|pane, _| (String::new(), Line::new(Style::Dim, &diff.panes[pane].title)))];
    for index in 0..rows {
        let line = row(&|pane, width| match diff.panes[pane].lines.get(index) {
            Some(line) => (line.number.to_string(), fitted(styled(line, pane), width)),
            None => {
                let shared = diff
                    .panes
                    .iter()
                    .enumerate()
                    .find_map(|(i, other)| other.lines.get(index).filter(|_| !has_numbers(i)));
                let end = if index == diff.panes[pane].lines.len() { "(end)" } else { "" };
                (
                    shared
                        .filter(|_| pane == 0)
                        .map(|line| line.number.to_string())
                        .unwrap_or_default(),
                    Line::new(Style::Dim, end),
                )
            }
        });
        let under = carets(&line, view);
        lines.extend([line].into_iter().chain(under));
    }
    Some(lines)
}

/// Each of the other panes against the first.
fn unified(diff: &Diff, rows: usize, view: View) -> Vec<Line> {
    let mut lines = Vec::new();
    for (index, other) in diff.panes.iter().enumerate().skip(1) {
        let pair = [(0, &diff.panes[0], '-'), (index, other, '+')];
        let titles = pair.map(|(_, pane, sign)| {
            Line::new(Style::Dim, format!("  {sign}{sign}{sign} {}", pane.title))
                .clipped(view.width)
        });
        lines.extend(titles);
        let [from, to] = pair.map(|(_, pane, _)| pane.lines.first().map_or(0, |line| line.number));
        lines.push(Line::new(Style::Dim, format!("  @@ -{from} +{to} @@")));
        for row in 0..rows {
            let is_same = pair.iter().all(|(_, pane, _)| pane.lines.get(row).is_some())
                && !other.lines[row].differs()
                && styled(&diff.panes[0].lines[row], 0).text(false)
                    == styled(&other.lines[row], 0).text(false);
            let sides = if is_same { &[(index, other, ' ')][..] } else { &pair };
            for (pane, line, sign) in
                sides.iter().filter_map(|(i, pane, sign)| Some((*i, pane.lines.get(row)?, sign)))
            {
                let line = Line::plain(format!("  {sign}"))
                    .then(fitted(styled(line, pane), view.width - 3));
                let under = carets(&line, view);
                lines.extend([line].into_iter().chain(under));
            }
        }
    }
    lines
}
