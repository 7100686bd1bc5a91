//! Paths from where the user stands, which `-C` does not change.

use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;

static STANDPOINT: OnceLock<PathBuf> = OnceLock::new();

/// To be called before the current folder changes.
pub fn remember_standpoint() {
    _ = std::env::current_dir().map(|folder| STANDPOINT.set(folder));
}

/// An absolute path as a relative one, unless that would be the longer.
pub fn as_user_sees(path: &Path) -> PathBuf {
    let mut path: PathBuf = path.components().collect();
    // Only the system knows where `..` leads after a link.
    if path.components().any(|part| part == Component::ParentDir) {
        path = path.canonicalize().unwrap_or(path);
    }
    let relative = STANDPOINT.get().and_then(|here| pathdiff::diff_paths(&path, here));
    relative.filter(|short| short.as_os_str().len() < path.as_os_str().len()).unwrap_or(path)
}
