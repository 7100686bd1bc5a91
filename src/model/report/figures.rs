//! Chooses the time and memory that a table shows for a result, and says which run they come from.

use crate::model::{CaseResult, Clock, Millis, ProblemReport, TimingSample, Verdict, median};
use serde::Serialize;

/// The time and memory to show for a result that was timed in rounds, or whose figures cannot be
/// compared with the others.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Figures {
    pub source: FigureSource,
    pub cpu_ms: Option<Millis>,
    pub wall_ms: Option<Millis>,
    pub memory_kib: Option<u64>,
}

/// Where a result's figures come from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum FigureSource {
    /// The times are the medians of the timing rounds of `bench`, and the memory is their peak.
    Rounds,
    /// `bench` did not time the solution, so the figures cannot be compared with the others.
    WarmUp,
    /// An earlier run measured them, so they cannot be compared with the others.
    Reused,
}

impl ProblemReport {
    /// Whether `bench` has timed any of the problem's solutions.
    pub fn is_ranked(&self) -> bool {
        self.ranking.as_ref().is_some_and(|ranking| !ranking.total.is_empty())
    }

    /// Returns the clock whose times the problem's tables show: that of `bench`, or else CPU time.
    pub fn clock(&self) -> Clock {
        let of_ranking = self.ranking.as_ref().map(|ranking| ranking.clock);
        of_ranking.or(self.growth.as_ref().map(|growth| growth.clock)).unwrap_or_default()
    }

    /// Returns the time and memory to show for a result, with where they come from. Returns `None`
    /// if the result's own figures can be shown without a remark.
    pub fn figures(&self, case: &CaseResult) -> Option<Figures> {
        let CaseResult { cpu_ms, wall_ms, memory_kib, .. } = *case;
        if !case.samples.is_empty() {
            let [cpu_ms, wall_ms] =
                [Clock::Cpu, Clock::Wall].map(|it| Some(median_time(&case.samples, it)));
            let memory_kib = case.samples.iter().map(|sample| sample.memory_kib).max();
            return Some(Figures { source: FigureSource::Rounds, cpu_ms, wall_ms, memory_kib });
        }
        let source = if case.reused { FigureSource::Reused } else { FigureSource::WarmUp };
        let is_apart = cpu_ms.is_some() && (case.reused || self.is_ranked());
        is_apart.then_some(Figures { source, cpu_ms, wall_ms, memory_kib })
    }

    /// Returns what a table shows in place of a result's time, if the time would mislead. A solution
    /// that met the wall-clock cap may have used no CPU time at all.
    pub fn in_place_of_time(&self, case: &CaseResult) -> Option<String> {
        match (case.verdict, self.time_limit_ms, case.cpu_ms) {
            _ if case.reused => Some("reused".into()),
            (Verdict::Tle, ..) if case.starved => Some("waited".into()),
            (Verdict::Tle, Some(limit), Some(used)) if used.0 < limit.0 => Some("idle".into()),
            (Verdict::Tle, Some(limit), _) => Some(format!(">{limit}")),
            _ => None,
        }
    }

    /// Whether a result has the best score on its case, among several solutions of a heuristic problem.
    pub fn has_best_score(&self, case: &CaseResult) -> bool {
        self.leaderboard.len() > 1 && case.verdict == Verdict::Ac && case.relative == Some(1.0)
    }
}

fn median_time(samples: &[TimingSample], clock: Clock) -> Millis {
    Millis(median(&Vec::from_iter(samples.iter().map(|sample| clock.read(sample)))))
}
