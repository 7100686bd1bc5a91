//! Finds out whether a solution has become slower. The old and the new version are timed in turn,
//! so that a noisy machine affects both.

use crate::build::Program;
use crate::judge::{CaseOutcome, Judge};
use crate::model::{Clock, Millis, Slowdown, median};
use crate::problem::Case;
use crate::workflow::bench::{Sampled, Series, sample};
use crate::workflow::statistics::ratio;
use anyhow::Result;
use std::ops::Range;

/// The least increase in time that is reported as a slowdown.
const FLOOR: Millis = Millis(10.0);
/// How many timing rounds the first, quick measurement has. Only a solution that looks slower in it
/// is timed again, with [`ROUNDS`] rounds.
const QUICK_ROUNDS: usize = 3;
/// How many timing rounds are run to confirm a suspected slowdown.
const ROUNDS: usize = 15;

/// The result of timing a solution's new version against its old one.
pub enum Speed {
    NoWorse,
    /// The new version is slower. The caller must still fill in the solution's name.
    Slower(Slowdown),
    /// While it was timed, the new version failed the case whose index is `row`.
    Failed {
        row: usize,
        outcome: CaseOutcome,
    },
}

/// Times the old and the new program, in that order in `versions`, and decides whether the new one
/// is slower on the cases in total or on any one. `allowed` is the slowdown that passes, such as
/// 0.25 for 25%.
pub fn measure(
    judge: &Judge,
    versions: [&Program; 2],
    cases: &[&Case],
    allowed: f64,
) -> Result<Speed> {
    if cases.is_empty() {
        return Ok(Speed::NoWorse);
    }
    let loses = |timing: &Slowdown, share: f64| {
        timing.ratio.estimate > 1.0 + share * allowed
            && timing.after_ms.0 - timing.before_ms.0 > share * FLOOR.0
    };
    let first_look =
        time_versions(judge, versions, cases, QUICK_ROUNDS, |timing| loses(timing, 0.5))?;
    if !matches!(first_look, Speed::Slower(_)) {
        return Ok(first_look);
    }
    time_versions(judge, versions, cases, ROUNDS, |timing| {
        // Among many cases one will look slow by chance, so a single case needs firmer proof.
        let least = if timing.case.is_some() { 1.0 + allowed } else { 1.0 };
        loses(timing, 1.0) && timing.ratio.low > least
    })
}

/// Times both versions for `rounds` timing rounds, and returns the first timing for which
/// `is_slower` holds. The total is tried first, and then each case.
fn time_versions(
    judge: &Judge,
    versions: [&Program; 2],
    cases: &[&Case],
    rounds: usize,
    is_slower: impl Fn(&Slowdown) -> bool,
) -> Result<Speed> {
    let (old, new) = match &sample(judge, &versions, cases, rounds)?[..] {
        [Sampled::Timed(old), Sampled::Timed(new)] => (old.clone(), new.clone()),
        [_, Sampled::Failed { row, outcome }] => {
            return Ok(Speed::Failed { row: *row, outcome: outcome.clone() });
        }
        // The old version does not pass under today's settings, so its time says nothing.
        _ => return Ok(Speed::NoWorse),
    };
    let mut timings = vec![timing(&old, &new, None, 0..cases.len())];
    for (row, case) in cases.iter().enumerate() {
        timings.push(timing(&old, &new, Some(case.name.clone()), row..row + 1));
    }
    Ok(timings.into_iter().find(is_slower).map_or(Speed::NoWorse, Speed::Slower))
}

/// Compares the CPU times of the old and the new version, added up over the cases whose indices are
/// in `rows`. Despite its type, the result may show no slowdown. It is labelled with `case`, which
/// is `None` for the total. The names of the problem and the solution are left empty.
fn timing(old: &Series, new: &Series, case: Option<String>, rows: Range<usize>) -> Slowdown {
    let [before, after] = [old, new].map(|series| series.totals(rows.clone(), Clock::Cpu));
    Slowdown {
        problem: String::new(),
        solution: String::new(),
        case,
        before_ms: Millis(median(&before)),
        after_ms: Millis(median(&after)),
        ratio: ratio(&after, &before),
    }
}
