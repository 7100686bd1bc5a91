//! Finds out what a folder holds. Each folder is listed once. Each entry gets a role, and some also
//! get a doubt. Whether a folder is a problem, and which problem a source belongs to, are decided
//! from these inventories and nothing else.

pub mod home;
mod near_names;
pub mod packed;
mod roles;
pub mod search;
mod signs;
pub mod target;
mod unopened;

pub use roles::{EntryRole, is_named_after_helper};
pub use signs::PackageFormat;

use super::settings::{CONFIG_FILE, Settings, TableSetting, languages_in};
use super::stored_cases;
use crate::files::{RealPath, extension, is_hidden_or_junk, name_of};
use crate::language::Languages;
use crate::model::{Doubt, Weight};
use anyhow::Result;
use parking_lot::Mutex;
use roles::Entry;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use unopened::Unopened;

/// The listing of one folder, with a role for each entry.
pub struct Inventory {
    pub folder: PathBuf,
    /// The folder's format, if it is a package. Its entries then mean what that format says.
    pub format: Option<PackageFormat>,
    entries: Vec<Entry>,
    /// Doubts about the entries that look as if they should be read, and are not.
    pub doubts: Vec<Doubt>,
    cases: OnceLock<CaseSigns>,
}

/// The result of looking for a folder's cases: where they are, and whether they are unreadable or
/// seem to be lost.
#[derive(Default)]
pub struct CaseSigns {
    /// The input files that were found or, if a config or a package says where the cases are, that
    /// one place.
    pub places: Vec<PathBuf>,
    /// Whether the folder's cases or its config could not be read.
    pub are_unreadable: bool,
    /// Whether the folder has traces of lost cases, such as an answer without an input.
    pub seem_lost: bool,
}

/// The folder of the config that is nearest to a listed folder, and whether that is the listed
/// folder itself.
type NearestConfig = (PathBuf, bool);

/// A cache of folder listings that lasts for one command, so that no folder is listed twice.
#[derive(Default)]
pub struct Inventories {
    taken: Mutex<HashMap<PathBuf, Arc<Inventory>>>,
    /// The language tables, keyed by the nearest config.
    languages: Mutex<HashMap<Option<NearestConfig>, Arc<Languages>>>,
}

impl Inventories {
    /// Returns a folder's inventory. The folder is listed on the first call only.
    pub fn of(&self, folder: &Path) -> Result<Arc<Inventory>> {
        if let Some(known) = self.taken.lock().get(folder) {
            return Ok(known.clone());
        }
        let (format, mut entries) =
            (roles::format_of(folder), roles::list(folder, &*self.languages_in(folder)?)?);
        let mut doubts = roles::doubts_about_unread_entries(folder, format, &entries);
        if let Some(unopened) = Unopened::find(folder, &entries).filter(|_| format.is_none()) {
            unopened.mark_helpers(&mut entries);
            doubts.push(unopened.doubt);
        }
        let inventory = Arc::new(Inventory {
            folder: folder.into(),
            format,
            entries,
            doubts,
            cases: OnceLock::new(),
        });
        self.taken.lock().insert(folder.into(), inventory.clone());
        Ok(inventory)
    }

    /// Returns the languages that are configured for a folder. If a config cannot be read, it
    /// returns the built-in ones, and loading the problem reports the error.
    fn languages_in(&self, folder: &Path) -> Result<Arc<Languages>> {
        let real = folder.real_path().unwrap_or_default();
        let nearest = real.ancestors().find(|above| above.join(CONFIG_FILE).exists());
        let key = nearest.map(|above| (above.to_owned(), above == real));
        if let Some(known) = self.languages.lock().get(&key) {
            return Ok(known.clone());
        }
        let languages = Arc::new(languages_in(folder).or_else(|_| Languages::with(&[]))?);
        Ok(self.languages.lock().entry(key).or_insert(languages).clone())
    }
}

impl Inventory {
    pub fn with_role(&self, role: EntryRole) -> impl Iterator<Item = &PathBuf> {
        self.entries.iter().filter(move |entry| entry.role == role).map(|entry| &entry.path)
    }

    pub fn has(&self, role: EntryRole) -> bool {
        self.with_role(role).next().is_some()
    }

    /// Returns the paths of the folder's entries, leaving out junk such as hidden files (see
    /// [`EntryRole::Junk`]).
    pub fn children(&self) -> Vec<PathBuf> {
        let kept = self.entries.iter().filter(|entry| entry.role != EntryRole::Junk);
        kept.map(|entry| entry.path.clone()).collect()
    }

    /// Whether a package's marker file or a config says that the folder is a problem.
    pub fn is_marked(&self) -> bool {
        self.format.is_some() || self.has(EntryRole::Config)
    }

    /// Whether the folder is a problem of a tool that cpjudge does not open.
    pub fn is_of_unopened_tool(&self) -> bool {
        self.doubts.iter().any(|doubt| matches!(doubt, Doubt::UnopenedFormat(..)))
    }

    pub fn has_broken_config(&self) -> bool {
        self.with_role(EntryRole::Config).any(|config| Settings::read(config).is_err())
    }

    /// Returns the subfolder that holds the solutions, preferring `solutions` to `submissions`.
    pub fn solutions_folder(&self) -> Option<&PathBuf> {
        self.with_role(EntryRole::Solutions).min_by_key(|folder| name_of(folder).to_lowercase())
    }

    pub fn has_solutions(&self) -> bool {
        self.has(EntryRole::Solutions) || self.has(EntryRole::Solution)
    }

    /// Returns the subfolders that belong to the problem in this folder: those of its cases and its
    /// solutions or, for a package, all of them. The caller must know that the folder is a problem.
    pub fn own_folders(&self) -> Vec<PathBuf> {
        let is_own = |entry: &&Entry| match entry.role {
            EntryRole::Cases => true,
            EntryRole::Solutions | EntryRole::Folder if self.format.is_some() => true,
            _ => Some(&entry.path) == self.solutions_folder(),
        };
        let own = self.entries.iter().filter(is_own).map(|entry| entry.path.clone());
        own.filter(|folder| folder.is_dir()).collect()
    }

    /// Returns the input of some case that has an answer and lies directly in the folder or in its
    /// `in/`.
    pub fn answered_input(&self) -> Result<Option<PathBuf>> {
        stored_cases::answered_input_in(&self.folder, &self.children())
    }

    /// Whether the folder seems to have cases that are not plain input files: its config generates
    /// them, or it has no config and has both cases and a zip.
    pub fn has_cases_without_inputs(&self) -> bool {
        let is_zip = |file: &PathBuf| extension(file) == "zip";
        let is_own = |place: &PathBuf| *place == self.folder;
        match self.has(EntryRole::Config) {
            true => self.cases().places.iter().any(is_own),
            false => {
                self.with_role(EntryRole::Other).any(is_zip) && !self.cases().places.is_empty()
            }
        }
    }

    /// Returns the result of looking for the folder's cases. The search is made on the first call
    /// only.
    pub fn cases(&self) -> &CaseSigns {
        let unreadable = |_| CaseSigns { are_unreadable: true, ..CaseSigns::default() };
        self.cases.get_or_init(|| self.look_for_cases().unwrap_or_else(unreadable))
    }

    fn look_for_cases(&self) -> Result<CaseSigns> {
        let config = Settings::read(&self.folder.join(CONFIG_FILE))?;
        let mut groups = config.groups.iter().flat_map(|TableSetting(groups)| groups);
        let has_own = self.format.is_some() || groups.any(|group| !group.generate.is_empty());
        if let Some(place) = config.cases.or(has_own.then(|| self.folder.clone())) {
            return Ok(CaseSigns { places: vec![place], ..CaseSigns::default() });
        }
        let found = stored_cases::discover(&self.folder, &self.children(), &[])?;
        Ok(CaseSigns {
            places: found.case_set.cases().iter().map(|case| case.input.clone()).collect(),
            are_unreadable: false,
            seem_lost: found.doubts.iter().any(|doubt| doubt.weight() <= Weight::Unattended),
        })
    }
}

impl CaseSigns {
    /// Whether the folder has cases, readable or not.
    pub fn exist(&self) -> bool {
        self.are_unreadable || !self.places.is_empty()
    }
}

pub fn is_package(folder: &Path) -> bool {
    roles::format_of(folder).is_some()
}

/// Whether a file could be part of a problem, going by its name: a source, a header, a case's file,
/// a config, an input format, an archive of cases, or a file that a package format reads.
pub fn is_part_of_problem(path: &Path, languages: &Languages) -> bool {
    let is_source = languages.of_file(path).is_some() || languages.is_header(path);
    let mut formats_own = PackageFormat::ALL.into_iter().flat_map(|format| format.signs().names());
    let is_setting = ["toml", "yaml", "zip", "format"].contains(&&*extension(path));
    let is_hidden_or_junk = path.file_name().is_some_and(is_hidden_or_junk);
    extension(path) == "prob"
        || formats_own.any(|name| path.ends_with(name))
        || (!is_hidden_or_junk && (is_source || is_setting || stored_cases::is_case_file(path)))
}
