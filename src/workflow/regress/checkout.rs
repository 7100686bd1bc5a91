//! Another commit's files, in a temporary folder. The work tree and its index are not touched.

use crate::files::{Scratch, relative_to};
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub struct Checkout {
    pub reference: String,
    pub commit: String,
    work_tree: PathBuf,
    scratch: Scratch,
}

impl Checkout {
    pub fn of(reference: &str) -> Result<Self> {
        let scratch = Scratch::folder()?;
        let git = |folder: &Path, arguments: &[&str]| -> Result<String> {
            let mut command = Command::new("git");
            command.args([
                "-c",
                "core.hooksPath=/dev/null",
                "-c",
                "core.splitIndex=false",
                "-c",
                "core.sparseCheckout=false",
            ]);
            command
                .args(arguments)
                .current_dir(folder)
                .env("GIT_INDEX_FILE", scratch.path().join("index"));
            let output = command.stdin(Stdio::null()).output().context("--base needs git")?;
            ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
            Ok(String::from_utf8_lossy(&output.stdout).trim_end_matches('\n').into())
        };
        let top = git(Path::new("."), &["rev-parse", "--show-toplevel"])
            .context("--base needs a git repository")?;
        let work_tree = Path::new(&top).canonicalize()?;
        let Ok(commit) = git(
            &work_tree,
            &["rev-parse", "--verify", "--end-of-options", &format!("{reference}^{{commit}}")],
        ) else {
            if git(&work_tree, &["rev-parse", "--is-shallow-repository"])? == "true" {
                bail!(
                    "--base: {reference} is not in this shallow clone; run `git fetch --unshallow`, or set `fetch-depth: 0` on GitHub or `GIT_DEPTH: 0` on GitLab"
                );
            }
            bail!(
                "--base: {reference} is not a known commit; check the name, or `git fetch` it (a remote's branch is origin/NAME)"
            );
        };
        let tree = scratch.path().join("tree");
        git(&work_tree, &["read-tree", &commit])?;
        git(&work_tree, &["checkout-index", "--all", &format!("--prefix={}/", tree.display())])?;
        // Git gives a submodule as an empty folder. Today's stands in for it, so that includes work.
        let listing = git(&work_tree, &["ls-files", "--stage", "-z"])?;
        for (_, name) in
            listing.split('\0').filter_map(|entry| entry.strip_prefix("160000 ")?.split_once('\t'))
        {
            _ = std::fs::remove_dir(tree.join(name));
            _ = std::os::unix::fs::symlink(work_tree.join(name), tree.join(name));
        }
        Ok(Self { reference: reference.into(), commit, work_tree, scratch })
    }

    /// Where a path of the work tree is in that commit, if it is there at all.
    pub fn counterpart(&self, path: &Path) -> Option<PathBuf> {
        let real = path.canonicalize().ok().filter(|real| real.starts_with(&self.work_tree))?;
        Some(self.scratch.path().join("tree").join(relative_to(&real, &self.work_tree)))
            .filter(|old| old.exists())
    }
}
