//! Defines what to run (`Job`) and what came of it (`Run`).

use crate::model::{Bytes, Limits};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::time::Duration;

/// A program is stopped once its CPU time passes this multiple of its CPU limit. Letting it run a
/// little past the limit shows whether it was only slightly too slow.
pub(super) const CPU_OVERRUN: f64 = 1.2;
/// How many bytes from the start of a program's standard error are kept, and how many from its end.
pub(super) const STDERR_KEPT: usize = 32 << 10;
/// A disk with fewer free bytes than this after a run counts as full. cpjudge then reports
/// [`DISK_IS_FULL`] instead of a verdict, since the program may have been unable to write.
pub(super) const LEAST_FREE_SPACE: u64 = 64 << 10;
pub(super) const DISK_IS_FULL: &str =
    "a program could not write, because the disk is full; free some space";

/// A request to run one program: its command, environment, working folder, limits and sandbox.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    /// The program and its arguments. The first word is a path, and is not looked up in `PATH`.
    pub command: Vec<OsString>,
    /// The program's whole environment. Nothing else is inherited.
    pub environment: BTreeMap<OsString, OsString>,
    /// The working folder.
    pub folder: OsString,
    /// The folders that the program is meant to write to, whether or not it has a sandbox.
    pub output_folders: Vec<OsString>,
    pub limits: Limits,
    pub sandbox: Option<Sandbox>,
}

/// The files and folders that a sandboxed program may reach, besides its standard streams.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sandbox {
    pub readable: Vec<OsString>,
    /// The trees whose folders may be opened and listed, but whose files may not be read.
    pub listable: Vec<OsString>,
    pub writable: Vec<OsString>,
    /// Whether the program may change the modes, owners and dates of files. That cannot be confined
    /// to a folder, but linkers need it.
    pub may_change_attributes: bool,
}

/// How a program ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Status {
    Exited(i32),
    /// The system ended the program, with a signal or an exception.
    Crashed(Crash),
    /// The harness stopped the program.
    Stopped,
}

/// The CPU time, wall-clock time and peak memory that a run used.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: Bytes,
}

/// The limits that a run broke.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BrokenLimits {
    pub cpu: bool,
    pub wall: bool,
    /// Whether the program and its partner in a conversation each waited for the other.
    pub deadlock: bool,
    pub memory: bool,
    pub output: bool,
}

impl BrokenLimits {
    /// Returns the limits that a finished run broke. `output` is the size of its standard output.
    pub(super) fn of(limits: &Limits, usage: Usage, output: Bytes, met_wall_cap: bool) -> Self {
        Self {
            cpu: usage.cpu > limits.cpu,
            wall: met_wall_cap,
            deadlock: false,
            memory: usage.memory > limits.memory,
            output: output > limits.output,
        }
    }

    pub fn any(self) -> bool {
        self != Self::default()
    }
}

/// What happened in one run of a program: how it ended, what it used, and its standard error.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    pub status: Status,
    pub usage: Usage,
    pub broken_limits: BrokenLimits,
    /// Whether the program met the wall-clock cap after waiting long for a free core.
    pub starved: bool,
    /// The start and the end of the program's standard error.
    pub stderr: Vec<u8>,
    /// The length in bytes of the whole standard error.
    pub stderr_length: u64,
}

impl Run {
    /// Returns a placeholder for a run: exit code 0, and no time or memory used. It is needed when
    /// a solution is a set of ready-made output files, so that no program runs.
    pub fn of_nothing() -> Self {
        let (usage, broken_limits, stderr) = Default::default();
        Self {
            status: Status::Exited(0),
            usage,
            broken_limits,
            starved: false,
            stderr,
            stderr_length: 0,
        }
    }

    /// Whether the program exited with code 0 and broke no limit.
    pub fn is_clean(&self) -> bool {
        self.status == Status::Exited(0) && !self.broken_limits.any()
    }

    /// Whether the run timed out, but might have been in time on a less busy machine. Either it
    /// ended by itself just past its CPU limit, or it met the wall-clock cap after waiting long for
    /// a free core.
    pub fn is_borderline_timeout(&self) -> bool {
        if self.broken_limits.cpu { self.status != Status::Stopped } else { self.starved }
    }
}

impl Job {
    /// Lets the program read a path, if it has a sandbox.
    pub fn allow_reading(&mut self, path: impl Into<OsString>) {
        if let Some(sandbox) = &mut self.sandbox {
            sandbox.readable.push(path.into());
        }
    }

    /// Adds a folder to the job's `output_folders`. If the job has a sandbox, it also lets the
    /// program write to that folder.
    pub fn allow_writing(&mut self, path: impl Into<OsString>) {
        let path = path.into();
        if let Some(sandbox) = &mut self.sandbox {
            sandbox.writable.push(path.clone());
        }
        self.output_folders.push(path);
    }
}

/// The signal or the Windows exception that ended a program. It is displayed with its usual cause.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Crash {
    pub(super) code: i32,
}
