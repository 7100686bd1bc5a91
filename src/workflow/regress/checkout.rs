//! Another commit's files, in a temporary folder. What git does not track is linked in from today.

use super::git::{Repository, Special};
use crate::files::{Scratch, extension};
use crate::problem::TreeCopy;
use crate::workflow::fingerprint::digest;
use anyhow::Result;
use std::collections::HashSet;
use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

pub struct Checkout {
    pub reference: String,
    pub commit: String,
    pub trees: TreeCopy,
    /// Those whose recorded commit is not at hand. Their folders are empty.
    pub missing_submodules: Vec<PathBuf>,
    /// Today's files that are neither tracked nor ignored.
    not_added: HashSet<PathBuf>,
    _scratch: Scratch,
}

impl Checkout {
    pub fn of(reference: &str) -> Result<Self> {
        let repository = Repository::current()?;
        let commit = repository.commit_called(reference)?;
        let scratch = Scratch::folder()?;
        let trees =
            TreeCopy { original: repository.work_tree.clone(), copy: scratch.path().join("tree") };
        let not_added =
            repository.not_added()?.iter().map(|path| trees.original.join(path)).collect();
        let mut checkout = Self {
            reference: reference.into(),
            commit: commit.clone(),
            trees: trees.clone(),
            missing_submodules: Vec::new(),
            not_added,
            _scratch: scratch,
        };
        checkout.export(&repository, &commit, &trees.copy)?;
        Ok(checkout)
    }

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
                self.borrow(&repository.work_tree.join(&path), &folder.join(&path))?;
            }
        }
        Ok(())
    }

    /// A link into today's tree must lead into the copy, and one out of the tree to where it did.
    fn redirect(&self, link: &Path) -> Result<()> {
        let (Ok(target), Some(folder)) = (link.read_link(), link.parent()) else { return Ok(()) };
        let place = self.trees.place(&folder.join(&target));
        if target.is_absolute() || !place.starts_with(&self.trees.copy) {
            fs::remove_file(link)?;
            symlink(place, link)?;
        }
        Ok(())
    }

    /// Links today's file or folder into the copy, around whatever the commit has there.
    fn borrow(&self, today: &Path, place: &Path) -> Result<()> {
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
            symlink(today, place)?;
        } else if place.is_dir() && today.is_dir() {
            for entry in fs::read_dir(today)? {
                let name = entry?.file_name();
                self.borrow(&today.join(&name), &place.join(&name))?;
            }
        }
        Ok(())
    }

    /// Whether a path in the copy is the commit's own, and not borrowed from today.
    pub fn is_committed(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|real| real.starts_with(&self.trees.copy))
    }

    /// Whether a path leads to something of today's that has yet to be added to git.
    pub fn is_new_work(&self, path: &Path) -> bool {
        let Ok(real) = path.canonicalize() else { return false };
        real.ancestors().any(|part| self.not_added.contains(part))
    }

    /// Whether a path leads to a file of today's that the commit has otherwise, or not at all.
    pub fn is_from_after(&self, path: &Path) -> bool {
        let Ok(real) = path.canonicalize() else { return false };
        let old = self.trees.place(&real);
        let content = |file: &Path| File::open(file).ok().and_then(digest);
        old.canonicalize().ok().as_ref() != Some(&real) && content(&old) != content(&real)
    }

    /// A text with the copy's temporary path taken out.
    pub fn tidy(&self, text: &str) -> String {
        let copy = self.trees.copy.display().to_string();
        text.replace(&format!("{copy}/"), "").replace(&copy, ".")
    }
}
