//! Starts a program, and watches it on a thread until it ends or breaks a limit.

use super::crash::status_of;
use super::load::IdleTime;
use super::streams::{duplicate, is_on_disk, roomy_pipe};
use super::tree::{KILLED, Tree};
use crate::exec::job::{BrokenLimits, CPU_OVERRUN, DISK_IS_FULL, LEAST_FREE_SPACE, STDERR_KEPT};
use crate::exec::{HeadAndTail, Job, Run, Status, Usage, check_cancelled};
use crate::files::{Decoding, decoded};
use crate::model::{Bytes, Limits};
use anyhow::{Context, Result, anyhow, ensure};
use parking_lot::{Condvar, Mutex};
use std::ffi::OsStr;
use std::fs::File;
use std::io::{PipeReader, Read};
use std::os::windows::ffi::OsStrExt;
use std::os::windows::io::AsHandle;
use std::process::Stdio;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use windows_sys::Win32::Storage::FileSystem::GetDiskFreeSpaceExW;

/// How often a running program is measured. Its end is noticed at once.
const TICK: Duration = Duration::from_millis(10);

/// How long standard error may stay open after all the processes of a job object have ended.
const LAST_WRITE: Duration = Duration::from_secs(5);
const ESCAPED: &str = "a program has started a process that cpjudge can neither measure nor end; \
                       the Microsoft Store's Python does that, and the one from python.org does not";

/// What threads wait on for a program's end, or for cancellation.
static CHANGED: (Mutex<()>, Condvar) = (Mutex::new(()), Condvar::new());

/// Wakes every thread that waits for a program, so that it looks again.
pub fn wake_all() {
    let _held = CHANGED.0.lock();
    CHANGED.1.notify_all();
}

/// A program that has been started. Dropping it ends the program.
pub struct Running {
    shared: Arc<Shared>,
    /// The thread that watches the program, or `None` once its result has been collected.
    watcher: Option<JoinHandle<Result<Run>>>,
}

/// What a program's watcher shares with other threads.
struct Shared {
    tree: Tree,
    idle_at_start: IdleTime,
    has_ended: AtomicBool,
}

/// Starts a job on `streams`: standard input, standard output and, optionally, standard error.
/// Standard error is captured only if it is not given. `partner` is the interactor that the job
/// talks to, if any; its computing time does not count towards the job's wall-clock cap.
pub fn start(job: &Job, streams: &[&dyn AsHandle], partner: Option<&Running>) -> Result<Running> {
    check_cancelled()?;
    let mut streams = streams.iter().map(duplicate);
    let (stdin, stdout) = streams.next().zip(streams.next()).context("no streams")?;
    let (stdin, stdout) = (stdin?, stdout?);
    // Whoever reads a pipe must be able to see the program close it, so no copy is kept of one.
    let output = is_on_disk(&stdout)?.then(|| stdout.try_clone()).transpose()?;
    let (errors, error_writer) = roomy_pipe()?;
    let stderr = streams.next().transpose()?.map_or(error_writer.into(), Stdio::from);
    let tree = Tree::spawn(job, [stdin.into(), stdout.into(), stderr])?;
    let shared = Arc::new(Shared { tree, idle_at_start: IdleTime::now(), has_ended: false.into() });
    let watcher = Watcher {
        shared: shared.clone(),
        partner: partner.map(|partner| partner.shared.clone()),
        limits: job.limits,
        output,
        started: Instant::now(),
        usage: Usage::default(),
    };
    let (own, folder) = (shared.clone(), job.folder.clone());
    let watcher = thread::spawn(move || {
        let run = watcher.watch(errors);
        own.tree.kill();
        own.has_ended.store(true, SeqCst);
        wake_all();
        ensure!(!is_disk_full(&folder), DISK_IS_FULL);
        run
    });
    Ok(Running { shared, watcher: Some(watcher) })
}

impl Running {
    /// Whether the program has probably been kept waiting for a free core since it started.
    pub fn is_starved(&self, _wall: Duration) -> bool {
        self.shared.idle_at_start.has_no_core_been_free()
    }

    /// Waits for any of the programs to end, and returns its index, the lowest if several have
    /// ended. Returns `None` on a timeout, and fails on cancellation.
    pub fn first_to_end(programs: &[&Self], timeout: Option<Duration>) -> Result<Option<usize>> {
        let deadline = timeout.map(|timeout| Instant::now() + timeout);
        let mut held = CHANGED.0.lock();
        loop {
            check_cancelled()?;
            let ended = programs.iter().position(|program| program.shared.has_ended.load(SeqCst));
            match deadline {
                _ if ended.is_some() => return Ok(ended),
                Some(deadline) if Instant::now() >= deadline => return Ok(None),
                Some(deadline) => _ = CHANGED.1.wait_until(&mut held, deadline),
                None => CHANGED.1.wait(&mut held),
            }
        }
    }

    pub fn wait(mut self) -> Result<Run> {
        Self::first_to_end(&[&self], None)?;
        self.collect()
    }

    pub fn stop(mut self) -> Result<Run> {
        self.collect()
    }

    /// Ends the program unless it has ended, and returns its run.
    fn collect(&mut self) -> Result<Run> {
        self.shared.tree.kill();
        let joined = self.watcher.take().and_then(|watcher| watcher.join().ok());
        joined.ok_or_else(|| anyhow!("the thread that watches a program failed"))?
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.collect();
    }
}

/// The measurements of one running program.
struct Watcher {
    shared: Arc<Shared>,
    partner: Option<Arc<Shared>>,
    limits: Limits,
    /// The program's standard output, if that is a file.
    output: Option<File>,
    started: Instant,
    usage: Usage,
}

impl Watcher {
    /// Measures the program until it ends or breaks a limit, and then ends all of its processes.
    /// `errors` is the pipe from its standard error.
    fn watch(mut self, errors: PipeReader) -> Result<Run> {
        let (sender, stderr) = mpsc::channel();
        thread::spawn(move || _ = sender.send(read_errors(errors)));
        let mut met_wall_cap = false;
        while !self.shared.tree.ends_within(TICK) {
            self.measure()?;
            met_wall_cap = self.started.elapsed() > self.limits.wall + self.partner_cpu();
            if met_wall_cap
                || self.usage.cpu > self.limits.cpu.mul_f64(CPU_OVERRUN)
                || self.usage.memory > self.limits.memory
                || self.output_size()? > self.limits.output
            {
                break;
            }
        }
        self.usage.wall = self.started.elapsed();
        let starved = met_wall_cap && self.shared.idle_at_start.has_no_core_been_free();
        let status = match self.shared.tree.end()? {
            KILLED => Status::Stopped,
            code => status_of(code),
        };
        self.measure()?;
        let usage = self.usage;
        let broken_limits =
            BrokenLimits::of(&self.limits, usage, self.output_size()?, met_wall_cap);
        let stderr = stderr.recv_timeout(LAST_WRITE).map_err(|_| anyhow!(ESCAPED))?;
        let (stderr_length, stderr) = (stderr.stream_length(), stderr.into_bytes());
        Ok(Run { status, usage, broken_limits, starved, stderr, stderr_length })
    }

    fn measure(&mut self) -> Result<()> {
        let tree = &self.shared.tree;
        self.usage.cpu = tree.cpu().context("cannot measure a program's time")?;
        let memory = tree.memory().context("cannot measure a program's memory")?;
        self.usage.memory = self.usage.memory.max(memory);
        Ok(())
    }

    fn partner_cpu(&self) -> Duration {
        self.partner.as_ref().and_then(|partner| partner.tree.cpu().ok()).unwrap_or_default()
    }

    fn output_size(&self) -> Result<Bytes> {
        let file = self.output.as_ref().map(File::metadata).transpose()?;
        Ok(Bytes(file.map_or(0, |file| file.len())))
    }
}

/// Reads a program's standard error to its end, with each CRLF as LF.
fn read_errors(errors: PipeReader) -> HeadAndTail {
    let (mut errors, mut kept) =
        (decoded(errors, Decoding::LineEnds), HeadAndTail::new(STDERR_KEPT));
    let mut chunk = vec![0; 1 << 16];
    while let Ok(length @ 1..) = errors.read(&mut chunk) {
        kept.push(&chunk[..length]);
    }
    kept
}

fn is_disk_full(folder: &OsStr) -> bool {
    let (path, mut free) = (Vec::from_iter(folder.encode_wide().chain([0])), 0);
    // SAFETY: the path ends with a zero, the next pointer is valid, and the others may be null.
    let is_known =
        unsafe { GetDiskFreeSpaceExW(path.as_ptr(), &mut free, null_mut(), null_mut()) } != 0;
    is_known && free < LEAST_FREE_SPACE
}
