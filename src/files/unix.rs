//! Holds what is particular to the files, paths and command lines of Linux and macOS. `windows` offers
//! the same items.

use super::Inode;
use rustix::fs::{AtFlags, Mode, OFlags, open, stat, statat};
use std::fs::{self, DirBuilder, File, Metadata, Permissions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use tempfile::NamedTempFile;

/// Whether [`link_entry`] makes links, and not copies.
pub const HAS_LINKS: bool = true;
/// The character between the paths of a list such as `PATH`.
pub const LIST_SEPARATOR: char = ':';
/// The ways in which a compiled program's file may start.
pub const PROGRAM_STARTS: &[&[u8]] = &[b"\x7fELF", b"\xcf\xfa\xed\xfe"];
/// The folders that only an installer changes.
const SYSTEM_FOLDERS: &[&str] = &[
    "/usr/include",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/bin",
    "/usr/sbin",
    "/usr/share",
    "/bin",
    "/sbin",
    "/lib",
    "/lib64",
    "/Library/Developer/CommandLineTools",
    "/Applications/Xcode.app",
    "/opt/homebrew/Cellar",
    "/usr/local/Cellar",
];
const PRIVATE: u32 = 0o700;

/// Whether a path is in a folder that only an installer changes, such as `/usr/include`.
pub fn is_installed(path: &Path) -> bool {
    SYSTEM_FOLDERS.iter().any(|system| path.starts_with(system))
}

/// Does nothing. Only on Windows does a compiler bring the system's headers with it.
pub fn note_compiler(_: &Path) {}

/// Returns the absolute path of an existing file, with every link resolved.
#[allow(clippy::disallowed_methods)]
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path)
}

/// Returns the path as it is, since `/` is the only separator.
pub fn with_slashes(path: PathBuf) -> PathBuf {
    path
}

/// Whether a file can have this relative path.
pub fn is_legal_path(path: &str) -> bool {
    !path.contains('\0')
}

/// Makes `place` a symbolic link to `target`.
pub fn link_entry(target: &Path, place: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, place)
}

pub fn is_executable(file: &Metadata) -> bool {
    file.mode() & 0o111 != 0
}

/// Lets the owner write a file and everybody read it. With `is_executable`, everybody may also
/// execute it.
pub fn set_usual_permissions(file: &Path, is_executable: bool) -> io::Result<()> {
    fs::set_permissions(file, Permissions::from_mode(if is_executable { 0o755 } else { 0o644 }))
}

/// Creates a temporary file in `folder` with `permissions`, or else those of any new file.
pub fn new_draft(folder: &Path, permissions: Option<Permissions>) -> io::Result<NamedTempFile> {
    let permissions = permissions.unwrap_or(Permissions::from_mode(0o666));
    tempfile::Builder::new().permissions(permissions).tempfile_in(folder)
}

/// Creates a folder that only its owner can enter.
pub fn create_private_folder(folder: &Path) -> io::Result<()> {
    DirBuilder::new().mode(PRIVATE).create(folder)
}

pub fn is_private(folder: &Metadata) -> bool {
    folder.mode() & 0o7777 == PRIVATE
}

/// Gives the owner of a folder back the rights that removing its entries needs.
pub fn unlock(folder: &Path) -> io::Result<()> {
    fs::set_permissions(folder, Permissions::from_mode(PRIVATE))
}

/// Whether a file belongs to root, to the current user or to the owner of `folder`.
pub fn has_trusted_owner(file: &Path, folder: &Path) -> io::Result<bool> {
    let trusted = [0, rustix::process::geteuid().as_raw(), folder.metadata()?.uid()];
    Ok(trusted.contains(&file.symlink_metadata()?.uid()))
}

/// Sets the modification date of a file or a folder to now.
pub fn touch(path: &Path) -> io::Result<()> {
    File::open(path)?.set_modified(SystemTime::now())
}

/// Returns the [`Inode`] of the file that has this metadata.
pub fn inode(_: &Path, file: &Metadata) -> io::Result<Inode> {
    let changed = Duration::new(file.ctime().max(0) as u64, file.ctime_nsec() as u32);
    Ok(Inode { device: file.dev(), number: file.ino(), size: file.len(), changed })
}

/// Returns each file's size and modification date as numbers, which are -1 if it is missing. For
/// speed, it opens a folder once for all the consecutive files that are in it.
pub fn stamps(files: &[PathBuf]) -> Vec<[i128; 3]> {
    let mut stamps = Vec::new();
    for neighbours in files.chunk_by(|a, b| a.parent() == b.parent()) {
        let folder = neighbours[0].parent().and_then(|folder| {
            open(folder, OFlags::DIRECTORY | OFlags::CLOEXEC, Mode::empty()).ok()
        });
        for file in neighbours {
            let found = match (&folder, file.file_name()) {
                (Some(folder), Some(name)) => statat(folder, name, AtFlags::empty()),
                _ => stat(file),
            };
            stamps.push(found.map_or([-1; 3], |found| {
                [found.st_size.into(), found.st_mtime.into(), found.st_mtime_nsec.into()]
            }));
        }
    }
    stamps
}

/// Splits a command line as a shell does. Returns `None` if a quote is not closed.
pub fn split_words(line: &str) -> Option<Vec<String>> {
    shlex::split(line)
}

/// Quotes a word so that a shell, and [`split_words`], read it as one.
pub fn quote_word(word: &str) -> String {
    shlex::try_quote(word).map_or(word.into(), Into::into)
}
