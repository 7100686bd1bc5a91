//! Records the end of a conversation. Listening in slows every exchange, so verdicts come from
//! bare pipes, and only a case that has failed is played again through these.

use super::rank;
use super::{Entrant, Judge, Prepared, Table, in_parallel};
use crate::build::Program;
use crate::model::{CaseResult, Verdict};
use crate::problem::Case;
use anyhow::Result;

/// Each transcript costs a second run, so only a solution's first failures get one.
const TRANSCRIPTS: usize = 3;

impl Judge<'_> {
    pub(super) fn add_transcripts(
        &self,
        entrants: &[&Entrant],
        cases: &[Case],
        table: &mut Table,
    ) -> Result<()> {
        let mut wanted = Vec::new();
        for (column, solution) in table.solutions.iter().enumerate() {
            let mut failed: Vec<_> =
                (0..cases.len()).filter(|i| solution.cases[*i].verdict != Verdict::Ac).collect();
            failed.retain(|index| solution.cases[*index].cpu_ms.is_some());
            failed.sort_by_key(|index| !solution.is_unexpected(&solution.cases[*index]));
            let limit = if solution.unexpected_cases().next().is_some() { TRANSCRIPTS } else { 1 };
            wanted.extend(failed.into_iter().take(limit).map(|index| (column, index)));
        }
        let replay = |task: usize| {
            let (column, index) = wanted[task];
            let mut result = table.solutions[column].cases[index].clone();
            if let Some(program) = &entrants[column].program {
                self.add_transcript(
                    program,
                    &self.prepare_unvalidated(&cases[index])?,
                    &mut result,
                )?;
            }
            Ok(Some(result))
        };
        for (result, (column, index)) in
            in_parallel(self.jobs, wanted.len(), replay, |_| false)?.into_iter().zip(&wanted)
        {
            table.solutions[*column].cases[*index] = result;
        }
        Ok(())
    }

    /// Does nothing unless the problem is interactive.
    pub fn add_transcript(
        &self,
        program: &Program,
        case: &Prepared,
        result: &mut CaseResult,
    ) -> Result<()> {
        let Some(interactor) = self.interactor.as_ref().filter(|_| case.fault.is_none()) else {
            return Ok(());
        };
        let (facts, transcript) = self.interact(program, interactor, case, true)?;
        let (verdict, _) = rank::verdict(program, &facts);
        if verdict != result.verdict {
            let note = format!(
                "the conversation is from a second run, which got {verdict}: the result varies"
            );
            result.evidence_mut().hints.push(note);
        }
        result.evidence_mut().transcript = transcript.map(|lines| lines.to_string());
        Ok(())
    }
}
