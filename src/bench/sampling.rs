//! Timed runs, one at a time and interleaved, so that drift hits every program alike.

use crate::build::Program;
use crate::judge::Judge;
use crate::model::{CaseResult, Clock, Progress, Sample, Verdict, counted};
use crate::problem::Case;
use anyhow::Result;
use std::ops::Range;

/// One program's samples, by case and then by round.
#[derive(Clone)]
pub struct Series(pub Vec<Vec<Sample>>);

/// A case's index, and the result with which a program failed it in some round.
pub type Failure = (usize, Box<CaseResult>);

impl Series {
    /// For each round, the time of these cases together.
    pub fn totals(&self, cases: Range<usize>, clock: Clock) -> Vec<f64> {
        let total = |round: usize| {
            self.0[cases.clone()].iter().map(|samples| clock.read(&samples[round])).sum()
        };
        (0..self.0.first().map_or(0, Vec::len)).map(total).collect()
    }
}

pub fn sample(
    judge: &Judge,
    programs: &[&Program],
    cases: &[Case],
    rounds: usize,
) -> Result<Vec<Result<Series, Failure>>> {
    let stage =
        format!("timing {} in {}", counted(programs.len(), "program"), counted(rounds, "round"));
    judge.tell(Progress::Stage(&stage, Some(rounds * cases.len() * programs.len())));
    let cases =
        cases.iter().map(|case| judge.prepare_unvalidated(case)).collect::<Result<Vec<_>>>()?;
    let mut all = vec![Ok(Series(vec![Vec::new(); cases.len()])); programs.len()];
    for round in 0..rounds {
        for (index, case) in cases.iter().enumerate() {
            // Going first costs or gains a little, so it goes round.
            for turn in (0..programs.len()).map(|turn| (turn + round + index) % programs.len()) {
                judge.tell(Progress::Step);
                let Ok(series) = &mut all[turn] else { continue };
                let judged = judge.judge(programs[turn], case)?;
                match judged.result {
                    CaseResult {
                        verdict: Verdict::Ac,
                        cpu_ms: Some(cpu_ms),
                        wall_ms: Some(wall_ms),
                        memory_kib: Some(memory_kib),
                        ..
                    } => {
                        series.0[index].push(Sample { cpu_ms, wall_ms, memory_kib });
                    }
                    _ => {
                        all[turn] =
                            Err((index, Box::new(judge.explain(programs[turn], case, &judged)?)))
                    }
                }
            }
        }
    }
    Ok(all)
}
