//! A solution in conversation with an interactor.
//!
//! The harness holds every pipe end. So neither side sees the end of its input before the other
//! has been accounted for, and the order of events does not depend on the scheduler.

use super::checker::FEEDBACK_FILES;
use super::rank::Facts;
use super::transcript::{Speaker, Transcript};
use super::{Helper, Judge, Prepared, Ruling};
use crate::build::Program;
use crate::exec::{self, Run, Running, Status};
use crate::files::Scratch;
use crate::problem::Protocol;
use anyhow::Result;
use rustix::io::ioctl_fionread;
use std::io::{self, PipeReader, PipeWriter};
use std::time::Duration;

/// After a crash, the interactor has this long to reject what it had already been told.
const LAST_WORD: Duration = Duration::from_millis(250);

pub fn pipe() -> io::Result<(PipeReader, PipeWriter)> {
    io::pipe().inspect(|(reader, _)| exec::grow_pipe(reader))
}

impl Judge<'_> {
    pub(super) fn interact(
        &self,
        program: &Program,
        helper: &Helper,
        case: &Prepared,
        tap: Option<&mut Transcript>,
    ) -> Result<Facts> {
        let (mut job, _folder) = self.solution_job(program, case)?;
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
        let ((queries, query_writer), (replies, reply_writer)) = match tap {
            Some(tap) => (tap.pipe(Speaker::Solution)?, tap.pipe(Speaker::Interactor)?),
            None => (pipe()?, pipe()?),
        };
        let interactor = exec::start(&helper_job, &queries, &reply_writer)?;
        job.partner = interactor.id();
        let solution = exec::start(&job, &replies, &query_writer)?;

        let notes = FEEDBACK_FILES.map(|name| feedback.join(name));
        let rule = |run: &Run| self.ruling(helper, run, &[&notes[0], &notes[1]]);
        let (run, mut ruling, cut_off) = if Running::first_to_end(&[&interactor, &solution], None)?
            == Some(0)
        {
            match rule(&interactor.wait()?) {
                accepted @ Ruling::Accepts(_) => {
                    drop(reply_writer);
                    discard(queries);
                    (solution.wait()?, Some(accepted), false)
                }
                other => (solution.stop()?, Some(other), true),
            }
        } else {
            let run = solution.wait()?;
            if run.breaches.any() {
                // Both waiting is the solution's fault, unless its words lie unread.
                let is_deaf = !run.breaches.cpu
                    && run.breaches.wall
                    && !run.starved
                    && ioctl_fionread(&queries)? > 0
                    && ioctl_fionread(&replies)? == 0;
                let stopped = interactor.stop()?;
                let ruling = (is_deaf || stopped.status != Status::Stopped).then(|| rule(&stopped));
                (run, ruling, false)
            } else {
                discard(replies);
                let cut_off = !run.is_clean() && ends_unprompted(&interactor, &queries)?;
                drop(query_writer);
                let ruling = rule(&interactor.wait()?);
                let cut_off = cut_off && !matches!(ruling, Ruling::Accepts(_));
                (run, Some(ruling), cut_off)
            }
        };
        if self.has_checker() && run.is_clean() && matches!(ruling, Some(Ruling::Accepts(_))) {
            ruling = Some(self.ask_checkers(case, answer, self.output_text(&written))?);
        }
        Ok(Facts { run, limits: job.limits, ruling, cut_off })
    }
}

/// Whether the interactor reaches its ruling on what it has been sent, with no end of file.
fn ends_unprompted(interactor: &Running, queries: &PipeReader) -> Result<bool> {
    loop {
        let has_read_all = ioctl_fionread(queries)? == 0;
        let ended = Running::first_to_end(&[interactor], Some(LAST_WORD))?.is_some();
        if ended || has_read_all {
            return Ok(ended);
        }
    }
}

/// The side that is left may go on writing, and must not block. The thread ends with the pipe.
fn discard(mut pipe: PipeReader) {
    std::thread::spawn(move || io::copy(&mut pipe, &mut io::sink()));
}
