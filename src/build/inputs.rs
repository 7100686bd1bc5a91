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

/// The prerequisites in make rules, as compilers write them.
pub fn dependencies(rules: &str) -> Vec<PathBuf> {
    let joined =
        rules.replace("\\\n", " ").replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    let lists = joined
        .lines()
        .filter(|line| !line.starts_with("# "))
        .filter_map(|line| line.split_once(": "));
    let words = lists.flat_map(|(_, list)| list.split(' ')).filter(|word| !word.is_empty());
    let mut files: Vec<_> = words.map(|word| PathBuf::from(word.replace('\0', " "))).collect();
    // The user's own headers come first: they are the ones that go missing.
    files.sort_by(|a, b| (a.is_absolute(), a).cmp(&(b.is_absolute(), b)));
    files.dedup();
    files
}
