//! What `bench --sizes` found.

use super::view::View;
use crate::model::{Curve, Growth, Point, SolutionReport, Step, counted};
use crate::render::text::{Line, Style, table};

const MOST_STEPS: usize = 8;
const NAME_WIDTH: usize = 22;

pub fn render(solutions: &[&SolutionReport], growth: &Growth, view: View) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut rest = &growth.curves[..];
    while !rest.is_empty() {
        let fits = |count: &usize| {
            times(growth, &rest[..*count], view).iter().all(|line| line.width() <= view.width)
        };
        let curves;
        (curves, rest) = rest.split_at((2..=rest.len()).take_while(fits).last().unwrap_or(1));
        lines.extend(times(growth, curves, view));
        lines.push(Line::default());
    }
    for curve in &growth.curves {
        let style = if curve.failure().is_some() { Style::Bad } else { Style::Plain };
        lines.push(
            Line::new(Style::Bold, &curve.solution).add(style, format!(" {}", curve.conclusion)),
        );
    }
    for solution in solutions {
        if growth.curves.iter().all(|curve| curve.solution != solution.name) {
            lines.push(Line::plain(format!(
                "not timed: {} ({})",
                solution.name,
                solution.verdict.meaning()
            )));
        }
    }
    let method = "one random input of each size, whose output is not checked";
    lines.push(Line::new(Style::Dim, format!("{} time on {method}", growth.clock.word())));
    lines
}

/// The last few steps that each curve reached.
fn times(growth: &Growth, curves: &[Curve], view: View) -> Vec<Line> {
    let names = curves.iter().map(|curve| Line::new(Style::Bold, &curve.solution).tail(NAME_WIDTH));
    let mut rows =
        vec![[Line::new(Style::Dim, &growth.measure)].into_iter().chain(names).collect()];
    let shortest = curves.iter().map(|curve| curve.points.len()).min().unwrap_or(0);
    let hidden =
        growth.steps.len().saturating_sub(view.at_most(MOST_STEPS)).min(shortest.saturating_sub(2));
    for (index, step) in growth.steps.iter().enumerate().skip(hidden) {
        let label = match step {
            Step::Size(size) => size.to_string(),
            Step::MostTests => "most tests".into(),
        };
        let cells =
            curves.iter().map(|curve| curve.points.get(index).map(cell).unwrap_or_default());
        rows.push([Line::plain(label)].into_iter().chain(cells).collect());
    }
    let mut lines = table(rows);
    if hidden > 0 {
        lines.insert(
            1,
            Line::new(Style::Dim, format!("… {} (-v shows all)", counted(hidden, "smaller size"))),
        );
    }
    lines
}

fn cell(point: &Point) -> Line {
    match point.failure {
        Some(verdict) => Line::new(Style::Bad, format!("{:>6}", verdict.to_string())),
        None => Line::plain(format!("{:>6}", point.time_ms)),
    }
}
