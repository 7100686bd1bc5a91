//! The formats that a problem can be in. Each is a folder with one function that gives a package.

mod folder;
mod foreign;
mod kattis;

pub use folder::has_loose_solutions;

use super::package::Package;
use crate::language::Languages;
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

type Loader = fn(&Place) -> Result<Package>;

/// Each format, by the file that marks a folder as being in it. Any other folder is a plain one.
const FORMATS: &[(&str, Loader)] = &[(kattis::PACKAGE_FILE, kattis::load)];

/// What a format may know of the problem that it loads.
pub struct Place<'a> {
    pub root: &'a Path,
    pub languages: &'a Languages,
    /// The solutions that the command line names.
    pub named: &'a [PathBuf],
    /// Which problem of a round is wanted.
    pub part: Option<&'a str>,
    /// The settings say where the cases are, so they need not be looked for.
    pub has_cases: bool,
}

fn package_loader(folder: &Path) -> Option<Loader> {
    // A marker that cannot be read still marks the folder, and its loader says what is wrong.
    FORMATS
        .iter()
        .find(|(marker, _)| folder.join(marker).symlink_metadata().is_ok())
        .map(|(_, load)| *load)
}

pub fn is_package(folder: &Path) -> bool {
    package_loader(folder).is_some() || foreign::refusal(folder).is_some()
}

pub fn load(place: &Place) -> Result<Package> {
    if !place.has_cases
        && let Some(why) = foreign::refusal(place.root)
    {
        bail!(why);
    }
    package_loader(place.root).unwrap_or(folder::load)(place)
}
