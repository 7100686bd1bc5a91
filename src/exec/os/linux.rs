//! Starting and measuring processes on Linux.

use super::ProcessSample;
use super::linux_footprint::keep_small;
use rustix::process::{Pid, WaitOptions, waitpid};
use rustix::process::{Signal, getpid, set_child_subreaper, set_parent_process_death_signal};
use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::os::fd::AsFd;
use std::time::Duration;
use std::{fs, io};

pub const MAXRSS_UNIT: u64 = 1024;

/// Makes this process adopt orphans.
pub fn become_supervisor() -> io::Result<()> {
    if !fs::exists("/proc/thread-self/children")? {
        return Err(io::Error::other("limits need /proc, and a kernel with CONFIG_PROC_CHILDREN"));
    }
    keep_small();
    Ok(set_child_subreaper(Some(getpid()))?)
}

/// Runs `exec` in a child that borrows this process's memory until it has become another program.
///
/// # Safety
/// The process has one thread, and `exec` changes no memory that the caller goes on to use.
pub unsafe fn in_child(exec: &dyn Fn() -> io::Result<()>) -> io::Result<Pid> {
    struct Shared<'a> {
        exec: &'a dyn Fn() -> io::Result<()>,
        result: io::Result<()>,
    }
    extern "C" fn child(shared: *mut c_void) -> i32 {
        // SAFETY: the parent is suspended until this child execs or ends.
        let shared = unsafe { &mut *shared.cast::<Shared>() };
        shared.result = (shared.exec)();
        127
    }
    keep_small();
    let mut shared = Shared { exec, result: Ok(()) };
    let mut stack = [MaybeUninit::<u128>::uninit(); 4096];
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: the stack is aligned, grows down from its end, and outlives the child's use of it.
    let id = unsafe {
        libc::clone(child, stack.as_mut_ptr_range().end.cast(), flags, (&raw mut shared).cast())
    };
    let process = Pid::from_raw(id.max(0)).ok_or_else(io::Error::last_os_error)?;
    shared
        .result
        .inspect_err(|_| _ = waitpid(Some(process), WaitOptions::empty()))
        .map(|()| process)
}

pub fn die_with_parent() -> io::Result<()> {
    Ok(set_parent_process_death_signal(Some(Signal::KILL))?)
}

pub fn grow_pipe(pipe: impl AsFd) {
    _ = rustix::pipe::fcntl_setpipe_size(pipe, 1 << 20);
}

/// The named file of each of a process's threads.
fn thread_files(process: i32, name: &str) -> impl Iterator<Item = String> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    threads.filter_map(move |thread| fs::read_to_string(thread.path().join(name)).ok())
}

pub fn children(process: i32) -> Vec<i32> {
    let lists = thread_files(process, "children").collect::<String>();
    lists.split_whitespace().filter_map(|child| child.parse().ok()).collect()
}

pub fn sample(process: i32) -> Option<ProcessSample> {
    let stat = fs::read(format!("/proc/{process}/stat")).ok()?;
    // The second field is the program's name, which may hold any bytes.
    let rest = str::from_utf8(stat.rsplit(|byte| *byte == b')').next()?).ok()?;
    let fields: Vec<u64> = rest.split_whitespace().map(|f| f.parse().unwrap_or(0)).collect();
    let field = |number: usize| fields.get(number - 3).copied();
    let time =
        |ticks| Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
    Some(ProcessSample {
        own_cpu: time(field(14)? + field(15)?),
        children_cpu: time(field(16)? + field(17)?),
        resident: field(24)? * rustix::param::page_size() as u64,
    })
}

/// Resident bytes, with each shared page divided among the processes that map it.
pub fn memory_share(process: i32) -> u64 {
    let rollup = fs::read_to_string(format!("/proc/{process}/smaps_rollup")).unwrap_or_default();
    let mut words = rollup.split_whitespace().skip_while(|word| *word != "Pss:");
    words.nth(1).and_then(|kib| kib.parse().ok()).unwrap_or(0) * 1024
}

/// How long it has been ready to run with no core to run on.
pub fn queue_wait(process: i32) -> Duration {
    let wait = |stat: String| stat.split_whitespace().nth(1)?.parse::<u64>().ok();
    Duration::from_nanos(thread_files(process, "schedstat").filter_map(wait).sum())
}
