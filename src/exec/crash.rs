//! The ways in which the system ends a program, and what they usually mean.

use serde::{Deserialize, Serialize};
use std::fmt;

/// Two crashes are equal if they are of the same kind.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Crash {
    pub(super) signal: i32,
}

#[cfg(test)]
impl Crash {
    pub const BAD_ACCESS: Self = Self { signal: libc::SIGSEGV };
}

impl fmt::Display for Crash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause = match self.signal {
            libc::SIGSEGV => {
                "an invalid memory access: a bad index or pointer, or a stack overflow"
            }
            libc::SIGABRT => "abort: a failed assertion, an uncaught exception or a corrupted heap",
            libc::SIGFPE => "an arithmetic error: integer division or modulo by zero",
            libc::SIGBUS => "a misaligned access, or one past the end of a mapped file",
            libc::SIGILL | libc::SIGTRAP => {
                "a trap for undefined behaviour, such as a missing return or division by zero"
            }
            libc::SIGKILL => "sent from outside, perhaps because the machine ran out of memory",
            libc::SIGPIPE => "a write to a closed pipe",
            libc::SIGXFSZ => "it wrote too large a file",
            _ => "it does not handle that signal",
        };
        match signal_hook::low_level::signal_name(self.signal) {
            Some(name) => write!(f, "{name} ({cause})"),
            None => write!(f, "signal {} ({cause})", self.signal),
        }
    }
}
