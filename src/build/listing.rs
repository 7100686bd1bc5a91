//! The names in a folder. Every test of a library is checked against the same large folders, so
//! such a one is listed once for as long as it does not change.

use super::file_state::Inode;
use parking_lot::Mutex;
use std::collections::{BTreeSet, HashMap};
use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, SystemTime};

/// A compiler prefers `x.h.gch` to `x.h`.
pub const PRECOMPILED: [&str; 2] = [".gch", ".pch"];
const LEAST_KEPT: usize = 32;
/// On a coarse clock, a folder that changed this recently could change again unseen.
const SETTLING_TIME: Duration = Duration::from_secs(2);

/// A folder's device, and its state there.
type Version = (u64, Inode);

static KEPT: LazyLock<Mutex<HashMap<Version, Arc<Listing>>>> = LazyLock::new(Mutex::default);

/// Each entry under the name that finds it: in lower case, and without a precompiled header's suffix.
#[derive(Default)]
pub struct Listing(HashMap<String, Vec<OsString>>);

impl Listing {
    /// Empty if it cannot be listed.
    pub fn of(folder: &Path) -> Arc<Self> {
        let Ok(version) = folder.metadata().map(|own| (own.dev(), Inode::from(&own))) else {
            return Arc::default();
        };
        if let Some(listing) = KEPT.lock().get(&version) {
            return listing.clone();
        }
        let has_settled = version.1.changed_at() + SETTLING_TIME < SystemTime::now();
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

    /// Goes through whichever side is shorter.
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
        assert!(Arc::ptr_eq(&Listing::of(folder.path()), &Listing::of(folder.path())));
        add("New.h.gch");
        assert_eq!(Listing::of(folder.path()).found_by(&["new.h".into()].into()), ["New.h.gch"]);
    }
}
