//! Takes paths apart, compares them, and shortens them for display. Paths are shown from the folder
//! in which the user started cpjudge, which `-C` does not change.

use super::system::{quote_word, real_path, with_slashes};
use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;

/// The replacement for `Path::canonicalize`, whose result on Windows few other programs can read.
pub trait RealPath {
    /// Returns the absolute path of an existing file, with every link resolved.
    fn real_path(&self) -> std::io::Result<PathBuf>;
}

impl RealPath for Path {
    fn real_path(&self) -> std::io::Result<PathBuf> {
        real_path(self)
    }
}

/// Whether a word is a path with a folder in it, and not a bare name.
pub fn has_folder(word: &str) -> bool {
    word.contains(std::path::is_separator)
}

/// Joins words into a command line, with the quotes that this system's shells need.
pub fn join_words(words: &[String]) -> String {
    Vec::from_iter(words.iter().map(|word| quote_word(word))).join(" ")
}

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn stem_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().into_owned()
}

/// Returns `path` relative to `base` if it lies below `base`, and otherwise the whole path.
pub fn relative_to(path: &Path, base: &Path) -> PathBuf {
    without_dots(path.strip_prefix(base).unwrap_or(path))
}

/// Removes the `.` parts of a path, so that `./a/./b` becomes `a/b`. A relative path gets `/` between
/// its parts on every system.
pub fn without_dots(path: &Path) -> PathBuf {
    with_slashes(path.components().filter(|part| *part != Component::CurDir).collect())
}

/// Replaces a leading `~` in a path with the user's home folder.
pub fn with_home(path: &Path) -> PathBuf {
    match path.strip_prefix("~").ok().and_then(|below| Some((dirs::home_dir()?, below))) {
        Some((home, below)) => home.components().chain(below.components()).collect(),
        None => path.into(),
    }
}

/// The top of the git work tree that holds an absolute path.
pub fn repository_of(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(".git").exists())
}

/// Returns the absolute path of a directory entry, with the links among its parent folders
/// resolved. If the entry itself is a link, it is not followed.
pub fn place_of(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    match path.parent().zip(path.file_name()) {
        Some((folder, name)) => Some(folder.real_path().ok()?.join(name)),
        None => path.real_path().ok(),
    }
}

/// Whether both paths exist and have the same real path. Two hard links count as different files.
pub fn is_same_file(path: &Path, other: &Path) -> bool {
    path.real_path().is_ok_and(|real| other.real_path().is_ok_and(|other| real == other))
}

static START_FOLDER: OnceLock<PathBuf> = OnceLock::new();

/// Records the current folder as the one that [`as_user_sees`] shows paths from. It must be called
/// before the current folder changes.
pub fn remember_start_folder() {
    _ = std::env::current_dir().map(|folder| START_FOLDER.set(folder));
}

/// Returns an absolute path for display: relative to the folder in which cpjudge was started, if
/// that is shorter.
pub fn as_user_sees(path: &Path) -> PathBuf {
    let mut path: PathBuf = path.components().collect();
    // Only the system knows where `..` leads after a link.
    if path.components().any(|part| part == Component::ParentDir) {
        path = path.real_path().unwrap_or(path);
    }
    let relative = START_FOLDER.get().and_then(|here| pathdiff::diff_paths(&path, here));
    let shorter = relative.filter(|short| short.as_os_str().len() < path.as_os_str().len());
    with_slashes(shorter.unwrap_or(path))
}

/// Returns the place of the absolute path `path` in a copy of the file system that starts at `root`.
/// A `..` goes up by name, and never above `root`.
pub fn mirrored(path: &Path, root: &Path) -> PathBuf {
    let mut below = PathBuf::new();
    for component in path.components() {
        match component {
            Component::Normal(name) => below.push(name),
            Component::ParentDir => _ = below.pop(),
            Component::Prefix(_) | Component::RootDir | Component::CurDir => {}
        }
    }
    root.join(below)
}
