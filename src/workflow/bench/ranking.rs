//! Ranks solutions by their timing samples, in total and for each case.

use super::sampling::Series;
use crate::model::{Clock, Millis, Ranking, Timing, TimingRow, median, spread};
use crate::problem::Case;
use crate::workflow::statistics::ratio;
use std::ops::Range;
use std::time::Duration;

/// A solution is called clearly slower only if it takes more than this many times as long as the
/// fastest one. Even two copies of one program can differ by this much, depending on where they lie
/// in memory.
const LEAST_DIFFERENCE: f64 = 1.03;

/// Ranks solutions, each given as its name and its timing samples, by their median time on `clock`.
/// There is one ranking for all the cases together, and one for each case.
pub fn rank(
    solutions: &[(&str, &Series)],
    cases: &[&Case],
    clock: Clock,
    rounds: usize,
    time_limit: Duration,
) -> Ranking {
    let on = |rows: Range<usize>| timings(solutions, rows, clock, time_limit.into());
    let row = |(row, case): (usize, &&Case)| TimingRow {
        case: case.name.clone(),
        timings: on(row..row + 1),
    };
    Ranking {
        clock,
        rounds,
        total: on(0..cases.len()),
        cases: cases.iter().enumerate().map(row).collect(),
    }
}

/// Sums up each solution's time and memory over the cases whose indices are in `rows`, and returns
/// the summaries, fastest first. Each also says how far the solution's slowest run stays below the
/// time limit `limit`.
fn timings(
    solutions: &[(&str, &Series)],
    rows: Range<usize>,
    clock: Clock,
    limit: Millis,
) -> Vec<Timing> {
    let times_of = |series: &Series| series.totals(rows.clone(), clock);
    let mut sorted = solutions.to_vec();
    sorted.sort_by(|a, b| median(&times_of(a.1)).total_cmp(&median(&times_of(b.1))));
    let mut timings = Vec::new();
    for (place, (name, series)) in sorted.iter().enumerate() {
        let times = times_of(series);
        let ratio = (place > 0).then(|| ratio(&times, &times_of(sorted[0].1)));
        let samples = series.0[rows.clone()].iter().flatten();
        let slowest = samples.clone().map(|sample| sample.cpu_ms.0).fold(0.0, f64::max);
        timings.push(Timing {
            solution: name.to_string(),
            median_ms: Millis(median(&times)),
            spread_ms: Millis(spread(&times)),
            peak_memory_kib: samples.map(|sample| sample.memory_kib).max().unwrap_or(0),
            clearly_slower: ratio
                .is_some_and(|ratio| ratio.low > 1.0 && ratio.estimate > LEAST_DIFFERENCE),
            ratio,
            margin: 1.0 - slowest / limit.0,
        });
    }
    timings
}
