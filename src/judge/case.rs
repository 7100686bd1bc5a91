//! One solution on one case.

use super::rank::{self, Facts};
use super::{Judge, Prepared};
use crate::build::Program;
use crate::exec::{Executor, HeadAndTail, Job, Processes, Run};
use crate::files::{Scratch, copy_file, files_below};
use crate::model::{Bytes, CaseResult, Excerpt, Limits, Verdict, printable};
use anyhow::Result;

const USUAL_OUTPUT_LIMIT: Bytes = Bytes::mib(64);

pub struct Judged {
    pub result: CaseResult,
    /// What it printed, if it ran to a clean end and not against an interactor.
    pub output: Option<Scratch>,
    pub(super) stderr: Vec<u8>,
}

impl Judge<'_> {
    pub fn judge(&self, program: &Program, case: &Prepared) -> Result<Judged> {
        let name = &case.case.name;
        if case.fault.is_some() {
            let result = CaseResult::without_run(name, Verdict::Je, case.fault.clone());
            return Ok(Judged { result, output: None, stderr: Vec::new() });
        }
        let shared = self.machine.read();
        let (mut facts, mut output) = self.attempt(program, case)?;
        drop(shared);
        let rerun_alone = facts.run.is_doubtful_timeout();
        if rerun_alone {
            let _alone = self.machine.write();
            (facts, output) = self.attempt(program, case)?;
        }
        let (verdict, message) = rank::verdict(program, &facts);
        let printed =
            output.as_ref().map(|output| self.output_text(output.path()).excerpt()).transpose()?;
        let output_as_answer =
            verdict == Verdict::Ac && printed.is_some() && printed == case.info.answer;
        let result = CaseResult {
            cpu_ms: Some(facts.run.usage.cpu.into()),
            wall_ms: Some(facts.run.usage.wall.into()),
            memory_kib: Some(facts.run.usage.memory.as_kib()),
            rerun_alone,
            output_as_answer,
            output: printed.filter(|_| !output_as_answer),
            stderr: both_ends(program, &facts.run),
            ..CaseResult::without_run(name, verdict, message)
        };
        let output = output.filter(|_| facts.run.is_clean());
        Ok(Judged { result, output, stderr: facts.run.stderr })
    }

    fn attempt(&self, program: &Program, case: &Prepared) -> Result<(Facts, Option<Scratch>)> {
        if let Some(interactor) = &self.interactor {
            return Ok((self.interact(program, interactor, case, false)?.0, None));
        }
        let (job, _folder) = self.solution_job(program, case)?;
        let (run, output) = Processes.run(&job, Some(case.input()))?;
        let ruling =
            if run.is_clean() { self.check(case, self.output_text(output.path()))? } else { None };

        Ok((Facts { run, limits: job.limits, ruling, cut_off: false }, Some(output)))
    }

    /// Also gives the fresh working folder, which must outlive the run.
    pub(super) fn solution_job(
        &self,
        program: &Program,
        prepared: &Prepared,
    ) -> Result<(Job, Scratch)> {
        let case = &prepared.case;
        let answer_size = prepared.info.answer.as_ref().map_or(0, |answer| answer.bytes);
        let output_limit =
            self.problem.output_limit.unwrap_or(USUAL_OUTPUT_LIMIT.max(Bytes(2 * answer_size)));
        let folder = Scratch::folder()?;
        let limits = Limits::new(self.time_limit, self.memory_limit, output_limit);
        let job = program.job(&case.rules.solution_arguments, folder.path(), limits)?;
        if let Some(attached) = &case.rules.files {
            for file in files_below(attached)? {
                copy_file(&attached.join(&file), &folder.path().join(&file))?;
            }
        }
        Ok((job, folder))
    }
}

/// As much of standard error as a report keeps.
pub fn both_ends(program: &Program, run: &Run) -> Option<String> {
    let mut kept = HeadAndTail::new(Excerpt::LIMIT);
    kept.add_dropped(run.stderr_length.saturating_sub(run.stderr.len() as u64));
    kept.push(&program.tidy(&run.stderr));
    Some(printable(kept.into_bytes().trim_ascii_end())).filter(|text| !text.is_empty())
}
