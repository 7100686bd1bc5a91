//! Loads a problem's folder as a `Package`. There is a loader for each format (Kattis, Polygon,
//! Library Checker and CMS) and one for a plain folder. The other modules hold what they share.

mod cms;
mod folder;
mod kattis;
mod library_checker;
mod polygon;
mod support;
mod unlisted;
mod yaml;

use super::inventory::{Inventories, PackageFormat};
use super::package::Package;
use crate::language::Languages;
use crate::model::Doubt;
use anyhow::Result;
use std::path::{Path, PathBuf};

/// What a loader is given: the problem's folder, and the relevant parts of the command line and the
/// settings.
pub struct LoadContext<'a> {
    pub root: &'a Path,
    pub inventories: &'a Inventories,
    pub languages: &'a Languages,
    /// The solutions that the command line names.
    pub named: &'a [PathBuf],
    /// Which problem of a round is wanted.
    pub part: Option<&'a str>,
    /// Whether the settings say where the cases are, so that the loader need not look for them.
    pub has_cases: bool,
    /// Whether the settings give the limits and say how outputs are checked.
    pub has_conditions: bool,
}

/// Loads the package in `context.root`, in whichever format it is, with a doubt for each file that
/// would otherwise be ignored silently. If the settings say where the cases are, a package that
/// fails to load is read as a plain folder, unless it has a `problem.yaml`.
pub fn load(context: &LoadContext) -> Result<Package> {
    let inventory = context.inventories.of(context.root)?;
    let mut package = match inventory.format.map(|format| load_as(format, context)) {
        None => folder::load(context, &inventory)?,
        // Users who name their own cases can do without a package that fails to load.
        Some(Err(error)) if context.has_cases && !kattis::is_in(context.root) => {
            let mut package = folder::load(context, &inventory)?;
            let doubt =
                if context.has_conditions { Doubt::PackageReplaced } else { Doubt::PackageNotUsed };
            package.doubts.push(doubt(format!("{error:#}")));
            package
        }
        Some(loaded) => loaded?,
    };
    let is_settled = |doubt: &Doubt| {
        context.has_conditions
            && matches!(doubt, Doubt::UnopenedFormat(..) | Doubt::MarkerWithoutCases(..))
    };
    package.doubts.extend(inventory.doubts.iter().filter(|doubt| !is_settled(doubt)).cloned());
    Ok(package)
}

/// Runs the loader of `format`, and adds doubts for the solutions and cases that it left out.
fn load_as(format: PackageFormat, context: &LoadContext) -> Result<Package> {
    let mut package = match format {
        PackageFormat::Kattis => kattis::load(context),
        PackageFormat::Polygon => polygon::load(context),
        PackageFormat::LibraryChecker => library_checker::load(context),
        PackageFormat::Cms => cms::load(context),
    }?;
    unlisted::add_doubts(format, context, &mut package)?;
    Ok(package)
}
