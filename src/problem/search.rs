//! Which folders below a start are problems, and which files belong to one.

use super::cases;
use super::formats::{has_loose_solutions, is_package};
use super::settings::{Defaults, Settings, has_own_config, languages_in};
use super::solution::solutions_folder;
use crate::files::{entries, extension, is_dangling, is_litter, name_of, without_dots};
use crate::language::Languages;
use anyhow::Result;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Packages' settings that their extensions do not show to be such.
const OTHER_SETTINGS: &[&str] = &["problem.xml", "hash.json", "task.yaml.orig", "GEN", "cases.gen"];
/// Tools fill these. One may itself be a problem, but nothing below it is looked at.
pub const NEVER_SEARCHED: &[&str] = &["target", "node_modules", "venv"];

#[derive(Default)]
pub struct Search {
    pub problems: Vec<PathBuf>,
    /// An input from each folder of cases that lies outside the problems. A config may name it.
    pub stray_inputs: Vec<PathBuf>,
    /// Folders with solutions and no cases.
    pub caseless: Vec<PathBuf>,
    /// What may be a problem and cannot be judged.
    pub errors: Vec<String>,
}

/// Every folder from `start` down that is a package, or has solutions with cases or a config.
/// `skipped` has real paths.
pub fn search(start: &Path, skipped: &[PathBuf]) -> Result<Search> {
    let mut walk = Walk {
        usual_languages: Languages::with(&[Settings::of_user()?.languages])?,
        real_start: start.canonicalize()?,
        seen: skipped.iter().cloned().collect(),
        links: Vec::new(),
        found: Search::default(),
    };
    walk.visit(start);
    // Links come last, so that a folder that is reached both ways keeps its real name.
    while !walk.links.is_empty() {
        for link in std::mem::take(&mut walk.links) {
            walk.visit(&link);
        }
    }
    Ok(walk.found)
}

struct Walk {
    usual_languages: Languages,
    real_start: PathBuf,
    seen: HashSet<PathBuf>,
    links: Vec<PathBuf>,
    found: Search,
}

impl Walk {
    fn visit(&mut self, folder: &Path) {
        if let Err(error) = self.examine(folder) {
            self.found.errors.push(format!("cannot search {}: {error:#}", folder.display()));
        }
    }

    fn examine(&mut self, folder: &Path) -> Result<()> {
        let real = folder.canonicalize()?;
        let leads_above_start = real != self.real_start && self.real_start.starts_with(&real);
        if leads_above_start || !self.seen.insert(real) {
            return Ok(());
        }
        let children = entries(folder)?;
        if is_package(folder) {
            self.found.problems.push(folder.into());
            return Ok(());
        }
        let is_problem = self.is_plain_problem(folder)?;
        let mut own = Vec::new();
        if is_problem {
            self.found.problems.push(folder.into());
            own = own_folders(folder)?;
        } else if !self.is_in_a_problem(folder) {
            self.found.stray_inputs.extend(cases::answered_input_in(folder)?);
        }
        if NEVER_SEARCHED.contains(&&*name_of(folder)) {
            return Ok(());
        }
        for child in children.iter().filter(|child| !own.contains(child)) {
            self.descend(without_dots(child));
        }
        if !is_problem {
            self.note_solutions_without_cases(folder);
        }
        Ok(())
    }

    fn descend(&mut self, child: PathBuf) {
        match (child.is_symlink(), child.is_dir()) {
            (false, true) => self.visit(&child),
            (true, true) => self.links.push(child),
            (true, false) if is_dangling(&child) && may_name_a_folder(&child) => {
                self.found.errors.push(format!("{} is a link to nothing", child.display()));
            }
            (_, false) => {}
        }
    }

    /// What cannot be read makes it a problem too: loading it will say what is wrong.
    fn is_plain_problem(&self, folder: &Path) -> Result<bool> {
        let has_config = has_own_config(folder);
        let mut own_languages = None;
        if has_config || !Defaults::around(folder, None)?.languages.is_empty() {
            let Ok(languages) = languages_in(folder) else { return Ok(true) };
            own_languages = Some(languages);
        }
        let languages = own_languages.as_ref().unwrap_or(&self.usual_languages);
        if solutions_folder(folder).is_none() && !has_loose_solutions(folder, languages)? {
            return Ok(false);
        }
        // Scripts beside folders of problems are the repository's tools.
        let is_shelf =
            |child: &PathBuf| cases::may_hold_cases(child) && holds_problems(child, languages);
        if solutions_folder(folder).is_none() && entries(folder)?.iter().any(is_shelf) {
            return Ok(false);
        }
        Ok(has_config
            || cases::discover(folder, &[]).map_or(true, |found| found.shows_signs_of_cases()))
    }

    /// A problem tells of the unused cases in its own folders.
    fn is_in_a_problem(&self, folder: &Path) -> bool {
        let parent = folder.parent().map(without_dots);
        let mut problems = self.found.problems.iter();
        problems.any(|problem| Some(without_dots(problem)) == parent)
    }

    /// Some people keep whole problems in a folder called `solutions`.
    fn note_solutions_without_cases(&mut self, folder: &Path) {
        let Some(home) = solutions_folder(folder) else { return };
        let home = without_dots(&home);
        if !self.found.problems.iter().any(|problem| problem.starts_with(&home)) {
            self.found.caseless.push(folder.into());
        }
    }
}

/// What follows the dot in `1.two-sum` is no extension.
fn may_name_a_folder(path: &Path) -> bool {
    let kind = extension(path);
    kind.is_empty() || !kind.chars().all(|c| c.is_ascii_alphabetic())
}

/// Whether problems lie below a folder whose name, such as `data-structures`, suggests cases.
fn holds_problems(folder: &Path, languages: &Languages) -> bool {
    let is_problem = |folder: &Path| {
        let has_case_folder = || {
            let children = entries(folder).unwrap_or_default();
            children.iter().any(|child| child.is_dir() && cases::may_hold_cases(child))
        };
        let has_sources = || has_loose_solutions(folder, languages).unwrap_or(false);
        is_package(folder)
            || solutions_folder(folder).is_some()
            || (has_sources() && (has_own_config(folder) || has_case_folder()))
    };
    let walk = WalkDir::new(folder).into_iter().filter_entry(|entry| entry.file_type().is_dir());
    walk.flatten().any(|entry| is_problem(entry.path()))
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
    let is_setting = ["toml", "yaml", "zip"].contains(&&*extension(path))
        || OTHER_SETTINGS.contains(&&*name_of(path));
    let is_litter = path.file_name().is_some_and(is_litter);
    extension(path) == "prob"
        || (!is_litter && (is_source || is_setting || cases::is_case_file(path)))
}
