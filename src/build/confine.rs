//! What a sandboxed compiler or program may read.

use super::environment::search_paths;
use crate::exec::{Sandbox, check_sandbox};
use crate::files::{extension, name_of};
use crate::language::Language;
use anyhow::{Context, Result};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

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
    "/proc",
    "/sys",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
];
/// How many entries of a project are searched for files that a compiler may include.
const MOST_SEARCHED: usize = 200_000;

pub struct Confinement {
    /// Folders with answers in them. They stay closed even inside a folder that is opened.
    hidden: BTreeSet<PathBuf>,
    /// The repository, or else the problem's folder.
    project: PathBuf,
}

impl Confinement {
    pub fn new(project: &Path, hidden: impl IntoIterator<Item = PathBuf>) -> Result<Self> {
        check_sandbox().context("the sandbox cannot be enforced here")?;
        let hidden = hidden.into_iter().filter_map(|folder| folder.canonicalize().ok()).collect();
        Ok(Self { hidden, project: project.into() })
    }

    /// The system, the installations of these tools, and these further paths.
    pub(super) fn sandbox(&self, tools: &[PathBuf], paths: &[PathBuf]) -> Sandbox {
        let home = dirs::home_dir().unwrap_or_default();
        let tools =
            tools.iter().flat_map(|tool| [Some(tool.clone()), tool.canonicalize().ok()]).flatten();
        let installations = tools.flat_map(|tool| {
            let prefix =
                tool.parent().filter(|folder| name_of(folder) == "bin").and_then(Path::parent);
            [
                prefix.filter(|prefix| !home.starts_with(prefix)).map(PathBuf::from),
                Some(tool.clone()),
            ]
        });
        let searched = search_paths()
            .into_iter()
            .flat_map(|v| std::env::split_paths(&v.1).collect::<Vec<_>>());
        let roots = SYSTEM.iter().map(PathBuf::from).chain(installations.flatten()).chain(searched);
        let mut readable = Vec::new();
        for root in roots.chain(paths.iter().cloned()).filter_map(|root| root.canonicalize().ok()) {
            self.open_around_hidden(root, &mut readable);
        }
        Sandbox { readable, writable: vec!["/dev/null".into()], may_change_attributes: false }
    }

    /// Landlock can only grant, so a folder above a hidden one is granted child by child.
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

    /// The headers and sources of the project around a folder: what its sources may include.
    pub(super) fn includable(&self, folder: &Path, language: &Language) -> Vec<PathBuf> {
        let folder = folder.canonicalize().unwrap_or_default();
        let around = folder.ancestors().filter(|above| self.hidden.contains(*above)).last();
        let files = BTreeSet::from([around.unwrap_or(&folder), &self.project])
            .into_iter()
            .flat_map(|root| {
                let walk = WalkDir::new(root).min_depth(1).into_iter();
                let visible = walk
                    .filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
                visible.take(MOST_SEARCHED).flatten().filter(|entry| entry.file_type().is_file())
            });
        let kinds = [&language.extensions[..], &language.headers].concat();
        files.map(|file| file.into_path()).filter(|file| kinds.contains(&extension(file))).collect()
    }
}
