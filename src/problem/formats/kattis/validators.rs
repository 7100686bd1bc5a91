//! Finds a Kattis package's output validators, input validators and score graders.

use super::metadata::Metadata;
use super::names;
use crate::files::{entries, extension, name_of, relative_to};
use crate::language::{Languages, Source};
use crate::model::Doubt;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

/// The extensions of input validators that are written in Checktestdata or VIVA. These need
/// interpreters of their own. One that cpjudge cannot run gets a doubt that says so.
const GRAMMARS: [&str; 2] = ["ctd", "viva"];

/// Returns the package's output validators. The list is empty if the format's default validator is
/// to be used.
pub fn for_output(
    root: &Path,
    metadata: &Metadata,
    languages: &Languages,
    doubts: &mut Vec<Doubt>,
) -> Result<Vec<Source>> {
    if root.join("static_validator").exists() {
        doubts.push(Doubt::StaticValidatorNotRun);
    }
    let mut folders = folders_in_use(root, names::OUTPUT_VALIDATORS)?;
    // Legacy packages opt in to theirs. In later ones it is enough that it is there.
    let opts_out = metadata.legacy && !metadata.demands_validator;
    for unused in folders.split_off(folders.len().min(if opts_out { 0 } else { 1 })) {
        let why = match opts_out {
            true => "problem.yaml does not say `validation: custom`",
            false => "there is an output_validator too",
        };
        doubts.push(Doubt::UnusedChecker(name_of(&unused).into(), why));
    }
    let programs = match folders.pop() {
        Some(folder) => output_validators_in(folder, languages)?,
        None if metadata.demands_validator => Vec::new(),
        None => return Ok(Vec::new()),
    };
    ensure!(!programs.is_empty(), "the package calls for an output validator, but has none");
    Ok(programs.iter().map(|path| Source::helper_at(path)).collect())
}

/// Returns the folders in `root` that are named by one of `spellings` and are not empty. Entries
/// that are disabled, or whose names the format does not allow, are disregarded.
fn folders_in_use(root: &Path, spellings: [&str; 2]) -> Result<Vec<PathBuf>> {
    let mut folders = Vec::new();
    for folder in spellings.map(|name| root.join(name)) {
        ensure!(!folder.is_file(), "{} should be a folder", folder.display());
        if entries(&folder)?.iter().any(|entry| names::counts(Path::new(&name_of(entry)))) {
            folders.push(folder);
        }
    }
    Ok(folders)
}

/// Returns the paths of the output validators in `folder`. A folder called `output_validator` is
/// itself one program. The exception is a folder with no build or run script whose only program is
/// a subfolder: that subfolder is then the validator.
fn output_validators_in(folder: PathBuf, languages: &Languages) -> Result<Vec<PathBuf>> {
    let programs = names::programs(&folder, languages)?;
    let is_one_level_down = programs.len() == 1 && programs[0].is_dir();
    let has_scripts = Source::helper_at(&folder).language.is_some();
    if name_of(&folder) == "output_validator" && (has_scripts || !is_one_level_down) {
        return Ok(vec![folder]);
    }
    Ok(programs)
}

/// Returns the package's input validators, and adds a doubt for each that cpjudge cannot build.
pub fn for_input(
    root: &Path,
    languages: &Languages,
    doubts: &mut Vec<Doubt>,
) -> Result<Vec<Source>> {
    let mut validators = Vec::new();
    for folder in folders_in_use(root, names::INPUT_VALIDATORS)? {
        for path in names::programs(&folder, languages)? {
            let source = Source::helper_at(&path);
            if source.files(languages)?.is_ok() {
                validators.push(source);
                continue;
            }
            let (_, files) = source.listing()?;
            let is_grammar = files.iter().any(|file| GRAMMARS.contains(&&*extension(file)));
            let shown = relative_to(&path, root);
            doubts.push(match is_grammar {
                true => Doubt::UnreadGrammar(shown),
                false => {
                    Doubt::UnlistedValidator(shown, "it is not a program that cpjudge can build")
                }
            });
        }
    }
    Ok(validators)
}

/// Returns the score graders in `graders/`, which may give groups their scores.
pub fn graders(root: &Path, languages: &Languages) -> Result<Vec<Source>> {
    let programs = names::programs(&root.join("graders"), languages)?;
    Ok(programs.iter().map(|path| Source::helper_at(path)).collect())
}
