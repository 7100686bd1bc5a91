//! Has a solution become slower? Old and new are timed in turn, so a noisy machine hits both.

use crate::build::Program;
use crate::judge::Judge;
use crate::model::{Clock, Millis, Slowdown, SolutionReport, Verdict};
use crate::workflow::bench::statistics::{median, ratio};
use crate::workflow::bench::{Sampled, sample};
use anyhow::Result;

/// A smaller loss is never reported.
const FLOOR: Millis = Millis(10.0);
/// A first look, which clears most changes; then a closer one.
const QUICK_ROUNDS: usize = 3;
const ROUNDS: usize = 15;

/// Looks at the cases that both pass, in total and one by one. `versions` is the old and the new.
pub fn find(
    judge: &Judge,
    versions: [(&Program, &SolutionReport); 2],
    max_slowdown: f64,
) -> Result<Option<Slowdown>> {
    let passed = |index: &usize| {
        versions.iter().all(|version| version.1.cases[*index].verdict == Verdict::Ac)
    };
    let cases: Vec<_> =
        (0..judge.cases.len()).filter(passed).map(|index| judge.cases[index]).collect();
    if cases.is_empty() || versions[1].1.expected.wanted_failure().is_some() {
        return Ok(None);
    }
    let measure = |rounds| -> Result<Vec<Slowdown>> {
        let series = sample(judge, &versions.map(|version| version.0), &cases, rounds)?;
        let [Sampled::Timed(old), Sampled::Timed(new)] = &series[..] else { return Ok(Vec::new()) };
        let singles = cases
            .iter()
            .enumerate()
            .map(|(index, case)| (Some(case.name.clone()), index..index + 1));
        let measured = [(None, 0..cases.len())].into_iter().chain(singles).map(|(case, range)| {
            let [before, after] = [old, new].map(|series| series.totals(range.clone(), Clock::Cpu));
            let (before_ms, after_ms) = (Millis(median(&before)), Millis(median(&after)));
            let solution = versions[1].1.name.clone();
            Slowdown {
                problem: String::new(),
                solution,
                case,
                before_ms,
                after_ms,
                ratio: ratio(&after, &before),
            }
        });
        Ok(measured.collect())
    };
    let exceeds = |found: &Slowdown, share: f64| {
        found.ratio.estimate > 1.0 + share * max_slowdown
            && found.after_ms.0 - found.before_ms.0 > share * FLOOR.0
    };
    if !measure(QUICK_ROUNDS)?.iter().any(|found| exceeds(found, 0.5)) {
        return Ok(None);
    }
    // Among many cases one will look slow by chance, so a single case needs firmer proof.
    let is_certain = |found: &Slowdown| {
        found.ratio.low > if found.case.is_some() { 1.0 + max_slowdown } else { 1.0 }
    };
    Ok(measure(ROUNDS)?.into_iter().find(|found| exceeds(found, 1.0) && is_certain(found)))
}
