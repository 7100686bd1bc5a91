//! Notices a file that appears where a compiler looked, and that a new build would therefore use.
//!
//! Compilers list the files that they found, but not where they found nothing. So every name that
//! was asked for is taken to have been looked for in every searched folder.
//!
//! Every test of a library is checked against the same large folders, so the listing of a large
//! folder is kept for as long as the folder does not change.

use crate::build::paths::relocation::Relocation;
use crate::files::Inode;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, HashMap};
use std::ffi::OsString;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, SystemTime};

/// A record of a compiler's search for files: the folders, the names that it may have looked for,
/// and which of them existed. It serves to notice a new file that would change the build.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Lookups {
    /// The searched folders, and those below them that a name leads through.
    folders: BTreeSet<PathBuf>,
    /// Every component of every name that was looked for. They are in lower case, since some file
    /// systems ignore case.
    parts: BTreeSet<String>,
    /// Each entry of those folders whose name is in `parts`, and whether it is a file.
    pub found: BTreeSet<(PathBuf, bool)>,
}

impl Lookups {
    /// Records what a search for `names` finds in the `searched` folders now. Relative folders
    /// start from `home`.
    pub fn new(home: &Path, searched: &[PathBuf], names: &BTreeSet<PathBuf>) -> Self {
        let mut lookups = Self::default();
        for name in names {
            let parts = name.iter().map(|part| part.to_string_lossy().to_lowercase());
            lookups.parts.extend(parts);
        }
        for way in names.iter().filter_map(|name| name.parent()).collect::<BTreeSet<_>>() {
            if way.is_absolute() {
                lookups.folders.insert(way.into());
                continue;
            }
            for folder in searched {
                lookups.add_folders_on_the_way(home, folder, way);
            }
        }
        lookups.found = lookups.look(home);
        lookups
    }

    /// Returns this record as it would be in a copy of the project, such as another commit's
    /// checkout. `relocation` maps the paths.
    pub fn relocated(&self, relocation: &Relocation) -> Self {
        let found = self.found.iter().map(|(path, is_file)| (relocation.respelled(path), *is_file));
        Self {
            folders: self.folders.iter().map(|folder| relocation.respelled(folder)).collect(),
            parts: self.parts.clone(),
            found: found.collect(),
        }
    }

    /// Whether repeating the search finds exactly the entries that it found before. Relative
    /// folders start from `home`.
    pub fn are_unchanged_in(&self, home: &Path) -> bool {
        self.look(home) == self.found
    }

    /// Adds to the searched folders each existing folder on the path `way` from `start`. For `a/b`
    /// those are `start`, `start/a` and `start/a/b`. A relative `start` begins at `home`.
    fn add_folders_on_the_way(&mut self, home: &Path, start: &Path, way: &Path) {
        let mut folder = start.to_owned();
        for step in way.components() {
            if matches!(step, Component::Normal(_)) {
                self.folders.insert(folder.clone());
            }
            folder.push(step);
            if !home.join(&folder).is_dir() {
                // Its parent's entries show when it appears. After `..` there is no such parent.
                if !matches!(step, Component::Normal(_)) {
                    self.folders.insert(start.join(way));
                }
                return;
            }
        }
        self.folders.insert(folder);
    }

    /// Searches the recorded folders for the recorded names. Returns each path that it finds, and
    /// whether that is a file. Relative folders start from `home`.
    fn look(&self, home: &Path) -> BTreeSet<(PathBuf, bool)> {
        let mut found = BTreeSet::new();
        for folder in &self.folders {
            let place = home.join(folder);
            for name in FolderListing::of(&place).found_by(&self.parts) {
                if let Ok(file) = place.join(name).metadata() {
                    found.insert((folder.join(name), file.is_file()));
                }
            }
        }
        found
    }
}

/// The suffixes of precompiled headers. A compiler prefers `x.h.gch` to `x.h`.
pub const PRECOMPILED: [&str; 2] = [".gch", ".pch"];
/// The fewest names that a folder must have for its listing to be kept in memory.
const LEAST_KEPT: usize = 32;
/// How long a folder must have been unchanged for its listing to be kept in memory. File dates may
/// be coarse, so a second change soon after the first might not alter the folder's date.
const SETTLING_TIME: Duration = Duration::from_secs(2);

/// The listings of large folders, by the state that each folder was in.
static KEPT: LazyLock<Mutex<HashMap<Inode, Arc<FolderListing>>>> = LazyLock::new(Mutex::default);

/// The entries of a folder, each under the name by which a compiler would find it: in lower case,
/// and without a precompiled header's suffix.
#[derive(Default)]
pub struct FolderListing(HashMap<String, Vec<OsString>>);

impl FolderListing {
    /// Lists a folder, or returns the kept listing if the folder has not changed. The listing is
    /// empty if the folder cannot be read.
    pub fn of(folder: &Path) -> Arc<Self> {
        let Ok(version) = Inode::of(folder) else {
            return Arc::default();
        };
        if let Some(listing) = KEPT.lock().get(&version) {
            return listing.clone();
        }
        let has_settled = version.changed_at() + SETTLING_TIME < SystemTime::now();
        let listing = Arc::new(Self::read(folder));
        if has_settled && listing.0.len() >= LEAST_KEPT {
            KEPT.lock().insert(version, listing.clone());
        }
        listing
    }

    fn read(folder: &Path) -> Self {
        let mut listing = Self::default();
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().to_lowercase();
            let header = PRECOMPILED.iter().find_map(|suffix| name.strip_suffix(suffix));
            listing.0.entry(header.unwrap_or(&name).into()).or_default().push(entry.file_name());
        }
        listing
    }

    /// Returns the folder's entries that match one of `names`, which must be in lower case. For
    /// example, `x.h` matches `X.h` and `x.h.gch`.
    pub fn found_by(&self, names: &BTreeSet<String>) -> Vec<&OsString> {
        if names.len() < self.0.len() {
            return names.iter().filter_map(|name| self.0.get(name)).flatten().collect();
        }
        self.0.iter().filter(|(name, _)| names.contains(*name)).flat_map(|(_, own)| own).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kept_listing_ends_with_the_next_change() {
        let folder = tempfile::tempdir().unwrap();
        let add = |name: &str| fs::write(folder.path().join(name), "").unwrap();
        (0..LEAST_KEPT).for_each(|number| add(&format!("{number}.h")));
        std::thread::sleep(SETTLING_TIME + Duration::from_millis(50));
        assert!(Arc::ptr_eq(&FolderListing::of(folder.path()), &FolderListing::of(folder.path())));
        add("New.h.gch");
        assert_eq!(
            FolderListing::of(folder.path()).found_by(&["new.h".into()].into()),
            ["New.h.gch"]
        );
    }
}
