//! Holds a running program inside a supervisor, and ends it together with everything that it
//! started.

use super::launch::launch;
use crate::exec::job::Usage;
use crate::exec::unix::os;
use crate::exec::{Crash, Job, Status};
use crate::model::Bytes;
use anyhow::Result;
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid,
};
use std::io;
use std::os::fd::BorrowedFd;
use std::time::Duration;

/// The `waitid` options that ask whether a child has ended, without waiting for it or reaping it.
const PEEK: WaitIdOptions =
    WaitIdOptions::EXITED.union(WaitIdOptions::NOHANG).union(WaitIdOptions::NOWAIT);

/// A running program with all the processes that it starts. Dropping it kills them.
pub struct Tree {
    /// The program's first process, which leads its process group.
    leader: Pid,
}

impl Tree {
    pub fn spawn(job: &Job, streams: [BorrowedFd; 3]) -> Result<Self> {
        Ok(Self { leader: launch(job, streams)? })
    }

    /// Whether the program's first process has ended. That process is left unreaped, so that the
    /// system cannot reuse its id before [`Self::end`] sends a signal to that id.
    pub fn has_ended(&self) -> Result<bool> {
        Ok(waitid(WaitId::Pid(self.leader), PEEK)?.is_some())
    }

    /// Kills and reaps all the processes. Returns the first process's status, and a usage with
    /// their total CPU time and the largest peak memory of any one of them.
    pub fn end(self) -> (Status, Usage) {
        std::mem::ManuallyDrop::new(self).reap()
    }

    fn reap(&self) -> (Status, Usage) {
        _ = kill_process_group(self.leader, Signal::KILL);
        _ = kill_process(self.leader, Signal::KILL);
        let mut usage = Usage::default();
        let status = match wait_for(self.leader.as_raw_pid(), &mut usage) {
            Ok(status) if libc::WIFEXITED(status) => Status::Exited(libc::WEXITSTATUS(status)),
            Ok(status) => Status::Crashed(Crash { code: libc::WTERMSIG(status) }),
            Err(_) => Status::Stopped,
        };
        end_orphans(&mut usage);
        (status, usage)
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        self.reap();
    }
}

/// Kills and reaps the processes that a program left behind, and adds their usage to `total`. An
/// orphan becomes this process's child, so ending children until none is left reaches them all.
fn end_orphans(total: &mut Usage) {
    while waitid(WaitId::All, PEEK).is_ok() {
        let orphans = os::children(std::process::id().cast_signed());
        for orphan in orphans.iter().filter_map(|orphan| Pid::from_raw(*orphan)) {
            _ = kill_process(orphan, Signal::KILL);
        }
        for orphan in orphans {
            _ = wait_for(orphan, total);
        }
    }
}

/// Reaps a child, adds its usage to `total`, and returns its raw wait status.
fn wait_for(process: i32, total: &mut Usage) -> io::Result<i32> {
    let mut status = 0;
    // SAFETY: `rusage` is plain integers, and both pointers are valid for the call.
    let mut used: libc::rusage = unsafe { std::mem::zeroed() };
    while unsafe { libc::wait4(process, &mut status, 0, &mut used) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    for time in [used.ru_utime, used.ru_stime] {
        total.cpu += Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    }
    total.memory = total.memory.max(Bytes(used.ru_maxrss as u64 * os::MAXRSS_UNIT));
    Ok(status)
}
