//! Works out what the `go` command needs to be told about a program's files.

use crate::files::{RealPath, read_text};
use crate::language::SourceFiles;
use std::path::{Path, PathBuf};

pub const MODULE_FILE: &str = "go.mod";

pub fn is_go(files: &SourceFiles) -> bool {
    files.language.has_extension("go")
}

/// Returns the sources in the least nested folder that has a `package main`, or all the sources if
/// none has. `go build` takes the files of one folder, and finds the other packages by itself.
pub fn main_package(files: &SourceFiles) -> Vec<PathBuf> {
    let is_main = |file: &&PathBuf| {
        let text = read_text(&files.folder.join(file)).unwrap_or_default();
        text.lines().any(|line| line.split_whitespace().take(2).eq(["package", "main"]))
    };
    let main = files.sources.iter().filter(is_main).min_by_key(|file| file.components().count());
    let Some(main) = main else { return files.sources.clone() };
    files.sources.iter().filter(|file| file.parent() == main.parent()).cloned().collect()
}

/// Returns the text of a `go.mod` for the installed version of Go. Without one, `go` would take the
/// language version from any module that the cache happens to be in.
pub fn default_module(go: &Path) -> Option<String> {
    let installation = go.real_path().ok()?.ancestors().nth(2)?.to_owned();
    let release = read_text(&installation.join("VERSION")).ok()?;
    let minor = release.strip_prefix("go1.")?.split(|c: char| !c.is_ascii_digit()).next()?;
    Some(format!("module solution\n\ngo 1.{minor}\n"))
}

/// Returns the absolute paths that the `replace` lines of the source's `go.mod` point at.
pub fn replaced_modules(files: &SourceFiles) -> Vec<PathBuf> {
    if !files.all.contains(&MODULE_FILE.into()) {
        return Vec::new();
    }
    let text = read_text(&files.folder.join(MODULE_FILE)).unwrap_or_default();
    let replacements = text.lines().filter_map(|line| line.split_once("=>"));
    let targets = replacements.filter_map(|(_, target)| shlex::Shlex::new(target).next());
    targets.map(PathBuf::from).filter(|target| target.is_absolute()).collect()
}
