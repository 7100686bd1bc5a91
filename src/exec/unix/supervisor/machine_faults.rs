//! Detects when the machine, and not the program, may be why a run failed: a full disk, or a limit
//! that cpjudge inherited and cannot raise. Such a run gets no verdict.

use super::launch::file_limit;
use crate::exec::job::{DISK_IS_FULL, LEAST_FREE_SPACE};
use crate::exec::unix::os;
use crate::exec::{Job, Run, Status};
use crate::model::Bytes;
use anyhow::{Result, bail, ensure};
use bstr::ByteSlice;
use rustix::fs::{StatVfs, fstatvfs, statvfs};
use rustix::process::{Resource, geteuid, getrlimit};
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::sync::LazyLock;
use std::time::Duration;

/// If a failed program says that the disk is full, cpjudge believes it when fewer bytes than this
/// are free. The figure is generous because the program may have deleted its files before it ended,
/// as compilers do.
const MOST_FREED_SPACE: u64 = 64 << 20;
/// The address space that is enough to start any job. If `ulimit -v` allows this much, a job starts
/// even when its own memory limit is higher. Compilers and checkers have memory limits far above
/// what they use.
const ENOUGH_ADDRESS_SPACE: Bytes = Bytes::mib(512);
/// If a failed run's CPU time comes this close to the `ulimit -t` that cpjudge inherited, that
/// limit is blamed for the failure. The margin is needed because the kernel enforces the limit by a
/// coarser clock than the one that it reports.
const CPU_SLACK: Duration = Duration::from_millis(100);

/// The hard resource limits that cpjudge inherited. Soft limits do not matter, as they are raised
/// for each program.
struct Inherited {
    file_size: Option<u64>,
    stack: Option<u64>,
    address_space: Option<u64>,
    cpu_seconds: Option<u64>,
}

static INHERITED: LazyLock<Inherited> = LazyLock::new(|| {
    let hard = |resource| getrlimit(resource).maximum;
    Inherited {
        file_size: hard(Resource::Fsize),
        stack: hard(Resource::Stack).filter(|_| os::STACK_CAN_BE_UNLIMITED),
        address_space: hard(Resource::As).into_iter().chain(hard(Resource::Data)).min(),
        cpu_seconds: hard(Resource::Cpu),
    }
});

/// Fails if the `ulimit -v` or `ulimit -d` that cpjudge inherited is too low to start the job. This
/// is checked beforehand because a program that is refused memory may just print a wrong answer,
/// which would leave no sign of the real cause.
pub fn check_before(job: &Job) -> Result<()> {
    if let Some(limit) = INHERITED.address_space {
        ensure!(
            Bytes(limit) >= job.limits.memory.min(ENOUGH_ADDRESS_SPACE),
            too_little_space(limit)
        );
    }
    Ok(())
}

/// Fails if a full disk or an inherited limit may have spoiled a finished run. A run that broke its
/// own CPU, memory or output limit is not checked.
pub fn check_after(job: &Job, run: &Run, stdout: &File) -> Result<()> {
    // It broke a limit of the problem's own, whatever else happened.
    if run.broken_limits.cpu || run.broken_limits.memory || run.broken_limits.output {
        return Ok(());
    }
    // Anyone can print these words, so they only make cpjudge look more closely.
    let complains = failed_saying(run, &["no space left", "quota exceeded"]);
    if is_disk_full(job, stdout) || (complains && is_short_of_space(job)) {
        bail!(DISK_IS_FULL);
    }
    if let Some(limit) = INHERITED.file_size
        && limit < file_limit(job)
        && met_file_limit(job, run, stdout, limit)
    {
        bail!("a program could not write past `ulimit -f`, which is {}; raise it", Bytes(limit));
    }
    if let Some(limit) = INHERITED.stack
        && limit < job.limits.memory.0
        && may_have_overflowed_its_stack(run)
    {
        bail!(
            "a program may have run out of stack, because `ulimit -s` is {}, below its memory \
             limit of {}; raise it",
            Bytes(limit),
            job.limits.memory
        );
    }
    if let Some(limit) = INHERITED.address_space
        && may_have_been_refused_memory(run)
    {
        bail!(too_little_space(limit));
    }
    if let Some(seconds) = INHERITED.cpu_seconds
        && may_have_met_cpu_limit(run, Duration::from_secs(seconds))
    {
        bail!("a program was killed by `ulimit -t`, which is {seconds} s; raise it");
    }
    Ok(())
}

/// Returns the message for an inherited limit on address space that may be too low.
fn too_little_space(limit: u64) -> String {
    format!(
        "`ulimit -v` or `ulimit -d` is {}, which may keep a program from its memory; lift it",
        Bytes(limit)
    )
}

fn is_disk_full(job: &Job, stdout: &File) -> bool {
    let is_file = stdout.metadata().is_ok_and(|stdout| stdout.is_file());
    let disk = if is_file { fstatvfs(stdout) } else { statvfs(&job.folder) };
    disk.is_ok_and(|disk| has_less_free(&disk, LEAST_FREE_SPACE))
}

/// Whether a folder that the job writes to is nearly full, or has no room for a small trial file.
/// The trial file reveals a used-up quota or a lack of inodes, which the free space does not show.
fn is_short_of_space(job: &Job) -> bool {
    job.output_folders.iter().chain([&job.folder]).any(|folder| {
        let trial = tempfile::tempfile_in(folder).and_then(|mut file| {
            file.write_all(&vec![1; LEAST_FREE_SPACE as usize]).and_then(|()| file.sync_all())
        });
        match trial {
            Ok(()) => statvfs(folder).is_ok_and(|disk| has_less_free(&disk, MOST_FREED_SPACE)),
            Err(error) => matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded),
        }
    })
}

fn has_less_free(disk: &StatVfs, bytes: u64) -> bool {
    // Some blocks are kept for root.
    let free = if geteuid().is_root() { disk.f_bfree } else { disk.f_bavail };
    disk.f_blocks > 0 && free.saturating_mul(disk.f_frsize) < bytes
}

/// Whether a run seems to have been stopped from writing by a file size limit of `limit` bytes.
fn met_file_limit(job: &Job, run: &Run, stdout: &File, limit: u64) -> bool {
    let files = fs::read_dir(&job.folder).into_iter().flatten().flatten();
    let mut written = files.flat_map(|file| file.metadata()).chain(stdout.metadata());
    died_of(run, &[libc::SIGXFSZ])
        || failed_saying(run, &["file too large", "file size limit"])
        || written.any(|file| file.is_file() && file.len() == limit)
}

/// Whether a run may have failed because of `limit`, the `ulimit -t` that cpjudge inherited. That
/// is so if it failed after using nearly that much CPU time. If SIGKILL or SIGXCPU killed it, half
/// as much is enough, because on a busy machine the reported time can be far below the time that
/// the kernel counted.
fn may_have_met_cpu_limit(run: &Run, limit: Duration) -> bool {
    let slack = if died_of(run, &[libc::SIGKILL, libc::SIGXCPU]) { limit / 2 } else { CPU_SLACK };
    has_failed(run) && run.usage.cpu + slack >= limit
}

fn may_have_overflowed_its_stack(run: &Run) -> bool {
    died_of(run, &[libc::SIGSEGV, libc::SIGBUS])
        || failed_saying(run, &["overflowed its stack", "stack-overflow", "segmentation fault"])
}

/// Whether a run may have failed because it was refused memory: it crashed, or it failed with a
/// message about memory. The memory that it used is not considered, since runtimes reserve far more
/// address space than they use.
fn may_have_been_refused_memory(run: &Run) -> bool {
    matches!(run.status, Status::Crashed(_))
        || failed_saying(
            run,
            &["alloc", "memory", "reserve", "failed to map", "mmap", "pthread_create"],
        )
}

fn has_failed(run: &Run) -> bool {
    !matches!(run.status, Status::Exited(0) | Status::Stopped)
}

/// Whether one of these signals killed the program. An exit code of 128 plus the signal counts too,
/// since that is how a shell reports it.
fn died_of(run: &Run, signals: &[i32]) -> bool {
    match run.status {
        Status::Crashed(crash) => signals.contains(&crash.code),
        Status::Exited(code) => signals.contains(&(code - 128)),
        Status::Stopped => false,
    }
}

/// Whether a run failed with one of these lower-case phrases in its standard error.
fn failed_saying(run: &Run, phrases: &[&str]) -> bool {
    has_failed(run) && {
        let stderr = run.stderr.to_ascii_lowercase();
        phrases.iter().any(|phrase| stderr.contains_str(phrase))
    }
}
