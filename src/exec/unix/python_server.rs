//! Starts and talks to one server: a Python interpreter that forks itself for each run of a script.
//!
//! A request is the script's arguments, each ended by a zero byte, and then its input. Each of
//! these two parts is preceded by its length. A reply is four numbers and then the output. The
//! numbers are whether the run was clean, its CPU time in microseconds, its peak memory, and the
//! output's length. All numbers have 64 bits and are little-endian.

use crate::exec::unix::os;
use crate::exec::unix::supervisor::pool::{self, Running};
use crate::exec::{Job, Usage};
use crate::files::Scratch;
use crate::model::{Bytes, Limits};
use anyhow::{Result, ensure};
use std::ffi::OsString;
use std::io::{Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

const SOURCE: &str = include_str!("python_server.py");
/// How long an interpreter may take to start.
const LONGEST_START: Duration = Duration::from_secs(2);
/// The CPU time after which a server and its runs are stopped, like any job. Another is then started.
const LIFETIME: Duration = Duration::from_secs(600);
/// The most bytes of output that `python_server.py` sends. An output of this length may have been
/// cut short, so the run fails.
const LARGEST_OUTPUT: u64 = 1 << 20;

/// A running server. It is a job like any other, under the memory limit and in the sandbox of the
/// runs that it stands in for. Dropping it ends it, with all that it has started.
pub struct Server {
    _running: Running,
    channel: UnixStream,
    _folder: Scratch,
    /// The memory limit of the jobs that the server may take.
    pub memory_limit: Bytes,
}

impl Server {
    /// Starts a server for jobs like `job`, in whose command the word at `script` is the script.
    pub fn start(job: &Job, script: usize) -> Result<Self> {
        let (folder, mut own) = (Scratch::folder()?, job.clone());
        own.command.truncate(script + 1);
        own.command.splice(script..script, ["-c".into(), SOURCE.into()]);
        own.limits = Limits::new(LIFETIME, job.limits.memory, job.limits.output);
        let writable = own.sandbox.iter_mut().flat_map(|sandbox| &mut sandbox.writable);
        let paths = own.environment.values_mut().chain(&mut own.output_folders).chain(writable);
        for path in paths.chain([&mut own.folder]).filter(|path| **path == job.folder) {
            *path = folder.path().into();
        }
        let (mut channel, theirs) = UnixStream::pair()?;
        let running = pool::start(&own, &[&theirs, &std::fs::File::open("/dev/null")?], None)?;
        drop(theirs);
        channel.set_read_timeout(Some(LONGEST_START))?;
        channel.set_write_timeout(Some(LONGEST_START))?;
        channel.read_exact(&mut [0])?;
        Ok(Self { _running: running, channel, _folder: folder, memory_limit: job.limits.memory })
    }

    /// Runs the script once, and returns what it used and its output. Fails unless the script exits
    /// cleanly within `patience`, with an output shorter than [`LARGEST_OUTPUT`]. The server must
    /// not be used again after a failure.
    pub fn run(
        &mut self,
        arguments: &[OsString],
        input: &[u8],
        patience: Duration,
    ) -> Result<(Usage, Vec<u8>)> {
        let arguments: Vec<u8> =
            arguments.iter().flat_map(|word| [word.as_bytes(), b"\0"].concat()).collect();
        let field = |bytes: &[u8]| [&(bytes.len() as u64).to_le_bytes(), bytes].concat();
        let started = Instant::now();
        self.channel.set_read_timeout(Some(patience))?;
        self.channel.write_all(&[field(&arguments), field(input)].concat())?;
        let mut header = [[0; 8]; 4];
        self.channel.read_exact(header.as_flattened_mut())?;
        let [is_clean, microseconds, peak, length] = header.map(u64::from_le_bytes);
        ensure!(is_clean == 1 && length < LARGEST_OUTPUT, "the run was not clean");
        let mut output = vec![0; length as usize];
        self.channel.read_exact(&mut output)?;
        let (cpu, memory) =
            (Duration::from_micros(microseconds), Bytes(peak.saturating_mul(os::MAXRSS_UNIT)));
        Ok((Usage { cpu, wall: started.elapsed(), memory }, output))
    }
}
