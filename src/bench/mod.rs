//! `bench`: times solutions again and again, and ranks those that are right.

mod sampling;
pub mod statistics;

pub use sampling::{Series, sample};

use crate::judge::Judge;
use crate::model::{
    Clock, Millis, Ranking, Report, SolutionReport, Timing, TimingRow, Verdict, Workflow,
};
use anyhow::Result;
use std::ops::Range;

/// Two copies of one program can differ by this much for good, by where they lie in memory.
const LEAST_DIFFERENCE: f64 = 1.03;

pub fn bench(judge: &mut Judge, rounds: usize, clock: Clock) -> Result<Report> {
    judge.jobs = 1;
    let cases = &judge.problem.cases;
    // An ordinary run is the warm-up, and shows who is right.
    let mut table = judge.matrix(&judge.entrants.iter().collect::<Vec<_>>(), cases)?;
    let is_right =
        |solution: &SolutionReport| solution.cases.iter().all(|case| case.verdict == Verdict::Ac);
    let entered =
        table.solutions.iter_mut().zip(&judge.entrants).filter(|(solution, _)| is_right(solution));
    let (solutions, programs): (Vec<_>, Vec<_>) =
        entered.filter_map(|(s, entrant)| Some((s, entrant.program.as_ref()?))).unzip();
    for (solution, series) in solutions.into_iter().zip(sample(judge, &programs, cases, rounds)?) {
        match series {
            Ok(series) => solution
                .cases
                .iter_mut()
                .zip(series.0)
                .for_each(|(case, samples)| case.samples = samples),
            Err((index, failure)) => solution.cases[index] = *failure,
        }
    }
    let ranked = table.solutions.iter().filter(|solution| is_right(solution));
    let ranked: Vec<_> = ranked
        .map(|s| (&*s.name, Series(s.cases.iter().map(|case| case.samples.clone()).collect())))
        .collect();
    let rank = |cases: Range<usize>| timings(&ranked, cases, clock, judge.time_limit.into());
    let row = |index: usize| TimingRow {
        case: cases[index].name.clone(),
        timings: rank(index..index + 1),
    };
    let ranking = Ranking {
        clock,
        rounds,
        total: rank(0..cases.len()),
        cases: (0..cases.len()).map(row).collect(),
    };
    let mut report = judge.report(Workflow::Bench, table);
    report.problems[0].ranking = Some(ranking);
    Ok(report)
}

fn timings(
    solutions: &[(&str, Series)],
    cases: Range<usize>,
    clock: Clock,
    limit: Millis,
) -> Vec<Timing> {
    let mut timed: Vec<_> = solutions
        .iter()
        .map(|(name, series)| (name, series, series.totals(cases.clone(), clock)))
        .collect();
    timed.sort_by(|a, b| statistics::median(&a.2).total_cmp(&statistics::median(&b.2)));
    let timing = |(place, (name, series, times)): (usize, &(&&str, &Series, Vec<f64>))| {
        let ratio = (place > 0).then(|| statistics::ratio(times, &timed[0].2));
        let samples = || series.0[cases.clone()].iter().flatten();
        Timing {
            solution: name.to_string(),
            median_ms: Millis(statistics::median(times)),
            spread_ms: Millis(statistics::spread(times)),
            peak_memory_kib: samples().map(|sample| sample.memory_kib).max().unwrap_or(0),
            clearly_slower: ratio
                .is_some_and(|ratio| ratio.low > 1.0 && ratio.estimate > LEAST_DIFFERENCE),
            ratio,
            margin: 1.0 - samples().map(|sample| sample.cpu_ms.0).fold(0.0, f64::max) / limit.0,
        }
    };
    timed.iter().enumerate().map(timing).collect()
}
