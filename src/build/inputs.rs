//! Everything that a build read, as hashes.

use anyhow::{Context, Result};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Size and date: enough for files that only an installer changes.
pub fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    let file = path.metadata().ok()?;
    Some((file.len(), file.modified().ok()?))
}

pub fn is_system(path: &Path) -> bool {
    ["/usr/include", "/usr/lib"].iter().any(|system| path.starts_with(system))
}

/// Names and contents. Names are hashed as given, so a moved folder has the same digest.
pub fn digest(folder: &Path, files: &[PathBuf]) -> Result<String> {
    let mut all = blake3::Hasher::new();
    for name in files {
        all.update(name.as_os_str().as_encoded_bytes()).update(&[0]);
        // One standard header pulls in hundreds, and reading them all would cost more than a case.
        if is_system(name) {
            all.update(format!("{:?}", stamp(name)).as_bytes());
            continue;
        }
        let (path, mut one) = (folder.join(name), blake3::Hasher::new());
        File::open(&path)
            .and_then(|file| one.update_reader(file))
            .with_context(|| format!("cannot read {}", path.display()))?;
        all.update(one.finalize().as_bytes());
    }
    Ok(all.finalize().to_string())
}
