//! Starts and measures processes on Linux, mostly through `/proc`.

use super::ProcessSample;
use super::linux_footprint::keep_small;
use rustix::process::{
    Pid, Signal, WaitOptions, getpid, set_child_subreaper, set_parent_process_death_signal, waitpid,
};
use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::os::fd::AsFd;
use std::time::Duration;
use std::{fs, io};

/// The number of bytes in one unit of `ru_maxrss`.
pub const MAXRSS_UNIT: u64 = 1024;
/// Whether this system allows a stack of unlimited size. Linux does, so a low hard limit on the
/// stack is a setting (`ulimit -s`) that cpjudge can ask the user to raise.
pub const STACK_CAN_BE_UNLIMITED: bool = true;

/// Prepares this process to be a supervisor, which starts programs and watches them. It checks that
/// `/proc` lists child processes, shrinks this process's memory, and makes this process the parent
/// of any orphans that a program leaves.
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

/// Has the kernel kill the calling process when its parent ends.
pub fn die_with_parent() -> io::Result<()> {
    Ok(set_parent_process_death_signal(Some(Signal::KILL))?)
}

/// Enlarges a pipe's buffer to 1 MiB, if the system allows that.
pub fn grow_pipe(pipe: impl AsFd) {
    _ = rustix::pipe::fcntl_setpipe_size(pipe, 1 << 20);
}

/// Returns the ids of a process's threads.
pub(super) fn threads(process: i32) -> impl Iterator<Item = i32> {
    let entries = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_string_lossy().parse().ok())
}

/// Reads the named file in `/proc` for each of a process's threads.
fn thread_files(process: i32, name: &str) -> impl Iterator<Item = String> {
    threads(process).map(move |thread| read(process, &format!("task/{thread}/{name}")))
}

/// Reads one of a process's files in `/proc`. The text is empty if the process has gone.
fn read(process: i32, name: &str) -> String {
    let bytes = fs::read(format!("/proc/{process}/{name}")).unwrap_or_default();
    String::from_utf8_lossy(&bytes).into()
}

pub fn children(process: i32) -> Vec<i32> {
    let lists = thread_files(process, "children").collect::<String>();
    lists.split_whitespace().filter_map(|child| child.parse().ok()).collect()
}

/// Reads a process's current CPU time and memory. Returns `None` if the process has gone.
pub fn sample(process: i32) -> Option<ProcessSample> {
    let stat = read(process, "stat");
    // The second field is the program's name in brackets, which may hold anything.
    let (_, rest) = stat.rsplit_once(')')?;
    let fields: Vec<u64> = rest.split_whitespace().map(|f| f.parse().unwrap_or(0)).collect();
    // Numbered as in proc_pid_stat(5).
    let field = |number: usize| fields.get(number - 3).copied();
    let time =
        |ticks| Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
    Some(ProcessSample {
        parent: field(4)? as i32,
        own_cpu: time(field(14)? + field(15)?),
        children_cpu: time(field(16)? + field(17)?),
        children_faults: field(11)?,
        resident: field(24)? * rustix::param::page_size() as u64,
    })
}

/// Returns how many bytes a process has mapped of the file with this inode and size. The result is at
/// most `size`, so that mapping the input again excuses no more memory.
pub fn mapped_bytes(process: i32, inode: u64, size: u64) -> u64 {
    let inode = inode.to_string();
    let address = |hex| u64::from_str_radix(hex, 16).unwrap_or(0);
    let maps = read(process, "maps");
    let mut total = 0;
    for mapping in maps.lines() {
        let fields: Vec<_> = mapping.split_whitespace().collect();
        if let [range, _rights, _offset, _device, mapped_inode, ..] = fields[..]
            && mapped_inode == inode
            && let Some((start, end)) = range.split_once('-')
        {
            total += address(end).saturating_sub(address(start));
        }
    }
    total.min(size)
}

/// Returns a process's resident memory in bytes, without the pages of mapped files. Shared memory
/// counts, but up to `exempt` bytes of it are subtracted. That is for a mapped input on a tmpfs,
/// which the kernel counts as shared memory.
pub fn resident_without_files(process: i32, exempt: u64) -> u64 {
    let status = read(process, "status");
    let shared = sum_of_sizes(&status, &["RssShmem:"]);
    sum_of_sizes(&status, &["RssAnon:"]) + shared.saturating_sub(exempt)
}

/// Whether the file is on a tmpfs. The kernel counts the mapped pages of such a file as shared
/// memory.
pub fn is_in_shared_memory(file: impl AsFd) -> bool {
    rustix::fs::fstatfs(file).is_ok_and(|disk| disk.f_type == libc::TMPFS_MAGIC)
}

/// Returns a process's resident bytes, with each shared page divided among the processes that map
/// it. `without_files` leaves out the pages of mapped files.
pub fn memory_share(process: i32, without_files: bool) -> u64 {
    let labels: &[&str] = if without_files { &["Pss_Anon:", "Pss_Shmem:"] } else { &["Pss:"] };
    sum_of_sizes(&read(process, "smaps_rollup"), labels)
}

/// Adds up the sizes on the lines with these labels, such as `Pss: 12 kB`, and returns bytes.
fn sum_of_sizes(text: &str, labels: &[&str]) -> u64 {
    let mut total = 0;
    for line in text.lines() {
        if let [label, kib, _unit] = line.split_whitespace().collect::<Vec<_>>()[..]
            && labels.contains(&label)
        {
            total += kib.parse().unwrap_or(0) * 1024;
        }
    }
    total
}

/// Returns how long a process has been ready to run with no core to run on.
pub fn queue_wait(process: i32) -> Duration {
    let wait = |stat: String| stat.split_whitespace().nth(1)?.parse::<u64>().ok();
    Duration::from_nanos(thread_files(process, "schedstat").filter_map(wait).sum())
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::MetadataExt;

    #[test]
    fn a_file_that_is_mapped_twice_counts_once() {
        const SIZE: usize = 1 << 20;
        let file = tempfile::tempfile().unwrap();
        file.set_len(SIZE as u64).unwrap();
        let (place, inode) = (std::ptr::null_mut(), file.metadata().unwrap().ino());
        for _ in 0..2 {
            // SAFETY: the kernel picks a free address, and nothing reads from it.
            unsafe {
                libc::mmap(place, SIZE, libc::PROT_READ, libc::MAP_PRIVATE, file.as_raw_fd(), 0)
            };
            assert_eq!(mapped_bytes(getpid().as_raw_pid(), inode, SIZE as u64), SIZE as u64);
        }
    }
}
