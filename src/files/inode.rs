//! Defines `Inode`, which shows whether a file has been written to without reading it.

use serde::{Deserialize, Serialize};
use std::io;
use std::path::Path;
use std::time::{Duration, SystemTime};

/// A file's number on its device, its size and its change time. A write changes them, unless it
/// keeps the size and falls in the same clock tick as the previous change. Unlike the modification
/// date, the change time is not set back by copying or unpacking.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Inode {
    pub(super) device: u64,
    pub(super) number: u64,
    pub size: u64,
    /// The change time, since 1970.
    pub(super) changed: Duration,
}

impl Inode {
    /// Reads the inode of the file or folder at `path`.
    pub fn of(path: &Path) -> io::Result<Self> {
        super::inode(path, &path.metadata()?)
    }

    pub fn changed_at(&self) -> SystemTime {
        SystemTime::UNIX_EPOCH + self.changed
    }
}
