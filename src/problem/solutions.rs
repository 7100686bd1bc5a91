//! Finds solutions, and what their folders promise.

use crate::files::{entries, extension, name_of, relative_to, stem_of};
use crate::language::{Languages, Source};
use crate::model::Verdict::{Ac, Mle, Ole, Re, Tle, Wa};
use crate::model::{Expectation, Rule, Verdict};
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
/// Among loose files these are not solutions.
const HELPER_STEMS: &[&str] =
    &["checker", "check", "interactor", "validator", "verifier", "generator", "generate", "gen"];
/// Files of these kinds lie among sources without being programs.
const NOT_PROGRAMS: &[&str] = &[
    "", "md", "txt", "yaml", "yml", "toml", "json", "o", "out", "exe", "class", "pyc", "in", "ans",
    "pdf", "desc",
];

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
}

impl Solution {
    pub fn at(name: String, path: &Path, expected: Expectation) -> Self {
        let origin =
            Origin::Source { path: relative_to(path, Path::new("")), source: Source::at(path) };
        Self { name, origin, expected, named: false }
    }

    pub fn path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::Source { path, .. } => Some(path),
            Origin::Command(_) => None,
        }
    }
}

pub fn folder_rule(name: &str) -> Option<Rule> {
    let name = name.to_lowercase().replace(['-', ' '], "_");
    let (_, required) = VERDICT_FOLDERS.iter().find(|folder| folder.0 == name)?;
    Some(Rule::new(&[&[Ac], *required].concat(), required))
}

pub fn home(root: &Path) -> Option<PathBuf> {
    let folders = entries(root).ok()?.into_iter().filter(|entry| entry.is_dir());
    let named = |name| folders.clone().find(|folder| name_of(folder).eq_ignore_ascii_case(name));
    named("solutions").or_else(|| named("submissions"))
}

/// The files and folders in a folder that are meant as programs, in a known language or not.
pub fn programs_in(folder: &Path, languages: &Languages) -> Result<Vec<PathBuf>> {
    let is_program = |path: &PathBuf| {
        let kind = extension(path).to_lowercase();
        path.is_dir()
            || languages.of_file(path).is_some()
            || !(NOT_PROGRAMS.contains(&&*kind) || languages.is_header(path))
    };
    Ok(entries(folder)?.into_iter().filter(is_program).collect())
}

pub fn discover(
    root: &Path,
    languages: &Languages,
    warnings: &mut Vec<String>,
) -> Result<Vec<Solution>> {
    let Some(home) = home(root) else {
        let is_solution = |path: &PathBuf| !HELPER_STEMS.contains(&&*stem(path));
        let loose = loose_sources(root, languages)?.into_iter().filter(is_solution);
        return Ok(loose
            .map(|path| Solution::at(name_of(&path), &path, Expectation::default()))
            .collect());
    };
    let mut solutions = Vec::new();
    for entry in programs_in(&home, languages)? {
        let (paths, expected) = match folder_rule(&name_of(&entry)).filter(|_| entry.is_dir()) {
            Some(rule) => (programs_in(&entry, languages)?, Expectation(vec![rule])),
            None => (vec![entry], Expectation::default()),
        };
        for path in paths {
            if path.is_dir() && Source::at(&path).files(languages)?.is_err() {
                warnings.push(format!("{} holds no source in a known language", path.display()));
                continue;
            }
            let name = relative_to(&path, &home).to_string_lossy().into();
            solutions.push(Solution::at(name, &path, expected.clone()));
        }
    }
    for twin in
        loose_sources(root, languages)?.iter().filter(|loose| home.join(name_of(loose)).exists())
    {
        warnings.push(format!(
            "{} is not the file of that name in {}, and is judged only if you name it",
            twin.display(),
            home.display()
        ));
    }
    solutions.sort_by_key(|solution| solution.expected.wanted_failure().is_some());
    Ok(solutions)
}

/// Loose files that look like a checker or an interactor, each with the option that uses it.
pub fn unused_helpers(root: &Path, languages: &Languages) -> Result<Vec<(&'static str, String)>> {
    let role = |path: PathBuf| {
        let role = ["checker", "interactor"]
            .into_iter()
            .find(|role| [*role, role.trim_end_matches("er")].contains(&&*stem(&path)))?;
        Some((role, relative_to(&path, Path::new("")).display().to_string()))
    };
    Ok(loose_sources(root, languages)?.into_iter().filter_map(role).collect())
}

/// A loose shell script is the user's own tooling.
fn loose_sources(root: &Path, languages: &Languages) -> Result<Vec<PathBuf>> {
    let is_source = |path: &PathBuf| {
        languages.of_file(path).is_some_and(|l| l.name != "bash") && path.is_file()
    };
    Ok(entries(root)?.into_iter().filter(is_source).collect())
}

fn stem(path: &Path) -> String {
    stem_of(path).to_lowercase()
}
