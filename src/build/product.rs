//! Files that took a program's run to make, kept in the cache under all that the run depended on.

use super::Cache;
use super::outputs::Outputs;
use anyhow::Result;
use std::path::{Path, PathBuf};

pub struct Product {
    pub folder: PathBuf,
    outputs: Outputs,
}

/// One of a product's files.
#[derive(Clone)]
pub struct DigestedFile {
    pub path: PathBuf,
    pub digest: String,
}

impl Product {
    pub fn file(&self, name: &str) -> Option<DigestedFile> {
        let digest = self.outputs.digest_of(Path::new(name))?.into();
        Some(DigestedFile { path: self.folder.join(name), digest })
    }
}

impl Cache {
    /// The one that is kept, if it is intact, and else what `fill` puts in an empty folder.
    /// A failure is never kept.
    pub fn product(
        &self,
        key: blake3::Hash,
        fill: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<Product> {
        let is_intact = |folder: &Path, outputs: &Outputs| outputs.are_intact_in(folder);
        if let Some((folder, outputs)) = self.find(key, is_intact) {
            return Ok(Product { folder, outputs });
        }
        let variant = self.begin(key)?;
        fill(variant.path())?;
        let outputs = Outputs::of(variant.path())?;
        Ok(Product { folder: self.publish(variant, &outputs)?, outputs })
    }
}
