//! One switch that stops every running program: thrown by a signal, or by `--watch`.

use anyhow::Result;
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::{flag, low_level};
use std::io::{Read, Write};
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, OnceLock};

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static STALE: AtomicBool = AtomicBool::new(false);
/// Readable once the switch is thrown, so that waiting threads wake.
static WAKER: OnceLock<(UnixStream, UnixStream)> = OnceLock::new();

#[derive(Debug)]
pub struct Cancelled;

impl std::fmt::Display for Cancelled {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for Cancelled {}

/// The first signal ends the run in good order; a second ends it at once.
pub fn cancel_on_interrupt() -> Result<()> {
    let (reader, writer) = UnixStream::pair()?;
    reader.set_nonblocking(true)?;
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        flag::register_conditional_shutdown(signal, 130, INTERRUPTED.clone())?;
        flag::register(signal, INTERRUPTED.clone())?;
        low_level::pipe::register(signal, writer.try_clone()?)?;
    }
    _ = WAKER.set((reader, writer));
    Ok(())
}

pub fn cancel() {
    if let (false, Some((_, writer))) = (STALE.swap(true, SeqCst), WAKER.get()) {
        _ = (&*writer).write(&[0]);
    }
}

/// Undoes [`cancel`], but not a signal.
pub fn resume() {
    if let Some(mut reader) = waker() {
        _ = reader.read(&mut [0; 16]);
    }
    STALE.store(false, SeqCst);
}

pub fn interrupted() -> bool {
    INTERRUPTED.load(SeqCst)
}

pub fn check_cancelled() -> Result<(), Cancelled> {
    if interrupted() || STALE.load(SeqCst) { Err(Cancelled) } else { Ok(()) }
}

pub(super) fn waker() -> Option<&'static UnixStream> {
    WAKER.get().map(|(reader, _)| reader)
}
