//! A file appears whole or not at all.

use anyhow::{Context, Result};
use std::fs::{self, Permissions};
use std::io::{self, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use tempfile::NamedTempFile;

/// Writes `path`, in place of any file that is there.
pub fn replace(path: &Path, mut content: impl Read) -> Result<()> {
    // Renaming over a link, a pipe or /dev/null would destroy it.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let written = if target.metadata().is_ok_and(|file| !file.is_file()) {
        fs::File::create(&target).and_then(|mut file| io::copy(&mut content, &mut file)).map(drop)
    } else {
        draft(&target, content).and_then(|draft| Ok(draft.persist(&target).map(drop)?))
    };
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// Writes `path`, and fails if it exists.
pub fn create_new(path: &Path, content: impl Read) -> Result<()> {
    draft(path, content)
        .and_then(|draft| Ok(draft.persist_noclobber(path).map(drop)?))
        .with_context(|| format!("cannot write {}", path.display()))
}

fn draft(path: &Path, mut content: impl Read) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut draft =
        tempfile::Builder::new().permissions(Permissions::from_mode(0o666)).tempfile_in(folder)?;
    io::copy(&mut content, &mut draft)?;
    Ok(draft)
}
