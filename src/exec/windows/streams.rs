//! Makes and inspects the pipes and other streams that programs read and write.

use super::checked;
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter};
use std::os::windows::io::{AsHandle, AsRawHandle, FromRawHandle};
use std::ptr::{null, null_mut};
use std::sync::mpsc;
use std::time::Duration;
use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_DISK, GetFileType};
use windows_sys::Win32::System::Pipes::{CreatePipe, PeekNamedPipe};

/// The file that is always empty, and that discards what is written to it.
pub const NULL_DEVICE: &str = r"\\.\NUL";
const PIPE_SIZE: u32 = 1 << 20;
/// How long a look into a pipe may take before the pipe counts as empty.
const LONGEST_PEEK: Duration = Duration::from_millis(100);

/// Opens a stream, such as cpjudge's standard output, a second time as a `File`.
pub fn duplicate(stream: impl AsHandle) -> io::Result<File> {
    Ok(stream.as_handle().try_clone_to_owned()?.into())
}

/// Makes a pipe with a large buffer, so that its writer seldom has to wait.
pub fn roomy_pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let (mut reader, mut writer) = (null_mut(), null_mut());
    // SAFETY: the call fills in two new handles, which nothing else owns.
    unsafe {
        checked(CreatePipe(&mut reader, &mut writer, null(), PIPE_SIZE))?;
        Ok((PipeReader::from_raw_handle(reader), PipeWriter::from_raw_handle(writer)))
    }
}

/// Whether a pipe holds bytes that nobody has read. Peeking blocks while a program waits to read
/// the pipe, so it is done on another thread. The pipe counts as empty if that thread has not
/// answered within [`LONGEST_PEEK`].
pub fn has_unread_bytes(pipe: &PipeReader) -> io::Result<bool> {
    let (pipe, (sender, answer)) = (pipe.try_clone()?, mpsc::channel());
    std::thread::spawn(move || {
        let (handle, mut unread) = (pipe.as_raw_handle(), 0);
        // SAFETY: the handle is open, and the null pointers may be null. The call fails, and leaves
        // the count at zero, if the pipe is empty and has no writer.
        unsafe { PeekNamedPipe(handle, null_mut(), 0, null_mut(), &mut unread, null_mut()) };
        _ = sender.send(unread > 0);
    });
    Ok(answer.recv_timeout(LONGEST_PEEK).unwrap_or(false))
}

/// Whether a stream is a file or a folder, and not a pipe or a device.
pub fn is_on_disk(stream: &File) -> io::Result<bool> {
    // SAFETY: the handle is open.
    Ok(unsafe { GetFileType(stream.as_raw_handle()) } == FILE_TYPE_DISK)
}

/// Returns false, so that a program's standard output and standard error are passed on separately.
/// Windows does not tell whether two handles lead to the same pipe.
pub fn outputs_are_joined() -> io::Result<bool> {
    Ok(false)
}
