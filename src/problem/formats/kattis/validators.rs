//! A package's output and input validators.

use super::metadata::Metadata;
use crate::files::{entries, name_of};
use crate::language::{Languages, Source};
use crate::problem::solution::programs_in;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

/// None if the default validator decides.
pub fn for_output(root: &Path, metadata: &Metadata, languages: &Languages) -> Result<Vec<Source>> {
    // Legacy packages opt in to theirs. In later ones it is enough that it is there.
    if metadata.legacy && !metadata.demands_validator {
        return Ok(Vec::new());
    }
    let programs = match output_validator_folder(root)? {
        Some(folder) => output_validators_in(folder, languages)?,
        None if metadata.demands_validator => Vec::new(),
        None => return Ok(Vec::new()),
    };
    ensure!(!programs.is_empty(), "the package calls for an output validator, but has none");
    Ok(programs.iter().map(|path| Source::helper_at(path)).collect())
}

fn output_validator_folder(root: &Path) -> Result<Option<PathBuf>> {
    for folder in ["output_validator", "output_validators"].map(|name| root.join(name)) {
        if !entries(&folder)?.is_empty() {
            return Ok(Some(folder));
        }
    }
    Ok(None)
}

/// `output_validator/` is itself the program, except in drafts that keep it one level down.
fn output_validators_in(folder: PathBuf, languages: &Languages) -> Result<Vec<PathBuf>> {
    let programs = programs_in(&folder, languages)?;
    let is_one_level_down = programs.len() == 1 && programs[0].is_dir();
    let has_scripts = Source::helper_at(&folder).language.is_some();
    if name_of(&folder) == "output_validator" && (has_scripts || !is_one_level_down) {
        return Ok(vec![folder]);
    }
    Ok(programs)
}

pub fn for_input(
    root: &Path,
    languages: &Languages,
    warnings: &mut Vec<String>,
) -> Result<Vec<Source>> {
    let mut validators = Vec::new();
    for folder in ["input_validators", "input_format_validators"] {
        for path in programs_in(&root.join(folder), languages)? {
            let source = Source::helper_at(&path);
            if source.files(languages)?.is_ok() {
                validators.push(source);
            } else {
                let name = name_of(&path);
                warnings.push(format!(
                    "{folder}/{name} is skipped: it is not a program that cpjudge can build"
                ));
            }
        }
    }
    Ok(validators)
}
