//! Reads the `[defaults]` tables, with which the configs in and above a folder give settings to
//! every problem there.

use super::{CONFIG_FILE, Settings, TableSetting};
use crate::files::{RealPath, has_trusted_owner, read_text};
use crate::language::Overrides;
use crate::model::nearest;
use crate::problem::tree_copy::TreeCopy;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

const KEY: &str = "defaults";

/// The merged `[defaults]` of the configs in and above a folder.
#[derive(Default)]
pub struct Defaults {
    /// The merged settings, in which the nearest config wins.
    pub settings: Settings,
    /// The `[languages]` sections in each config's defaults, the farthest config first.
    pub languages: Vec<Overrides>,
    /// The configs that have `[defaults]`, the farthest first.
    pub files: Vec<PathBuf>,
}

impl Defaults {
    /// Reads the `[defaults]` of the configs in and above `folder`, which need not exist yet.
    /// `trees` is given if the folder lies in a copy of the user's tree, such as another commit's
    /// checkout. The search then goes up to the copy's root, and continues above the original's
    /// root.
    pub fn around(folder: &Path, trees: Option<&TreeCopy>) -> Result<Self> {
        let folder = std::path::absolute(Path::new(".").join(folder))?;
        let folder = folder.ancestors().find_map(|up| up.real_path().ok()).unwrap_or_default();
        let mut folders: Vec<_> = folder.ancestors().collect();
        if let Some(TreeCopy { original, copy }) = trees {
            folders.retain(|folder| folder.starts_with(copy));
            folders.extend(original.ancestors().skip(1));
        }
        let mut defaults = Self::default();
        for file in folders.iter().rev().map(|folder| folder.join(CONFIG_FILE)) {
            // A config without defaults does not apply here, so its faults are not this problem's.
            if !file.is_file() || !may_have_defaults(&file) {
                continue;
            }
            // A config can run any command as a compiler, and anybody can put one in a shared
            // parent folder such as `/tmp`.
            ensure!(
                has_trusted_owner(&file, &folder)?,
                "{} has [defaults], but belongs to another user",
                file.display()
            );
            let Some(TableSetting(nearer)) = Settings::read(&file)?.defaults else { continue };
            defaults.languages.push(nearer.languages.clone());
            defaults.settings = nearer.over_farther_config(defaults.settings);
            defaults.files.push(file);
        }
        Ok(defaults)
    }
}

/// Whether a config has nothing but `[defaults]`, so that it does not make its folder a problem.
pub fn has_only_defaults(file: &Path) -> bool {
    let is_only_defaults = |keys: toml::Table| keys.len() == 1 && keys.contains_key(KEY);
    read_text(file).is_ok_and(|text| text.parse().is_ok_and(is_only_defaults))
}

/// Whether a config may have `[defaults]`: it has that key or a misspelling of it, it is invalid
/// TOML that contains the word, or it cannot be read.
fn may_have_defaults(file: &Path) -> bool {
    let Ok(text) = read_text(file) else { return true };
    let is_meant = |key: &String| nearest(key, [KEY]).is_some();
    text.parse().map_or(text.contains(KEY), |keys: toml::Table| keys.keys().any(is_meant))
}
