//! Checkers, interactors, validators and generators: how they are run, and what their exits mean.

use super::Judge;
use super::case::both_ends;
use crate::build::Program;
use crate::exec::{Executor, Job, Processes, Run, Status};
use crate::files::{Decoding, Scratch, Stream, TextFile};
use crate::model::{Bytes, Excerpt, Limits, Millis};
use crate::problem::Protocol;
use anyhow::Result;
use bstr::ByteSlice;
use std::ffi::OsStr;
use std::path::Path;

const MEMORY_LIMIT: Bytes = Bytes::mib(2048);
const OUTPUT_LIMIT: Bytes = Bytes::mib(1024);

pub struct Helper {
    pub role: &'static str,
    pub name: String,
    pub program: Program,
}

/// What a helper made of something, with its message.
#[derive(Clone)]
pub enum Ruling {
    Accepts(Option<String>),
    Rejects(String),
    /// The helper itself is at fault.
    Fails(String),
}

impl Judge<'_> {
    /// `files` are the arguments that it may open. A Kattis validator's feedback goes to `folder`.
    pub(super) fn helper_job(
        &self,
        helper: &Helper,
        files: &[&Path],
        words: &[String],
        folder: &Path,
    ) -> Result<Job> {
        let files = files.iter().map(std::path::absolute).collect::<Result<Vec<_>, _>>()?;
        let arguments: Vec<&OsStr> =
            files.iter().map(AsRef::as_ref).chain(words.iter().map(AsRef::as_ref)).collect();
        let limits = Limits::new(self.problem.helper_time_limit, MEMORY_LIMIT, OUTPUT_LIMIT);
        let mut job = helper.program.job(&arguments, folder, limits)?;
        files.into_iter().for_each(|file| job.allow_reading(file));
        Ok(job)
    }

    /// Runs a generator or a reference: its output, or why there is none.
    pub fn produce(
        &self,
        helper: &Helper,
        words: &[String],
        input: Option<&Path>,
    ) -> Result<Result<Scratch, String>> {
        let folder = Scratch::folder()?;
        let (run, output) =
            self.run_helper(&self.helper_job(helper, &[], words, folder.path())?, input)?;
        Ok(if helper.exit_code(&run) == Some(0) {
            Ok(output)
        } else {
            Err(helper.failure(&run, self))
        })
    }

    pub(super) fn run_helper(&self, job: &Job, input: Option<&Path>) -> Result<(Run, Scratch)> {
        Processes.run(job, input)
    }

    /// The ruling of a checker or an interactor. `notes` are files that may hold its message.
    pub(super) fn ruling(&self, helper: &Helper, run: &Run, notes: &[&Path]) -> Ruling {
        let Some(code) = helper.exit_code(run) else {
            return Ruling::Fails(helper.failure(run, self));
        };
        let said = message(run, notes);
        let text = said.as_deref().unwrap_or_default();
        let plain = |prefix| {
            Some(text.strip_prefix(prefix).unwrap_or(text).trim().to_owned())
                .filter(|t| !t.is_empty())
        };
        let rejection = |said: Option<String>| {
            Ruling::Rejects(said.unwrap_or(format!("the {} rejects it", helper.role)))
        };
        match (self.problem.protocol, code) {
            // testlib's partial results exit with their score, so even with 0.
            (Protocol::Testlib, _) if text.starts_with("partially correct") => rejection(said),
            (Protocol::Testlib, 0) => Ruling::Accepts(plain("ok ")),
            (Protocol::Testlib, 1 | 2 | 4 | 8) => rejection(plain("wrong answer")),
            (Protocol::Kattis, 42) => Ruling::Accepts(said),
            (Protocol::Kattis, 43) => rejection(said),
            (protocol, code) => {
                let meaning = match (protocol, code) {
                    (Protocol::Testlib, 3) => "it finds fault with itself or the case",
                    (Protocol::Testlib, 7) => "it awards points, and scoring is not supported",
                    (Protocol::Testlib, 42 | 43) => "it may need --protocol kattis",
                    (Protocol::Testlib, _) => "testlib gives that no meaning",
                    (Protocol::Kattis, _) => "the Kattis protocol wants 42 or 43",
                };
                Ruling::Fails(
                    format!("{helper} exits with code {code}: {meaning}\n{text}").trim_end().into(),
                )
            }
        }
    }
}

/// The first note that says anything, or else standard error.
pub fn message(run: &Run, notes: &[&Path]) -> Option<String> {
    let notes = notes
        .iter()
        .filter_map(|note| TextFile::new(note, Decoding::LineEnds).head(2 * Excerpt::LIMIT).ok());
    let said = notes.chain([run.stderr.clone()]).find(|text| !text.trim().is_empty())?;
    Some(Excerpt::new(said.trim(), 0).text)
}

impl Helper {
    /// `None` if it crashed or broke a limit.
    pub(super) fn exit_code(&self, run: &Run) -> Option<i32> {
        match run.status {
            _ if run.breaches.any() => None,
            // No runtime picks these by itself. It may exit with 0, if the error was in a thread.
            Status::Exited(code @ (42 | 43)) => Some(code),
            Status::Exited(code) if !self.program.threw(run) => Some(code),
            _ => None,
        }
    }

    pub(super) fn failure(&self, run: &Run, judge: &Judge) -> String {
        let what = match run.status {
            _ if run.breaches.cpu || run.breaches.wall => {
                format!(
                    "runs past its time limit of {} (--checker-time-limit)",
                    Millis::from(judge.problem.helper_time_limit)
                )
            }
            _ if run.breaches.memory => format!("uses more than {MEMORY_LIMIT} of memory"),
            _ if run.breaches.output => format!("prints more than {OUTPUT_LIMIT}"),
            Status::Exited(0) => "dies of an uncaught error".into(),
            Status::Exited(code) => format!("fails with exit code {code}"),
            Status::Crashed(crash) => format!("crashes with {crash}"),
            Status::Stopped => "stops reading what the solution writes".into(),
        };
        let stderr = both_ends(&self.program, run).unwrap_or_default();
        format!("{self} {what}\n{stderr}").trim_end().into()
    }
}

impl std::fmt::Display for Helper {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "the {} {}", self.role, self.name)
    }
}
