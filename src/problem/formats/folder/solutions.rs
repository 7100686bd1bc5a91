//! Finds the solutions in a plain folder.

use crate::files::{entries, name_of, relative_to, stem_of};
use crate::language::{Languages, Source};
use crate::model::Expectation;
use crate::problem::solution::{Solution, folder_rule, programs_in, solutions_folder};
use anyhow::Result;
use std::path::{Path, PathBuf};

/// Among loose files these are not solutions.
const HELPER_STEMS: &[&str] =
    &["checker", "check", "interactor", "validator", "verifier", "generator", "generate", "gen"];

/// Those in its folder of solutions or, if it has none, its loose sources.
pub fn find_solutions(
    root: &Path,
    languages: &Languages,
    warnings: &mut Vec<String>,
) -> Result<Vec<Solution>> {
    let mut loose = loose_sources(root, languages)?;
    let Some(home) = solutions_folder(root) else {
        loose.retain(|path| !HELPER_STEMS.contains(&&*lower_stem(path)));
        let solution =
            |path: &PathBuf| Solution::new(name_of(path), Source::at(path), Expectation::default());
        return Ok(loose.iter().map(solution).collect());
    };
    let solutions = solutions_below(&home, languages, warnings)?;
    for twin in loose.iter().filter(|loose| home.join(name_of(loose)).exists()) {
        warnings.push(format!(
            "{} is not the file of that name in {}, and is judged only if you name it",
            twin.display(),
            home.display()
        ));
    }
    Ok(solutions)
}

fn solutions_below(
    home: &Path,
    languages: &Languages,
    warnings: &mut Vec<String>,
) -> Result<Vec<Solution>> {
    let mut solutions = Vec::new();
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
                warnings.push(format!("{} holds no source in a known language", path.display()));
                continue;
            }
            let name = relative_to(&path, home).to_string_lossy().into();
            solutions.push(Solution::new(name, source, expected.clone()));
        }
    }
    solutions.sort_by_key(Solution::is_meant_to_fail);
    Ok(solutions)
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
        helpers.push((role, relative_to(&path, Path::new(""))));
    }
    Ok(helpers)
}

/// A loose shell script is the user's own tooling.
fn loose_sources(root: &Path, languages: &Languages) -> Result<Vec<PathBuf>> {
    let is_source = |path: &PathBuf| {
        languages.of_file(path).is_some_and(|language| language.name != "bash") && path.is_file()
    };
    Ok(entries(root)?.into_iter().filter(is_source).collect())
}

fn lower_stem(path: &Path) -> String {
    stem_of(path).to_lowercase()
}
