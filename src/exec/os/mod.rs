//! The one seam between operating systems. Each side offers the same items.

use std::time::Duration;

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
mod linux_counter;
#[cfg(target_os = "linux")]
mod linux_footprint;
#[cfg(target_os = "linux")]
mod linux_sandbox;
#[cfg(target_os = "linux")]
mod linux_waits;
#[cfg(target_os = "linux")]
pub use {linux::*, linux_counter::*, linux_sandbox::*, linux_waits::*};

#[cfg(target_os = "macos")]
mod macos;
#[cfg(target_os = "macos")]
pub use macos::*;

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
compile_error!("cpjudge runs on Linux and macOS. On Windows, install it inside WSL.");

#[derive(Clone, Copy, Default)]
pub struct ProcessSample {
    pub parent: i32,
    pub own_cpu: Duration,
    /// Of the children that it has waited for.
    pub children_cpu: Duration,
    pub children_faults: u64,
    pub resident: u64,
}

pub struct ThreadWait {
    pub wait: Wait,
    pub times_run: u64,
}

#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(target_os = "macos", allow(dead_code, reason = "macOS does not tell"))]
pub enum Wait {
    /// It runs, will wake by itself, or cannot be looked at.
    None,
    /// For something to read, however long that takes.
    Input,
    /// For another thread or process, however long that takes.
    Lock,
    TimedLock,
}
