//! Defines helpers, the programs that judging needs besides solutions: how one is run, and what its
//! exit code and messages mean. The child modules handle feedback files, testlib's group options
//! and AtCoder's tester.

pub mod feedback;
pub mod group_options;
pub mod tester;

use crate::build::Program;
use crate::comparison::MissedWholeNumber;
use crate::exec::{HeadAndTail, Job, Run, Status};
use crate::files::{Decoding, Stream, TextFile};
use crate::model::{Award, Bytes, Excerpt, Limits, Millis, printable};
use crate::problem::{HelperOutput, Method, MinimumLimits, Problem, Protocol, Reply};
use anyhow::Result;
use bstr::ByteSlice;
use std::ffi::OsStr;
use std::fmt;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::Duration;

const MEMORY_LIMIT: Bytes = Bytes::mib(2048);
const OUTPUT_LIMIT: Bytes = Bytes::mib(1024);

/// What a helper is used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HelperRole {
    Checker,
    Interactor,
    Validator,
    Generator,
    Reference,
    /// A package's program that gives groups their scores.
    ScoreGrader,
}

/// A built checker, interactor, validator, generator, reference or score grader.
pub struct Helper {
    pub role: HelperRole,
    pub name: String,
    pub program: Program,
    pub time_limit: Duration,
    /// The limits that the problem's format promises this helper at least.
    pub minimum_limits: MinimumLimits,
    /// Whether the helper's source shows that it wants to know a case's group.
    pub asks_for_group: bool,
}

/// The helpers that judge a problem's cases.
pub struct Helpers {
    pub method: Method<Helper>,
    pub validators: Vec<Helper>,
    pub grader: Option<Helper>,
    /// A solution that prints nothing, used to test an interactor or a multi-pass checker.
    pub silent_solution: Option<Program>,
}

/// What a comparison, a checker or an interactor says of one output, with its message.
#[derive(Clone, Debug)]
pub enum Decision {
    Accepts(Option<String>),
    /// The output is accepted, but a whole number in it matches only within the tolerance.
    AcceptsByTolerance(MissedWholeNumber),
    /// The output is accepted with this score.
    Awards(Award, Option<String>),
    /// The output is not accepted, but earns this share of the case.
    PartlyRight(f64, Option<String>),
    Rejects(String),
    /// The solution did not write the output file of this name, so there is nothing to check.
    Missing(String),
    /// The checker accepts the output, but that means nothing because the case has no answer.
    NeedsAnswer,
    /// The helper itself is at fault.
    Fails(String),
}

impl Decision {
    /// Whether the output is accepted, with or without a score.
    pub fn accepts(&self) -> bool {
        self.accepts_outright() || matches!(self, Self::Awards(..))
    }

    /// Whether the output is accepted or partly right. The solution must still exit cleanly to get
    /// the credit.
    pub fn gives_credit(&self) -> bool {
        self.accepts() || matches!(self, Self::PartlyRight(..))
    }

    /// Whether this decision is the best that an output can get. That is an acceptance without a
    /// score or, in a problem where lower scores are better, an acceptance with 0 points.
    pub fn is_best_possible(&self, problem: &Problem) -> bool {
        self.accepts_outright()
            || (problem.lower_is_better() && matches!(self, Self::Awards(Award::Points(0.0), _)))
    }

    /// Whether the output is accepted without a score. An acceptance with a score does not count,
    /// because even a very poor output may be accepted with a low score.
    pub fn accepts_outright(&self) -> bool {
        matches!(self, Self::Accepts(_) | Self::AcceptsByTolerance(_))
    }
}

impl Helper {
    /// The words that follow a helper's name in [`Self::failure`] if it ran out of time.
    pub const OUT_OF_TIME: &str = "runs past its time limit";

    /// Whether `name` is the helper's file name, with or without its extension.
    pub(super) fn is_called(&self, name: &str) -> bool {
        self.name == name || self.name.split('.').next() == Some(name)
    }

    /// Returns the limits for a run of the helper: the usual ones, raised to its `minimum_limits`.
    fn limits(&self) -> Limits {
        let MinimumLimits { time, memory, output } = self.minimum_limits;
        Limits::new(self.time_limit.max(time), MEMORY_LIMIT.max(memory), OUTPUT_LIMIT.max(output))
    }

    /// Makes the job that runs the helper in `folder`. Its arguments are `files`, which it is
    /// allowed to read, and then `words`.
    pub(super) fn job(&self, files: &[PathBuf], words: &[String], folder: &Path) -> Result<Job> {
        let files = files.iter().map(std::path::absolute).collect::<Result<Vec<_>, _>>()?;
        let mut arguments: Vec<&OsStr> = files.iter().map(AsRef::as_ref).collect();
        arguments.extend(words.iter().map(OsStr::new));
        let mut job = self.program.job(&arguments, folder, self.limits())?;
        if matches!(self.role, HelperRole::Generator | HelperRole::Reference) {
            // Or else the order of a set of strings would differ from run to run.
            job.environment.entry("PYTHONHASHSEED".into()).or_insert("0".into());
        }
        for file in files {
            job.allow_reading(file);
        }
        Ok(job)
    }

    /// Interprets a finished run of a checker or an interactor by the problem's protocol.
    /// `message_files` may hold its message, and `printed` is a checker's standard output.
    pub(super) fn decision(
        &self,
        problem: &Problem,
        run: &Run,
        message_files: &[PathBuf],
        printed: &str,
    ) -> Decision {
        let Some(code) = self.exit_code(run) else {
            return Decision::Fails(self.failure(run));
        };
        let said = message(run, message_files).unwrap_or_default();
        let stderr = &run.stderr.to_str_lossy();
        let lower_is_better = problem.lower_is_better();
        match problem.protocol.read(HelperOutput {
            code,
            message: &said,
            printed,
            stderr,
            lower_is_better,
        }) {
            Reply::Awards(award, remark) => {
                Decision::Awards(award, Some(remark.into()).filter(|_| !remark.is_empty()))
            }
            Reply::Accepts("") => Decision::Accepts(None),
            Reply::Accepts(remark) => Decision::Accepts(Some(remark.into())),
            Reply::Rejects("") => Decision::Rejects(format!("the {} rejects it", self.role)),
            Reply::Rejects(reason) => Decision::Rejects(reason.into()),
            Reply::Invalid(why) => {
                let fault = format!("{self} exits with code {code}: {why}\n{said}");
                Decision::Fails(fault.trim_end().into())
            }
        }
    }

    /// Returns the exit code of a run, or `None` if the helper crashed, was stopped, broke a limit
    /// or died of an uncaught error.
    pub(super) fn exit_code(&self, run: &Run) -> Option<i32> {
        let Status::Exited(code) = run.status else { return None };
        // After an uncaught error a runtime exits with 1, or with 0 if the error was in a thread.
        let threw = self.program.threw(run) && !Protocol::is_deliberate(code);
        if run.broken_limits.any() || threw { None } else { Some(code) }
    }

    /// Describes how a run of the helper failed, followed by its standard error.
    pub(super) fn failure(&self, run: &Run) -> String {
        let Limits { cpu, memory, output, .. } = self.limits();
        let what = match run.status {
            _ if run.broken_limits.cpu || run.broken_limits.wall => {
                let limit = Millis::from(cpu);
                format!("{} of {limit} (--checker-time-limit)", Self::OUT_OF_TIME)
            }
            _ if run.broken_limits.memory => format!("uses more than {memory} of memory"),
            _ if run.broken_limits.output => format!("prints more than {output}"),
            Status::Exited(0) => "dies of an uncaught error".into(),
            Status::Exited(code) => format!("fails with exit code {code}"),
            Status::Crashed(crash) => format!("crashes with {crash}"),
            Status::Stopped => "stops reading what the solution writes".into(),
        };
        let stderr = kept_stderr(&self.program, run).unwrap_or_default();
        format!("{self} {what}\n{stderr}").trim_end().into()
    }
}

/// Returns a helper's message: the start of the first of `files` that is not blank, or else of its
/// standard error.
pub fn message(run: &Run, files: &[PathBuf]) -> Option<String> {
    let read = |file: &PathBuf| TextFile::new(file, Decoding::LineEnds).head(2 * Excerpt::LIMIT);
    let mut texts = files.iter().flat_map(read).chain([run.stderr.clone()]);
    let said = texts.find(|text| !text.trim().is_empty())?;
    Some(Excerpt::new(said.trim(), 0).text)
}

/// Reads the start and the end of a helper's output. A verdict is at the start, and a score may be
/// at the end.
pub fn both_ends(file: &Path) -> Result<String> {
    let mut kept = HeadAndTail::new(4 * Excerpt::LIMIT);
    let mut reader = BufReader::new(File::open(file)?);
    while let chunk @ [_, ..] = reader.fill_buf()? {
        kept.push(chunk);
        let length = chunk.len();
        reader.consume(length);
    }
    Ok(kept.into_bytes().to_str_lossy().into())
}

/// Returns as much of a run's standard error as a report keeps: its start and its end.
pub fn kept_stderr(program: &Program, run: &Run) -> Option<String> {
    let mut kept = HeadAndTail::new(Excerpt::LIMIT);
    kept.add_dropped(run.stderr_length.saturating_sub(run.stderr.len() as u64));
    kept.push(&program.readable(&run.stderr));
    Some(printable(kept.into_bytes().trim_ascii_end())).filter(|text| !text.is_empty())
}

impl fmt::Display for HelperRole {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Checker => "checker",
            Self::Interactor => "interactor",
            Self::Validator => "validator",
            Self::Generator => "generator",
            Self::Reference => "reference",
            Self::ScoreGrader => "grader",
        })
    }
}

impl fmt::Display for Helper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} {}", self.role, self.name)
    }
}
