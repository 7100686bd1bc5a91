//! Copies a program's files into the cache, and works out where the program starts.

use super::java;
use crate::files::{copy_file, read_text, replace};
use crate::language::{SourceFiles, Unusable};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

#[derive(Default, Serialize, Deserialize)]
pub struct Staging {
    pub sources: Vec<Staged>,
    /// The values of `{main}` and `{class}`.
    pub main: PathBuf,
    pub class: String,
}

/// A source file's name as the user has it, and the name of its copy.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Staged {
    pub original: PathBuf,
    pub copy: PathBuf,
}

pub fn stage(
    files: &SourceFiles,
    entry: Option<&str>,
    folder: &Path,
) -> Result<Result<Staging, Unusable>> {
    let mut staging = Staging::default();
    let mut main_classes = Vec::new();
    for original in &files.all {
        let (path, mut copy) = (files.folder.join(original), original.clone());
        let is_source = files.sources.contains(original);
        if is_source && files.language.uses("{class}") {
            // As text, because javac takes a BOM for a syntax error.
            let text = read_text(&path)?;
            let names = java::names(&text);
            copy = names.public_class.map_or(copy, |class| original.with_file_name(class));
            copy.set_extension("java");
            // An entry that names this file puts its class first.
            let place =
                if entry.is_some_and(|entry| original == entry) { 0 } else { main_classes.len() };
            main_classes.splice(place..place, names.main_class);
            replace(&folder.join(&copy), text.as_bytes())?;
        } else {
            copy_file(&path, &folder.join(&copy))?;
        }
        staging.sources.extend(is_source.then(|| Staged { original: original.clone(), copy }));
    }
    let class = main_classes.iter().find(|class| *class == "Main").or(main_classes.first());
    staging.class = entry
        .filter(|entry| !files.sources.iter().any(|source| source == *entry))
        .or(class.map(String::as_str))
        .unwrap_or("Main")
        .into();
    if files.language.uses("{main}") {
        match files.entry(entry) {
            Ok(main) => staging.main = main.into(),
            Err(unusable) => return Ok(Err(unusable)),
        }
    }
    Ok(Ok(staging))
}
