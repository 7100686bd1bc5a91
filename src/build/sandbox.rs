//! Decides what a sandboxed compiler or program may read.

use crate::exec::{Sandbox, check_sandbox};
use crate::files::{Decoding, RealPath, Stream, TextFile, extension, name_of};
use crate::language::Language;
use anyhow::{Context, Result};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// The system's paths that every sandboxed compiler and program may read.
const SYSTEM: &[&str] = &[
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/etc",
    "/opt",
    "/nix/store",
    // Debian keeps the list of GHC's packages here.
    "/var/lib/ghc",
    "/proc",
    "/sys",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
];
/// The most files and folders of a project that are searched for code that a sandboxed compiler may
/// include. The search stops there.
const MOST_SEARCHED: usize = 200_000;

/// The policy from which the sandboxes of compilers and programs are made. It knows the project,
/// and which folders must stay closed.
pub struct Confinement {
    /// Folders with answers in them. They stay closed even inside a folder that is opened.
    hidden: BTreeSet<PathBuf>,
    /// The repository, or else the problem's folder, and any copy of it that is being judged.
    projects: Vec<PathBuf>,
    /// Those of the hidden folders that hold answers themselves. Until
    /// [`Self::with_answer_folders`] is called, all of them count.
    answer_folders: BTreeSet<PathBuf>,
}

impl Confinement {
    /// Returns a policy that keeps the `hidden` folders closed. Fails if this machine cannot
    /// enforce a sandbox.
    pub fn new(project: &Path, hidden: impl IntoIterator<Item = PathBuf>) -> Result<Self> {
        check_sandbox().context("the sandbox cannot be enforced here")?;
        let hidden = real_paths(hidden);
        Ok(Self { answer_folders: hidden.clone(), hidden, projects: vec![project.into()] })
    }

    /// Adds a copy of the project, such as another commit's checkout, whose code compilers may read
    /// too.
    pub fn with_copy(mut self, copy: Option<PathBuf>) -> Self {
        self.projects.extend(copy);
        self
    }

    /// Sets the folders that hold answers, or archives of answers, and closes them to sandboxes. A
    /// compiler may read a data file beside its source only outside these folders.
    pub fn with_answer_folders(mut self, folders: impl IntoIterator<Item = PathBuf>) -> Self {
        self.answer_folders = real_paths(folders);
        self.hidden.extend(self.answer_folders.clone());
        self
    }

    /// Whether a compiler may safely read a data file near its source: the file is in or below the
    /// source's folder, no name on the way starts with a dot, and no folder on the way has answers.
    /// If the source's folder is hidden, the file must be directly in it.
    pub(super) fn is_harmless_neighbour(&self, file: &Path, source_folder: &Path) -> bool {
        let (Ok(file), Ok(home)) = (file.real_path(), source_folder.real_path()) else {
            return false;
        };
        let Ok(below) = file.strip_prefix(&home) else { return false };
        let is_visible = below.iter().all(|part| !part.as_encoded_bytes().starts_with(b"."));
        // Further down, the answers of other problems may lie, or of cases that were left out.
        let is_near = !self.hidden.contains(&home) || file.parent() == Some(&home);
        let mut way = file.ancestors().take_while(|folder| folder.starts_with(&home));
        let passes_answers = way.any(|folder| self.answer_folders.contains(folder));
        file.is_file() && is_visible && is_near && !passes_answers
    }

    /// Returns a sandbox that can read the system's folders, the installations of `tools`, and
    /// `paths`. The hidden folders stay closed, but any of these paths that lies inside one is
    /// readable.
    pub(super) fn sandbox(&self, tools: &[PathBuf], paths: &[PathBuf]) -> Sandbox {
        let mut roots: Vec<_> = SYSTEM.iter().map(PathBuf::from).collect();
        for tool in tools {
            roots.extend(installation(tool));
            roots.extend(tool.real_path().map(|real| installation(&real)).unwrap_or_default());
        }
        roots.extend_from_slice(paths);
        let mut readable = Vec::new();
        for root in roots.iter().filter_map(|root| root.real_path().ok()) {
            self.open_around_hidden(root, &mut readable);
        }
        Sandbox { readable, writable: vec!["/dev/null".into()], ..Sandbox::default() }
    }

    pub(super) fn projects(&self) -> Vec<OsString> {
        self.projects.iter().map(Into::into).collect()
    }

    /// Adds a path to `readable`, without the folders below it that must stay closed. Landlock
    /// cannot make an exception inside a readable folder, so a folder that holds a closed one is
    /// added entry by entry.
    fn open_around_hidden(&self, path: PathBuf, readable: &mut Vec<OsString>) {
        if !self.hidden.iter().any(|hidden| hidden.starts_with(&path)) {
            readable.push(path.into());
        } else if !self.hidden.contains(&path) {
            let children =
                fs::read_dir(path).into_iter().flatten().flatten().map(|child| child.path());
            for child in children.filter(|child| !child.is_symlink()) {
                self.open_around_hidden(child, readable);
            }
        }
    }

    /// Lists the files that a source in `folder` may include in the sandbox: the headers and
    /// sources of its language, in the project and in or around `folder`.
    pub(super) fn includable(&self, folder: &Path, language: &Language) -> Vec<PathBuf> {
        let folder = folder.real_path().unwrap_or_default();
        let outermost = folder.ancestors().filter(|above| self.hidden.contains(*above)).last();
        let kinds = [&language.extensions[..], &language.headers].concat();
        let mut files = Vec::new();
        let projects = self.projects.iter().map(PathBuf::as_path);
        for root in BTreeSet::from_iter(projects.chain([outermost.unwrap_or(&folder)])) {
            let is_code = |file: &PathBuf| kinds.contains(&extension(file)) || is_bare_header(file);
            files.extend(visible_files(root).filter(is_code));
        }
        files
    }
}

/// Whether a file is a header without an extension, such as `atcoder/dsu`.
fn is_bare_header(file: &Path) -> bool {
    let start = || TextFile::new(file, Decoding::Full).head(8).unwrap_or_default();
    let directives = ["#include", "#ifndef ", "#pragma "];
    extension(file).is_empty() && directives.map(str::as_bytes).contains(&&*start())
}

fn real_paths(paths: impl IntoIterator<Item = PathBuf>) -> BTreeSet<PathBuf> {
    paths.into_iter().filter_map(|path| path.real_path().ok()).collect()
}

/// Returns the paths that a tool needs to read: the tool itself, and the folder above its `bin`
/// unless that would open the user's home.
fn installation(tool: &Path) -> Vec<PathBuf> {
    let mut paths = vec![tool.to_owned()];
    if let Some(bin) = tool.parent().filter(|folder| name_of(folder) == "bin")
        && let Some(prefix) = bin.parent()
        && !dirs::home_dir().unwrap_or_default().starts_with(prefix)
    {
        paths.push(prefix.into());
    }
    paths
}

/// Lists the files below a folder, leaving out links and names that start with a dot.
fn visible_files(root: &Path) -> impl Iterator<Item = PathBuf> {
    let walk = WalkDir::new(root).min_depth(1).into_iter();
    let visible = walk.filter_entry(|entry| !name_of(entry.path()).starts_with('.'));
    let files = visible.take(MOST_SEARCHED).flatten().filter(|entry| entry.file_type().is_file());
    files.map(|file| file.into_path())
}
