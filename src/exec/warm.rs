//! Runs Python scripts without starting an interpreter each time, which is most of a small run's
//! time. One interpreter is kept running, and forks itself for each run.
//!
//! Such a run is only good for screening inputs: it shares its hash seed with other runs, and its
//! time leaves out the start. So only a quick, clean run is returned, and any other is done again in
//! the ordinary way. The caller must confirm a wrong output with an ordinary run.

use super::conversation::{Conversation, ConversationResult};
use super::system::Server;
use super::{Executor, Job, Processes, Run, check_cancelled};
use crate::files::{Decoding, Scratch};
use anyhow::{Result, ensure};
use parking_lot::Mutex;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Duration;

/// The size of the largest input that a server gets. On a larger one, the start matters little.
const LARGEST_INPUT: u64 = 256 << 10;
/// How long a run on a server may take, before it is done in the ordinary way instead.
const PATIENCE: Duration = Duration::from_millis(200);
/// A script gets no more servers once this many of its runs on them have failed, unless many more
/// have succeeded. Each failure costs the start of another server.
const MOST_MISSES: usize = 4;

/// An executor that runs some Python scripts on servers, and everything else in the ordinary way.
pub struct WarmStarts {
    scripts: Vec<Script>,
    is_off: AtomicBool,
}

/// A script that may be run on servers, with its idle servers.
#[derive(Default)]
struct Script {
    path: OsString,
    idle: Mutex<Vec<Server>>,
    hits: AtomicUsize,
    misses: AtomicUsize,
}

impl WarmStarts {
    /// Makes the executor for these scripts, each given as it stands in its jobs' commands.
    pub fn new(scripts: impl IntoIterator<Item = OsString>) -> Self {
        let scripts = scripts.into_iter().map(|path| Script { path, ..Script::default() });
        Self { scripts: scripts.collect(), is_off: false.into() }
    }

    /// Whether any run that was returned came from a server.
    pub fn was_used(&self) -> bool {
        self.scripts.iter().any(|script| script.hits.load(Relaxed) > 0)
    }

    pub fn is_on(&self) -> bool {
        !self.is_off.load(Relaxed)
    }

    /// Has all later runs done in the ordinary way.
    pub fn turn_off(&self) {
        self.is_off.store(true, Relaxed);
    }

    /// Returns the script that a job runs, and its index in the command, if the job may go to a
    /// server. A server has an empty working folder, so the job must have one too.
    fn script_of(&self, job: &Job, input: Option<&Path>) -> Option<(&Script, usize)> {
        let is_small = |input: &Path| input.metadata().is_ok_and(|it| it.len() <= LARGEST_INPUT);
        let (script, at) = self.scripts.iter().find_map(|script| {
            Some((script, job.command.iter().position(|word| *word == script.path)?))
        })?;
        let is_suitable = self.is_on()
            && script.misses.load(Relaxed) < MOST_MISSES + script.hits.load(Relaxed) / 20
            && input.is_none_or(is_small)
            && fs::read_dir(&job.folder).is_ok_and(|mut entries| entries.next().is_none());
        is_suitable.then_some((script, at))
    }
}

impl Script {
    /// Runs a job on a server, and fails unless it ends cleanly and well within its limits. `at` is
    /// the index of the script in the job's command.
    fn run(&self, job: &Job, at: usize, input: Option<&Path>) -> Result<(Run, Vec<u8>)> {
        let limits = job.limits;
        let is_alike = |server: &mut Server| server.memory_limit == limits.memory;
        let idle = self.idle.lock().extract_if(.., is_alike).next();
        let mut server = idle.map_or_else(|| Server::start(job, at), Ok)?;
        let input = input.map(fs::read).transpose()?.unwrap_or_default();
        let (usage, output) = server.run(&job.command[at + 1..], &input, PATIENCE)?;
        self.idle.lock().push(server);
        ensure!(
            usage.cpu.max(usage.wall) < limits.cpu / 2
                && usage.memory.0 < limits.memory.0 / 2
                && output.len() as u64 <= limits.output.0,
            "the run is too near a limit"
        );
        Ok((Run { usage, ..Run::of_nothing() }, output))
    }
}

impl Executor for WarmStarts {
    fn run(&self, job: &Job, input: Option<&Path>) -> Result<(Run, Scratch)> {
        check_cancelled()?;
        if let Some((script, at)) = self.script_of(job, input) {
            if let Ok((run, output)) = script.run(job, at, input) {
                script.hits.fetch_add(1, Relaxed);
                return Ok((run, Scratch::holding(&output[..])?));
            }
            script.misses.fetch_add(1, Relaxed);
        }
        Processes.run(job, input)
    }

    fn converse(&self, conversation: &Conversation) -> Result<ConversationResult> {
        Processes.converse(conversation)
    }

    fn attach(&self, job: &Job, input: Decoding, renamed: &[(PathBuf, PathBuf)]) -> Result<Run> {
        Processes.attach(job, input, renamed)
    }
}
