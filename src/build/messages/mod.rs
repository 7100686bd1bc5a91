//! Makes the messages of compilers and runtimes useful to the user. This file rewrites the file
//! names in a message as paths from the user's folder, so that an editor can jump there.
//! `source_line` finds the line that a message blames, and `missing_module` explains a failed
//! import.

pub mod missing_module;
pub mod source_line;

use super::plan::BuildPlan;
use super::plan::stage::Staged;
use crate::files::{RealPath, as_user_sees, scratch_root};
use bstr::ByteSlice;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The texts that may follow a file's name in an error message, such as the `:` in `a.cpp:3`. They
/// show where the name ends.
const AFTER_NAME: &[&str] = &[":", "(", "\", line ", " line ", " on line "];
/// The characters that may come right before a file's name in an error message. They show where the
/// name may start.
const BEFORE_NAME: &[u8] = b" \t\"'([";
const LONGEST_PATH: usize = 400;
/// The advice for a Python 2 source that was run as Python 3.
const PYTHON_2: &str = "this looks like Python 2, which needs python2 to be installed, and a first line of #!/usr/bin/env python2";

/// A map from the file names in the messages about one build to the paths that the user knows.
#[derive(Default)]
pub struct SourcePaths {
    pub sources: Vec<Staged>,
    /// The folder from which the sources were read. A package may build from a copy.
    source_folder: PathBuf,
    /// The folder in which the user has the sources, unless it is temporary.
    users_folder: Option<PathBuf>,
    /// Where the user has each file, if the source's files were gathered from several places.
    gathered_from: BTreeMap<PathBuf, PathBuf>,
    /// Other folders from which a relative name may start: those of a Cargo package and its
    /// workspaces.
    other_roots: Vec<PathBuf>,
}

impl SourcePaths {
    pub fn new(plan: &BuildPlan, sources: Vec<Staged>) -> Self {
        let users_folder = match &plan.source.original {
            Some(path) if path.is_dir() => std::path::absolute(path).ok(),
            Some(path) => std::path::absolute(path).ok().map(|path| path.with_file_name("")),
            None => Some(plan.files.folder.clone()),
        };
        let is_temporary =
            |folder: &Path| scratch_root().is_ok_and(|root| folder.starts_with(root));
        Self {
            sources,
            source_folder: plan.files.folder.clone(),
            users_folder: users_folder.filter(|folder| !is_temporary(folder)),
            gathered_from: plan.source.gathered_from.clone(),
            other_roots: plan.cargo.iter().flat_map(|target| target.roots()).collect(),
        }
    }

    /// Returns the path to show to the user for one of a source's files, which may have been built
    /// from a copy. `file` is relative to the source's folder. It is returned as it is if the user
    /// has no such file.
    pub fn path_of(&self, file: &Path) -> PathBuf {
        let in_users_folder = || self.users_folder.as_ref().map(|folder| folder.join(file));
        let path = self.gathered_from.get(file).cloned().or_else(in_users_folder);
        path.filter(|path| path.exists()).map_or(file.into(), |path| as_user_sees(&path))
    }

    /// Replaces the file names in a message with the paths that the user knows. `message` must have
    /// been through [`tidy`](super::plan::stage::tidy).
    pub fn respell(&self, message: &[u8]) -> Vec<u8> {
        let (mut respelled, mut done) = (Vec::new(), 0);
        for end in ends_of_names(message) {
            let names = names_that_end(&message[done..end]);
            let find = |locate: &dyn Fn(&Path) -> Option<PathBuf>| {
                names.iter().find_map(|name| Some((name.len(), locate(Path::new(name))?)))
            };
            let found = find(&|name| self.source(name)).or_else(|| find(&|name| self.other(name)));
            if let Some((length, path)) = found {
                respelled.extend(&message[done..end - length]);
                respelled.extend(path.as_os_str().as_encoded_bytes());
                done = end;
            }
        }
        [&respelled, &message[done..]].concat()
    }

    pub fn respell_text(&self, message: &str) -> String {
        self.respell(message.as_bytes()).to_str_lossy().into()
    }

    /// Returns the user's path of the source that a message names. A runtime may give a path in the
    /// build's folder, or only a file's name.
    fn source(&self, name: &Path) -> Option<PathBuf> {
        let name = ["file:", "."]
            .iter()
            .fold(name, |name, start| name.strip_prefix(start).unwrap_or(name));
        let by_path = |source: &&Staged| source.copy.with_file_name(source.shown_name()) == name;
        let by_name = || {
            let mut all =
                self.sources.iter().filter(|source| Path::new(&source.shown_name()) == name);
            all.next().filter(|_| all.next().is_none())
        };
        Some(self.path_of(&self.sources.iter().find(by_path).or_else(by_name)?.original))
    }

    /// Returns the path to show to the user for a file name in a message that [`Self::source`] does
    /// not recognise. That may be a header, a module, or the absolute path of a source.
    fn other(&self, name: &Path) -> Option<PathBuf> {
        let home = &self.source_folder;
        if name.is_absolute() {
            let below = name
                .strip_prefix(home)
                .or_else(|_| name.strip_prefix(home.real_path().unwrap_or_else(|_| home.clone())));
            return Some(self.path_of(below.ok()?));
        }
        let mut elsewhere = self.other_roots.iter().map(|root| root.join(name));
        let found = elsewhere.find(|path| path.is_file()).map(|path| as_user_sees(&path));
        found.or_else(|| home.join(name).is_file().then(|| self.path_of(name)))
    }
}

/// Adds advice to a compiler's error whose cause lies outside the source: a missing `testlib.h`, a
/// header that only GCC has, or the wrong version of Python.
pub fn with_advice(message: String) -> String {
    const TESTLIB: &str = "testlib.h is not part of the compiler: put it beside the source, from\n\
                           https://github.com/MikeMirzayanov/testlib";
    const GCC_ONLY: &str =
        "only GCC has that header, and this compiler is Clang; on macOS, run `brew install gcc`";
    let advice = message.lines().find_map(|line| match line {
        _ if line.contains("fatal error: ") && line.contains("testlib.h") => Some(TESTLIB),
        _ if regex::regex!(r"'(ext/|bits/|tr2/).*' file not found").is_match(line) => {
            Some(GCC_ONLY)
        }
        _ if line.contains("Missing parentheses in call to 'print'") => Some(PYTHON_2),
        _ => None,
    });
    advice.map(|advice| format!("{}\n{advice}", message.trim_end())).unwrap_or(message)
}

/// Returns advice if a program has died of using a function that only Python 2 has.
pub fn python_2_hint(stderr: &[u8]) -> Option<String> {
    let missing = regex::bytes::regex!(r"NameError: name '(raw_input|xrange)' is not defined");
    missing.is_match(stderr).then(|| PYTHON_2.into())
}

/// Returns the offsets in a message at which a file's name seems to end: after an extension that is
/// followed by a mark such as `:` or ` line `.
fn ends_of_names(message: &[u8]) -> impl Iterator<Item = usize> {
    message.find_iter(".").filter_map(|dot| {
        let rest = &message[dot + 1..];
        let length = rest.iter().position(|byte| !byte.is_ascii_alphanumeric() && *byte != b'+')?;
        let ends_name = AFTER_NAME.iter().any(|after| rest[length..].starts_with_str(after));
        (rest[0].is_ascii_alphabetic() && ends_name).then_some(dot + 1 + length)
    })
}

/// Returns the endings of `text` that could be a path, the longest first. A path may have spaces in
/// it, so `in my a.cpp` gives itself, `my a.cpp` and `a.cpp`.
fn names_that_end(text: &[u8]) -> Vec<&str> {
    let line = text.rsplit_str("\n").next().unwrap_or_default();
    let starts = line.len().saturating_sub(LONGEST_PATH)..line.len();
    let starts = starts.filter(|&start| start == 0 || BEFORE_NAME.contains(&line[start - 1]));
    starts.filter_map(|start| line[start..].to_str().ok()).collect()
}
