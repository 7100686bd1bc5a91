//! A time limit for a package that states none.

use super::Judge;
use crate::model::{Expectation, Millis, Rule, Verdict};
use crate::problem::Derivation;
use anyhow::Result;
use std::time::Duration;

/// The limit while the pace-setters are measured.
const GENEROUS: Duration = Duration::from_secs(60);

impl Judge<'_> {
    pub(super) fn derive_time_limit(&mut self, derivation: &Derivation) -> Result<Duration> {
        self.time_limit = GENEROUS;
        let solutions: Vec<_> = derivation.setters.iter().map(|setter| setter.0.clone()).collect();
        let (mut slowest, mut results) = (None, Vec::new());
        for (mut entrant, (_, positions)) in
            self.enter(&solutions)?.into_iter().zip(&derivation.setters)
        {
            // Failures are reported later. Here, only a timeout matters: it ends the measuring.
            entrant.report.expected =
                Expectation(vec![Rule::new(Verdict::JUDGED, &[Verdict::Tle])]);
            let Some(program) = &entrant.program else { continue };
            let cases: Vec<_> =
                positions.iter().map(|position| derivation.cases[*position].clone()).collect();
            let measured = self
                .matrix(&[&entrant], &cases)?
                .solutions
                .into_iter()
                .flat_map(|solution| solution.cases);
            for (result, position) in
                measured.zip(positions).filter(|(result, _)| result.verdict != Verdict::Tle)
            {
                slowest = slowest.max(result.cpu_ms.map(Millis::duration));
                results.push(((program.identity.clone(), *position), result));
            }
        }
        let Some(slowest) = slowest else {
            self.faults.push("no accepted submission could be timed, so there is no time limit; pass --time-limit".into());
            return Ok(derivation.step);
        };
        let steps =
            (slowest.as_secs_f64() * derivation.factor / derivation.step.as_secs_f64()).ceil();
        let limit = derivation.step * steps.max(1.0) as u32;
        let holds = |wall: Millis, cpu: Millis| wall.duration().max(cpu.duration()) <= limit;
        results.retain(|(_, result)| {
            result.wall_ms.zip(result.cpu_ms).is_some_and(|(wall, cpu)| holds(wall, cpu))
        });
        self.measured.extend(results);
        Ok(limit)
    }
}
