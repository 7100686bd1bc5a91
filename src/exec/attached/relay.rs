//! Carries bytes between a program and cpjudge's own standard streams, on threads.

use crate::exec::HeadAndTail;
use crate::exec::system::OwnedStream;
use crate::files::{Decoding, decoded_live};
use bstr::ByteSlice;
use std::borrow::Cow;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::PathBuf;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};

const CHUNK: usize = 64 << 10;
/// How many bytes from the start of a program's output, and how many from its end, are kept in
/// memory after they have been passed on.
const KEPT: usize = 32 << 10;

/// Tracks whether cpjudge is waiting for the person or process at the other end of its standard
/// streams, and whether reading their input failed. Clones share that state.
#[derive(Clone, Default)]
pub struct OtherEnd {
    /// How many waits for the other end are in progress.
    waits: Arc<AtomicUsize>,
    input_error: Arc<OnceLock<String>>,
}

impl OtherEnd {
    /// Whether cpjudge is waiting for the user to supply input or to read output. After
    /// [`Self::wait_throughout`] it always is. Such time does not count towards the program's
    /// wall-clock cap.
    pub fn is_awaited(&self) -> bool {
        self.waits.load(SeqCst) > 0
    }

    /// Makes [`Self::is_awaited`] true from now on, so that the wall-clock cap never stops the
    /// program. This is used when a person types the input on a terminal.
    pub fn wait_throughout(&self) {
        self.waits.fetch_add(1, SeqCst);
    }

    /// Runs `call`, a read or a write that may have to wait for the user. While it lasts,
    /// [`Self::is_awaited`] is true.
    fn wait_for<T>(&self, call: impl FnOnce() -> T) -> T {
        self.waits.fetch_add(1, SeqCst);
        let result = call();
        self.waits.fetch_sub(1, SeqCst);
        result
    }

    /// Starts a thread that copies the decoded input into a pipe as it arrives, and returns the end
    /// to read from. The thread may outlive the program.
    pub fn feed(&self, input: File, decoding: Decoding) -> io::Result<OwnedStream> {
        let (reader, mut writer) = io::pipe()?;
        let other_end = self.clone();
        thread::spawn(move || {
            let awaited = Awaited { input, other_end: other_end.clone() };
            let copied = decoded_live(awaited, decoding)
                .and_then(|mut text| io::copy(&mut text, &mut writer));
            if let Err(error) = unless_closed(copied.map(drop)) {
                _ = other_end.input_error.set(error.to_string());
            }
        });
        Ok(reader.into())
    }

    /// Fails if reading the input failed, in which case the program saw its input end early.
    pub fn check_input(&self) -> io::Result<()> {
        self.input_error.get().map_or(Ok(()), |error| Err(io::Error::other(error.clone())))
    }
}

/// A reader of cpjudge's standard input that tells [`OtherEnd`] while a read is in progress. Time
/// spent waiting for input then does not count towards the program's wall-clock cap.
struct Awaited {
    input: File,
    other_end: OtherEnd,
}

impl Read for Awaited {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.other_end.wait_for(|| self.input.read(buffer))
    }
}

/// An output stream that replaces some paths with others in what is written to it.
pub struct Renaming {
    stream: File,
    paths: Vec<(PathBuf, PathBuf)>,
}

impl Renaming {
    pub fn new(stream: File, paths: &[(PathBuf, PathBuf)]) -> Self {
        Self { stream, paths: paths.into() }
    }

    /// Writes a piece of output with its paths replaced. A path that is split over two pieces stays
    /// as it is, because waiting for the rest would hold up a prompt.
    fn pass_on(&mut self, piece: &[u8]) -> io::Result<()> {
        let mut piece = Cow::from(piece);
        for (path, shown) in &self.paths {
            let [path, shown] = [path, shown].map(|it| it.as_os_str().as_encoded_bytes());
            if piece.contains_str(path) {
                piece = piece.replace(path, shown).into();
            }
        }
        self.stream.write_all(&piece)
    }
}

/// A thread that passes a program's output on as it comes, and keeps its start and its end.
pub struct Relay {
    length: Arc<AtomicU64>,
    thread: JoinHandle<io::Result<HeadAndTail>>,
}

impl Relay {
    /// Makes a pipe, and starts a thread that copies whatever is written into it to `to`. Returns
    /// the pipe's writing end, which is for the program, and the relay.
    pub fn through_pipe(to: Renaming, other_end: &OtherEnd) -> io::Result<(OwnedStream, Self)> {
        let (reader, writer) = io::pipe()?;
        Ok(Self::start((reader.into(), writer.into()), to, other_end))
    }

    /// Starts a thread that copies a program's output to `to`. `ends` are the reading and the
    /// writing end of a pipe or a pseudo-terminal. Returns the writing end, which is for the
    /// program, and the relay.
    pub fn start(
        ends: (OwnedStream, OwnedStream),
        mut to: Renaming,
        other_end: &OtherEnd,
    ) -> (OwnedStream, Self) {
        let (mut from, length) = (File::from(ends.0), Arc::<AtomicU64>::default());
        let (other_end, passed) = (other_end.clone(), length.clone());
        let thread = thread::spawn(move || {
            let (mut kept, mut chunk) = (HeadAndTail::new(KEPT), vec![0; CHUNK]);
            let mut written = Ok(());
            // A terminal ends with an error, where a pipe gives no bytes.
            while let Ok(count @ 1..) = from.read(&mut chunk) {
                kept.push(&chunk[..count]);
                passed.store(kept.stream_length(), SeqCst);
                // After `| head` has gone the program runs on, so that it still gets its verdict.
                written = written.and_then(|()| other_end.wait_for(|| to.pass_on(&chunk[..count])));
            }
            unless_closed(written).map(|()| kept)
        });
        (ends.1, Self { length, thread })
    }

    /// Returns how many bytes the program has written so far.
    pub fn length(&self) -> u64 {
        self.length.load(SeqCst)
    }

    /// Waits until all the output has been passed on, and returns its start and its end.
    pub fn finish(self) -> io::Result<HeadAndTail> {
        self.thread.join().unwrap_or_else(|_| Err(ErrorKind::Other.into()))
    }
}

/// Turns a broken-pipe error into success, since the reader is free to stop early.
fn unless_closed(result: io::Result<()>) -> io::Result<()> {
    match result {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}
