//! What `bench` found.

use super::View;
use crate::model::{Bytes, Clock, Ranking, SolutionReport, Timing, TimingRow, counted};
use crate::render::text::{Line, Style, table};

const MOST_CASES: usize = 5;
const BAR_WIDTH: usize = 24;

pub fn render(solutions: &[&SolutionReport], ranking: &Ranking, view: View) -> Vec<Line> {
    let mut lines = Vec::new();
    if let [fastest, rest @ ..] = &ranking.total[..] {
        let clock = if ranking.clock == Clock::Cpu { "CPU" } else { "wall" };
        let mut cases: Vec<_> = ranking.cases.iter().filter(|_| ranking.cases.len() > 1).collect();
        let slowest =
            |row: &&TimingRow| row.timings.last().map(|timing| timing.median_ms.duration());
        cases.sort_by_key(|row| std::cmp::Reverse(slowest(row)));
        let hidden =
            cases.split_off(if view.verbose { cases.len() } else { cases.len().min(MOST_CASES) });
        let groups = [("total", &ranking.total)]
            .into_iter()
            .chain(cases.iter().map(|row| (&*row.case, &row.timings)));
        lines = timing_table(&groups.collect::<Vec<_>>(), view);
        if !hidden.is_empty() {
            lines.push(Line::new(
                Style::Dim,
                format!("… {} (-v shows all)", counted(hidden.len(), "faster case")),
            ));
        }
        let legend = format!(
            "{clock} time, {}; margin: share of the time limit left; ~ no clear difference",
            counted(ranking.rounds, "round")
        );
        lines.extend([Line::new(Style::Dim, legend), Line::default(), conclusion(fastest, rest)]);
    }
    for solution in
        solutions.iter().filter(|s| ranking.total.iter().all(|timing| timing.solution != s.name))
    {
        lines.push(Line::plain(format!(
            "not ranked: {} ({})",
            solution.name,
            solution.verdict.meaning()
        )));
    }
    lines
}

fn conclusion(fastest: &Timing, rest: &[Timing]) -> Line {
    let level: Vec<_> = rest
        .iter()
        .filter(|timing| !timing.clearly_slower)
        .map(|timing| &*timing.solution)
        .collect();
    let name = &fastest.solution;
    Line::new(
        Style::Bold,
        match rest.first().and_then(|next| Some((next, next.ratio?))) {
            None => format!("{name} is the only solution to rank"),
            Some(_) if !level.is_empty() => {
                format!("no clear difference between {name} and {}", level.join(", "))
            }
            Some((next, ratio)) => format!(
                "{name} is the fastest; {} takes {}× as long",
                next.solution,
                figure(ratio.estimate)
            ),
        },
    )
}

/// Three digits.
fn figure(ratio: f64) -> String {
    format!("{ratio:.0$}", usize::from(ratio < 10.0) + usize::from(ratio < 100.0))
}

fn timing_table(groups: &[(&str, &Vec<Timing>)], view: View) -> Vec<Line> {
    let heads = ["", "median", "spread", "memory", "margin", "ratio (99%)"];
    let mut rows = vec![heads.map(|head| Line::new(Style::Dim, head)).to_vec()];
    let mut shares = vec![None];
    let name_width = view.width.saturating_sub(62).clamp(12, 40);
    for (label, timings) in groups {
        rows.push(vec![Line::new(Style::Bold, label).tail(name_width + 1)]);
        shares.push(None);
        let slowest =
            timings.iter().map(|timing| timing.median_ms.0).fold(f64::MIN_POSITIVE, f64::max);
        for timing in *timings {
            let ratio = match timing.ratio {
                None => Line::new(Style::Good, "fastest"),
                Some(ratio) => {
                    let estimate = format!(
                        "{}{}×",
                        if timing.clearly_slower { "" } else { "~" },
                        figure(ratio.estimate)
                    );
                    Line::plain(estimate)
                        .add(Style::Dim, format!(" {}–{}", figure(ratio.low), figure(ratio.high)))
                }
            };
            rows.push(vec![
                Line::plain(&timing.solution).tail(name_width).indented(1),
                Line::plain(format!("{:>6}", timing.median_ms)),
                Line::plain(format!(
                    "{:>6}",
                    format!("±{:.1}%", 100.0 * timing.spread_ms.0 / timing.median_ms.0.max(1e-3))
                )),
                Line::plain(Bytes::kib(timing.peak_memory_kib)),
                Line::new(
                    if timing.margin < 0.3 { Style::Warning } else { Style::Plain },
                    format!("{:>5}%", (100.0 * timing.margin).floor()),
                ),
                ratio,
            ]);
            shares.push(Some(timing.median_ms.0 / slowest));
        }
    }
    let lines = table(rows);
    let width = lines.iter().map(Line::width).max().unwrap_or(0) + 1;
    let room = view.width.saturating_sub(width).min(BAR_WIDTH);
    let with_bar = |(line, share): (Line, Option<f64>)| match share {
        Some(share) if room > 0 => line.padded(width).add(Style::Plain, bar(share, room)),
        _ => line,
    };
    lines.into_iter().zip(shares).map(with_bar).collect()
}

fn bar(share: f64, width: usize) -> String {
    let eighths = ((share * (8 * width) as f64).round() as usize).clamp(1, 8 * width);
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
