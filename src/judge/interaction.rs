//! A solution against an interactor.

use super::feedback::{Feedback, Hearing};
use super::helper::{Helper, Ruling};
use super::outcome::{CaseOutcome, Hint};
use super::prepared::Prepared;
use super::rank::{self, Facts};
use super::runner::CaseRunner;
use crate::build::Program;
use crate::exec::{Conversation, Ending, Run, Status, Transcript};
use crate::files::Scratch;
use crate::problem::CallFiles;
use anyhow::Result;

impl CaseRunner<'_> {
    pub(super) fn interact(
        &self,
        program: &Program,
        interactor: &Helper,
        case: &Prepared,
        hearing: &mut Hearing,
        record: bool,
    ) -> Result<(Facts, Option<Transcript>)> {
        let (protocol, own_folder) = (self.problem.protocol, Scratch::folder()?);
        let solution = self.solution_job(program, case, own_folder.path())?;
        let feedback = Feedback::new(self.problem, interactor, hearing)?;
        let (input, answer) = (case.input(), case.answer_for_helper()?);
        let output = feedback.folder().join("output");
        std::fs::write(&output, "")?;
        let files = CallFiles { input, answer, output: &output, folder: feedback.folder() };
        let call = protocol.interactor_call(&files);
        let mut job = feedback.job(&call.files, &case.case.rules.checker_arguments)?;
        job.limits.wall += solution.limits.wall;

        let rule = |run: &Run| interactor.ruling(protocol, run, &call.message_files);
        let dialogue = self.executor.converse(&Conversation {
            solution: &solution,
            interactor: &job,
            is_satisfied: &|run| rule(run).accepts(),
            record,
        })?;
        let mut ruling = match (dialogue.ending, dialogue.interactor.status) {
            (Ending::LimitBroken, Status::Stopped) => None,
            _ => Some(feedback.read(rule(&dialogue.interactor), hearing)?),
        };
        let is_accepted = ruling.as_ref().is_some_and(Ruling::accepts);
        let run = dialogue.solution;
        if is_accepted && run.is_clean() && !self.problem.method.checkers().is_empty() {
            ruling = self.check_in(hearing, case, self.problem.reading.output(&output))?;
        }
        let cut_off = dialogue.ending == Ending::InteractorFirst && !is_accepted;
        let out_of_memory = program.ran_out_of_memory(&run);
        let facts = Facts { run, limits: solution.limits, ruling, cut_off, out_of_memory };
        Ok((facts, dialogue.transcript))
    }

    /// Plays an interactive case again to record it. Listening in slows every exchange, so the
    /// verdict stays that of the first run.
    pub fn add_transcript(
        &self,
        program: &Program,
        case: &Prepared,
        outcome: &mut CaseOutcome,
    ) -> Result<()> {
        let (Some(run), None) = (outcome.run_mut(), &case.fault) else { return Ok(()) };
        let Some(interactor) = self.helpers()?.method.interactor() else { return Ok(()) };
        let (facts, transcript) =
            self.interact(program, interactor, case, &mut Hearing::of(program), true)?;
        let (first, second) = (run.cause.verdict(), rank::cause(&facts).verdict());
        let evidence = run.evidence.get_or_insert_default();
        if second != first {
            evidence.hints.push(Hint::ReplayDiffers(second));
        }
        evidence.transcript = transcript;
        Ok(())
    }
}
