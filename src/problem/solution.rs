//! A solution, and what the folder that it lies in promises about it.

use crate::files::{entries, extension, is_dangling, is_script, name_of, without_dots};
use crate::language::{Languages, Source};
use crate::model::Verdict::{Ac, Mle, Ole, Re, Tle, Wa};
use crate::model::{Demand, Expectation, Rule, Verdict};
use anyhow::Result;
use std::path::{Path, PathBuf};

/// Each folder's name, with the verdicts of which its solutions must get one. They may get AC too.
const VERDICT_FOLDERS: &[(&str, &[Verdict])] = &[
    ("accepted", &[]),
    ("wrong_answer", &[Wa]),
    ("time_limit_exceeded", &[Tle]),
    ("run_time_error", &[Re]),
    ("memory_limit_exceeded", &[Mle]),
    ("rejected", &[Wa, Tle, Mle, Ole, Re]),
    ("brute_force", &[Tle, Mle, Re]),
];
const SOLUTIONS_FOLDERS: [&str; 2] = ["solutions", "submissions"];
/// Files of these kinds lie among sources without being programs.
pub const NOT_PROGRAMS: &[&str] = &[
    "", "md", "txt", "yaml", "yml", "toml", "json", "o", "out", "exe", "class", "pyc", "in", "ans",
    "pdf", "desc", "gch", "pch", "a", "so", "rlib", "jar", "mod", "sum", "lock", "log", "csv",
    "dat", "bin", "png", "jpg", "svg", "tex", "html", "rst", "bak", "orig",
];
/// A source that has one of these after its own extension has lost its name.
const RENAMINGS: &[&str] = &["txt", "bak", "orig"];

#[derive(Clone, Debug)]
pub struct Solution {
    pub name: String,
    pub origin: Origin,
    pub expected: Expectation,
    /// The command line asked for it.
    pub named: bool,
}

#[derive(Clone, Debug)]
pub enum Origin {
    /// `path` is where the user has it; a package may build it from an assembled copy.
    Source {
        path: PathBuf,
        source: Source,
    },
    Command(String),
    /// A folder with a file for each case.
    Outputs(PathBuf),
}

impl Solution {
    pub fn new(name: String, source: Source, expected: Expectation) -> Self {
        let path = without_dots(&source.path);
        Self { name, origin: Origin::Source { path, source }, expected, named: false }
    }

    pub fn path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::Source { path, .. } | Origin::Outputs(path) => Some(path),
            Origin::Command(_) => None,
        }
    }

    pub fn source(&self) -> Option<&Source> {
        match &self.origin {
            Origin::Source { source, .. } => Some(source),
            Origin::Command(_) | Origin::Outputs(_) => None,
        }
    }

    pub fn is_meant_to_fail(&self) -> bool {
        self.expected.wanted_failure().is_some() || self.expected.allows_lost_points()
    }
}

pub fn folder_rule(name: &str) -> Option<Rule> {
    let name = name.to_lowercase().replace(['-', ' '], "_");
    if name == "partially_accepted" {
        return Some(Rule { score: Some(Demand::Partial), ..Rule::new(Verdict::JUDGED, &[]) });
    }
    let (_, required) = VERDICT_FOLDERS.iter().find(|folder| folder.0 == name)?;
    Some(Rule::new(&[&[Ac], *required].concat(), required))
}

/// The problem's folder of solutions, if it has one.
pub fn solutions_folder(root: &Path) -> Option<PathBuf> {
    solutions_folders(root).into_iter().next()
}

pub fn is_solutions_folder(folder: &Path) -> bool {
    SOLUTIONS_FOLDERS.iter().any(|name| name_of(folder).eq_ignore_ascii_case(name))
}

/// All that have such a name, the one that counts first. Each may be a link to nothing.
pub fn solutions_folders(root: &Path) -> Vec<PathBuf> {
    let children = entries(root).unwrap_or_default();
    let mut folders = Vec::new();
    for name in SOLUTIONS_FOLDERS {
        let named = children.iter().filter(|child| name_of(child).eq_ignore_ascii_case(name));
        folders.extend(named.filter(|child| child.is_dir() || is_dangling(child)).cloned());
    }
    folders
}

/// The files and folders in a folder that are meant as programs, in a known language or not.
pub fn programs_in(folder: &Path, languages: &Languages) -> Result<Vec<PathBuf>> {
    let is_program = |path: &PathBuf| {
        let kind = extension(path).to_lowercase();
        let inner = path.with_extension("");
        let is_renamed =
            RENAMINGS.contains(&&*kind) && languages.of_file(&inner).is_some() && !inner.exists();
        path.is_dir()
            || is_renamed
            || (kind.is_empty() && (is_dangling(path) || is_script(path)))
            || languages.of_file(path).is_some()
            || !(NOT_PROGRAMS.contains(&&*kind) || languages.is_header(path))
    };
    Ok(entries(folder)?.into_iter().filter(is_program).collect())
}
