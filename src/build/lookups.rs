//! Notices a file that appears where a compiler looked, and that a new build would therefore use.
//!
//! Compilers list the files that they found, but not where they found nothing. So every name that
//! was asked for is taken to have been looked for in every searched folder.

use super::listing::Listing;
use super::relocation::Relocation;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Lookups {
    /// The searched folders, and those below them that a name leads through.
    folders: BTreeSet<PathBuf>,
    /// Every part of every name. In lower case, since some file systems ignore case.
    parts: BTreeSet<String>,
    /// Each entry of those folders whose name is in `parts`, and whether it is a file.
    pub found: BTreeSet<(PathBuf, bool)>,
}

impl Lookups {
    /// Relative folders start from `home`.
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

    pub fn relocated(&self, relocation: &Relocation) -> Self {
        let found = self.found.iter().map(|(path, is_file)| (relocation.respelled(path), *is_file));
        Self {
            folders: self.folders.iter().map(|folder| relocation.respelled(folder)).collect(),
            parts: self.parts.clone(),
            found: found.collect(),
        }
    }

    pub fn hold_in(&self, home: &Path) -> bool {
        self.look(home) == self.found
    }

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

    /// One listing of each folder is much cheaper than asking after each name.
    fn look(&self, home: &Path) -> BTreeSet<(PathBuf, bool)> {
        let mut found = BTreeSet::new();
        for folder in &self.folders {
            let place = home.join(folder);
            for name in Listing::of(&place).found_by(&self.parts) {
                if let Ok(file) = place.join(name).metadata() {
                    found.insert((folder.join(name), file.is_file()));
                }
            }
        }
        found
    }
}
