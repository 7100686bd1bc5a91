//! Writes files atomically, so that each appears whole or not at all.

use super::paths::RealPath;
use super::system::new_draft;
use anyhow::{Context, Result};
use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// Writes `path`, in place of any file that is there. That file's permissions are kept. A link to
/// an existing file is followed. A pipe or a device is written to directly.
pub fn replace(path: &Path, mut content: impl Read) -> Result<()> {
    // Renaming over a link would destroy it.
    let target = path.real_path().unwrap_or_else(|_| path.to_owned());
    let written = match target.metadata() {
        // So would renaming over a pipe, or /dev/null.
        Ok(old) if !old.is_file() => write_through(&target, &mut content),
        Ok(old) => rename_over(&target, &mut content, Some(old.permissions())),
        Err(_) => rename_over(&target, &mut content, None),
    };
    written.with_context(|| cannot_write(path))
}

/// Writes `path` as [`replace`] does, except that a link at `path` is itself replaced. The file
/// that the link leads to stays as it is.
pub fn replace_entry(path: &Path, mut content: impl Read) -> Result<()> {
    if path.is_symlink() {
        return rename_over(path, &mut content, None).with_context(|| cannot_write(path));
    }
    replace(path, content)
}

/// Writes `path`, and fails if it exists.
pub fn create_new(path: &Path, mut content: impl Read) -> Result<()> {
    create_all(&mut [(path, &mut content)])
}

/// Writes several files, none of which may exist. They appear in the order given. On failure,
/// none of them is left, and neither is a folder that was made for them.
pub fn create_all(files: &mut [(&Path, &mut dyn Read)]) -> Result<()> {
    let mut made = Created::default();
    let mut drafts = Vec::new();
    for (path, content) in files {
        let draft = draft(path, content, None, &mut made).with_context(|| cannot_write(path))?;
        drafts.push((*path, draft));
    }
    for (path, draft) in drafts {
        draft
            .persist_noclobber(path)
            .map_err(io::Error::from)
            .with_context(|| cannot_write(path))?;
        made.files.push(path.to_owned());
    }
    made.keep();
    Ok(())
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Writes directly into an existing file that must not be replaced, such as a pipe or a device.
fn write_through(path: &Path, content: &mut dyn Read) -> io::Result<()> {
    io::copy(content, &mut File::create(path)?)?;
    Ok(())
}

/// Writes the content to a temporary file, and renames that to `path`.
fn rename_over(
    path: &Path,
    content: &mut dyn Read,
    permissions: Option<Permissions>,
) -> io::Result<()> {
    let mut made = Created::default();
    let (_, draft) = draft(path, content, permissions, &mut made)?.keep()?;
    made.files.push(draft.clone());
    // Unlike `persist`, this replaces a file that another program has open on Windows.
    fs::rename(draft, path)?;
    made.keep();
    Ok(())
}

/// Writes the content to a temporary file beside `path`, which removes itself unless it is renamed.
/// Folders that have to be made are recorded in `made`.
fn draft(
    path: &Path,
    content: &mut dyn Read,
    permissions: Option<Permissions>,
    made: &mut Created,
) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new("."));
    made.ensure_folder(folder)?;
    let mut draft = new_draft(folder, permissions.clone())?;
    let file = draft.as_file_mut();
    io::copy(content, file)?;
    if let Some(permissions) = permissions {
        // The umask may have taken some of them away.
        file.set_permissions(permissions)?;
    }
    sync(file)?;
    Ok(draft)
}

/// Flushes a file to disk, so that write errors are noticed. Some file systems report a full disk
/// only then. It is no error if the file system does not support flushing.
fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        Err(error) if matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput) => {
            Ok(())
        }
        result => result,
    }
}

/// The files and folders that a write has created so far. Dropping this value removes them.
#[derive(Default)]
struct Created {
    /// The new folders, outermost first.
    folders: Vec<PathBuf>,
    files: Vec<PathBuf>,
}

impl Created {
    /// Creates a folder and its missing parents, and records each one that it creates.
    fn ensure_folder(&mut self, folder: &Path) -> io::Result<()> {
        let is_missing = |path: &&Path| !path.as_os_str().is_empty() && !path.is_dir();
        let missing: Vec<_> = folder.ancestors().take_while(is_missing).collect();
        for folder in missing.into_iter().rev() {
            match fs::create_dir(folder) {
                Ok(()) => self.folders.push(folder.to_owned()),
                // Another process made it in the meantime.
                Err(_) if folder.is_dir() => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Leaves the created files and folders in place, once the write has succeeded.
    fn keep(mut self) {
        self.folders.clear();
        self.files.clear();
    }
}

impl Drop for Created {
    fn drop(&mut self) {
        for file in &self.files {
            _ = fs::remove_file(file);
        }
        for folder in self.folders.iter().rev() {
            _ = fs::remove_dir(folder);
        }
    }
}

/// Copies a file into a new temporary folder, which is kept after cpjudge exits. The folder's name
/// starts with `folder_prefix`, and the copy is called `name`. Returns the copy's path.
pub fn keep_copy(file: &Path, folder_prefix: &str, name: &str) -> Result<PathBuf> {
    let copy = tempfile::Builder::new().prefix(folder_prefix).tempdir()?.keep().join(name);
    create_new(&copy, std::fs::File::open(file)?)?;
    Ok(copy)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::os::unix::fs::PermissionsExt;

    struct FullDisk;

    impl Read for FullDisk {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(ErrorKind::StorageFull.into())
        }
    }

    fn fails_halfway() -> impl Read {
        b"half".chain(FullDisk)
    }

    fn folder_with_old_file() -> (tempfile::TempDir, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let old = folder.path().join("old");
        fs::write(&old, "before").unwrap();
        (folder, old)
    }

    #[track_caller]
    fn assert_untouched(folder: &Path) {
        let names: Vec<_> = fs::read_dir(folder).unwrap().map(|e| e.unwrap().file_name()).collect();
        assert_eq!(names, ["old"]);
        assert_eq!(fs::read(folder.join("old")).unwrap(), b"before");
    }

    #[test]
    fn several_files_appear_together_or_not_at_all() {
        let (folder, old) = folder_with_old_file();
        let [first, second] = ["a/b/1", "a/c/2"].map(|name| folder.path().join(name));
        let text = |text: &'static str| text.as_bytes();

        create_all(&mut [(&first, &mut text("1")), (&second, &mut fails_halfway())]).unwrap_err();
        assert_untouched(folder.path());

        let mut one_exists: [(&Path, &mut dyn Read); 3] =
            [(&first, &mut text("1")), (&old, &mut text("new")), (&second, &mut text("2"))];
        assert_eq!(create_all(&mut one_exists).unwrap_err().to_string(), cannot_write(&old));
        assert_untouched(folder.path());

        create_all(&mut [(&first, &mut text("1")), (&second, &mut text("2"))]).unwrap();
        assert_eq!([first, second].map(|path| fs::read_to_string(path).unwrap()), ["1", "2"]);
    }

    #[test]
    fn a_failed_replacement_changes_nothing() {
        let (folder, old) = folder_with_old_file();
        for path in [old, folder.path().join("new/file")] {
            replace(&path, fails_halfway()).unwrap_err();
            assert_untouched(folder.path());
        }
    }

    #[test]
    fn a_replacement_keeps_the_permissions_and_the_link() {
        let (folder, old) = folder_with_old_file();
        let link = folder.path().join("link");
        std::os::unix::fs::symlink(&old, &link).unwrap();
        for mode in [0o600, 0o777] {
            fs::set_permissions(&old, Permissions::from_mode(mode)).unwrap();
            replace(&link, b"after".as_slice()).unwrap();
            assert_eq!(old.metadata().unwrap().permissions().mode() & 0o777, mode);
        }
        assert_eq!(fs::read(&old).unwrap(), b"after");
    }
}
