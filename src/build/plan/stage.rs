//! Copies a program's files into the cache, and works out where the program starts.

use crate::build::tools::{go, java};
use crate::files::{
    Decoding, Stream, TextFile, copy_file, extension, link, name_of, read_text, replace, stem_of,
    without_dots,
};
use crate::language::{SourceFiles, Unusable};
use anyhow::Result;
use bstr::ByteSlice;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

/// The name, without its extension, that the copy of a program's only source gets if it has to be
/// renamed. No language gives this name a meaning, and no import can refer to it.
const NEUTRAL_STEM: &str = "cpjudge-main";

/// The result of copying a program's files into the cache: its sources, and where it starts.
#[derive(Default, Serialize, Deserialize)]
pub struct Staging {
    pub sources: Vec<Staged>,
    /// The file in which the program starts, which is the value of `{main}`.
    pub main: PathBuf,
    /// The class in which the program starts, which is the value of `{class}`.
    pub class: String,
}

/// A source file's name as the user has it, and the name of its copy.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Staged {
    pub original: PathBuf,
    pub copy: PathBuf,
}

impl Staged {
    /// Returns the file name by which messages show this source. That is the name of its copy, or
    /// the original name if the copy was renamed to `cpjudge-main`.
    pub fn shown_name(&self) -> String {
        name_of(if stem_of(&self.copy) == NEUTRAL_STEM { &self.original } else { &self.copy })
    }
}

/// Shortens a compiler's or a runtime's message. It removes the build's `folder` from paths, and
/// puts the source's real name in place of `cpjudge-main`.
pub fn tidy(message: &[u8], folder: &Path, sources: &[Staged]) -> Vec<u8> {
    let mut message = message.replace("\r\n", "\n");
    for separator in ['/', std::path::MAIN_SEPARATOR] {
        message = message.replace(format!("{}{separator}", folder.display()), "");
    }
    if let [only] = sources {
        message = message.replace(name_of(&only.copy), only.shown_name());
    }
    message
}

/// Removes the escape sequences with which a compiler or a runtime colours its message.
pub fn without_colour(message: &[u8]) -> Vec<u8> {
    let mut plain = Vec::new();
    for chunk in <[u8]>::utf8_chunks(message) {
        plain.extend(console::strip_ansi_codes(chunk.valid()).as_bytes());
        plain.extend(chunk.invalid());
    }
    plain
}

/// Copies a program's files into `folder`, and works out the file or class in which the program
/// starts, unless `entry` names it. `tools` serves to find Go's version for a default `go.mod`. The
/// inner `Err` says why the files do not make a program.
pub fn stage(
    files: &SourceFiles,
    entry: Option<&str>,
    tools: &[PathBuf],
    folder: &Path,
) -> Result<Result<Staging, Unusable>> {
    let mut staging = Staging::default();
    let sources = if go::is_go(files) { go::main_package(files) } else { files.sources.clone() };
    for file in files.all.iter().filter(|file| !sources.contains(file)) {
        copy_or_link(files, file, &folder.join(file))?;
    }
    if files.language.uses("{class}") {
        stage_classes(files, entry, folder, &mut staging)?;
        if let Some(clash) = clash_among(&staging.sources) {
            return Ok(Err(Unusable::NoEntry(clash)));
        }
    } else {
        for original in sources {
            let copy = name_of_copy(files, &original);
            if files.language.clean_sources {
                let path = files.folder.join(&original);
                replace(&folder.join(&copy), TextFile::new(&path, Decoding::Full).open()?)?;
            } else {
                copy_or_link(files, &original, &folder.join(&copy))?;
            }
            staging.sources.push(Staged { original, copy });
        }
    }
    add_default_files(files, tools, folder)?;
    if files.language.uses("{main}") {
        let main = match files.entry(entry) {
            Ok(main) => main,
            Err(unusable) => return Ok(Err(unusable)),
        };
        let staged = staging.sources.iter().find(|source| source.original == main);
        staging.main = staged.map_or(main.into(), |source| source.copy.clone());
    }
    Ok(Ok(staging))
}

/// Copies Java sources into `folder`. A source with a public class is named after that class, as
/// Java requires. The copies and the starting class are recorded in `staging`. `entry` may name the
/// starting class or its file.
fn stage_classes(
    files: &SourceFiles,
    entry: Option<&str>,
    folder: &Path,
    staging: &mut Staging,
) -> Result<()> {
    let mut main_classes = Vec::new();
    let mut entry_class = entry.map(String::from);
    for original in &files.sources {
        // As text, because javac takes a BOM for a syntax error.
        let text = read_text(&files.folder.join(original))?;
        let names = java::names(&text);
        let mut copy = names.public_class.map_or(original.clone(), |c| original.with_file_name(c));
        copy.set_extension("java");
        replace(&folder.join(&copy), text.as_bytes())?;
        staging.sources.push(Staged { original: original.clone(), copy });
        if entry.is_some_and(|entry| original == entry) {
            // The entry is a file, not a class, so the class with `main` in that file is meant.
            entry_class = names.main_class;
        } else {
            main_classes.extend(names.main_class);
        }
    }
    let found = main_classes.iter().find(|class| *class == "Main").or(main_classes.first());
    staging.class = entry_class.or(found.cloned()).unwrap_or("Main".into());
    Ok(())
}

/// Returns a message if the copies of two sources have one name, so that the compiler would see
/// only the later.
fn clash_among(sources: &[Staged]) -> Option<String> {
    let mut originals = HashMap::new();
    sources.iter().find_map(|Staged { original, copy }| {
        let (earlier, later) = (originals.insert(copy, original)?.display(), original.display());
        Some(format!("{earlier} and {later} both have the class {}; remove one", stem_of(copy)))
    })
}

/// Returns the name that a source's copy gets in the cache. Only a program's sole source is
/// renamed, since others may refer to each other by name.
fn name_of_copy(files: &SourceFiles, original: &Path) -> PathBuf {
    let language = files.language;
    let is_named_in_a_command = language.uses(&name_of(original));
    if files.sources.len() > 1 || language.lists_dependencies() || is_named_in_a_command {
        return original.into();
    }
    let (own, lower_case) = (extension(original), extension(original).to_lowercase());
    let has_odd_case = !language.has_extension(&own) && language.has_extension(&lower_case);
    if !has_odd_case && !language.neutral_name {
        return original.into();
    }
    original.with_file_name(NEUTRAL_STEM).with_extension(lower_case)
}

/// Writes the files that the language supplies by default, such as `go.mod`, where the source has
/// none of that name.
fn add_default_files(files: &SourceFiles, tools: &[PathBuf], folder: &Path) -> Result<()> {
    let mut defaults = files.language.default_files.clone();
    if go::is_go(files)
        && let Some(module) = tools.iter().find_map(|tool| go::default_module(tool))
    {
        defaults.entry(go::MODULE_FILE.into()).or_insert(module);
    }
    for (name, text) in defaults {
        let path = folder.join(name_of(Path::new(&name)));
        if !path.exists() {
            replace(&path, text.as_bytes())?;
        }
    }
    Ok(())
}

/// Copies one of the source's files, or makes the same link again if [`kept_link`] says so.
fn copy_or_link(files: &SourceFiles, file: &Path, copy: &Path) -> Result<()> {
    match kept_link(files, file) {
        Some(target) => link(&target, copy),
        None => copy_file(&files.folder.join(file), copy),
    }
}

/// Returns the target of `file` if it is a link that is to be copied as a link. That is done only
/// for a source with its own `build` and `run` scripts. The link must be relative, without `..`,
/// and its target must be one of the source's files or not exist yet.
pub fn kept_link(files: &SourceFiles, file: &Path) -> Option<PathBuf> {
    if !files.language.is_scripts() {
        return None;
    }
    let link = files.folder.join(file);
    let target = link.read_link().ok()?;
    let points_down =
        target.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    let is_copied = files.all.contains(&without_dots(&file.with_file_name(&target)));
    (points_down && (is_copied || !link.exists())).then_some(target)
}
