//! Which folders are problems, and which files belong to one.

use super::cases;
use super::formats::{find_solutions, is_package};
use super::settings::CONFIG_FILE;
use super::solution::solutions_folder;
use crate::files::{entries, extension, is_litter, name_of, relative_to};
use crate::language::Languages;
use anyhow::Result;
use std::path::{Path, PathBuf};

const NEVER_SEARCHED: &[&str] = &["target", "node_modules", "venv"];

/// Every folder from `start` down that is a package, or has solutions with cases or a config.
pub fn problem_folders(start: &Path, warnings: &mut Vec<String>) -> Result<Vec<PathBuf>> {
    let languages = Languages::with(&[])?;
    let (mut found, mut pending) = (Vec::new(), vec![start.to_owned()]);
    while let Some(folder) = pending.pop() {
        if is_package(&folder) {
            found.push(folder);
            continue;
        }
        let home = solutions_folder(&folder);
        let has_solutions =
            home.is_some() || !find_solutions(&folder, &languages, &mut Vec::new())?.is_empty();
        // Cases that cannot be read make it a problem too: loading it will say what is wrong.
        let has_cases =
            || cases::discover(&folder, &[]).map_or(true, |found| !found.tests.cases().is_empty());
        let is_problem = has_solutions && (folder.join(CONFIG_FILE).is_file() || has_cases());
        if !is_problem && home.is_some() {
            warnings.push(format!("{} has solutions but no cases", folder.display()));
        } else if !has_solutions && folder.join(CONFIG_FILE).is_file() && has_cases() {
            warnings.push(format!("{} has cases but no solutions", folder.display()));
        }
        let own = if is_problem { own_folders(&folder)? } else { Vec::new() };
        let is_searched = |child: &PathBuf| {
            child.is_dir()
                && !child.is_symlink()
                && !own.contains(child)
                && !NEVER_SEARCHED.contains(&&*name_of(child))
        };
        pending.extend(entries(&folder)?.into_iter().rev().filter(is_searched));
        found.extend(is_problem.then_some(folder));
    }
    let tidy = |folder: PathBuf| {
        if folder == start { folder } else { relative_to(&folder, Path::new("")) }
    };
    Ok(found.into_iter().map(tidy).collect())
}

/// The folders in a problem's root that hold its cases and its programs.
pub fn own_folders(root: &Path) -> Result<Vec<PathBuf>> {
    let (home, is_package) = (solutions_folder(root), is_package(root));
    let is_own = |child: &PathBuf| {
        is_package || Some(child) == home.as_ref() || cases::may_hold_cases(child)
    };
    Ok(entries(root)?.into_iter().filter(|child| child.is_dir() && is_own(child)).collect())
}

/// Whether a file of this name could change what a problem's run finds.
pub fn is_part_of_problem(path: &Path, languages: &Languages) -> bool {
    let is_source = languages.of_file(path).is_some() || languages.is_header(path);
    let is_setting = ["toml", "yaml", "zip"].contains(&&*extension(path));
    let is_litter = path.file_name().is_some_and(is_litter);
    extension(path) == "prob"
        || (!is_litter && (is_source || is_setting || cases::is_case_file(path)))
}
