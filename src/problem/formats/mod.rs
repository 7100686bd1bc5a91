//! The formats that a problem can be in. Each is a folder with one function that gives a package.

mod cms;
mod folder;
mod kattis;
mod library_checker;
mod polygon;
mod support;
mod yaml;

pub use folder::has_loose_solutions;

use super::notices::Weight;
use super::package::Package;
use crate::language::Languages;
use anyhow::Result;
use std::path::{Path, PathBuf};

struct Format {
    /// Any of these files marks a folder as being in it,
    markers: &'static [&'static str],
    /// if one of these is there too. The markers' names are common ones.
    beside: &'static [&'static str],
    load: fn(&Place) -> Result<Package>,
}

/// Any other folder is a plain one.
const FORMATS: &[Format] = &[
    Format { markers: kattis::MARKERS, beside: &[""], load: kattis::load },
    Format { markers: &[polygon::MARKER], beside: &[""], load: polygon::load },
    Format {
        markers: &[library_checker::MARKER],
        beside: &["gen", "sol"],
        load: library_checker::load,
    },
    Format { markers: cms::MARKERS, beside: &["gen", "sol", "input", "managers"], load: cms::load },
];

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

fn format_of(folder: &Path) -> Option<&'static Format> {
    FORMATS.iter().find(|format| {
        // A marker that cannot be read still marks the folder, and its loader says what is wrong.
        format.markers.iter().any(|marker| folder.join(marker).symlink_metadata().is_ok())
            && format.beside.iter().any(|name| folder.join(name).is_dir())
    })
}

pub fn is_package(folder: &Path) -> bool {
    format_of(folder).is_some()
}

pub fn load(place: &Place) -> Result<Package> {
    let Some(format) = format_of(place.root) else { return folder::load(place) };
    match (format.load)(place) {
        // With cases of their own, users ask for no more than a plain folder.
        Err(error) if place.has_cases && !kattis::is_in(place.root) => {
            let mut package = folder::load(place)?;
            package.notices.add(Weight::Advice, format!("the package is not used: {error:#}"));
            Ok(package)
        }
        loaded => loaded,
    }
}
