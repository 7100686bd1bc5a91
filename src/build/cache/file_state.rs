//! Checks whether a file is still what it was, reading as little of it as possible.

use crate::files::{Inode, inode, is_executable, is_installed};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The size in bytes up to which a file is read in full whenever it is checked for changes. Its
/// metadata alone could miss an edit, because file dates may be coarse.
const ALWAYS_READ: u64 = 64 << 10;

/// Whether a path is in one of the system's folders, such as `/usr/include`, or among the devices
/// and kernel files of `/dev`, `/proc` and `/sys`. Only an installer changes the former, so they
/// are checked for changes by size and date. The latter are not checked.
pub fn is_system(path: &Path) -> bool {
    is_device(path) || is_installed(path)
}

/// Whether a path is in `/dev`, `/proc` or `/sys`, whose entries have no lasting date. `/dev/shm`
/// does not count: it is a disk in memory, with real files.
pub fn is_device(path: &Path) -> bool {
    ["/dev", "/proc", "/sys"].iter().any(|top| path.starts_with(top))
        && !path.starts_with("/dev/shm")
}

/// Returns a file's size and modification date, which are enough to identify a file that only an
/// installer changes.
pub fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    let file = path.metadata().ok()?;
    Some((file.len(), file.modified().ok()?))
}

/// Whether a file was written, or moved into place, between `start` and now.
pub fn changed_since(path: &Path, start: SystemTime) -> bool {
    let Ok(inode) = Inode::of(path) else { return false };
    (start..=SystemTime::now()).contains(&inode.changed_at())
}

/// A snapshot of a file, against which the file can later be checked for changes.
#[derive(Clone, Serialize, Deserialize)]
pub struct FileState {
    /// The file's path. A relative one lets the state be checked in another folder.
    pub path: PathBuf,
    /// The digest of the file's bytes, and of whether it may be executed.
    pub digest: String,
    inode: Inode,
}

impl FileState {
    /// Takes a snapshot of the file at `path`, which starts from `folder` if it is relative.
    pub fn of(folder: &Path, path: &Path) -> Result<Self> {
        let full = folder.join(path);
        let read = || -> io::Result<Self> {
            let file = full.metadata()?;
            Ok(Self {
                path: path.into(),
                digest: digest(&full, &file)?,
                inode: inode(&full, &file)?,
            })
        };
        read().with_context(|| format!("cannot read {}", full.display()))
    }

    /// Whether the file has been neither written to nor replaced since the snapshot. Only its
    /// metadata is compared. A relative path in the snapshot starts from `folder`.
    pub fn is_untouched_in(&self, folder: &Path) -> bool {
        let path = folder.join(&self.path);
        Inode::of(&path).is_ok_and(|now| now == self.inode)
    }

    /// Whether the file still has the contents that it had at the snapshot. A large file is read
    /// only if its metadata has changed. A relative path in the snapshot starts from `folder`.
    pub fn is_unchanged_in(&self, folder: &Path) -> bool {
        let path = folder.join(&self.path);
        let Ok(file) = fs::metadata(&path) else { return false };
        if file.len() != self.inode.size {
            return false;
        }
        if file.len() > ALWAYS_READ && inode(&path, &file).is_ok_and(|now| now == self.inode) {
            return true;
        }
        digest(&path, &file).is_ok_and(|digest| digest == self.digest)
    }
}

/// Returns the digest of a regular file's bytes, and of whether it may be executed.
fn digest(path: &Path, file: &Metadata) -> io::Result<String> {
    // Opening a named pipe would wait for ever.
    if !file.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let mut hasher = blake3::Hasher::new();
    hasher.update(&[is_executable(file).into()]).update_reader(File::open(path)?)?;
    Ok(hasher.finalize().to_string())
}
