//! Stores builds and generated cases on disk, and prunes them to a size limit.
//!
//! Each key has a slot, `builds/KEY/`, which holds its entries, called variants in the code:
//! folders that were built under that key, such as with different versions of a header. A variant
//! is built in place and counts only once its record exists. So cpjudge processes share the cache
//! with no lock, and a killed one leaves nothing usable.

pub mod file_state;
mod notes;
pub mod product;

use crate::files::{self, entries, name_of, remove_tree};
use crate::model::Bytes;
use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, SystemTime};
use tempfile::TempDir;
use walkdir::WalkDir;

/// The name of the file that describes a cache entry, such as one build. It is written last, so an
/// entry without it is incomplete.
pub(super) const RECORD: &str = ".cpjudge-record";
/// The name of a marker file. A cache entry that holds it may be deleted to make room at any
/// moment, even while the entry is in use.
const EXPENDABLE: &str = ".cpjudge-expendable";
/// How many hex digits of a cache key are used to name the key's folder or file.
const KEY_LENGTH: usize = 32;
/// The most entries that a cache lookup tries, starting with the most recently used. One key can
/// have several entries, such as builds of one source with different versions of a header.
const VARIANTS_TRIED: usize = 8;
/// How many times more room the cache gives to generated cases than to builds.
const ROOM_FOR_CASES: u64 = 16;
/// How long after its last use a cache entry is safe from being deleted to make room, unless it is
/// expendable. Another cpjudge process may still be running or building it.
const IN_USE: Duration = Duration::from_secs(3600);
/// How many times the cache is pruned, on average, in the time that it takes to add as many bytes
/// as its size limit. With 64 and a limit of 1 GiB, that is about once for each 16 MiB added.
const SWEEPS_PER_LIMIT: f64 = 64.0;
/// The lowest probability that the cache is pruned after something was added to it, however small.
/// Some pruning is always needed: the growth of Cargo's folders is not counted, and old notes have
/// to be deleted.
const LEAST_CHANCE_OF_A_SWEEP: f64 = 0.02;

/// The on-disk cache of builds, generated cases and notes. A note is a small record, such as the
/// digest of a large file.
pub struct Cache {
    pub folder: PathBuf,
    pub limit: Bytes,
    /// A random number for this run of cpjudge. It is used to tell what this run wrote from what
    /// earlier runs wrote.
    pub visit: u64,
    /// The subfolder that holds a folder for each key: `builds` or `cases`.
    subfolder: &'static str,
    /// How many bytes this process has added since it last considered pruning.
    growth: Arc<AtomicU64>,
}

impl Cache {
    /// Returns the user's cache, at the place and with the limit that the environment sets.
    pub fn open() -> Result<Self> {
        let setting = |name| std::env::var_os(name).filter(|value| !value.is_empty());
        let usual = || dirs::cache_dir().map(|folder| folder.join("cpjudge"));
        let folder = setting("CPJUDGE_CACHE_DIR").map(PathBuf::from).or_else(usual);
        let folder = folder.context("there is no cache folder; set CPJUDGE_CACHE_DIR")?;
        let limit = setting("CPJUDGE_CACHE_LIMIT").map(|size| size.to_string_lossy().parse());
        let limit = limit.transpose().map_err(anyhow::Error::msg).context("CPJUDGE_CACHE_LIMIT")?;
        let limit = limit.unwrap_or(Bytes::mib(1024));
        Ok(Self {
            folder: std::path::absolute(folder)?,
            limit,
            visit: fastrand::u64(..),
            subfolder: "builds",
            growth: Arc::default(),
        })
    }

    /// Returns the part of the cache that holds generated cases. They are kept apart, with a limit
    /// of their own, so that they do not push builds out.
    pub fn for_cases(&self) -> Self {
        let limit = Bytes(self.limit.0.saturating_mul(ROOM_FOR_CASES));
        Self {
            folder: self.folder.clone(),
            limit,
            subfolder: "cases",
            growth: self.growth.clone(),
            ..*self
        }
    }

    /// Returns a separate cache that keeps its files in `folder`. Given a temporary folder, it
    /// serves for files that must not be kept for later runs.
    pub fn within(&self, folder: &Path) -> Self {
        Self { folder: folder.into(), growth: Arc::default(), ..*self }
    }

    /// Returns the folder that holds all the entries that are cached under a key.
    fn slot(&self, key: blake3::Hash) -> PathBuf {
        self.folder.join(self.subfolder).join(name_for(key))
    }

    /// Finds the most recently used entry under `key` that `fits` accepts, and marks it as used. At
    /// most [`VARIANTS_TRIED`] entries are tried. Returns the entry's folder and its record, which
    /// are also what `fits` is given.
    pub fn find<R: DeserializeOwned>(
        &self,
        key: blake3::Hash,
        fits: impl Fn(&Path, &R) -> bool,
    ) -> Option<(PathBuf, R)> {
        let mut variants = entries(&self.slot(key)).ok()?;
        variants.sort_by_cached_key(|variant| Reverse(last_use(variant)));
        for variant in variants.into_iter().take(VARIANTS_TRIED) {
            if let Some(record) = read_record(&variant).filter(|record| fits(&variant, record)) {
                mark_as_used(&variant);
                return Some((variant, record));
            }
        }
        None
    }

    /// Creates an empty folder for a new cache entry under `key`. The folder is removed on drop,
    /// unless it is passed to [`Self::publish`].
    pub fn begin(&self, key: blake3::Hash) -> Result<TempDir> {
        let slot = self.slot(key);
        // Only damage can have put a file there.
        _ = fs::remove_file(&slot);
        let made = fs::create_dir_all(&slot)
            .and_then(|()| tempfile::Builder::new().prefix("v").tempdir_in(&slot));
        made.with_context(|| {
            format!("cannot write to {}; set CPJUDGE_CACHE_DIR", self.folder.display())
        })
    }

    /// Creates the folder for a new cache entry as [`Self::begin`] does, but this entry may be
    /// deleted to make room even while it is in use. It is for a large file that a build can do
    /// without, such as a precompiled header.
    pub fn begin_expendable(&self, key: blake3::Hash) -> Result<TempDir> {
        let variant = self.begin(key)?;
        files::replace(&variant.path().join(EXPENDABLE), std::io::empty())?;
        Ok(variant)
    }

    /// Completes a new cache entry by writing `record` into its folder, `variant`. From then on
    /// lookups can find the entry. Returns the folder.
    pub fn publish(&self, variant: TempDir, record: &impl Serialize) -> Result<PathBuf> {
        let sealed = seal(variant.path().as_os_str().as_encoded_bytes(), record)?;
        files::replace(&variant.path().join(RECORD), sealed.as_bytes())?;
        // The dates that some systems give lag by some milliseconds, so this entry could otherwise look older
        // than one that was found just before.
        mark_as_used(variant.path());
        self.growth.fetch_add(size_of_tree(variant.path()), Ordering::Relaxed);
        Ok(variant.keep())
    }

    /// Lists the folder of every entry in this part of the cache (builds or cases), with its size
    /// in bytes.
    fn variants(&self) -> Vec<(PathBuf, u64)> {
        let mut variants = Vec::new();
        let slots = entries(&self.folder.join(self.subfolder)).unwrap_or_default();
        for slot in slots.iter().filter(|slot| is_key(&name_of(slot))) {
            for variant in entries(slot).unwrap_or_default() {
                let size = size_of_tree(&variant);
                variants.push((variant, size));
            }
        }
        variants
    }

    pub fn size(&self) -> Bytes {
        Bytes(self.variants().iter().map(|variant| variant.1).sum())
    }

    /// Sometimes deletes the least recently used entries until the cache fits its size limit.
    /// Pruning reads the whole cache, so it is done only at random: the more this process has
    /// added, the likelier it is.
    pub fn prune(&self) {
        let growth = self.growth.swap(0, Ordering::Relaxed);
        let chance = SWEEPS_PER_LIMIT * growth as f64 / self.limit.0 as f64;
        if growth == 0 || fastrand::f64() >= chance.max(LEAST_CHANCE_OF_A_SWEEP) {
            return;
        }
        self.drop_unused_notes();
        self.prune_subfolder();
        self.for_cases().prune_subfolder();
    }

    /// Prunes this part of the cache (builds or cases). It removes the entries that were never
    /// completed, and the least recently used ones that do not fit the size limit. Entries that may
    /// be in use stay, unless they are marked as expendable.
    fn prune_subfolder(&self) {
        let mut variants = self.variants();
        let is_in_use = |variant: &Path| idle_time(variant) <= IN_USE;
        let must_stay = |variant: &Path| is_in_use(variant) && !variant.join(EXPENDABLE).exists();
        variants
            .sort_by_cached_key(|(variant, _)| (!must_stay(variant), Reverse(last_use(variant))));
        let mut total = 0;
        for (variant, size) in variants {
            let is_abandoned = !variant.join(RECORD).exists() && !is_in_use(&variant);
            if must_stay(&variant) || (total + size <= self.limit.0 && !is_abandoned) {
                total += size;
            } else {
                _ = fs::remove_file(variant.join(RECORD));
                remove_tree(&variant);
                _ = variant.parent().map(fs::remove_dir);
            }
        }
    }
}

/// Reads the record that describes the cache entry in the folder `variant`. Returns `None` if the
/// record is missing or damaged. It also does so if the folder has been moved, since a build may
/// refer to its old path.
fn read_record<R: DeserializeOwned>(variant: &Path) -> Option<R> {
    unseal(variant.as_os_str().as_encoded_bytes(), &fs::read_to_string(variant.join(RECORD)).ok()?)
}

/// Returns the text in which a record is stored: a line with a checksum, and then the record as
/// JSON. The checksum also covers `place`, the record's folder or key, so a record that is moved
/// becomes invalid.
fn seal(place: &[u8], record: &impl Serialize) -> Result<String> {
    let json = serde_json::to_string(record)?;
    Ok(format!("{}\n{json}", checksum(place, &json)))
}

/// Parses a record that [`seal`] wrote. Returns `None` if the text is damaged, or was written with
/// a different `place` (the record's folder or key).
fn unseal<R: DeserializeOwned>(place: &[u8], sealed: &str) -> Option<R> {
    let (stored_checksum, json) = sealed.split_once('\n')?;
    if stored_checksum != checksum(place, json) {
        return None;
    }
    serde_json::from_str(json).ok()
}

fn checksum(place: &[u8], json: &str) -> String {
    blake3::Hasher::new().update(place).update(json.as_bytes()).finalize().to_string()
}

fn name_for(key: blake3::Hash) -> String {
    key.to_hex()[..KEY_LENGTH].into()
}

fn is_key(name: &str) -> bool {
    name.len() == KEY_LENGTH && name.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn size_of_tree(folder: &Path) -> u64 {
    let files = WalkDir::new(folder).into_iter().flatten();
    files.filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum()
}

fn mark_as_used(variant: &Path) {
    _ = files::touch(variant);
}

/// Returns when a folder or file in the cache was last used. One that cannot be read counts as used
/// just now.
fn last_use(variant: &Path) -> SystemTime {
    variant.metadata().and_then(|folder| folder.modified()).unwrap_or_else(|_| SystemTime::now())
}

/// Returns how long ago a folder or file in the cache was last used.
fn idle_time(variant: &Path) -> Duration {
    last_use(variant).elapsed().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_entry_that_was_used_last_is_found_first_however_small_the_gap() {
        let folder = tempfile::tempdir().unwrap();
        let (cache, key) = (Cache::open().unwrap().within(folder.path()), blake3::hash(b"key"));
        let publish = |number: usize| cache.publish(cache.begin(key).unwrap(), &number).unwrap();
        let (variants, then) = ([0, 1, 2, 3].map(publish), SystemTime::now() - IN_USE);
        for newest in 0..variants.len() {
            for (number, variant) in variants.iter().enumerate() {
                let used = then + Duration::from_micros((number == newest).into());
                fs::File::open(variant).unwrap().set_modified(used).unwrap();
            }
            assert_eq!(cache.find(key, |_, _: &usize| true).unwrap().1, newest);
        }
    }
}
