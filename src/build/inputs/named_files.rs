//! Lists the files behind the paths in a language's commands, and those that scripts among them
//! mention.

use crate::build::cache::file_state::is_system;
use crate::build::paths::flags::{PathRole, looks_like_path};
use crate::build::paths::{NamedPath, without_wildcard};
use crate::build::plan::BuildPlan;
use crate::files::{RealPath, extension, is_hidden_or_junk, name_of, relative_to};
use regex::regex;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// The most files that are checked for changes for one build. A build whose commands lead to more
/// is never reused, since checking would take longer than most builds.
pub const MOST_FILES: usize = 10_000;
const LIBRARY_EXTENSIONS: &[&str] = &["a", "so", "o", "dylib", "tbd", "rlib", "rmeta", "ld", "lds"];
/// The most libraries that a folder may have for them to be checked for changes by their contents.
/// In a folder with more, they count as installed software, and only their sizes and dates are
/// compared.
pub const MOST_OWN_LIBRARIES: usize = 32;
/// The size in bytes of the largest script, such as a compiler's wrapper, that is searched for the
/// paths that it mentions.
const LARGEST_SCRIPT: u64 = 64 << 10;

/// A file that a build's commands name, directly or by naming a folder above it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct NamedFile {
    pub path: PathBuf,
    /// A name for the file that is the same wherever the project is: the index of the path in the
    /// commands that it comes from, and its name below that path.
    pub label: String,
    /// Whether the file belongs to an installation, so that its size and date stand in for its
    /// contents.
    pub is_installed: bool,
}

/// Lists the files that a build's commands name, directly or by naming a folder that holds them.
/// Returns `None` if there are too many to keep track of.
pub fn list(plan: &BuildPlan) -> Option<Vec<NamedFile>> {
    let mut listed = Vec::new();
    for (index, named) in plan.named.iter().enumerate() {
        let root = without_wildcard(&named.path);
        let files = files_of(named, plan);
        let is_installed = named.role == PathRole::Libraries && files.len() > MOST_OWN_LIBRARIES;
        for below in files {
            if listed.len() == MOST_FILES {
                return None;
            }
            let label = format!("{index} {}", below.display());
            let path = root.components().chain(below.components()).collect();
            listed.push(NamedFile { path, label, is_installed });
        }
    }
    Some(listed)
}

/// Lists the files that a build may read because its commands name a path, such as the libraries in
/// the folder of `-L lib`. The results are relative to that path. If it is a file or belongs to the
/// system, the only result is the empty path.
fn files_of(named: &NamedPath, plan: &BuildPlan) -> Vec<PathBuf> {
    let root = plan.files.folder.join(without_wildcard(&named.path));
    if root.is_file() || is_system(&root) {
        return vec![PathBuf::new()];
    }
    // Such a compiler says itself which headers it reads.
    if named.role == PathRole::Headers && plan.language.lists_dependencies() {
        return Vec::new();
    }
    let only_libraries = named.role == PathRole::Libraries;
    let depth = if only_libraries { 1 } else { usize::MAX };
    let walk = WalkDir::new(&root).min_depth(1).max_depth(depth).follow_links(true);
    let entries = walk.sort_by_file_name().into_iter().filter_entry(|entry| {
        !is_hidden_or_junk(entry.file_name()) && entry.path() != plan.cache.folder
    });
    let files = entries.flatten().filter(|entry| entry.file_type().is_file());
    let wanted = files.filter(|file| !only_libraries || is_library(file.path()));
    wanted.take(MOST_FILES + 1).map(|file| relative_to(file.path(), &root)).collect()
}

pub fn is_library(file: &Path) -> bool {
    LIBRARY_EXTENSIONS.contains(&extension(file).as_str()) || name_of(file).contains(".so.")
}

/// The files and folders that are mentioned in the scripts that a build uses. For example, a
/// wrapper script mentions the real compiler, and a linker script mentions object files.
#[derive(Default)]
pub struct Mentions {
    pub files: Vec<PathBuf>,
    pub folders: Vec<PathBuf>,
    /// Whether any of the scripts is one that is run, and so finds its commands through `PATH`.
    pub uses_path: bool,
}

/// Finds the files and folders that are mentioned in those of the `named` files that are scripts. A
/// script that is mentioned is searched too.
pub fn mentions(named: &[NamedFile], plan: &BuildPlan) -> Mentions {
    let mut mentions = Mentions::default();
    let own = named.iter().filter(|file| !file.is_installed);
    let mut unread: Vec<_> = own.map(|file| plan.files.folder.join(&file.path)).collect();
    let mut seen: BTreeSet<_> = unread.iter().filter_map(|file| file.real_path().ok()).collect();
    while let Some(script) = unread.pop().filter(|_| mentions.files.len() < MOST_FILES) {
        let Some(text) = script_text(&script, plan) else { continue };
        let is_run = text.starts_with("#!") || extension(&script) == "sh";
        mentions.uses_path |= is_run;
        for word in words_of(&text) {
            for path in candidate_paths(word, &script, is_run, plan) {
                if !path.real_path().is_ok_and(|real| seen.insert(real)) {
                    continue;
                }
                if path.is_dir() {
                    mentions.folders.push(path);
                } else if path.is_file() {
                    mentions.files.push(path.clone());
                    unread.push(path);
                }
            }
        }
    }
    mentions
}

/// Returns a file's text if the file may be a script: it is small, outside the system's folders,
/// and neither binary nor source code. A thin archive counts too, since it lists the paths of
/// object files.
fn script_text(file: &Path, plan: &BuildPlan) -> Option<String> {
    if is_system(file) || !file.metadata().is_ok_and(|file| file.len() <= LARGEST_SCRIPT) {
        return None;
    }
    let bytes = fs::read(file).ok()?;
    let is_thin_archive = bytes.starts_with(b"!<thin>");
    let is_code = plan.language.has_extension(&extension(file)) || plan.languages.is_header(file);
    let is_script = is_thin_archive || !(is_code || bytes.contains(&0));
    is_script.then(|| String::from_utf8_lossy(&bytes).into())
}

/// Splits a script into the words that may be paths or commands. It leaves out comments, and the
/// files that output is sent to.
fn words_of(text: &str) -> BTreeSet<&str> {
    let skipped = regex!(r#"(?m)^# .*|>+ *("[^"]*"|'[^']*'|[^\s;&|]+)"#);
    let code = skipped.split(text);
    let words = code.flat_map(|code| code.split(|c| " \t\r\n\"'`;&|(){}<,=:@".contains(c)));
    let paths = words.map(|word| word.trim_start_matches("-I").trim_start_matches("-L"));
    paths.map(|path| path.trim_end_matches('/')).filter(|path| !path.is_empty()).collect()
}

/// Returns every path that a word of a script may stand for. `is_run` says that the script is
/// executed, so that the word may also be a command.
fn candidate_paths(word: &str, script: &Path, is_run: bool, plan: &BuildPlan) -> Vec<PathBuf> {
    let beside = script.parent().unwrap_or(script);
    if !looks_like_path(word) {
        let command = which::which(word).ok().filter(|_| is_run);
        let folders = [beside, &plan.files.folder].map(|folder| folder.join(word));
        return folders.into_iter().filter(|folder| folder.is_dir()).chain(command).collect();
    }
    // `$HERE/lib` and `$(dirname $0)/lib` usually start from the script's own folder.
    let after_variable = match word.split_once('/') {
        Some((start, rest)) if start.is_empty() || start.starts_with('$') => rest,
        _ => word,
    };
    vec![plan.files.folder.join(word), beside.join(after_variable)]
}
