//! Copies another commit's files into a temporary folder. Whatever git does not track is linked in
//! from today's files, which are those in the work tree.

use super::git::{Repository, Special};
use crate::files::{
    HAS_LINKS, RealPath, Scratch, copy_file, digest, extension, link_entry, relative_to,
};
use crate::problem::TreeCopy;
use anyhow::{Result, ensure};
use std::collections::HashSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// The characters, besides white space, that end a path in a source or a message.
const ENDS_PATH: &str = "\"'`\\:;,<>(){}$*";

/// A temporary copy of the repository as one commit has it. The work tree's untracked files appear
/// in it as symbolic links.
pub struct Checkout {
    /// The commit's name as the user gave it, such as `main`.
    pub reference: String,
    /// The commit's full hash.
    pub commit: String,
    /// The paths of the work tree and of the copy.
    pub trees: TreeCopy,
    /// The submodules whose recorded commit is not fetched. Their folders in the copy are empty.
    pub missing_submodules: Vec<PathBuf>,
    /// Today's files that are neither tracked nor ignored.
    not_added: HashSet<PathBuf>,
    /// The temporary folder that holds the copy, and is removed with it.
    scratch: Scratch,
}

impl Checkout {
    /// Checks out the commit that a git reference names, from the repository around the current
    /// folder.
    pub fn of(reference: &str) -> Result<Self> {
        ensure!(
            HAS_LINKS,
            "--base is not available on Windows; save a report with --json, and pass it to --baseline"
        );
        let repository = Repository::current()?;
        let commit = repository.commit_called(reference)?;
        let scratch = Scratch::folder()?;
        let copy = mirror_ancestors(&repository.work_tree, scratch.path())?;
        let trees = TreeCopy { original: repository.work_tree.clone(), copy };
        let not_added =
            repository.not_added()?.iter().map(|path| trees.original.join(path)).collect();
        let mut checkout = Self {
            reference: reference.into(),
            commit: commit.clone(),
            trees: trees.clone(),
            missing_submodules: Vec::new(),
            not_added,
            scratch,
        };
        checkout.export(&repository, &commit, &trees.copy)?;
        Ok(checkout)
    }

    /// Writes a commit's files and submodules into `folder`, and adds symbolic links to the work
    /// tree's untracked files.
    fn export(&mut self, repository: &Repository, commit: &str, folder: &Path) -> Result<()> {
        fs::create_dir_all(folder)?;
        let index_home = Scratch::folder()?;
        for special in repository.export(commit, folder, &index_home.path().join("index"))? {
            match special {
                Special::Link(path) => self.redirect(&folder.join(path))?,
                Special::Submodule { path, commit } => {
                    let submodule = repository.submodule(&path);
                    if self.export(&submodule, &commit, &folder.join(path)).is_err() {
                        self.missing_submodules.push(submodule.work_tree);
                    }
                }
            }
        }
        if repository.work_tree.join(".git").exists() {
            for path in repository.untracked()? {
                self.link_untracked(&repository.work_tree.join(&path), &folder.join(&path))?;
            }
        }
        Ok(())
    }

    /// Corrects the target of a symbolic link in the commit's temporary copy. A link into the work
    /// tree is made to lead to the same place in the copy. A link to a place outside the repository
    /// is made to lead where it does from the work tree.
    fn redirect(&self, link: &Path) -> Result<()> {
        let (Ok(target), Some(folder)) = (link.read_link(), link.parent()) else { return Ok(()) };
        let place = self.trees.place(&folder.join(&target));
        if target.is_absolute() || !place.starts_with(&self.trees.copy) {
            fs::remove_file(link)?;
            link_entry(&place, link)?;
        }
        Ok(())
    }

    /// Makes the work tree's untracked file or folder `today` appear at `place` in the commit's
    /// copy, as a symbolic link. Nothing that the commit has there is replaced. A precompiled
    /// header is not linked.
    fn link_untracked(&self, today: &Path, place: &Path) -> Result<()> {
        // A compiler would take today's precompiled header in place of the commit's source.
        let is_precompiled = ["gch", "pch"].contains(&&*extension(today));
        // Through a link in the copy, a write could reach the user's own files.
        let nearest = place.ancestors().skip(1).find(|folder| folder.symlink_metadata().is_ok());
        let has_room = nearest.is_some_and(|folder| folder.is_dir() && self.is_committed(folder));
        if is_precompiled || !has_room {
            return Ok(());
        }
        if place.symlink_metadata().is_err() {
            fs::create_dir_all(place.parent().unwrap_or(place))?;
            self.link_file(today, place)?;
        } else if place.is_dir() && today.is_dir() {
            for entry in fs::read_dir(today)? {
                let name = entry?.file_name();
                self.link_untracked(&today.join(&name), &place.join(&name))?;
            }
        }
        Ok(())
    }

    /// Creates `place` in the commit's copy as a symbolic link to the work tree's file `today`.
    /// There are two exceptions. If `today` is itself a link, `place` gets the same target.
    /// `Cargo.lock` is copied, since Cargo may write to it.
    fn link_file(&self, today: &Path, place: &Path) -> Result<()> {
        if today.ends_with("Cargo.lock") && today.is_file() {
            // Cargo would rewrite it through a link.
            return copy_file(today, place);
        }
        let Ok(target) = today.read_link() else { return Ok(link_entry(today, place)?) };
        link_entry(&target, place)?;
        self.redirect(place)
    }

    /// Whether a path leads to something inside the commit's temporary copy, and not through a link
    /// to the work tree or elsewhere.
    pub fn is_committed(&self, path: &Path) -> bool {
        path.real_path().is_ok_and(|real| real.starts_with(&self.trees.copy))
    }

    /// Whether a path leads to something in the work tree that git neither tracks nor ignores.
    pub fn is_new_work(&self, path: &Path) -> bool {
        let Ok(real) = path.real_path() else { return false };
        real.ancestors().any(|part| self.not_added.contains(part))
    }

    /// Whether a path leads to a file in the work tree that differs from the commit's version, or
    /// that the commit lacks.
    pub fn is_changed_since_commit(&self, path: &Path) -> bool {
        let Ok(real) = path.real_path() else { return false };
        let old = self.trees.place(&real);
        old.real_path().ok().as_ref() != Some(&real) && content(&old) != content(&real)
    }

    /// Looks in a text for absolute paths into the work tree. Returns the files at or below those
    /// paths that the commit has, and that have changed since.
    pub fn changes_named_in(&self, text: &str) -> Vec<PathBuf> {
        let mut changed = Vec::new();
        let TreeCopy { original, copy } = &self.trees;
        for rest in text.split(&*original.to_string_lossy()).skip(1) {
            let end = rest.find(|c: char| c.is_whitespace() || ENDS_PATH.contains(c));
            let named = &rest[..end.unwrap_or(rest.len())];
            let Some(below) = named.strip_prefix('/').or(named.is_empty().then_some("")) else {
                continue;
            };
            let committed = WalkDir::new(copy.join(below)).into_iter().flatten();
            for old in committed.filter(|entry| entry.file_type().is_file()) {
                let today = original.join(relative_to(old.path(), copy));
                if content(old.path()) != content(&today) {
                    changed.push(today);
                }
            }
        }
        changed
    }

    /// Returns a text with the copy's temporary path taken out, for messages.
    pub fn tidy(&self, text: &str) -> String {
        let copy = self.trees.copy.display().to_string();
        let text = text.replace(&format!("{copy}/"), "").replace(&copy, ".");
        text.replace(&format!("{}/", self.scratch.path().display()), "/")
    }
}

/// Returns the digest of a file's content, or `None` if it cannot be read.
fn content(file: &Path) -> Option<String> {
    File::open(file).and_then(digest).ok()
}

/// Makes an empty folder for the copy of the work tree `tree`, and returns its path. For
/// `/home/me/repo`, that is `home/me/repo` below `root`. Everything else in `/`, `/home` and
/// `/home/me` is linked in at the same place, so that a path such as `../lib` also works from the
/// copy.
fn mirror_ancestors(tree: &Path, root: &Path) -> Result<PathBuf> {
    let (mut real, mut place) = (PathBuf::from("/"), root.to_owned());
    for step in tree.iter().skip(1) {
        let names = fs::read_dir(&real).into_iter().flatten().flatten().map(|e| e.file_name());
        for name in names.filter(|name| name != step) {
            link_entry(&real.join(&name), &place.join(&name))?;
        }
        real.push(step);
        place.push(step);
        fs::create_dir(&place)?;
    }
    Ok(place)
}
