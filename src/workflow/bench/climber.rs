//! One solution on its way through inputs of growing size.

use super::sampling::sample_of;
use crate::build::Program;
use crate::judge::{CaseOutcome, CaseRunner, Judge, Prepared, Table};
use crate::model::{Clock, Millis, Point, Verdict};
use anyhow::{Result, bail};
use std::time::Duration;

const RUNS: usize = 3;
/// A run as long as this is not repeated.
const LONG_RUN: Duration = Duration::from_millis(300);

/// One solution, as far as it has come.
pub struct Climber<'a> {
    pub column: usize,
    program: &'a Program,
    pub points: Vec<Point>,
}

/// The times of a wrong solution mean nothing, but a slow one is what this is for.
pub fn climbers<'a>(judge: &'a Judge, table: &Table) -> Vec<Climber<'a>> {
    let is_wrong = |outcome: &CaseOutcome| {
        matches!(outcome.verdict(), Verdict::Wa | Verdict::Re | Verdict::Ole | Verdict::Je)
    };
    let built = judge.programs.solutions.iter().enumerate();
    built
        .filter(|(column, _)| !table.solutions[*column].cases().iter().any(is_wrong))
        .filter_map(|(column, built)| {
            Some(Climber { column, program: built.program()?, points: Vec::new() })
        })
        .collect()
}

impl Climber<'_> {
    pub fn goes_on(&self) -> bool {
        self.points.last().is_none_or(|point| point.failure.is_none())
    }

    /// Adds the median of a few runs to its points, and gives the outcome of one that fails.
    pub fn climb(
        &mut self,
        runner: &CaseRunner,
        case: &Prepared,
        clock: Clock,
    ) -> Result<Option<CaseOutcome>> {
        let mut points = Vec::new();
        while points.len() < RUNS {
            let judged = runner.judge(self.program, case)?;
            let Some(run) = judged.outcome.run() else {
                bail!("{} could not be run", case.info.name)
            };
            let sample = sample_of(run.usage);
            let failure = Some(run.cause.verdict())
                .filter(|verdict| !matches!(verdict, Verdict::Ac | Verdict::Na));
            let point = Point {
                time_ms: Millis(clock.read(&sample)),
                memory_kib: sample.memory_kib,
                failure,
            };
            if failure.is_some() {
                self.points.push(point);
                return runner.explain(self.program, case, &judged).map(Some);
            }
            points.push(point);
            if run.usage.wall > LONG_RUN {
                break;
            }
        }
        points.sort_by(|a, b| a.time_ms.0.total_cmp(&b.time_ms.0));
        self.points.push(points[(points.len() - 1) / 2]);
        Ok(None)
    }
}
