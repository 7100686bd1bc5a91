//! Finds the solutions in a plain folder.

use crate::files::{
    entries, extension, files_below, is_dangling, name_of, relative_to, stem_of, without_dots,
};
use crate::language::{Languages, Source};
use crate::model::Expectation;
use crate::problem::notices::{Notices, Weight};
use crate::problem::solution::{Solution, folder_rule, programs_in, solutions_folders};
use anyhow::Result;
use std::path::{Path, PathBuf};

/// Among loose files these are not solutions.
const HELPER_STEMS: &[&str] =
    &["checker", "check", "interactor", "validator", "verifier", "generator", "generate", "gen"];
/// Loose files of these kinds are sources, whether or not a language is set up for them.
const CONTEST_EXTENSIONS: &[&str] = &[
    "clj", "cr", "dart", "dpr", "erl", "ex", "exs", "f90", "fs", "jl", "lisp", "lua", "nim", "pl",
    "rkt", "scala", "scm", "swift", "ts", "zig",
];

#[derive(Default)]
pub struct Found {
    pub solutions: Vec<Solution>,
    /// Sources that lie beside the folder of solutions.
    pub outsiders: Vec<PathBuf>,
    pub notices: Notices,
}

/// Those in its folder of solutions or, if it has none, its loose sources.
pub fn find(root: &Path, languages: &Languages) -> Result<Found> {
    let mut found = Found::default();
    let loose = loose_solutions(root, languages)?;
    let homes = solutions_folders(root);
    let Some((home, other_homes)) = homes.split_first() else {
        for path in loose {
            let source = Source::at(&path);
            found.solutions.push(Solution::new(name_of(&path), source, Expectation::default()));
        }
        return Ok(found);
    };
    anyhow::ensure!(!is_dangling(home), "{} is a link to nothing", home.display());
    found.add_those_below(home, languages)?;
    for other in other_homes {
        let (other, home) = (other.display(), home.display());
        let text = format!("{other} is left out, as the solutions are in {home}");
        found.notices.add(Weight::MissedSolution, text);
    }
    for path in loose {
        if home.join(name_of(&path)).exists() {
            let (path, home) = (path.display(), home.display());
            let text = format!(
                "{path} is not the file of that name in {home}, and is judged only if you name it"
            );
            found.notices.add(Weight::Advice, text);
        } else {
            found.outsiders.push(path);
        }
    }
    Ok(found)
}

impl Found {
    fn add_those_below(&mut self, home: &Path, languages: &Languages) -> Result<()> {
        for entry in programs_in(home, languages)? {
            let (paths, expected) = match folder_rule(&name_of(&entry)) {
                Some(rule) if entry.is_dir() => {
                    (programs_in(&entry, languages)?, Expectation(vec![rule]))
                }
                _ => (vec![entry], Expectation::default()),
            };
            for path in paths {
                let source = Source::at(&path);
                if path.is_dir() && source.files(languages)?.is_err() {
                    if !is_for_other_solutions(&path, languages)? {
                        let text =
                            format!("{} holds no source in a known language", path.display());
                        self.notices.add(Weight::MissedSolution, text);
                    }
                    continue;
                }
                self.note_other_languages(&source, languages)?;
                let name = relative_to(&path, home).to_string_lossy().into();
                self.solutions.push(Solution::new(name, source, expected.clone()));
            }
        }
        self.solutions.sort_by_key(Solution::is_meant_to_fail);
        Ok(())
    }

    /// A folder is one program, in one language.
    fn note_other_languages(&mut self, source: &Source, languages: &Languages) -> Result<()> {
        if !source.path.is_dir() {
            return Ok(());
        }
        let Ok(files) = source.files(languages)? else { return Ok(()) };
        for file in files.all.iter().filter(|file| !files.sources.contains(file)) {
            let file = without_dots(&source.path.join(file));
            if languages.of_file(&file).is_some_and(|language| language.name != "bash") {
                let (file, own) = (file.display(), &files.language.name);
                let text = format!("{file} is not judged, as its folder is one {own} program");
                self.notices.add(Weight::Advice, text);
            }
        }
        Ok(())
    }
}

/// A folder of shared headers, or of the debugging information that macOS keeps beside a program.
fn is_for_other_solutions(folder: &Path, languages: &Languages) -> Result<bool> {
    let files = files_below(folder)?;
    let is_header = |file: &PathBuf| languages.is_header(file);
    let is_note = |file: &PathBuf| ["", "md", "txt"].contains(&&*extension(file));
    Ok(extension(folder) == "dSYM"
        || (files.iter().any(is_header)
            && files.iter().all(|file| is_header(file) || is_note(file))))
}

/// Loose files that look like a checker or an interactor, each with the option that uses it.
pub fn unused_helpers(root: &Path, languages: &Languages) -> Result<Vec<(&'static str, PathBuf)>> {
    let mut helpers = Vec::new();
    for path in loose_sources(root, languages)? {
        let role = match &*lower_stem(&path) {
            "checker" | "check" => "checker",
            "interactor" => "interactor",
            _ => continue,
        };
        helpers.push((role, without_dots(&path)));
    }
    Ok(helpers)
}

pub fn has_loose_solutions(root: &Path, languages: &Languages) -> Result<bool> {
    Ok(!loose_solutions(root, languages)?.is_empty())
}

fn loose_solutions(root: &Path, languages: &Languages) -> Result<Vec<PathBuf>> {
    let mut sources = loose_sources(root, languages)?;
    sources.retain(|path| !HELPER_STEMS.contains(&&*lower_stem(path)));
    Ok(sources)
}

pub fn loose_sources(root: &Path, languages: &Languages) -> Result<Vec<PathBuf>> {
    let is_source = |path: &PathBuf| match languages.of_file(path) {
        // A loose shell script is the user's own tooling.
        Some(language) => language.name != "bash",
        None => CONTEST_EXTENSIONS.contains(&&*extension(path).to_lowercase()),
    };
    Ok(entries(root)?.into_iter().filter(|path| is_source(path) && !path.is_dir()).collect())
}

fn lower_stem(path: &Path) -> String {
    stem_of(path).to_lowercase()
}
