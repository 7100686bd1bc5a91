/// A signal's name, and what it usually means when it ends a solution.
pub fn describe_signal(signal: i32) -> String {
    let cause = match signal {
        libc::SIGSEGV => "an invalid memory access: a bad index or pointer, or a stack overflow",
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
    match signal_hook::low_level::signal_name(signal) {
        Some(name) => format!("{name} ({cause})"),
        None => format!("signal {signal} ({cause})"),
    }
}
