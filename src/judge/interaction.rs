//! A solution in conversation with an interactor.

use super::checker::FEEDBACK_FILES;
use super::rank::Facts;
use super::{Helper, Judge, Prepared, Ruling};
use crate::build::Program;
use crate::exec::{Conversation, Ending, Executor, Processes, Run, Status, Transcript};
use crate::files::Scratch;
use crate::problem::Protocol;
use anyhow::Result;

impl Judge<'_> {
    pub(super) fn interact(
        &self,
        program: &Program,
        helper: &Helper,
        case: &Prepared,
        record: bool,
    ) -> Result<(Facts, Option<Transcript>)> {
        let (job, _folder) = self.solution_job(program, case)?;
        let folder = Scratch::folder()?;
        let (feedback, written) = (folder.path().join(""), folder.path().join("output"));
        std::fs::write(&written, "")?;
        let answer = case.answer.as_ref().map_or(&written, |answer| &answer.path);
        let files = match self.problem.protocol {
            Protocol::Testlib => [case.input(), &written, answer],
            Protocol::Kattis => [case.input(), answer, &feedback],
        };
        let mut helper_job =
            self.helper_job(helper, &files, &case.case.rules.checker_arguments, folder.path())?;
        helper_job.limits.wall += job.limits.wall;
        let notes = FEEDBACK_FILES.map(|name| feedback.join(name));
        let rule = |run: &Run| self.ruling(helper, run, &[&notes[0], &notes[1]]);
        let is_satisfied = &|run: &Run| matches!(rule(run), Ruling::Accepts(_));
        let conversation =
            Conversation { solution: &job, interactor: &helper_job, is_satisfied, record };
        let dialogue = Processes.converse(&conversation)?;
        let was_cut_short =
            dialogue.ending == Ending::LimitBroken && dialogue.interactor.status == Status::Stopped;
        let mut ruling = (!was_cut_short).then(|| rule(&dialogue.interactor));
        let cut_off = dialogue.ending == Ending::InteractorFirst
            && !matches!(ruling, Some(Ruling::Accepts(_)));
        let run = dialogue.solution;
        if self.has_checker() && run.is_clean() && matches!(ruling, Some(Ruling::Accepts(_))) {
            ruling = Some(self.ask_checkers(case, answer, self.output_text(&written))?);
        }
        Ok((Facts { run, limits: job.limits, ruling, cut_off }, dialogue.transcript))
    }
}
