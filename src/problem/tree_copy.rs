//! A second copy of the user's tree, such as another commit's checkout.

use crate::build::Relocation;
use std::path::{Path, PathBuf};

/// A problem that is loaded from the copy must take nothing from the original.
#[derive(Clone, Debug)]
pub struct TreeCopy {
    pub original: PathBuf,
    pub copy: PathBuf,
}

impl TreeCopy {
    /// What a path means in the copy. One that leads out of the tree leads to the same file.
    pub fn place(&self, path: &Path) -> PathBuf {
        let relocation = Relocation::new(&self.original, &self.copy);
        let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
        match path.strip_prefix(&self.copy) {
            Ok(below) => relocation.join(&self.copy, below),
            Err(_) => relocation.apply(&path),
        }
    }
}
